//! What a method reports about one region, and the checks that it must pass to enter the ledger.

use nowruz_common::{Incumbent, Ledger, Observer, Plan, Region, judge};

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

    pub(crate) fn optimum(leaves: u32, plan: Plan) -> Self {
        Self { plan: Some(plan), bound: leaves, obstacle: None }
    }

    /// A method says nothing of the mazes that do not beat the leaves that it was given.
    pub(crate) fn or_at_most(self, to_beat: u32) -> Self {
        Self { bound: self.bound.max(to_beat), ..self }
    }

    pub(crate) fn nothing(obstacle: Obstacle) -> Self {
        Self { plan: None, bound: u32::MAX, obstacle: Some(obstacle) }
    }
}

/// Takes a finding's maze if it is better, and its bound. Returns its obstacle, or that the method cannot be trusted.
pub(crate) fn enter(
    region: Region,
    Finding { plan, bound, obstacle }: Finding,
    ledger: &mut Ledger,
    observer: &mut dyn Observer,
) -> Result<Option<Obstacle>, Obstacle> {
    if let Some(plan) = plan {
        let verdict = judge(&ledger.regions().plot(region), plan.clone());
        let leaves = verdict.map_err(|fault| distrust(&format!("its maze is invalid: {fault}")))?.leaves();
        if leaves > ledger.leaves() {
            ledger.offer(Incumbent { region, plan, leaves }, observer);
        }
    }
    if ledger.incumbent().is_some_and(|best| best.region.rank() == region.rank() && best.leaves > bound) {
        return Err(distrust("a maze beats its bound"));
    }
    ledger.lower(region, bound, observer);
    Ok(obstacle)
}

pub(crate) fn distrust(cause: &str) -> Obstacle {
    Obstacle::Backend(cause.into())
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
