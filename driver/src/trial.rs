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

#[cfg(test)]
mod tests {
    use nowruz_exact::Method;

    use super::*;

    #[test]
    fn the_run_gets_each_bound_and_the_maze_only_once_all_regions_are_proved() {
        // The field's optimum is 10. The comb has 13 teeth, and too many cells for the enumeration.
        let field = format!("......{}\n", "#".repeat(19)).repeat(5);
        let comb = format!("{}\n{}\n{}.\n", "#".repeat(25), ".".repeat(25), ".#".repeat(12));
        let mut run = Ledger::new(&(field + &comb).parse().unwrap());
        let mut trial = Trial::beside(&run);
        let standings = [Method::Enumeration, Method::Frontier].map(|method| {
            trial.prove(Means { method, memory: 1 << 30 }, &mut run, &Budget::unlimited(), &mut ());
            (trial.ledger.leaves(), run.leaves(), run.bound())
        });
        assert_eq!(standings, [(10, 0, 13), (13, 13, 13)]);
    }
}
