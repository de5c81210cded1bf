//! All the best mazes of a small garden: their number, a list, samples, and what they have in common.
//! [`Run::count`](crate::Run::count) finds them.
//!
//! ```
//! use nowruz::{Budget, Position, Run};
//!
//! let mut run = Run::new(&"....\n....\n....\n....".parse()?, 0);
//! let best = run.count(None, &Budget::of(nowruz::count::TIME), &mut ())?;
//! assert_eq!((best.leaves(), best.count().to_string()), (6, "4".into()));
//! assert_eq!((best.iter().count(), best.distinct().count()), (4, 1));
//! assert!(best.sample(1).take(10).all(|maze| maze.leaves() == 6));
//! assert_eq!(best.shares()[Position { row: 0, col: 0 }], 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

pub use nowruz_driver::NoCount;
pub use nowruz_exact::{BigUint, Mazes};

/// The time that the program gives a count by default.
pub const TIME: Duration = Duration::from_secs(60);
