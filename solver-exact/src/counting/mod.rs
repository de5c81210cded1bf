//! All mazes of a garden that have one number of leaves. Each region that may hold some gets a diagram of its own.

mod mazes;
mod symmetry;

use std::collections::HashMap;
use std::sync::Arc;

use nowruz_common::{Budget, Ledger, Region, Regions};

pub use self::mazes::Mazes;
use crate::finding::Obstacle;
use crate::frontier;
use crate::slices::{Allowance, Resumed, Sliced};

/// The count of one run. One that a budget has stopped goes on in the next call for the same leaves and memory.
#[derive(Default)]
pub struct Counter {
    paused: Option<((u32, usize), Counting)>,
}

type Counting = Sliced<Result<Mazes, Obstacle>>;

impl Counter {
    /// Fails if the most promising region is too wide. That is known long before any proof.
    pub fn ensure_in_reach(ledger: &Ledger) -> Result<(), Obstacle> {
        ledger.highest().map_or(Ok(()), |region| frontier::ensure_countable(&ledger.regions().plot(region)))
    }

    /// The lower the ledger's bounds, the fewer regions it sweeps.
    pub fn count(
        &mut self,
        leaves: u32,
        ledger: &Ledger,
        memory: usize,
        budget: &Budget,
    ) -> Result<Mazes, Obstacle> {
        if leaves < 2 {
            return Ok(Mazes::of_lone_cells(ledger.regions().clone(), leaves));
        }
        let paused = self.paused.take().filter(|&(asked, _)| asked == (leaves, memory));
        let mut counting = paused.map_or_else(|| start(leaves, ledger, memory), |(_, counting)| counting);
        if let Resumed::Ended(outcome) = counting.resume(budget) {
            return outcome;
        }
        self.paused = Some(((leaves, memory), counting));
        Err(Obstacle::Budget)
    }
}

fn start(leaves: u32, ledger: &Ledger, memory: usize) -> Counting {
    let regions = ledger.regions().clone();
    let bounds = regions.by_rank().iter().map(|&region| (region, ledger.bound_of(region)));
    let hopeful = bounds.filter(|&(_, bound)| bound >= leaves).collect();
    Sliced::new(
        |slice| async move { count(regions, hopeful, leaves, Allowance::within(memory, &slice)).await },
    )
}

/// Each of the `hopeful` regions comes with its bound.
async fn count(
    regions: Arc<Regions>,
    hopeful: Vec<(Region, u32)>,
    leaves: u32,
    mut allowance: Allowance<'_>,
) -> Result<Mazes, Obstacle> {
    let mut by_rank = HashMap::new();
    for (region, bound) in hopeful {
        if let Some(paths) = frontier::count(&regions.plot(region), leaves, bound, allowance).await? {
            allowance = allowance.less(paths.bytes());
            by_rank.insert(region.rank(), paths);
        }
    }
    Ok(Mazes::of_regions(regions, leaves, by_rank))
}
