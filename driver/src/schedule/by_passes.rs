//! `solve` with a limit on passes. Everything goes by counts, so the maze and the bound are repeatable.

use std::ops::ControlFlow;

use nowruz_common::{Budget, Observer, Region, Stop};
use nowruz_exact::SumCount;
use nowruz_heuristic::Goal;

use super::ambition::{FEW_REGIONS, QUICK};
use super::{is_small, odds};
use crate::bounding::Counts;
use crate::work::{Work, until_stop};

/// The rounds, with their sums, that are about the work of a pass.
const ROUNDS_IN_A_PASS: f64 = 3.2;

/// A round for each pass and these to spare keep the bound as close to the optimum as the maze is.
const SPARE_ROUNDS: u32 = 8;

/// The rounds that a small region gets without any pass.
const SMALL_ROUNDS: u32 = 4;

pub(super) fn solve(
    work: &mut Work,
    goal: Goal,
    share: f64,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Stop {
    let stop = until_stop(|| {
        // The bound catches up after 1, 2, 4, ... passes. It goes first, or a budget that ends in each pass would starve it.
        if let Some(exponent) = work.passes().checked_ilog2() {
            work.lower_up_to(earned(work, 1 << exponent, share), budget, observer);
        }
        work.search(goal, budget, observer)
    });
    let counts = earned(work, work.passes(), share);
    work.lower_up_to(counts, budget, observer);
    if stop != Stop::Enough {
        prove_all(work, budget, observer);
        work.lower_up_to(counts, budget, observer);
    }
    // The passes may be made while their prices and proofs are not.
    budget.stop().filter(|_| stop == Stop::Passes).unwrap_or(stop)
}

/// What a region may have had after these passes. The sum gets what the prices leave of the share.
fn earned(work: &Work, passes: u32, share: f64) -> Counts {
    let within_share = (ROUNDS_IN_A_PASS * f64::from(passes) * odds(share)).round() as u32;
    let least = if share > 0.0 && is_small(work) { SMALL_ROUNDS } else { 0 };
    let prices = within_share.min(passes.saturating_add(SPARE_ROUNDS)).max(least);
    Counts { prices: Some(prices), sum: SumCount::Rounds(within_share.saturating_sub(prices)) }
}

/// Whether some open region is in reach of the proofs that follow the passes.
pub(crate) fn has_quick_proof(work: &Work) -> bool {
    work.ledger.regions().by_rank().iter().any(|&region| work.ledger.is_open(region) && QUICK.takes(region))
}

/// Proves the open regions, if all are in reach.
fn prove_all(work: &mut Work, budget: &Budget, observer: &mut dyn Observer) {
    let mut open: Vec<Region> = Vec::new();
    work.ledger.each_open(0, |_, region| {
        open.push(region);
        if open.len() > FEW_REGIONS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if (1..=FEW_REGIONS).contains(&open.len()) && open.iter().all(|region| QUICK.takes(*region)) {
        work.prove_on_trial(QUICK.means(work), budget, observer);
    }
}
