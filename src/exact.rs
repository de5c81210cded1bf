//! The methods of proof, and a proof in one call. [`Run::exact`] can also search first, and go on later.

use nowruz_common::{Budget, Garden, Maze, NoMaze, Observer};
use nowruz_driver::{ExactOptions, Run};
pub use nowruz_exact::{Backend, MAX_WIDTH, Method, Obstacle};

/// How to prove.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The method for every region.
    pub method: Method,
    /// A maze of the same garden. The better it is, the less there is to search.
    pub start: Option<Maze>,
    /// As [`ExactOptions::memory`].
    pub memory: usize,
}

impl Options {
    /// This method, with no maze in hand.
    pub fn new(method: Method) -> Self {
        Self { method, start: None, memory: ExactOptions::default().memory }
    }
}

/// The best maze that is known, and a number of leaves that no maze exceeds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// It has at least the leaves of the start, unless that had to be mended.
    pub maze: Maze,
    /// It equals the maze's leaves exactly when the maze is proved optimal.
    pub bound: u32,
    /// The method that was used on the most promising region. It is never [`Method::Auto`].
    pub method: Method,
    /// Why there is no proof, if there is none.
    pub obstacle: Option<Obstacle>,
}

/// One call of [`Run::exact`], with no search before it.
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
) -> Result<Outcome, NoMaze> {
    let mut run =
        Run::with_start(garden, options.start.as_ref(), 0).expect("the start must be a maze of this garden");
    let mut cold = ExactOptions::default();
    (cold.method, cold.memory, cold.cold) = (options.method, options.memory, true);
    let report = run.exact(&cold, budget, observer);
    let method = report.method.expect("a call of `exact` names its method");
    Ok(Outcome { maze: run.maze()?, bound: report.bound, method, obstacle: report.obstacle })
}
