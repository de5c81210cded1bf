//! Proofs of optimality for small Nowruz gardens.
//!
//! Every method works on one free region at a time, and is only ever asked for a maze with more leaves than
//! the best so far. Showing that there is none is the proof.

mod certifying;
mod constants;
mod counting;
mod deduction;
mod enumeration;
mod finding;
mod frontier;
mod hints;
mod ilp;
mod method;
mod prover;
mod slices;
mod summing;
mod value;

pub use constants::{MAX_WIDTH, THIN_WIDTH};
pub use counting::{Counter, Mazes};
pub use deduction::Deduction;
pub use enumeration::count_induced_trees;
pub use finding::Obstacle;
pub use hints::{Cuts, Hints, PartHint, SumHints};
pub use ilp::{Backend, Model, ModelFormat, TooManyCells};
pub use method::Method;
pub use num_bigint::BigUint;
pub use prover::{Means, Prover};
pub use summing::{SumCount, SumStage, SumStanding, may_be_thin};
