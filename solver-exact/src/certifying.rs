//! The hints that a run's jobs leave for its certificate, and the search for those that are lacking.

use nowruz_common::{Budget, Ledger, Region};

use crate::constants::MEMORY_FOR_HINTS_PART;
use crate::frontier::{self, Question};
use crate::hints::Hints;
use crate::prover::Prover;
use crate::slices::{Allowance, Resumed, Sliced};

impl Prover {
    /// Those that show the region's lowest bound.
    pub fn hints(&self, region: Region) -> Option<&Hints> {
        self.jobs.get(&region.rank())?.hints.as_ref()
    }

    /// Those of each region that has any.
    pub fn all_hints(&self, ledger: &Ledger) -> impl Iterator<Item = (Region, &Hints)> {
        let regions = self.jobs.keys().map(|&rank| ledger.regions().by_rank()[rank]);
        regions.filter_map(|region| Some((region, self.hints(region)?)))
    }

    /// Looks for hints that bring the region down to the garden's bound, which the ledger has from elsewhere.
    pub fn find_hints(&mut self, region: Region, ledger: &Ledger, memory: usize, budget: &Budget) {
        let (plot, question) = (
            ledger.regions().plot(region),
            Question { to_beat: ledger.bound(), bound: region.count_bound() },
        );
        let mut search = Sliced::new(|slice| async move {
            frontier::find_hints(&plot, question, Allowance::within(memory, &slice)).await
        });
        while let Resumed::Reported(_) = search.resume(budget) {}
        self.keep_hints(region, search.take_hints(), memory);
    }

    /// Unless the region has better ones, or those of others take too much of the `memory` that its job had.
    pub(crate) fn keep_hints(&mut self, region: Region, hints: Option<Hints>, memory: usize) {
        let Some(hints) = hints else { return };
        let old = &mut self.jobs.entry(region.rank()).or_default().hints;
        let others = self.bytes_for_hints - old.as_ref().map_or(0, Hints::bytes);
        let fits = hints.bytes() == 0 || others <= memory / MEMORY_FOR_HINTS_PART;
        if fits && old.as_ref().is_none_or(|old| hints.beats(old)) {
            self.bytes_for_hints = others + old.insert(hints).bytes();
        }
    }
}
