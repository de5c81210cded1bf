//! `solve` without a limit on passes. Each turn goes to a proof if one is due, else to the prices if they are, and else
//! to the search.

use std::time::Duration;

use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_heuristic::Goal;

use super::ambition::{Ambition, BRIEF, FEW_REGIONS, FULL, SPARE};
use super::{WARM_UP_SHARE, is_small, odds, part_of, planned_time};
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

/// Until the search stalls or has made this many passes, it gains too fast to give its time to the tiles.
const PASSES_BEFORE_TILES: u32 = 12;

/// The work, in rounds, after which the tiles have shown what they can gain.
const TILES_TRIAL: u32 = 1024;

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
        let counts = Counts { prices: None, tiles: (!may_begin_tiles(work)).then_some(0) };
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
        let are_many =
            ledger.regions().by_rank().get(FEW_REGIONS).is_some_and(|it| it.count_bound() > ledger.leaves());
        // What a sum of tiles leaves of the gap is often small enough for a proof that joins them.
        let sum = work.summing.standing(region);
        let is_hopeful = (ambition.takes(region) || sum.has_ended && sum.has_lowered)
            && work.prover.failure(region, ambition.means(work), ledger).is_none()
            && !(self.goal.stop_when_stalled && self.proved >= FEW_REGIONS)
            // Prices close many regions far sooner than proofs do.
            && !(are_many && work.has_only_counted());
        let time = self.time_for_proofs(work).saturating_sub(work.proving);
        (is_hopeful && !time.is_zero()).then_some((region, time))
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
        let is_faster = match (work.bounding.pace(), work.searching.pace()) {
            // The first rounds pay nothing, and then most of the gap at once.
            (None, _) => true,
            // So it is with the first stages of the tiles.
            _ if tiles_are_starting(work) => true,
            (Some(bound), search) => work.has_stalled() || bound > LEAF_WEIGHT * search.unwrap_or(0.0),
        };
        // Time for proofs earns none for prices, which would only hold up the proof that is to replace them.
        let others = work.times().regions + work.searching.spent;
        let due = |share: f64| part_of(others, odds(share)).saturating_sub(work.bounding.spent);
        let share = if is_faster { self.bound_share } else { self.bound_share * LEAST_OF_BOUND_SHARE };
        // Leaves come first.
        let may_price =
            if work.ledger.has_maze() { work.passes() > 0 || is_small(work) } else { work.has_stalled() };
        (may_price && !due(share).is_zero()).then(|| due(self.bound_share))
    }
}

fn may_begin_tiles(work: &Work) -> bool {
    work.passes() >= PASSES_BEFORE_TILES || work.has_stalled()
}

fn tiles_are_starting(work: &Work) -> bool {
    let sum = work
        .ledger
        .highest_open()
        .filter(|&it| work.pricing.has_stalled(it))
        .map(|it| work.summing.standing(it));
    may_begin_tiles(work) && sum.is_some_and(|sum| !sum.has_ended && sum.rounds < TILES_TRIAL)
}
