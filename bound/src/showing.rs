//! The prices that prove a garden's bound, for a certificate.

use std::ops::Range;

use nowruz_common::{Budget, Ledger, Position, Region};

use crate::pattern::{Direction, EdgePrices};
use crate::pricing::{Pricing, instant_bound};
use crate::tally::Tally;

/// The prices on the edge from each cell of some rows of a plot.
pub type PricesOf<'a> = &'a (dyn Fn(Position, Direction) -> EdgePrices + Sync);

impl Pricing {
    /// The regions that have a priced bound, and would be over the ledger's bound without it.
    pub fn needed(&self, ledger: &Ledger) -> Vec<Region> {
        let priced = self.regions.iter().filter(|(_, priced)| priced.bound().is_some());
        let regions = priced.map(|(&rank, _)| ledger.regions().by_rank()[rank]);
        regions.filter(|&region| instant_bound(region) > ledger.bound()).collect()
    }

    /// Shows such a region's prices, some rows at a time from the top, and returns the bound that they prove.
    ///
    /// Without a deadline these are the prices that gave its lowest bound. Those that were dropped or have moved on are
    /// made again, which takes as long as it did at first. With a deadline, they are the best that it allows.
    pub fn show<E>(
        &mut self,
        region: Region,
        ledger: &Ledger,
        budget: &Budget,
        mut visit: impl FnMut(Range<usize>, PricesOf) -> Result<(), E>,
    ) -> Result<u32, E> {
        let priced = self.regions.get_mut(&region.rank()).expect("it has prices");
        priced.lay_out(|| ledger.regions().plot(region));
        let (records, mut tallies) = (priced.proof.clone(), Vec::new());
        for (number, record) in records.iter().enumerate() {
            let tier = &mut self.hold(region, number, ledger).tiers[number];
            if tier.updates() > record.updates && budget.remaining().is_none() && !budget.is_spent() {
                tier.clear();
            }
            tier.advance(tier.updates_in(1), &Budget::unlimited());
            tier.advance(record.updates, &budget.share(1.0 / (records.len() - number) as f64));
            tallies.push(tier.tally());
            let rows = tier.rows().start..tier.rows().end.min(region.size().rows());
            visit(rows, &|from, direction| tier.prices(from, direction))?;
        }
        Ok(tallies.into_iter().sum::<Tally>().leaves())
    }
}
