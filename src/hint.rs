//! What to change in a maze.
//!
//! ```
//! use nowruz::hint::{self, Hint};
//! use nowruz::{Budget, Position};
//!
//! let garden = "...\n#.#".parse()?;
//! let maze = nowruz::check(&garden, b"...\n#X#\n")?;
//! let Hint::Better(better) = hint::find(&garden, &maze, &Budget::of(hint::TIME))? else { panic!() };
//! assert_eq!((better.maze.leaves(), &better.cleared[..]), (3, &[Position { row: 1, col: 1 }][..]));
//! assert_eq!(hint::find(&garden, &better.maze, &Budget::of(hint::TIME))?, Hint::Optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

pub use nowruz_driver::{Hint, Improvement, find_hint as find};

/// The time that the program gives a hint by default.
pub const TIME: Duration = Duration::from_secs(60);
