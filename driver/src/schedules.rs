//! The three ways to spend a budget, with all their policy.
//!
//! ```text
//!  solve   pass, prices, pass, pass, prices, ...   proofs of small regions   pass, prices, pass, ...
//!  exact   pass, pass, ...                         proofs                    prices, if they failed
//!  bound   prices
//! ```

use std::time::Duration;

use nowruz_bound::apply_equal_prices;
use nowruz_common::{Budget, Observer, Size, Stop};
use nowruz_exact::{Method, Obstacle, Prover};
use nowruz_heuristic::Goal;

use crate::options::{ExactOptions, SolveOptions};
use crate::run::{Report, Run, until_stop};

/// Before a proof the search gets this share of the time, or less if it stalls.
const WARM_UP_SHARE: f64 = 0.25;

/// In `solve`, proofs get this share of the time that is left.
const PROOF_SHARE: f64 = 0.6;

/// How far a call of `solve` goes for proofs. It gives up on a region by a count of states, which is repeatable.
#[derive(Clone, Copy)]
struct Effort {
    /// The most cells in a region's rectangle, unless it is narrow.
    area: usize,
    memory: usize,
    regions: usize,
}

/// With `passes`: proofs of about a tenth of a second.
const QUICK: Effort = Effort { area: 640, memory: 50 << 20, regions: FEW_REGIONS };
/// Until the search stalls: proofs of about a second.
const BRIEF: Effort = Effort { area: 1100, memory: 200 << 20, ..QUICK };
/// To fill the time: every such region, with all of a contest garden's memory.
const FULL: Effort = Effort { memory: 450 << 20, regions: usize::MAX, ..BRIEF };
/// To fill the time after a stall: these proofs can take minutes, but soon lower the bound further than prices do.
const SPARE: Effort = Effort { area: 48 * 48, ..FULL };

const FEW_REGIONS: usize = 16;

/// Up to this width a sweep has few states whatever the slack, so a longer region is quick too.
const NARROW_WIDTH: usize = 8;
const NARROW_AREA: usize = 4096;

/// A proof that is not quick can use so many threads, and much memory.
const PROOF_THREADS: usize = 8;

/// After proofs that failed, a later call tries again once the search has had so many times their time.
const PROOF_PATIENCE: u32 = 4;

/// The part of its share that the bound gets even while the search closes the gap faster. Where many regions
/// have about the same bound, it falls only when all of them have had a turn.
const LEAST_OF_BOUND_SHARE: f64 = 1.0 / 16.0;

/// The bound must close the gap so many times as fast as the search to get a turn. Leaves are what users keep.
const LEAF_WEIGHT: f64 = 2.0;

/// Where passes limit a call, rounds limit the bound. About so many, with their sums, are the work of a pass. One
/// for each pass and a few to spare keep the bound as close to the optimum as the maze is.
const ROUNDS_IN_A_PASS: f64 = 3.5;
const SPARE_ROUNDS: u32 = 8;

/// Up to this area so many rounds take no time that users notice, and need not wait for a pass.
const SMALL_AREA: usize = 1 << 17;
const SMALL_ROUNDS: u32 = 4;

/// In `exact`, the most time for the search, and for the bound where there is no proof.
const ERRAND_TIME: Duration = Duration::from_secs(2);

/// On a big region a proof gets only this share of the time, so that some is left for that bound.
const LONG_SHOT_SHARE: f64 = 0.9;

/// That bound gets so many rounds, and on a small region this long even past the deadline.
const FALLBACK_ROUNDS: u32 = 256;
const FALLBACK_GRACE: Duration = Duration::from_millis(100);

impl Run {
    /// Searches for a maze, with a bound beside it, and a proof where one is in reach.
    pub fn solve(&mut self, options: &SolveOptions, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.ledger.tell(observer);
        let SolveOptions { passes, stop_when_stalled, enough, .. } = *options;
        let bound_share = options.bound_share.clamp(0.0, 1.0);
        let passes = passes.map(|more| self.search.passes().saturating_add(more));
        let goal = Goal { passes, enough, stop_when_stalled }.within(budget);

        let warm_up = Goal { stop_when_stalled: goal.stop_when_stalled || passes.is_none(), ..goal };
        let warm_up_share = if passes.is_none() && self.hopes_for_proof() { WARM_UP_SHARE } else { 1.0 };
        let stop = self.alternate(warm_up, bound_share, &budget.share(warm_up_share), observer);

        if stop != Stop::Enough && self.times.proof * PROOF_PATIENCE <= self.times.search {
            let effort = match (passes, goal.stop_when_stalled, stop) {
                (Some(_), ..) => QUICK,
                (None, true, _) => BRIEF,
                (None, false, Stop::Stalled) => SPARE,
                (None, false, _) => FULL,
            };
            self.prove_small_regions(effort, &budget.share(PROOF_SHARE), observer);
        }

        let stop = self.alternate(goal, bound_share, budget, observer);
        self.report(stop, None)
    }

