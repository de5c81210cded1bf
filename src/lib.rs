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
//! A [`Run`] keeps its maze, its bounds and its work, so that it can go on where it stopped:
//!
//! ```
//! use std::time::Duration;
//! use nowruz::{Budget, Run, Size, SolveOptions, Stop};
//!
//! let garden = nowruz::generate(Size::new(100, 100).unwrap(), 0.15, 1);
//! let mut run = Run::new(&garden, 0);
//! let first = run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(50)), &mut ());
//! let second = run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(50)), &mut ());
//! assert!(first.leaves <= second.leaves && second.bound <= first.bound);
//! assert_eq!((second.stop, second.leaves), (Stop::Deadline, run.maze().leaves()));
//! ```
//!
//! The solvers run on the current [rayon](https://docs.rs/rayon) pool. With `default-features = false` the crate
//! leaves out the command line and all that only it needs.

mod one_shot;

pub use nowruz_common::text::{Place, ReadError, Skipped};
pub use nowruz_common::{
    BestMaze, Budget, Cell, Fault, Garden, Grid, Ground, Interrupt, Maze, Observer, Plan, Position,
    Rejection, Score, Size, Stop, check, flaws, generate, judge,
};
pub use nowruz_driver::{ExactOptions, Report, Run, SolveOptions, Times};
pub use nowruz_exact as exact;
pub use nowruz_heuristic::Options;
pub use one_shot::{Solution, bound, solve};
