//! A run's deduction that its kept cells cannot be joined, which can pause between rounds.

use std::ops::ControlFlow;

use nowruz_common::{Budget, Ledger, NoMaze, Observer};
use nowruz_exact::Deduction;

/// A round takes about as long as a first maze. Few gardens need more than three.
const MOST_ROUNDS: u32 = 8;

#[derive(Default)]
pub(crate) struct Refuter {
    deduction: Option<Deduction>,
    rounds: u32,
}

impl Refuter {
    /// Goes on until the deduction or the budget ends.
    pub(crate) fn advance(&mut self, ledger: &mut Ledger, budget: &Budget, observer: &mut dyn Observer) {
        let Some(region) = ledger.highest_open() else {
            return;
        };
        while self.rounds < MOST_ROUNDS && !budget.is_spent() {
            self.rounds += 1;
            match self
                .deduction
                .get_or_insert_with(|| Deduction::new(&ledger.regions().plot(region)))
                .advance()
            {
                ControlFlow::Continue(true) => continue,
                ControlFlow::Continue(false) => {}
                ControlFlow::Break(near) => {
                    ledger.refute(region, NoMaze::Unjoinable(region.outer(near)), observer)
                }
            }
            (self.deduction, self.rounds) = (None, MOST_ROUNDS);
        }
    }
}
