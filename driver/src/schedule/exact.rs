//! `exact`: a short search, the proofs, and prices where those fail.

use std::time::Duration;

use nowruz_common::{Budget, Observer, Stop};
use nowruz_exact::{Means, Obstacle, SumCount};
use nowruz_heuristic::Goal;

use super::ambition::SPARE;
use super::{WARM_UP_SHARE, is_small, part_of, planned_time};
use crate::bounding::Counts;
use crate::options::ExactOptions;
use crate::work::{Work, until_stop};

/// The most time for the search in a whole run, and for the prices in one call.
const ERRAND_TIME: Duration = Duration::from_secs(2);

/// Up to this area these few passes nearly always find the best maze, and waiting for a stall takes longer than the proof.
const TINY_AREA: usize = 100;
const TINY_PASSES: u32 = 2;

/// On a big region a proof gets only this share of the time, so that some is left for prices.
const LONG_SHOT_SHARE: f64 = 0.9;

/// Rounds of pricing after a proof has failed.
const FALLBACK_ROUNDS: u32 = 256;

/// The time past the deadline that prices get on a small region, if its bound is still a count of cells.
const FALLBACK_GRACE: Duration = Duration::from_millis(100);

pub(crate) fn exact(
    work: &mut Work,
    options: &ExactOptions,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> (Stop, Option<Obstacle>) {
    if !options.cold {
        warm_up(work, budget, observer);
    } else if work.ledger.has_broken_start() {
        work.search(Goal { passes: Some(0), ..Goal::default() }, budget, observer);
    }
    work.refute(budget, observer);
    let means = Means { method: options.method, memory: work.memory_for_proof(options.memory) };
    let is_hopeful = work.ledger.highest().is_some_and(|region| SPARE.takes(region));
    let proving = budget.share(if is_hopeful { 1.0 } else { LONG_SHOT_SHARE });
    let obstacle = work.prove(budget, |prover, ledger| prover.prove(means, ledger, &proving, observer));
    let stop = proving.stop().filter(|&stop| stop == Stop::Interrupted || obstacle == Some(Obstacle::Budget));
    let stop = stop.unwrap_or(Stop::NoProof);

    let grace = if is_small(work) && work.has_only_counted() { FALLBACK_GRACE } else { Duration::ZERO };
    let time = budget.remaining().unwrap_or(ERRAND_TIME).clamp(grace, ERRAND_TIME);
    work.lower_up_to(
        Counts { prices: Some(FALLBACK_ROUNDS), sum: SumCount::Unlimited },
        &budget.without_deadline().at_most(time),
        observer,
    );
    (stop, obstacle)
}

fn warm_up(work: &mut Work, budget: &Budget, observer: &mut dyn Observer) {
    let share = planned_time(work, budget).map_or(ERRAND_TIME, |planned| part_of(planned, WARM_UP_SHARE));
    let budget = budget.at_most(share.min(ERRAND_TIME).saturating_sub(work.searching.spent));
    let is_tiny = work.ledger.highest().is_some_and(|region| region.size().area() <= TINY_AREA);
    let goal = Goal { passes: is_tiny.then_some(TINY_PASSES), stop_when_stalled: true, ..Goal::default() };
    until_stop(|| work.search(goal, &budget, observer));
}
