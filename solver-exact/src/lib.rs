//! Proofs of optimality for small Nowruz gardens.
//!
//! Every method works on one free region at a time, and is only ever asked for a maze with more leaves than
//! the best so far. Showing that there is none is the proof.

mod enumeration;
mod finding;
mod frontier;
mod ilp;
mod method;
mod prover;

pub use finding::Obstacle;
pub use ilp::Backend;
pub use method::Method;
use nowruz_common::{Budget, Garden, Ledger, Maze, Observer};
#[doc(hidden)]
pub use {enumeration::count_induced_trees, frontier::MAX_WIDTH, ilp::ModelFile, prover::Prover};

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

/// Looks for the maze with the most leaves, and for the proof that it is the best.
///
/// HiGHS cannot be interrupted. This returns on an interrupt all the same, without what HiGHS has found, and
/// leaves its thread to run until the deadline.
///
/// # Panics
/// If `options.start` is a maze of another garden.
pub fn solve(garden: &Garden, options: &Options, budget: &Budget, observer: &mut dyn Observer) -> Outcome {
    let mut ledger =
        Ledger::with_start(garden, options.start.as_ref()).expect("the start must be a maze of this garden");
    let prover = Prover { method: options.method, memory: options.memory };
    let obstacle = prover.prove(&mut ledger, budget, observer);
    Outcome {
        maze: ledger.maze(),
        bound: ledger.bound(),
        method: options.method.for_garden(&ledger),
        obstacle,
    }
}