    /// Gets a maze from a short search, and proves that there is no better one, or finds it.
    ///
    /// HiGHS cannot be interrupted. This returns on an interrupt all the same, without what HiGHS has found, and
    /// leaves its thread to run until the deadline.
    pub fn exact(&mut self, options: &ExactOptions, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.ledger.tell(observer);
        if !options.cold {
            let goal = Goal { stop_when_stalled: true, ..Goal::default() };
            let warm_up = budget.share(WARM_UP_SHARE).at_most(ERRAND_TIME);
            until_stop(|| self.search(goal, &warm_up, observer));
        }
        let prover = Prover { method: options.method, memory: self.memory_for_proof(options.memory) };
        let proof = budget.share(if self.hopes_for_proof() { 1.0 } else { LONG_SHOT_SHARE });
        let obstacle = self.prove(|ledger| prover.prove(ledger, &proof, observer));
        let stop = proof.stop().filter(|_| obstacle == Some(Obstacle::Budget)).unwrap_or(Stop::NoProof);
        // A method that never got going has only counted cells. The priced bound is far lower, even in a moment.
        let grace = if self.is_small() { FALLBACK_GRACE } else { Duration::ZERO };
        let time = budget.remaining().unwrap_or(ERRAND_TIME).clamp(grace, ERRAND_TIME);
        let fallback = budget.without_deadline().at_most(time);
        until_stop(|| self.price(Some(FALLBACK_ROUNDS), &fallback, observer));
        self.report(stop, obstacle)
    }

    /// Lowers the bound by prices alone.
    pub fn bound(&mut self, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.ledger.tell(observer);
        let stop = until_stop(|| self.price(None, budget, observer));
        self.report(stop, None)
    }

    /// Closes the highest region again and again. One failure settles the garden's bound, and ends it.
    fn prove_small_regions(&mut self, effort: Effort, budget: &Budget, observer: &mut dyn Observer) {
        let prover = Prover { method: Method::Frontier, memory: self.memory_for_proof(effort.memory) };
        let ranked = self.ledger.regions().by_rank();
        let are_many =
            ranked.get(FEW_REGIONS).is_some_and(|region| region.count_bound() > self.ledger.leaves());
        for _ in 0..effort.regions {
            let highest = self.ledger.highest_open();
            let Some(region) = highest.filter(|region| effort.takes(region.size())) else { return };
            // Prices close many regions far sooner than proofs do.
            if budget.is_spent() || are_many && self.has_only_counted() {
                return;
            }
            if self.prove(|ledger| prover.close(region, ledger, budget, observer)).is_err() {
                return;
            }
            apply_equal_prices(&mut self.ledger);
            self.ledger.tell(observer);
        }
    }

    /// Passes, with the bound's turns between them.
    fn alternate(&mut self, goal: Goal, share: f64, budget: &Budget, observer: &mut dyn Observer) -> Stop {
        until_stop(|| {
            let stop = self.search(goal, budget, observer);
            if goal.passes.is_none() {
                while let Some(time) = self.time_earned(share)
                    && self.price(None, &budget.at_most(time), observer).is_none()
                {}
            } else if stop.is_some() || self.search.passes().is_power_of_two() {
                let rounds = self.rounds_earned(share);
                until_stop(|| self.price(Some(rounds), budget, observer));
            }
            stop
        })
    }

    /// The time that the bound may take now, if it is its turn.
    fn time_earned(&self, share: f64) -> Option<Duration> {
        let is_faster = match (self.bound_pace.rate(), self.search_pace.rate()) {
            // The first rounds pay nothing, and then most of the gap at once.
            (None, _) => true,
            (Some(bound), search) => self.search.has_stalled() || bound > LEAF_WEIGHT * search.unwrap_or(0.0),
        };
        let others = (self.times.total() - self.times.bound).as_secs_f64();
        let due = |share: f64| others * odds(share) - self.times.bound.as_secs_f64();
        let has_turn =
            self.may_price() && due(if is_faster { share } else { share * LEAST_OF_BOUND_SHARE }) > 0.0;
        has_turn.then(|| Duration::try_from_secs_f64(due(share)).unwrap_or(Duration::MAX))
    }

    /// The rounds that a region may have had by now. This goes by counts alone, and so is repeatable.
    fn rounds_earned(&self, share: f64) -> u32 {
        let passes = self.search.passes();
        let within_share = (ROUNDS_IN_A_PASS * f64::from(passes) * odds(share)).round() as u32;
        let least = if share > 0.0 && self.is_small() { SMALL_ROUNDS } else { 0 };
        within_share.min(passes.saturating_add(SPARE_ROUNDS)).max(least)
    }

    /// Leaves come first.
    fn may_price(&self) -> bool {
        self.search.passes() > 0 || self.is_small()
    }

    fn hopes_for_proof(&self) -> bool {
        self.ledger.highest().is_some_and(|region| SPARE.takes(region.size()))
    }

    fn is_small(&self) -> bool {
        self.ledger.highest().is_some_and(|region| region.size().area() <= SMALL_AREA)
    }
}

/// The bound's time for each second of other work.
fn odds(share: f64) -> f64 {
    share / (1.0 - share).max(f64::EPSILON)
}

/// About the most threads that [`Run::solve`] keeps busy in a garden of this size.
pub fn useful_threads(size: Size) -> usize {
    let has_hard_proof = SPARE.takes(size) && !QUICK.takes(size);
    nowruz_heuristic::useful_threads(size).max(if has_hard_proof { PROOF_THREADS } else { 1 })
}

/// About the most bytes that [`Run::solve`] takes for prices and proofs in a garden of this size, by default.
pub fn useful_memory(size: Size) -> usize {
    nowruz_bound::price_bytes(size, nowruz_bound::DEFAULT_MEMORY) + FULL.memory
}

impl Effort {
    fn takes(self, size: Size) -> bool {
        size.area() <= if size.rows().min(size.cols()) <= NARROW_WIDTH { NARROW_AREA } else { self.area }
    }
}
