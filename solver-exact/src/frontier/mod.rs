//! The frontier search: dynamic programming along the garden's longer side, pruned by the bound's prices.
//!
//! A sweep keeps only the partial mazes that could still reach a target, and a higher target makes it far
//! cheaper. So the target starts at the bound and falls. Each sweep that finds nothing lowers the bound, and the
//! first that finds a maze has found the best.

mod ceiling;
mod classes;
mod links;
mod staircase;
mod state;
mod step;
mod sweep;
#[cfg(test)]
mod tests;

use nowruz_bound::Prices;
use nowruz_common::{Budget, Garden, Size};

use self::sweep::Sweep;
use crate::finding::{Finding, Obstacle};

/// The longest that the shorter side may be. Few wider gardens are in reach, and even a comb has millions of states.
pub const MAX_WIDTH: usize = 32;
// The frontier and the head must fit in a word.
const _: () = assert!(MAX_WIDTH + LONGEST_HEAD + 4 <= u64::BITS as usize);

/// A longer head adds more to the frontier than it saves.
const LONGEST_HEAD: usize = 6;

/// More rounds find no prices that prune better.
const MOST_ROUNDS: usize = 1024;

/// The most of the time that goes to prices.
const PRICING_SHARE: f64 = 0.5;

pub(crate) fn width(size: Size) -> usize {
    size.rows().min(size.cols())
}

/// The leaves that are still in question: more than `to_beat`, and at most `bound`.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) to_beat: u32,
    pub(crate) bound: u32,
}

/// `lowered` hears of each bound on the way.
pub(crate) fn prove(
    region: &Garden,
    mut question: Question,
    memory: usize,
    budget: &Budget,
    lowered: &mut dyn FnMut(u32),
) -> Finding {
    let size = region.size();
    if size.cols() > size.rows() {
        let finding =
            prove(&Garden::new(region.ground().transposed(), None), question, memory, budget, lowered);
        return Finding { plan: finding.plan.map(|plan| plan.transposed()), ..finding };
    }
    if size.cols() > MAX_WIDTH {
        return Finding::nothing(Obstacle::TooWide { width: size.cols(), limit: MAX_WIDTH });
    }
    let Some(memory) = memory.checked_sub(size.rows() * size.cols().max(16) * Prices::BYTES_PER_CELL) else {
        return Finding::nothing(Obstacle::Memory);
    };
    let prices = Prices::find(region, rounds(size), &budget.share(PRICING_SHARE));
    question.bound = question.bound.min(prices.bound());
    descend(region, &prices, question, memory, budget, lowered)
}

/// The states grow exponentially with the width, so a wide garden repays much better prices. A long one
/// cannot afford them.
fn rounds(size: Size) -> u32 {
    (2 << (size.cols() / 2)).min((1 << 17) / size.rows()).clamp(16, MOST_ROUNDS) as u32
}

/// The rows that are decided column by column. A narrow garden's first row has few states anyway.
fn head(size: Size) -> usize {
    (size.cols().saturating_sub(4) / 4).min(LONGEST_HEAD)
}

fn descend(
    garden: &Garden,
    prices: &Prices,
    Question { to_beat, mut bound }: Question,
    memory: usize,
    budget: &Budget,
    lowered: &mut dyn FnMut(u32),
) -> Finding {
    let (mut fall, mut last_work) = (1, 0);
    while bound > to_beat {
        lowered(bound);
        let target = (bound + 1).saturating_sub(fall).max(to_beat + 1);
        let swept = match Sweep::new(garden, prices, target, head(garden.size())).run(memory, budget) {
            Ok(swept) => swept,
            Err(obstacle) => return Finding { plan: None, bound, obstacle: Some(obstacle) },
        };
        if let Some((leaves, plan)) = swept.best {
            return Finding { plan: Some(plan), bound: leaves, obstacle: None };
        }
        // Where a leaf less hardly adds work, as in a long and narrow garden, the target falls ever faster.
        fall = if swept.work < 2 * last_work { 2 * fall } else { 1 };
        (bound, last_work) = (target - 1, swept.work);
    }
    Finding { plan: None, bound, obstacle: None }
}
