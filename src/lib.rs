//! A solver for Nowruz (IOI 2017): plant bushes in a garden so that the open cells form one induced tree with
//! as many leaves as possible.
//!
//! ```
//! use std::time::Duration;
//! use nowruz::{Budget, Garden, Options};
//!
//! let garden: Garden = "4 5 5\n....#\n.#..#\n...#.\n....#".parse()?;
//! let budget = Budget::of(Duration::from_secs(60));
//! let solution = nowruz::solve(&garden, &Options::default(), &budget, &mut ());
//! assert!(solution.is_optimal() && solution.maze.leaves() == 5);
//! assert!(nowruz::bound(&garden, &budget) >= 5);
//! let verdict = nowruz::check(&garden, solution.maze.to_string().as_bytes())?;
//! assert_eq!(garden.score(verdict.leaves()).unwrap().to_string(), "10.00");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solvers run on the current [rayon](https://docs.rs/rayon) pool.

mod pipeline;

pub use nowruz_common::text::{Place, ReadError};
pub use nowruz_common::{
    Budget, Cell, Fault, Garden, Grid, Ground, Interrupt, Maze, Observer, Plan, Position, Rejection, Score,
    Size, check, generate, judge,
};
pub use nowruz_exact as exact;
pub use nowruz_heuristic::Options;
pub use pipeline::{Solution, solve};

/// A number of leaves that no maze of the garden exceeds. More time makes it lower, and none still gives one.
pub fn bound(garden: &Garden, budget: &Budget) -> u32 {
    nowruz_bound::bound(garden, &nowruz_bound::Options::default(), budget)
}
