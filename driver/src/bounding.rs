//! Whose turn it is to lower the bound: that of the prices, or of a region's sum.
//!
//! The sum goes first whenever it is due. Prices go on after it, but not for long if it has beaten them.

use nowruz_bound::Limits;
use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_exact::SumCount;

use crate::work::{Work, until_stop};

/// The most rounds of prices that a sum has beaten.
const ROUNDS_IF_BEATEN: u32 = 256;

/// The most work for a region.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    /// In rounds. `None` is no limit.
    pub(crate) prices: Option<u32>,
    pub(crate) sum: SumCount,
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
            Some(region) if self.prover.is_sum_due(region, counts.sum, &self.pricing) => {
                budget.stop().or_else(|| {
                    let memory = self.memory_for_new_prices();
                    self.prover.sum(region, (&mut self.pricing, memory), &mut self.ledger, budget, observer);
                    None
                })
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

    fn prices_have_lost(&self, region: Region) -> bool {
        self.prover.standing(region).has_lowered && self.pricing.rounds_of(region) >= ROUNDS_IF_BEATEN
    }
}
