//! A run as its users see it.

use nowruz_common::{BestMaze, Budget, Fault, Garden, Maze, NoMaze, Observer, OutOfReach, Stop};
use nowruz_exact::{Method, Obstacle};

use crate::options::{ExactOptions, SolveOptions};
use crate::threads::on_threads;
use crate::times::Times;
use crate::work::Work;
use crate::{Losses, schedule};

/// All that is known about one garden, and the work that is under way.
///
/// [`solve`](Self::solve), [`exact`](Self::exact) and [`bound`](Self::bound) are three ways to spend a budget on it. They
/// can be called in any order and any number of times. The search, the prices and the proofs each go on exactly where
/// they stopped, so a front end that must stay responsive can call in short slices.
pub struct Run {
    pub(crate) work: Work,
    threads: Option<usize>,
}

/// Where a run stands at the end of a call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Why the call ended.
    pub stop: Stop,
    /// The leaves of [`Run::maze`], if there is one.
    pub leaves: Option<u32>,
    /// No maze of the garden has more leaves. With [`Stop::Impossible`] it is 0.
    pub bound: u32,
    /// The passes of all calls so far.
    pub passes: u32,
    /// The time of all calls so far.
    pub times: Times,
    /// The method that [`Run::exact`] chose for the most promising region. It is never [`Method::Auto`].
    pub method: Option<Method>,
    /// What stood in the way, if [`Run::exact`] found no proof.
    pub obstacle: Option<Obstacle>,
}

impl Report {
    /// Whether it is proved that no maze has more leaves.
    pub fn is_optimal(&self) -> bool {
        self.leaves == Some(self.bound)
    }
}

impl Run {
    /// A run that knows only the garden's regions, and keeps a copy of the garden. The seed is that of the search.
    pub fn new(garden: &Garden, seed: u64) -> Self {
        Self::with_start(garden, None, seed).expect("only a start can be at fault")
    }

    /// A run that starts from a maze, if one is given, and never has fewer leaves than that. But a [start](nowruz_common::Start)
    /// that shuts a kept cell is no maze yet: `solve` and `exact` mend it first.
    ///
    /// # Errors
    /// If it is a maze of another garden.
    pub fn with_start(garden: &Garden, start: Option<&Maze>, seed: u64) -> Result<Self, Fault> {
        Ok(Self { work: Work::new(garden, start, seed)?, threads: None })
    }

