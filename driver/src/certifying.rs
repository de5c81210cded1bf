//! Bringing what a certificate can show down to the run's bound.
//!
//! Prices, sums of parts and the frontier search leave their hints as they go. Tiles, the ILP and the deduction leave
//! none, so their regions are worked on again.

use std::collections::HashSet;

use nowruz_bound::Limits;
use nowruz_common::{Budget, Ledger};

use crate::ExactOptions;
use crate::work::Work;

/// The rest of the time is left for prices, in case no hints are found.
const HINTS_SHARE: f64 = 0.9;

impl Work {
    /// A ledger with only the bounds that a certificate can show.
    pub(crate) fn certified(&self) -> Ledger {
        let mut certified = self.priced();
        self.prover
            .all_hints(&self.ledger)
            .for_each(|(region, hints)| certified.lower(region, hints.bound, &mut ()));
        certified
    }

    /// It does nothing more until the run has gone on.
    pub(crate) fn certify(&mut self, budget: &Budget) {
        if std::mem::replace(&mut self.is_certified, true) {
            return;
        }
        let (mut certified, mut tried, started) = (self.certified(), HashSet::new(), budget.now());
        while let Some(region) =
            certified.highest().filter(|_| certified.bound() > self.ledger.bound() && !budget.is_spent())
        {
            if tried.insert(region.rank()) {
                let memory =
                    self.memory_for_proof(self.memory.allowed.unwrap_or(ExactOptions::default().memory));
                let budget = budget.share(HINTS_SHARE);
                self.prover.find_hints(region, &self.ledger, memory, &budget);
                self.prover
                    .hints(region)
                    .into_iter()
                    .for_each(|hints| certified.lower(region, hints.bound, &mut ()));
                continue;
            }
            let is_beaten = self.prover.hints(region).is_some() && self.pricing.has_stalled(region);
            let limits =
                Limits { rounds: None, reached: self.ledger.bound(), memory: self.memory_for_prices() };
            if is_beaten
                || self.pricing.has_converged(region)
                || self.pricing.step(&mut certified, limits, budget, &mut ()).is_some()
            {
                break;
            }
        }
        self.bounding.note(budget.now() - started, 0);
    }
}
