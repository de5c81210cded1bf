//! A window search for big Nowruz gardens.
//!
//! It keeps one valid maze, cuts out a window, and refills it with a beam search in the best way that leaves
//! one tree. Passes of such windows cross the garden in all four directions. The work runs on the current
//! rayon pool and on vectors chosen for the processor, and neither changes the result.

mod admission;
mod candidate;
mod canvas;
mod first;
mod lattice;
mod mend;
mod outline;
mod pass;
mod schedule;
mod search;
mod surcharges;
#[cfg(test)]
mod tests;
mod tuning;
mod weights;
mod window;
mod workers;

use nowruz_common::{Budget, Garden, Ledger, Maze, NoMaze, Observer};
pub use pass::useful_threads;
pub use search::{Goal, Search};

/// How to search. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The same seed, start and passes give the same maze, if the budget lasts.
    pub seed: u64,
    /// Stop after this many passes.
    pub passes: Option<u32>,
    /// A maze of the same garden. The result has at least its leaves, unless it shuts a kept cell and is mended.
    pub start: Option<Maze>,
    /// Stop early once the maze has long ceased to improve. This is implied when nothing else sets a limit.
    pub stop_when_stalled: bool,
    /// Stop once the maze has this many leaves.
    pub enough: Option<u32>,
}

/// The maze with the most leaves that the search finds.
///
/// # Errors
/// If it finds none that keeps the kept cells.
///
/// # Panics
/// If `options.start` is a maze of another garden.
pub fn solve(
    garden: &Garden,
    options: &Options,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Result<Maze, NoMaze> {
    let mut ledger =
        Ledger::with_start(garden, options.start.as_ref()).expect("the start must be a maze of this garden");
    let stop_when_stalled = options.stop_when_stalled;
    let goal = Goal { passes: options.passes, enough: options.enough, stop_when_stalled }.within(budget);
    let mut search = Search::new(options.seed, &ledger);
    ledger.tell(observer);
    while search.step(&mut ledger, goal, budget, observer).is_none() {}
    ledger.maze()
}