    /// Gives each call this many threads of its own, or as many as the system allows. By default the work runs on the
    /// current rayon pool. No result depends on the number of threads.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = Some(threads);
    }

    /// Sets the most bytes that prices and proofs may take together. By default prices get 1,200 MiB, and a proof what
    /// its options say. On Linux the limits of the process and of its cgroup always hold.
    ///
    /// Prices are laid out for their memory, so with a new limit they start afresh. The bound stays.
    pub fn set_memory(&mut self, bytes: usize) {
        if self.work.memory.allowed.replace(bytes) != Some(bytes) {
            self.work.pricing = Default::default();
        }
    }

    /// Searches for a maze, with a bound beside it, and a proof where one is in reach.
    pub fn solve(&mut self, options: &SolveOptions, budget: &Budget, observer: &mut dyn Observer) -> Report {
        let stop = self.call(observer, |work, observer| schedule::solve(work, options, budget, observer));
        self.report(stop)
    }

    /// Gets a maze from a short search, and proves that there is no better one, or finds it.
    ///
    /// HiGHS cannot pause, so it starts again in each call. It stops with the budget, at the end of its current step. If
    /// that is long, this returns without what HiGHS has found, and its thread ends a little later.
    pub fn exact(&mut self, options: &ExactOptions, budget: &Budget, observer: &mut dyn Observer) -> Report {
        let (stop, obstacle) =
            self.call(observer, |work, observer| schedule::exact(work, options, budget, observer));
        let method = options.method.for_garden(&self.work.ledger);
        let obstacle = obstacle.filter(|_| !self.work.ledger.is_closed());
        Report { method: Some(method), obstacle, ..self.report(stop) }
    }

    /// Lowers the bound, by prices and then by parts that are solved exactly. It looks for no maze, but keeps that of a thin
    /// region that it has solved whole.
    pub fn bound(&mut self, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.lower(None, budget, observer)
    }

    /// As [`Self::bound`], until the highest region has had this many rounds of prices in all, and its parts work in
    /// proportion. If the budget lasts, a new run then has the same bound on any machine and threads, given the same memory.
    pub fn bound_in_rounds(&mut self, rounds: u32, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.lower(Some(rounds), budget, observer)
    }

    pub(crate) fn lower(
        &mut self,
        rounds: Option<u32>,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Report {
        let stop = self.call(observer, |work, observer| schedule::bound(work, rounds, budget, observer));
        self.report(stop)
    }

    /// Brings what a certificate would show down to the run's bound, as far as the budget allows, and returns that.
    ///
    /// Prices, parts and the frontier search need nothing more. What the ILP or tiles have proved is proved again, and among
    /// rooms the certificate may stay a little higher. A second call does no more work, unless the run has gone on.
    pub fn certify(&mut self, budget: &Budget) -> u32 {
        self.on_own_threads(|work| {
            work.certify(budget);
            work.certified().bound()
        })
    }

    /// The bound that the prices prove alone, without any sum or proof.
    pub fn priced_bound(&self) -> u32 {
        self.work.priced().bound()
    }

    /// Where a better maze wins against the best so far. Within the budget it searches for one, and finds prices by which to
    /// compare the two. They get one pass and one round however short that is. The run's own maze stays as it is.
    /// `None` without a maze that has leaves.
    pub fn losses(&mut self, budget: &Budget) -> Option<Losses> {
        self.on_own_threads(|work| Losses::of(&work.ledger, work.memory_for_new_prices(), budget))
    }

    /// The garden.
    pub fn garden(&self) -> &Garden {
        self.work.ledger.regions().garden()
    }

    /// The cells of the largest connected set of free cells. A maze lies within one such region.
    pub fn largest_region(&self) -> usize {
        self.work.ledger.regions().largest()
    }

    /// The best maze so far. Each call judges it anew, in time linear in the area.
    ///
    /// # Errors
    /// If none keeps all the kept cells, so far or at all.
    pub fn maze(&self) -> Result<Maze, NoMaze> {
        self.work.ledger.maze()
    }

    /// A handle with which another thread can fetch the best maze during a call.
    pub fn best_maze(&self) -> BestMaze {
        self.work.ledger.best_maze()
    }

    /// Whether the prices have had no turn, so that the bound comes from counting cells alone. On most gardens it is
    /// then far too high.
    pub fn has_only_counted(&self) -> bool {
        self.work.has_only_counted() && !self.work.pricing.has_had_a_turn()
    }

    /// Whether the memory was too small for prices, so that more time would not bring the bound close.
    pub fn lacks_memory(&self) -> bool {
        self.work.ledger.highest_open().is_some_and(|region| self.work.pricing.lacks_memory(region))
    }

    /// The free cells that rocks cut off from the best maze, unless those are only pockets. Until there is a maze in a region that may hold the best, they
    /// are counted from the largest region that could hold one.
    pub fn out_of_reach(&self) -> Option<OutOfReach> {
        let ledger = &self.work.ledger;
        let own =
            ledger.incumbent().map(|best| best.region).filter(|&it| ledger.is_open(it) || ledger.is_closed());
        OutOfReach::of(ledger.regions(), own)
    }

    fn call<T: Send>(
        &mut self,
        observer: &mut dyn Observer,
        schedule: impl FnOnce(&mut Work, &mut dyn Observer) -> T + Send,
    ) -> T {
        self.on_own_threads(|work| {
            work.is_certified = false;
            work.ledger.tell(observer);
            let outcome = schedule(work, observer);
            work.prover.tidy(&work.ledger);
            outcome
        })
    }

    pub(crate) fn on_own_threads<T: Send>(&mut self, job: impl FnOnce(&mut Work) -> T + Send) -> T {
        match self.threads {
            Some(threads) => on_threads(threads, || job(&mut self.work)),
            None => job(&mut self.work),
        }
    }

    fn report(&self, stop: Stop) -> Report {
        let Work { ledger, .. } = &self.work;
        let (leaves, bound) = (ledger.best_maze().leaves(), ledger.bound());
        let stop = match (ledger.is_closed(), leaves) {
            (true, Some(_)) => Stop::Optimal,
            (true, None) => Stop::Impossible,
            (false, _) => stop,
        };
        Report {
            stop,
            leaves,
            bound,
            passes: self.work.passes(),
            times: self.work.times(),
            method: None,
            obstacle: None,
        }
    }
}
