//! `solve` without a limit on passes. Each turn goes to a proof if one is due, else to the prices if they are, and else
//! to the search.

use std::time::Duration;

use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_exact::{SumCount, SumStage};
use nowruz_heuristic::Goal;

use super::ambition::{Ambition, BRIEF, FEW_REGIONS, FULL, SPARE};
use super::{WARM_UP_SHARE, fits, odds, part_of, planned_time};
use crate::bounding::Counts;
use crate::work::{Work, until_stop};

/// The most of the run's time that goes to proofs, while the search still gains and after it has stalled.
const PROOF_SHARE: f64 = 0.5;
const PROOF_SHARE_AFTER_STALL: f64 = 0.85;

/// The part of its share that the bound gets even while the search closes the gap faster. Where many regions
/// have about the same bound, it falls only when all of them have had a turn.
const LEAST_OF_BOUND_SHARE: f64 = 1.0 / 16.0;

/// How much faster than the search the bound must close the gap to get a turn. Leaves are what users keep.
const LEAF_WEIGHT: f64 = 2.0;

/// The first rounds cost a pass and leave a gap of a tenth, while these passes still gain leaves fast.
const PASSES_BEFORE_PRICES: u32 = 3;

/// Up to this area the first rounds take a few milliseconds.
const TINY_AREA: usize = 1 << 14;

/// With this share a user wants the bound as much as the leaves.
const EAGER_BOUND_SHARE: f64 = 0.5;

/// A given maze was good already if the search has added at most one leaf in so many.
const LEAVES_PER_GAIN: u32 = 500;

/// Until the search stalls or has made this many passes, it gains too fast to give its time to a sum.
const PASSES_BEFORE_SUM: u32 = 12;

/// The work, in rounds, after which a sum has shown what it can gain.
const SUM_TRIAL: u32 = 1024;

struct Turns {
    goal: Goal,
    bound_share: f64,
    planned: Option<Duration>,
    /// The regions that this call has proved.
    proved: usize,
}

