//! The frontier search: dynamic programming along the garden's longer side, pruned by the bound's prices.
//!
//! A sweep keeps only the partial mazes that could still reach a target, and a higher target makes it far
//! cheaper. So the target starts at the bound and falls. Each sweep that finds nothing lowers the bound, and the
//! first that finds a maze has found the best.
//!
//! ```text
//!   search    the two ways to answer for one target
//!   trail     a sweep of the whole garden, for its best maze
//!   halves    a swath's two halves, and how far each must be solved
//!   diagram   a sweep of a swath, for all its good mazes; and the guide that two such diagrams make
//!   ceiling   the guide that prices make, with its classes
//!   sweep     one step for all states, and the layer that records it
//!   state     one step for one state, with its links
//!   swath     the steps in order, with the value of each
//! ```

mod ceiling;
mod classes;
mod diagram;
mod halves;
mod layer;
mod links;
mod overlap;
mod search;
mod state;
mod swath;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod value;

use std::ops::Range;

use nowruz_bound::{GuideSearch, Limits, Prices};
use nowruz_common::{Budget, Cell, Garden, Grid, Plan, Position, Size};

use self::search::{ByHalves, Sweeper};
use self::sweep::Allowance;
use crate::finding::{Finding, Obstacle};
use crate::slices::{Boxed, Slice};

/// The longest that the shorter side may be. Few wider gardens are in reach.
pub const MAX_WIDTH: usize = 48;
const _: () = assert!(MAX_WIDTH <= swath::MAX_COLS);

/// A garden up to this width has so few states that halves do not repay their diagrams.
const WIDEST_WHOLE: usize = 10;

/// Without rocks the slack of prices hardly grows with the length, but that of seams does. So a garden up to this width
/// stays whole if it is empty, and at least `LENGTHS_IN_WIDTHS` times as long as wide.
const WIDEST_EMPTY_WHOLE: usize = 14;
const LENGTHS_IN_WIDTHS: usize = 8;

/// Wider swaths have more states, and more seams leave more slack.
const WIDEST_SWATH: usize = 6;

/// More rounds find no prices that prune better. On empty ground the soft ones prune worse.
const MOST_ROUNDS: usize = 64;
const MOST_ROUNDS_IF_EMPTY: usize = 32;

/// The rounds for the bound of one side of a garden, which need not be close.
const SIDE_ROUNDS: u32 = 16;

pub(crate) fn width(size: Size) -> usize {
    size.rows().min(size.cols())
}

/// The allocator holds on to up to a third more than is in use.
pub(crate) fn usable(memory: usize) -> usize {
    memory / 4 * 3
}

/// The leaves that are still in question: more than `to_beat`, and at most `bound`.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) to_beat: u32,
    pub(crate) bound: u32,
}

/// It reports each bound on the way.
pub(crate) async fn prove(region: &Garden, question: Question, memory: usize, slice: &Slice) -> Finding {
    prove_upright(region, question, Allowance { bytes: memory, slice }, Telling::Bounds).await
}

/// What a search reports before its end. The bounds of one side of a garden say nothing of the whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Telling {
    Bounds,
    Nothing,
}

/// Turns the garden so that its rows are short, and chooses its seams.
fn prove_upright<'a>(
    region: &'a Garden,
    question: Question,
    allowance: Allowance<'a>,
    telling: Telling,
) -> Boxed<'a, Finding> {
    Box::pin(async move {
        let size = region.size();
        if size.cols() > size.rows() {
            let transposed = Garden::new(region.ground().transposed(), None);
            let finding = prove_upright(&transposed, question, allowance, telling).await;
            return Finding { plan: finding.plan.map(|plan| plan.transposed()), ..finding };
        }
        if size.cols() > MAX_WIDTH {
            return Finding::nothing(Obstacle::TooWide { width: size.cols(), limit: MAX_WIDTH });
        }
        let for_prices = size.rows() * size.cols().max(16) * Prices::BYTES_PER_CELL;
        if for_prices > allowance.bytes {
            return Finding::nothing(Obstacle::Memory);
        }
        let seams = if stays_whole(region) { Vec::new() } else { seams(size.cols()) };
        prove_with(region, &seams, question, allowance.less(for_prices), telling).await
    })
}

