//! Sweeps of a whole garden, row by row: guided by prices if it has no seam, and else by its halves.

use std::ops::Range;

use nowruz_bound::{GuideSearch, Prices, SeamPrices};
use nowruz_common::{Cell, Garden, Grid, Plan, Position, Size};

use super::ceiling::Ceiling;
use super::descent::{Question, Sweeper, Swept, Telling, descend};
use super::halves::{Halves, middle};
use super::swath::Swath;
use super::sweep::Allowance;
use super::trail::best_maze;
use super::value::{leaves_of, value_of};
use super::{is_empty, most_free, prove_part, seams};
use crate::finding::{Finding, Obstacle};
use crate::slices::Slice;

/// More rounds find no prices that prune better. On empty ground the soft ones prune worse.
const MOST_ROUNDS: usize = 64;
const MOST_ROUNDS_IF_EMPTY: usize = 32;

/// The steps of the piece price.
const RAISE: i16 = Prices::LEAF as i16 / 8;
const MOST_RAISES: i16 = 4;

pub(super) async fn prove(
    garden: &Garden,
    seams: &[usize],
    mut question: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let Some(middle) = middle(seams) else {
        let prices = find_prices(garden, seams, 0, allowance.slice).await.prices();
        return descend(ByPrices::new(garden, &prices), question.at_most(prices.bound()), allowance, telling)
            .await;
    };
    // A maze lies on one side of the middle seam, or crosses it.
    let mut plan = None;
    for cols in [0..middle, middle..garden.size().cols()] {
        let side = prove_part(&crop(garden, cols.clone()), garden.kept_cells(), question, allowance).await;
        if let Some(own) = side.plan {
            (plan, question.to_beat) = (Some(uncrop(garden, cols, &own)), side.bound);
        }
        if side.obstacle.is_some() {
            return Finding { plan, bound: question.bound, obstacle: side.obstacle };
        }
    }
    let prices = find_seam_prices(garden, seams, allowance.slice).await;
    let halves = ByHalves::new(garden, &prices);
    let question = question.at_most(halves.bound());
    let crossing = descend(halves, question, allowance, telling).await;
    Finding { plan: crossing.plan.or(plan), bound: crossing.bound.max(question.to_beat), ..crossing }
}

/// What the first prices allow a maze that crosses the garden's seams.
pub(super) async fn first_ceiling(garden: &Garden, slice: &Slice) -> i64 {
    ceiling(garden, &find_prices(garden, &seams::choose(garden), 0, slice).await.seam_prices())
}

fn ceiling(garden: &Garden, prices: &SeamPrices) -> i64 {
    Swath::whole(garden, prices.prices()).best_patterns() + i64::from(prices.piece_price())
}

/// Behind walls and among dense rocks a join costs more than the first piece price. So that rises while the ceiling falls.
async fn find_seam_prices(garden: &Garden, seams: &[usize], slice: &Slice) -> SeamPrices {
    let mut best = find_prices(garden, seams, 0, slice).await.seam_prices();
    for raises in 1..=MOST_RAISES {
        let next = find_prices(garden, seams, raises * RAISE, slice).await.seam_prices();
        if ceiling(garden, &next) >= ceiling(garden, &best) {
            break;
        }
        best = next;
    }
    best
}

pub(super) async fn find_prices<'a>(
    garden: &'a Garden,
    seams: &'a [usize],
    surcharge: i16,
    slice: &Slice,
) -> GuideSearch<'a> {
    // A wide garden repays better prices, but a long one cannot afford them.
    let most = if is_empty(garden) { MOST_ROUNDS_IF_EMPTY } else { MOST_ROUNDS };
    let rounds = (2 << (most_free(garden) / 2).min(8)).min((1 << 17) / garden.size().rows()).clamp(16, most);
    let mut search = GuideSearch::new(garden, seams, surcharge);
    for _ in 0..rounds {
        slice.pause_if_spent().await;
        search.advance(1);
    }
    search
}

pub(super) fn crop(garden: &Garden, cols: Range<usize>) -> Garden {
    let size = Size::new(garden.size().rows(), cols.len()).expect("a seam lies between two columns");
    Garden::new(Grid::from_fn(size, |at| garden.ground()[Position { col: cols.start + at.col, ..at }]), None)
}

fn uncrop(garden: &Garden, cols: Range<usize>, plan: &Plan) -> Plan {
    Plan::planted(garden, |at| {
        cols.contains(&at.col) && plan[Position { col: at.col - cols.start, ..at }] == Cell::Open
    })
}

pub(super) struct ByPrices<'a>(Swath<'a>);

impl<'a> ByPrices<'a> {
    pub(super) fn new(garden: &'a Garden, prices: &'a Prices) -> Self {
        Self(Swath::whole(garden, prices))
    }
}

impl Sweeper for ByPrices<'_> {
    async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        let Self(whole) = self;
        best_maze(whole, Ceiling::new(whole, whole.prices.sum() - value_of(target)), target, allowance).await
    }
}

/// These sweeps find only mazes that cross the middle seam. What one target shows of the halves serves the next.
pub(super) struct ByHalves<'a> {
    whole: Swath<'a>,
    halves: Halves<'a>,
    piece_price: i64,
}

impl<'a> ByHalves<'a> {
    /// The prices must have a seam.
    pub(super) fn new(garden: &'a Garden, prices: &'a SeamPrices) -> Self {
        let whole = Swath::whole(garden, prices.prices());
        let halves = Halves::new(garden, prices, whole.cols.clone()).expect("the prices have a seam");
        Self { whole, halves, piece_price: prices.piece_price().into() }
    }

    /// No such maze has more leaves.
    pub(super) fn bound(&self) -> u32 {
        leaves_of(self.halves.bound() + self.piece_price)
    }
}

impl Sweeper for ByHalves<'_> {
    /// No maze on one side of the middle seam may reach the target. For a state can give way to a twin whose
    /// completion stays on one side, and the halves need not hold that maze.
    async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        // A tree is one piece.
        let least = value_of(target) - self.piece_price;
        self.halves.prepare(least, allowance).await?;
        let Some(guide) = self.halves.guide(least) else { return Ok(Swept::default()) };
        best_maze(&self.whole, guide, target, allowance.less(self.halves.bytes())).await
    }
}
