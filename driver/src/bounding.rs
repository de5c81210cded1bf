//! Whose turn it is to lower the bound: that of the prices, or of the sum of tiles.
//!
//! Prices go first, until they stall. Then the highest region's tiles have their turn, which on
//! open ground ends at once. Prices go on after that, but not for long if the tiles have beaten them.

use nowruz_bound::Limits;
use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_exact::{SumMeans, THIN_WIDTH};

use crate::work::{Work, until_stop};

/// The most rounds of prices that the tiles have beaten.
const ROUNDS_IF_BEATEN: u32 = 256;

/// The most work for a region, in rounds of its prices. `None` is no limit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) prices: Option<u32>,
    /// A thin region is one tile, whose work cannot be cut to a count. So with one, no region that may be thin gets any.
    pub(crate) tiles: Option<u32>,
}

impl Work {
    /// A step for the region with the highest bound, unless that has had its counts.
    pub(crate) fn lower(
        &mut self,
        counts: Counts,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        let (started, before) = (budget.now(), self.ledger.bound());
        let stop = match self.ledger.highest_open() {
            Some(region) if self.tiles_are_due(region, counts) => {
                self.sum_tiles(region, counts, budget, observer)
            }
            Some(region) if self.prices_have_lost(region) && counts.prices.is_none() => Some(Stop::Stalled),
            _ => {
                let limits = Limits { rounds: counts.prices, reached: 0, memory: self.memory_for_prices() };
                self.pricing.step(&mut self.ledger, limits, budget, observer)
            }
        };
        self.bounding.note(budget.now() - started, before - self.ledger.bound());
        stop
    }

    /// Until the highest region has had its counts, or something else stops it.
    pub(crate) fn lower_up_to(
        &mut self,
        counts: Counts,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Stop {
        until_stop(|| self.lower(counts, budget, observer))
    }

    fn tiles_are_due(&self, region: Region, counts: Counts) -> bool {
        let standing = self.summing.standing(region);
        let is_within_count = counts.tiles.is_none_or(|most| standing.rounds < most && !is_narrow(region));
        self.pricing.has_stalled(region) && !standing.has_ended && is_within_count
    }

    fn sum_tiles(
        &mut self,
        region: Region,
        counts: Counts,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        budget.stop().or_else(|| {
            let means =
                SumMeans { memory: self.memory_for_new_prices(), takes_thin_whole: counts.tiles.is_none() };
            self.summing.step(region, means, &mut self.ledger, budget, observer);
            None
        })
    }

    fn prices_have_lost(&self, region: Region) -> bool {
        self.summing.standing(region).has_lowered && self.pricing.rounds_of(region) >= ROUNDS_IF_BEATEN
    }
}

/// Whether it has few cells for its length, and so may be thin.
pub(crate) fn is_narrow(region: Region) -> bool {
    region.cells() <= THIN_WIDTH * region.size().rows().max(region.size().cols())
}
