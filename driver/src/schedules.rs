//! The three ways to spend a budget, with all their policy.
//!
//! ```text
//!  solve   pass, prices, pass, pass, prices, ...   proofs of small regions   pass, prices, pass, ...
//!  exact   pass, pass, ...                         proofs                    prices, if they failed
//!  bound   prices
//! ```

use std::time::Duration;

use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_exact::{Method, Obstacle, Prover};
use nowruz_heuristic::Goal;

use crate::options::{ExactOptions, SolveOptions};
use crate::run::{Report, Run, until_stop};

/// Before a proof the search gets this share of the time, or less if it stalls.
const WARM_UP_SHARE: f64 = 0.25;

/// In `solve`, proofs get this share of the time that is left.
const PROOF_SHARE: f64 = 0.6;

/// A call that is to fill its time may use all of a contest garden's memory for a proof. Any other tries a few
/// regions, and gives up on each by a count of states, which is repeatable.
const PROOF_MEMORY: usize = 400 << 20;
const QUICK_PROOF_MEMORY: usize = 24 << 20;
const QUICK_PROOFS: usize = 16;

/// After proofs that failed, a later call tries again once the search has had so many times their time.
const PROOF_PATIENCE: u32 = 4;

/// The part of its share that the bound gets even while the search closes the gap faster. Where many regions
/// have about the same bound, it falls only when all of them have had a turn.
const LEAST_OF_BOUND_SHARE: f64 = 1.0 / 16.0;

/// Where passes limit a call, rounds limit the bound. About so many take as long as a pass. They are kept to
/// what a bound close to the best needs: the least, and a few more for each pass.
const ROUNDS_IN_A_PASS: f64 = 16.0;
const LEAST_ROUNDS: u32 = 4;
const ROUNDS_PER_PASS: u32 = 2;

/// Up to this area a region's least rounds take no time that users notice, and need not wait for a pass.
const SMALL_AREA: usize = 1 << 17;

/// In `exact`, the most time for the search, and for the bound where there is no proof.
const ERRAND_TIME: Duration = Duration::from_secs(2);

/// That bound gets so many rounds, and this long even past the deadline.
const FALLBACK_ROUNDS: u32 = 256;
const FALLBACK_GRACE: Duration = Duration::from_millis(100);

impl Run<'_> {
    /// Searches for a maze, with a bound beside it, and a proof where one is in reach.
    pub fn solve(&mut self, options: &SolveOptions, budget: &Budget, observer: &mut dyn Observer) -> Report {
        self.ledger.tell(observer);
        let SolveOptions { passes, stop_when_stalled, enough, .. } = *options;
        let bound_share = options.bound_share.clamp(0.0, 1.0);
        let passes = passes.map(|more| self.search.passes().saturating_add(more));
        let goal = Goal { passes, enough, stop_when_stalled }.within(budget);

        let warm_up = Goal { stop_when_stalled: goal.stop_when_stalled || passes.is_none(), ..goal };
        let warm_up_share = if passes.is_none() { WARM_UP_SHARE } else { 1.0 };
        let stop = self.alternate(warm_up, bound_share, &budget.share(warm_up_share), observer);

        if stop != Stop::Enough && self.times.proof * PROOF_PATIENCE <= self.times.search {
            let fills_the_time = passes.is_none() && !goal.stop_when_stalled;
            let (memory, most) =
                if fills_the_time { (PROOF_MEMORY, usize::MAX) } else { (QUICK_PROOF_MEMORY, QUICK_PROOFS) };
            let mut tries = 0..most;
            let wanted = |region| is_worth_a_proof(region) && tries.next().is_some();
            self.prove(
                Prover { method: Method::Frontier, memory },
                wanted,
                &budget.share(PROOF_SHARE),
                observer,
            );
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
        let obstacle =
            self.prove(Prover { method: options.method, memory: options.memory }, |_| true, budget, observer);
        let stop = budget.stop().filter(|_| obstacle == Some(Obstacle::Budget)).unwrap_or(Stop::NoProof);
        // A method that never got going has only counted cells. The priced bound is far lower, even in a moment.
        let time = budget.remaining().unwrap_or(ERRAND_TIME).clamp(FALLBACK_GRACE, ERRAND_TIME);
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

    /// Passes, with the bound's turns between them.
    fn alternate(&mut self, goal: Goal, share: f64, budget: &Budget, observer: &mut dyn Observer) -> Stop {
        until_stop(|| {
            let stop = self.search(goal, budget, observer);
            if goal.passes.is_some() {
                let rounds = self.rounds_earned(share);
                until_stop(|| self.price(Some(rounds), budget, observer));
            } else {
                while let Some(time) = self.time_earned(share)
                    && self.price(None, &budget.at_most(time), observer).is_none()
                {}
            }
            stop
        })
    }

    /// The time that the bound may take now, if it is its turn.
    fn time_earned(&self, share: f64) -> Option<Duration> {
        let others = (self.times.total() - self.times.bound).as_secs_f64();
        let due = |share: f64| others * share / (1.0 - share) - self.times.bound.as_secs_f64();
        // The first rounds pay nothing, and then most of the gap at once.
        let is_faster = self.bound_pace.rate().is_none_or(|rate| Some(rate) > self.search_pace.rate());
        let has_turn =
            self.may_price() && due(if is_faster { share } else { share * LEAST_OF_BOUND_SHARE }) > 0.0;
        has_turn.then(|| Duration::try_from_secs_f64(due(share)).unwrap_or(Duration::MAX))
    }

    /// The rounds that a region may have had by now. This goes by counts alone, and so is repeatable.
    fn rounds_earned(&self, share: f64) -> u32 {
        let passes = self.search.passes();
        let within_share = ROUNDS_IN_A_PASS * f64::from(passes.max(1)) * share / (1.0 - share);
        let needed = ROUNDS_PER_PASS.saturating_mul(passes).saturating_add(LEAST_ROUNDS);
        if self.may_price() { needed.min(within_share as u32) } else { 0 }
    }

    /// Leaves come first.
    fn may_price(&self) -> bool {
        self.search.passes() > 0
            || self.ledger.highest().is_some_and(|region| region.size().area() <= SMALL_AREA)
    }
}

fn is_worth_a_proof(region: Region) -> bool {
    let size = region.size();
    let width = size.rows().min(size.cols());
    size.area() <= 640 && width <= 20 || size.area() <= 4096 && width <= 8
}
