//! A whole run in one call.

use nowruz_common::{Budget, Garden, Maze, NoMaze, Observer};
use nowruz_driver::{Run, SolveOptions};
use nowruz_heuristic::Options;

/// A maze, and how far from the best it can be at most.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The best maze that was found.
    pub maze: Maze,
    /// No maze of the garden has more leaves.
    pub bound: u32,
}

impl Solution {
    /// Whether it is proved that no maze has more leaves.
    pub fn is_optimal(&self) -> bool {
        self.maze.leaves() == self.bound
    }
}

/// Searches until the options or the budget say to stop, or the maze is proved optimal.
///
/// # Errors
/// If it finds no maze that keeps the kept cells.
///
/// # Panics
/// If `options.start` is a maze of another garden. [`Run::with_start`] returns an error instead.
pub fn solve(
    garden: &Garden,
    options: &Options,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Result<Solution, NoMaze> {
    let mut run = Run::with_start(garden, options.start.as_ref(), options.seed)
        .expect("the start must be a maze of this garden");
    let mut limits = SolveOptions::default();
    (limits.passes, limits.enough) = (options.passes, options.enough);
    limits.stop_when_stalled = options.stop_when_stalled;
    let bound = run.solve(&limits, budget, observer).bound;
    Ok(Solution { maze: run.maze()?, bound })
}

/// A number of leaves that no maze of the garden exceeds. More time makes it lower, and none still gives one.
///
/// [`Run::bound`] also says if it is proved that there is no maze at all.
pub fn bound(garden: &Garden, budget: &Budget) -> u32 {
    Run::new(garden, 0).bound(budget, &mut ()).bound
}
