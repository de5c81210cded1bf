//! The ways to spend a budget, with all their policy.
//!
//! ```text
//!  solve, by time     pass, pass, pass, prices, pass, ...     proofs of small regions   pass, prices, pass, ...
//!  solve, by passes   pass, prices, pass, prices, pass, ...   quick proofs
//!  exact              pass, pass, ...                         proofs                    prices, if they failed
//! ```
//!
//! A region's sum shares the turns of the prices. Turns go by the time that each kind of work has had in the whole run, and not in one call. Short calls therefore
//! share their time as one long call does.

mod ambition;
mod by_passes;
mod by_time;
mod exact;

use std::time::Duration;

use nowruz_common::{Budget, Observer, Stop};
use nowruz_exact::SumCount;
use nowruz_heuristic::Goal;

pub(crate) use self::ambition::useful_resources;
pub(crate) use self::by_passes::has_quick_proof;
pub(crate) use self::exact::exact;
use crate::bounding::Counts;
use crate::options::SolveOptions;
use crate::work::Work;

/// Before a proof the search gets this share of the run's time, or less if it stalls.
const WARM_UP_SHARE: f64 = 0.25;

/// Up to this area the first rounds take no time that users notice.
const SMALL_AREA: usize = 1 << 17;

pub(crate) fn solve(
    work: &mut Work,
    options: &SolveOptions,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Stop {
    let SolveOptions { passes, stop_when_stalled, enough, stop_at_k, .. } = *options;
    let k = work.ledger.regions().garden().k().filter(|_| stop_at_k).map(u32::from);
    let enough = enough.into_iter().chain(k).min();
    let passes = passes.map(|more| work.passes().saturating_add(more));
    let (goal, bound_share) =
        (Goal { passes, enough, stop_when_stalled }.within(budget), options.bound_share.clamp(0.0, 1.0));
    match passes {
        Some(_) => by_passes::solve(work, goal, bound_share, budget, observer),
        None => by_time::solve(work, goal, bound_share, budget, observer),
    }
}

/// Where prices are counted, they go first and the sum gets what is left.
pub(crate) fn bound(
    work: &mut Work,
    rounds: Option<u32>,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Stop {
    work.refute(budget, observer);
    if rounds.is_some() {
        work.lower_up_to(Counts { prices: rounds, sum: SumCount::Rounds(0) }, budget, observer);
    }
    let sum = rounds.map_or(SumCount::Unlimited, SumCount::After);
    work.lower_up_to(Counts { prices: rounds, sum }, budget, observer)
}

/// The run's time when this call's budget ends, if it does.
fn planned_time(work: &Work, budget: &Budget) -> Option<Duration> {
    budget.remaining().map(|left| left.saturating_add(work.times().total()))
}

fn is_small(work: &Work) -> bool {
    fits(work, SMALL_AREA)
}

/// Whether the region with the highest bound has a rectangle of at most this area.
fn fits(work: &Work, area: usize) -> bool {
    work.ledger.highest().is_some_and(|region| region.size().area() <= area)
}

/// The bound's time for each second of other work.
fn odds(share: f64) -> f64 {
    share / (1.0 - share).max(f64::EPSILON)
}

/// A share of a time that may be too long to multiply.
fn part_of(time: Duration, share: f64) -> Duration {
    Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(Duration::MAX)
}
