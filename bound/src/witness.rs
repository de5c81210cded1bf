//! The prices that prove a garden's bound, for a certificate.

use nowruz_common::{Budget, Ledger, Position, Region};

use crate::pattern::{Direction, EdgePrices};
use crate::pricing::{Pricing, instant_bound, room_for};

/// The prices on the edge from each cell of some rows of a plot.
pub type PricesOf<'a> = &'a (dyn Fn(Position, Direction) -> EdgePrices + Sync);

impl Pricing {
    /// The regions that would be over the ledger's bound without their own prices.
    pub fn witnesses(&self, ledger: &Ledger) -> Vec<Region> {
        let regions = self.regions.keys().map(|&rank| ledger.regions().by_rank()[rank]);
        regions.filter(|&region| instant_bound(region) > ledger.bound()).collect()
    }

    /// Shows the prices that gave a witness its lowest bound, some rows at a time from the top. Those that
    /// were dropped or have moved on are made again, which takes as long as it did at first.
    pub fn show<E>(
        &mut self,
        region: Region,
        ledger: &Ledger,
        mut visit: impl FnMut(std::ops::Range<usize>, PricesOf) -> Result<(), E>,
    ) -> Result<(), E> {
        let priced = self.regions.get_mut(&region.rank()).expect("a witness has prices");
        priced.lay_out(|| ledger.regions().plot(region));
        let memory = room_for(priced, ledger);
        for (number, record) in priced.proof.clone().into_iter().enumerate() {
            let part = &mut self.hold(region.rank(), number, memory).parts[number];
            if part.batches() > record.batches {
                part.clear();
            }
            part.advance(record.batches, &Budget::unlimited());
            assert_eq!(part.tally(), record.tally, "prices are repeatable");
            visit(part.rows().start..part.rows().end.min(region.size().rows()), &|from, direction| {
                part.prices(from, direction)
            })?;
        }
        Ok(())
    }
}
