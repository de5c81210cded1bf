//! Proofs that keep their mazes to themselves until the whole garden is proved.
//!
//! A proof of one region may find a better maze, and that of the next may fail. If the run went on with that maze, its
//! result would depend on when the proofs were tried, and so on how its passes were split into calls.

use nowruz_common::{Budget, Ledger, Observer};
use nowruz_exact::{Means, Prover};

pub(crate) struct Trial {
    ledger: Ledger,
    prover: Prover,
}

impl Trial {
    pub(crate) fn beside(ledger: &Ledger) -> Self {
        Self { ledger: ledger.blank(), prover: Prover::default() }
    }

    /// Proves the open regions from the highest down, until one resists.
    pub(crate) fn prove(
        &mut self,
        means: Means,
        run: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) {
        let Self { ledger, prover } = self;
        ledger.take_maze(run, &mut ());
        ledger.take_bounds(run, &mut ());
        while let Some(region) = ledger.highest_open()
            && prover.close(region, means, ledger, budget, &mut ()).is_ok()
        {}
        if ledger.is_closed() {
            run.take_maze(ledger, observer);
        }
        run.take_bounds(ledger, observer);
    }
}