pub(super) fn solve(
    work: &mut Work,
    goal: Goal,
    bound_share: f64,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Stop {
    let mut turns = Turns { goal, bound_share, planned: planned_time(work, budget), proved: 0 };
    until_stop(|| {
        let has_begun = work.ledger.leaves() > 0 || work.passes() > 0;
        let wants_more = has_begun && goal.enough.is_none_or(|enough| work.ledger.leaves() < enough);
        while wants_more
            && !budget.is_spent()
            && (turns.prove(work, budget, observer) || turns.price(work, budget, observer))
        {}
        match work.search(goal, budget, observer) {
            // A stall makes proofs due, and one that a deadline has paused is still to be finished.
            Some(Stop::Stalled) if turns.proof_due(work).is_some() => budget.stop(),
            stop => stop,
        }
    })
}

impl Turns {
    /// Gives a proof its turn, if one is due.
    fn prove(&mut self, work: &mut Work, budget: &Budget, observer: &mut dyn Observer) -> bool {
        let Some((region, time)) = self.proof_due(work) else { return false };
        let (means, budget) = (self.ambition(work).means(work), budget.at_most(time));
        let closed =
            work.prove(&budget, |prover, ledger| prover.close(region, means, ledger, &budget, observer));
        self.proved += usize::from(closed.is_ok());
        true
    }

    /// Gives the prices their turn, if it is due and they can go on.
    fn price(&self, work: &mut Work, budget: &Budget, observer: &mut dyn Observer) -> bool {
        let counts = Counts { prices: None, sum: sum_count(work) };
        self.prices_due(work)
            .is_some_and(|time| work.lower(counts, &budget.at_most(time), observer).is_none())
    }

    fn ambition(&self, work: &Work) -> Ambition {
        match (self.goal.stop_when_stalled, work.has_stalled()) {
            (true, _) => BRIEF,
            (false, true) => SPARE,
            (false, false) => FULL,
        }
    }

    /// The region to prove now, and the time that this may take. One failure settles the garden's bound, and ends it.
    fn proof_due(&self, work: &Work) -> Option<(Region, Duration)> {
        let (ledger, ambition) = (&work.ledger, self.ambition(work));
        let region = work.prover.paused(ledger).map(|(region, _)| region).or(ledger.highest_open())?;
        let is_hopeful = is_in_reach(work, region, ambition)
            && work.prover.failure(region, ambition.means(work), ledger).is_none()
            && !self.has_proved_enough()
            && !are_prices_quicker(work);
        let time = self.time_for_proofs(work).saturating_sub(work.proving);
        (is_hopeful && !time.is_zero()).then_some((region, time))
    }

    /// A call that ends at a stall has no time to fill.
    fn has_proved_enough(&self) -> bool {
        self.goal.stop_when_stalled && self.proved >= FEW_REGIONS
    }

    /// What all proofs of the run may have had by the end of this call.
    fn time_for_proofs(&self, work: &Work) -> Duration {
        let warm_up = work.searching.spent + work.bounding.spent;
        match (work.has_stalled(), self.planned) {
            (true, _) if self.goal.stop_when_stalled => Duration::MAX,
            (true, Some(planned)) => part_of(planned, PROOF_SHARE_AFTER_STALL),
            (false, Some(planned)) if warm_up >= part_of(planned, WARM_UP_SHARE) => {
                part_of(planned, PROOF_SHARE)
            }
            _ => Duration::ZERO,
        }
    }

    /// The time that the prices may take now, if it is their turn.
    fn prices_due(&self, work: &Work) -> Option<Duration> {
        // Time for proofs earns none for prices, which would only hold up the proof that is to replace them.
        let others = work.times().regions + work.searching.spent;
        let due = |share: f64| part_of(others, odds(share)).saturating_sub(work.bounding.spent);
        let share =
            if is_bound_faster(work) { self.bound_share } else { self.bound_share * LEAST_OF_BOUND_SHARE };
        (self.may_begin_prices(work) && !due(share).is_zero()).then(|| due(self.bound_share))
    }

    /// Leaves come first.
    fn may_begin_prices(&self, work: &Work) -> bool {
        if !work.ledger.has_maze() {
            return work.has_stalled();
        }
        let began_well = work.searching.closed() <= work.ledger.leaves() / LEAVES_PER_GAIN;
        let is_eager = began_well || self.bound_share >= EAGER_BOUND_SHARE || fits(work, TINY_AREA);
        work.passes() >= if is_eager { 1 } else { PASSES_BEFORE_PRICES }
    }
}

/// What a sum leaves of the gap is often small enough for a proof, whatever the region's size.
fn is_in_reach(work: &Work, region: Region, ambition: Ambition) -> bool {
    let sum = work.prover.standing(region);
    ambition.takes(region) || sum.stage == SumStage::Ended && sum.has_lowered
}

/// Prices close many regions far sooner than proofs do, so there they go first.
fn are_prices_quicker(work: &Work) -> bool {
    let last_of_few = work.ledger.regions().by_rank().get(FEW_REGIONS);
    last_of_few.is_some_and(|region| region.count_bound() > work.ledger.leaves()) && work.has_only_counted()
}

fn is_bound_faster(work: &Work) -> bool {
    // The first rounds pay nothing, and then most of the gap at once.
    let Some(pace) = work.bounding.pace() else { return true };
    is_sum_on_trial(work) || work.has_stalled() || pace > LEAF_WEIGHT * work.searching.pace().unwrap_or(0.0)
}

fn sum_count(work: &Work) -> SumCount {
    if work.passes() >= PASSES_BEFORE_SUM || work.has_stalled() {
        SumCount::Unlimited
    } else {
        SumCount::Rounds(0)
    }
}

/// A sum gains nothing until its first tables are made.
fn is_sum_on_trial(work: &Work) -> bool {
    work.ledger.highest_open().is_some_and(|region| {
        work.prover.is_sum_due(region, sum_count(work), &work.pricing)
            && work.prover.standing(region).rounds < SUM_TRIAL
    })
}
