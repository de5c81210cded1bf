//! The state of a run, and the steps that schedules are made of. Each step counts its own time.

use std::time::Duration;

use nowruz_bound::{Pricing, instant_bound};
use nowruz_common::{Budget, Clock, Fault, Garden, Ledger, Maze, Observer, Stop};
use nowruz_exact::{Counter, Means, Prover};
use nowruz_heuristic::{Goal, Search};

use crate::memory::Memory;
use crate::refuter::Refuter;
use crate::times::{Account, Times};
use crate::trial::Trial;

pub(crate) struct Work {
    pub(crate) ledger: Ledger,
    seed: u64,
    /// It begins from the best maze at its first step.
    search: Option<Search>,
    pub(crate) pricing: Pricing,
    pub(crate) prover: Prover,
    pub(crate) counter: Counter,
    refuter: Refuter,
    /// The proofs between counted passes.
    trial: Option<Trial>,
    /// Nothing has happened since the last search for what a certificate lacks.
    pub(crate) is_certified: bool,
    pub(crate) memory: Memory,
    regions_time: Duration,
    pub(crate) searching: Account,
    pub(crate) bounding: Account,
    pub(crate) proving: Duration,
}

impl Work {
    pub(crate) fn new(garden: &Garden, start: Option<&Maze>, seed: u64) -> Result<Self, Fault> {
        let started = Clock::System.now();
        let ledger = Ledger::with_start(garden, start)?.refined_by(instant_bound);
        let (memory, regions_time) = (Memory::beside(garden), Clock::System.now() - started);
        let (search, pricing, prover, counter, refuter, trial, searching, bounding, proving) =
            Default::default();
        Ok(Self {
            ledger,
            seed,
            search,
            pricing,
            prover,
            counter,
            refuter,
            trial,
            is_certified: false,
            memory,
            regions_time,
            searching,
            bounding,
            proving,
        })
    }

    pub(crate) fn times(&self) -> Times {
        Times {
            regions: self.regions_time,
            search: self.searching.spent,
            bound: self.bounding.spent,
            proof: self.proving,
        }
    }

    pub(crate) fn passes(&self) -> u32 {
        self.search.as_ref().map_or(0, Search::passes)
    }

    pub(crate) fn has_stalled(&self) -> bool {
        self.search.as_ref().is_some_and(Search::has_stalled)
    }

    pub(crate) fn has_only_counted(&self) -> bool {
        let is_counted = |region| self.ledger.bound_of(region) == instant_bound(region);
        self.ledger.highest_open().is_some_and(|region| is_counted(region) && !self.pricing.has_tried(region))
    }

    /// A ledger with only the bounds that prices prove.
    pub(crate) fn priced(&self) -> Ledger {
        let mut priced = self.ledger.blank();
        self.pricing.enter_bounds(&mut priced);
        priced
    }

    /// One pass, or as much of it as the budget allows.
    pub(crate) fn search(
        &mut self,
        goal: Goal,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        let (started, before) = (budget.now(), self.ledger.leaves());
        let search = self.search.get_or_insert_with(|| Search::new(self.seed, &self.ledger));
        let stop = search.step(&mut self.ledger, goal, budget, observer);
        self.searching.note(budget.now() - started, self.ledger.leaves() - before);
        self.refute(budget, observer);
        stop
    }

    /// Tries to deduce that there is no maze, unless there is one.
    pub(crate) fn refute(&mut self, budget: &Budget, observer: &mut dyn Observer) {
        if !self.ledger.has_maze() {
            let started = budget.now();
            self.refuter.advance(&mut self.ledger, budget, observer);
            self.proving += budget.now() - started;
        }
    }

    pub(crate) fn prove<T>(
        &mut self,
        budget: &Budget,
        attempt: impl FnOnce(&mut Prover, &mut Ledger) -> T,
    ) -> T {
        let started = budget.now();
        self.trial = None;
        let outcome = attempt(&mut self.prover, &mut self.ledger);
        self.proving += budget.now() - started;
        outcome
    }

    /// Proves regions, but leaves the maze as it is unless that ends the run.
    pub(crate) fn prove_on_trial(&mut self, means: Means, budget: &Budget, observer: &mut dyn Observer) {
        let started = budget.now();
        let trial = self.trial.get_or_insert_with(|| Trial::beside(&self.ledger));
        trial.prove(means, &mut self.ledger, budget, observer);
        self.proving += budget.now() - started;
    }

    /// What a paused proof and the sums leave for all prices.
    pub(crate) fn memory_for_prices(&self) -> usize {
        self.memory.for_prices(
            self.prover.paused(&self.ledger).map_or(0, |(_, bytes)| bytes) + self.prover.bytes_for_sums(),
        )
    }

    /// What is left for prices besides the run's own.
    pub(crate) fn memory_for_new_prices(&self) -> usize {
        self.memory_for_prices().saturating_sub(self.pricing.bytes())
    }

    /// As many of the `wanted` bytes as the prices and the sums leave. A paused proof keeps what it was given.
    pub(crate) fn memory_for_proof(&self, wanted: usize) -> usize {
        wanted.min(
            self.memory
                .for_proof(self.pricing.bytes() + self.prover.bytes_for_sums())
                .max(self.prover.paused_memory().min(self.memory.all())),
        )
    }
}

/// Takes steps until one says why it cannot.
pub(crate) fn until_stop(mut step: impl FnMut() -> Option<Stop>) -> Stop {
    loop {
        if let Some(stop) = step() {
            return stop;
        }
    }
}
