//! The state of a run, and the steps that schedules are made of.

use std::time::Instant;

use nowruz_bound::{Pricing, apply_equal_prices};
use nowruz_common::{BestMaze, Budget, Fault, Garden, Ledger, Maze, Observer, Stop};
use nowruz_exact::{Method, Obstacle};
use nowruz_heuristic::{Goal, Search};

use crate::clock::{Pace, Times};
use crate::memory::available_memory;

/// What the regions, the search and the mazes take for each cell of the garden.
const BYTES_PER_CELL: usize = 24;

/// All that is known about one garden, and the work that is under way.
///
/// The search and the prices go on exactly where they stopped. A proof keeps the bound that it had reached,
/// and starts its last attempt again. The work runs on the current rayon pool.
pub struct Run {
    pub(crate) ledger: Ledger,
    pub(crate) search: Search,
    pricing: Pricing,
    /// The bytes that the user allows for prices and proofs, and those that the system does.
    memory: Option<usize>,
    available: usize,
    pub(crate) times: Times,
    pub(crate) search_pace: Pace,
    pub(crate) bound_pace: Pace,
}

/// Where a run stands at the end of a call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Why the call ended.
    pub stop: Stop,
    /// The leaves of [`Run::maze`].
    pub leaves: u32,
    /// No maze of the garden has more leaves.
    pub bound: u32,
    /// The passes of all calls so far.
    pub passes: u32,
    /// The time of all calls so far.
    pub times: Times,
    /// What stood in the way, if [`Run::exact`] found no proof.
    pub obstacle: Option<Obstacle>,
}

impl Report {
    /// Whether it is proved that no maze has more leaves.
    pub fn is_optimal(&self) -> bool {
        self.leaves == self.bound
    }
}

impl Run {
    /// A run that knows only the garden's regions. The seed is that of the search.
    pub fn new(garden: &Garden, seed: u64) -> Self {
        Self::with_start(garden, None, seed).expect("only a start can be at fault")
    }

    /// A run that starts from a maze, if one is given, and never has fewer leaves than that.
    ///
    /// # Errors
    /// If it is a maze of another garden.
    pub fn with_start(garden: &Garden, start: Option<&Maze>, seed: u64) -> Result<Self, Fault> {
        let started = Instant::now();
        let mut ledger = Ledger::with_start(garden, start)?;
        apply_equal_prices(&mut ledger);
        let search = Search::new(seed, &ledger);
        let times = Times { regions: started.elapsed(), ..Times::default() };
        let (pricing, search_pace, bound_pace) = Default::default();
        let available = available_memory().saturating_sub(BYTES_PER_CELL * garden.size().area());
        Ok(Self { ledger, search, pricing, memory: None, available, times, search_pace, bound_pace })
    }

    /// The best maze so far. Each call judges it anew, in time linear in the area.
    pub fn maze(&self) -> Maze {
        self.ledger.maze()
    }

    /// A handle with which another thread can fetch the best maze during a call.
    pub fn best_maze(&self) -> BestMaze {
        self.ledger.best_maze()
    }

    /// Sets the most bytes that prices and proofs may take together. By default prices get 1,200 MiB, and a proof what
    /// its options say. The limits of the process and of its cgroup always hold.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = Some(bytes);
    }

    /// The most bytes for prices.
    #[doc(hidden)]
    pub fn memory_for_prices(&self) -> usize {
        self.memory.unwrap_or(nowruz_bound::DEFAULT_MEMORY).min(self.available)
    }

    /// As many of the `wanted` bytes as the prices leave.
    pub(crate) fn memory_for_proof(&self, wanted: usize) -> usize {
        let all = self.memory.unwrap_or(usize::MAX).min(self.available);
        wanted.min(all.saturating_sub(self.pricing.bytes()))
    }

    /// Whether the prices have had no turn, so that the bound comes from counting cells alone. On most gardens it is
    /// then far too high.
    pub fn has_only_counted(&self) -> bool {
        let counted = |region| self.ledger.bound_of(region) == nowruz_bound::instant_bound(region);
        self.ledger.highest_open().is_some_and(|region| counted(region) && !self.pricing.has_tried(region))
    }

    /// What `method` stands for on the most promising region. It is never [`Method::Auto`].
    #[doc(hidden)]
    pub fn method(&self, method: Method) -> Method {
        method.for_garden(&self.ledger)
    }

    /// What a certificate is made from.
    #[doc(hidden)]
    pub fn prices(&mut self) -> (&Ledger, &mut Pricing) {
        (&self.ledger, &mut self.pricing)
    }

    /// One pass, or as much of it as the budget allows.
    pub(crate) fn search(
        &mut self,
        goal: Goal,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        let (started, before) = (Instant::now(), self.ledger.leaves());
        let stop = self.search.step(&mut self.ledger, goal, budget, observer);
        self.times.search += started.elapsed();
        self.search_pace.note(started.elapsed(), self.ledger.leaves() - before);
        stop
    }

    /// A few rounds on the region with the highest bound, unless that has had so many `rounds`.
    pub(crate) fn price(
        &mut self,
        rounds: Option<u32>,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        let (started, before) = (Instant::now(), self.ledger.bound());
        let mut options = nowruz_bound::Options::default();
        (options.rounds, options.memory) = (rounds, self.memory_for_prices());
        let stop = self.pricing.step(&mut self.ledger, &options, budget, observer);
        self.times.bound += started.elapsed();
        if stop.is_none() {
            self.bound_pace.note(started.elapsed(), before - self.ledger.bound());
        }
        stop
    }

    /// Counts the time of an attempt at a proof.
    pub(crate) fn prove<T>(&mut self, attempt: impl FnOnce(&mut Ledger) -> T) -> T {
        let started = Instant::now();
        let outcome = attempt(&mut self.ledger);
        self.times.proof += started.elapsed();
        outcome
    }

    pub(crate) fn report(&self, stop: Stop, obstacle: Option<Obstacle>) -> Report {
        let (stop, obstacle) = if self.ledger.is_closed() { (Stop::Optimal, None) } else { (stop, obstacle) };
        let (leaves, bound) = (self.ledger.leaves(), self.ledger.bound());
        Report { stop, leaves, bound, passes: self.search.passes(), times: self.times, obstacle }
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
