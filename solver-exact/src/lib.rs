//! Proofs of optimality for small Nowruz gardens.
//!
//! Every method works on one free region at a time, and is only ever asked for a maze with more leaves than
//! the best so far. Showing that there is none is the proof.

mod enumeration;
mod frontier;
mod ilp;
mod regions;

#[doc(hidden)]
pub use enumeration::count_induced_trees;
pub use ilp::Backend;
use nowruz_common::{Budget, Garden, Maze, Observer};

/// A way to prove an optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// For each region, whichever of the frontier search and the ILP is likelier to finish.
    Auto(Backend),
    /// Dynamic programming along the garden, pruned by the bound. It runs on the current rayon pool.
    Frontier,
    /// An integer program whose tree constraint is a flow.
    Ilp(Backend),
    /// A visit to every induced tree. It is for the smallest gardens, as a check on the other methods.
    Enumeration,
}

/// How to prove.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The method for every region.
    pub method: Method,
    /// A maze of the same garden. The better it is, the less there is to search.
    pub start: Option<Maze>,
    /// The most bytes that the frontier search may take. It is 4 GiB at first.
    pub memory: usize,
}

impl Options {
    /// This method, with no maze in hand.
    pub fn new(method: Method) -> Self {
        Self { method, start: None, memory: usize::try_from(4u64 << 30).unwrap_or(usize::MAX) }
    }
}

/// The best maze that is known, and a number of leaves that no maze exceeds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// It has at least the leaves of the start.
    pub maze: Maze,
    /// It equals the maze's leaves exactly when the maze is proved optimal.
    pub bound: u32,
    /// The method that was used on the most promising region. It is never [`Method::Auto`].
    pub method: Method,
    /// Why there is no proof, if there is none.
    pub obstacle: Option<Obstacle>,
}

/// What stood in the way of a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The deadline passed, or an interrupt came.
    #[error("the time ran out")]
    Budget,
    /// A region has more free cells than the method takes.
    #[error(
        "the garden is too big for this method: a region has {cells} free cells, and the limit is {limit}"
    )]
    #[non_exhaustive]
    TooManyCells {
        /// The region's free cells.
        cells: usize,
        /// The most that the method takes.
        limit: usize,
    },
    /// Both sides of a region are longer than the frontier search takes.
    #[error(
        "the garden is too big for this method: a region is {width} cells wide, and the limit is {limit}"
    )]
    #[non_exhaustive]
    TooWide {
        /// The region's shorter side.
        width: usize,
        /// The most that the search takes.
        limit: usize,
    },
    /// The frontier search would have gone past its memory.
    #[error("the memory limit was reached")]
    Memory,
    /// The ILP's backend is missing or gave up.
    #[error("{0}")]
    Backend(String),
}

/// Looks for the maze with the most leaves, and for the proof that it is the best.
///
/// HiGHS cannot be interrupted. This returns on an interrupt all the same, without what HiGHS has found, and
/// leaves its thread to run until the deadline.
pub fn solve(garden: &Garden, options: &Options, budget: &Budget, observer: &mut dyn Observer) -> Outcome {
    regions::prove_each(garden, options, budget, observer)
}
