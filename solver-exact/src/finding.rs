//! What a method reports about one region.

use nowruz_common::Plan;

/// What a method found out, when it was asked to beat some number of leaves.
pub(crate) struct Finding {
    /// The best maze that it met.
    pub(crate) plan: Option<Plan>,
    /// No maze that beats that number has more leaves than this.
    pub(crate) bound: u32,
    pub(crate) obstacle: Option<Obstacle>,
}

impl Finding {
    /// A bound on the way to a proof.
    pub(crate) fn at_most(bound: u32) -> Self {
        Self { plan: None, bound, obstacle: None }
    }

    pub(crate) fn nothing(obstacle: Obstacle) -> Self {
        Self { plan: None, bound: u32::MAX, obstacle: Some(obstacle) }
    }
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
    /// The rows and the columns of a region are both too long for the frontier search, and it cannot be joined from tiles.
    #[error(
        "the garden is too big for this method: a region is {width} cells wide, and the limit is {limit} unless walls part it into few rooms"
    )]
    #[non_exhaustive]
    TooWide {
        /// The most cells of a row that lie near free ones, with the region turned so that they are fewest.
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
