//! Copying a region's prices for the exact methods, a few rows at a time.

use nowruz_common::{Budget, Ledger, Region};

use crate::diagonal::LANES;
use crate::pricing::Pricing;
use crate::tally::Tally;
use crate::tier::Tier;
use crate::{Prices, tuning};

/// A copy of the prices of a region's first rows.
pub struct PriceCopy {
    /// They may cover fewer rows than the region has, or none.
    pub prices: Prices,
    /// The bound that the prices of all rows prove, in their unit.
    pub sum: i64,
    /// What it takes.
    pub bytes: usize,
    rounds: u32,
}

impl Pricing {
    /// Copies as many rows as have prices at hand and fit in the `memory`. If the budget ends first it returns `None`,
    /// and the next call goes on.
    pub fn copy(
        &mut self,
        region: Region,
        ledger: &Ledger,
        memory: usize,
        budget: &Budget,
    ) -> Option<PriceCopy> {
        let priced = self.regions.get_mut(&region.rank()).expect("the region has prices");
        let (rounds, size) = (priced.rounds_done(), region.size());
        let is_at_hand = |tier: &&mut Tier| tier.rounds() > 0;
        let mut at_hand = Vec::from_iter(priced.tiers.iter_mut().take_while(is_at_hand));
        let mut copy = priced.copy.take().filter(|copy| copy.rounds == rounds).unwrap_or_else(|| {
            let others = priced.proof[at_hand.len()..].iter().map(|record| record.tally);
            let tally: Tally = at_hand.iter_mut().map(|tier| tier.tally()).chain(others).sum();
            let prices = Prices::empty(ledger.regions().plot(region), Some(tally.root_gain));
            PriceCopy { prices, sum: tally.total(), bytes: 0, rounds }
        });
        let for_a_row = size.cols() * Prices::BYTES_PER_CELL.iter().sum::<usize>();
        for tier in at_hand {
            let end = tier.rows().end.min(size.rows()).min(memory / for_a_row);
            while copy.prices.rows() < end {
                let next = end.min(copy.prices.rows() + LANES * tuning::STRIPS_IN_A_COPY);
                copy.prices.extend(next, |from, direction| tier.prices(from, direction));
                copy.bytes = next * for_a_row;
                if budget.is_spent() {
                    priced.copy = Some(copy);
                    return None;
                }
            }
        }
        Some(copy)
    }
}