async fn prove_with(
    garden: &Garden,
    seams: &[usize],
    Question { to_beat, bound }: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let Some(middle) = halves::middle(seams) else {
        let prices = find_prices(garden, seams, allowance.slice).await.prices();
        let question = Question { to_beat, bound: bound.min(prices.bound()) };
        return descend(Sweeper::ByPrices(garden, &prices), question, allowance, telling).await;
    };
    // A maze lies on one side of the middle seam, or crosses it.
    let (mut plan, mut to_beat) = (None, to_beat);
    for cols in [0..middle, middle..garden.size().cols()] {
        let side = prove_side(garden, cols, Question { to_beat, bound }, allowance).await;
        if side.plan.is_some() {
            (plan, to_beat) = (side.plan, side.bound);
        }
        if side.obstacle.is_some() {
            return Finding { plan, bound, obstacle: side.obstacle };
        }
    }
    let prices = find_prices(garden, seams, allowance.slice).await.seam_prices();
    let halves = Box::new(ByHalves::new(garden, &prices));
    let question = Question { to_beat, bound: bound.min(halves.bound()) };
    let crossing = descend(Sweeper::ByHalves(halves), question, allowance, telling).await;
    Finding { plan: crossing.plan.or(plan), bound: crossing.bound.max(to_beat), ..crossing }
}

async fn find_prices<'a>(garden: &'a Garden, seams: &'a [usize], slice: &Slice) -> GuideSearch<'a> {
    let mut search = GuideSearch::new(garden, seams);
    for _ in 0..rounds(garden) {
        slice.pause_if_spent().await;
        search.advance(1);
    }
    search
}

/// Asks about the mazes that lie in these columns. Nearly always a rough bound is answer enough.
async fn prove_side(
    garden: &Garden,
    cols: Range<usize>,
    question: Question,
    allowance: Allowance<'_>,
) -> Finding {
    let side = crop(garden, cols.clone());
    if side.kept_cells() < garden.kept_cells() {
        return Finding::at_most(0);
    }
    allowance.slice.pause_if_spent().await;
    let limits = Limits { reached: question.to_beat, ..Limits::rounds(SIDE_ROUNDS) };
    let bound = nowruz_bound::bound(&side, limits, &Budget::unlimited()).min(question.bound);
    if bound <= question.to_beat {
        return Finding::at_most(bound);
    }
    let finding = prove_upright(&side, Question { bound, ..question }, allowance, Telling::Nothing).await;
    let in_garden = |plan: Plan| {
        Plan::planted(garden, |at| {
            cols.contains(&at.col) && plan[Position { col: at.col - cols.start, ..at }] == Cell::Open
        })
    };
    Finding { plan: finding.plan.map(in_garden), ..finding }
}

fn crop(garden: &Garden, cols: Range<usize>) -> Garden {
    let size = Size::new(garden.size().rows(), cols.len()).expect("a seam lies between two columns");
    Garden::new(Grid::from_fn(size, |at| garden.ground()[Position { col: cols.start + at.col, ..at }]), None)
}

/// A wide garden repays better prices, but a long one cannot afford them.
fn rounds(garden: &Garden) -> u32 {
    let (size, most) = (garden.size(), if is_empty(garden) { MOST_ROUNDS_IF_EMPTY } else { MOST_ROUNDS });
    (2 << (size.cols() / 2)).min((1 << 17) / size.rows()).clamp(16, most) as u32
}

fn is_empty(garden: &Garden) -> bool {
    garden.free_cells() == garden.size().area()
}

fn stays_whole(garden: &Garden) -> bool {
    let (rows, cols) = (garden.size().rows(), garden.size().cols());
    let is_long_and_empty = rows >= LENGTHS_IN_WIDTHS * cols && is_empty(garden);
    cols <= if is_long_and_empty { WIDEST_EMPTY_WHOLE } else { WIDEST_WHOLE }
}

/// Evenly spread, but for one more column in the outer swaths, which have only one halo.
fn seams(cols: usize) -> Vec<usize> {
    let inner = cols.saturating_sub(2);
    let swaths = inner.div_ceil(WIDEST_SWATH);
    (1..swaths).map(|seam| 1 + (seam * inner + swaths / 2) / swaths).collect()
}

async fn descend(
    mut search: Sweeper<'_>,
    Question { to_beat, mut bound }: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let (mut fall, mut last_work) = (1, 0);
    while bound > to_beat {
        if telling == Telling::Bounds {
            allowance.slice.report(Finding::at_most(bound)).await;
        }
        let target = (bound + 1).saturating_sub(fall).max(to_beat + 1);
        let swept = match search.sweep(target, allowance).await {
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
    Finding::at_most(bound)
}
