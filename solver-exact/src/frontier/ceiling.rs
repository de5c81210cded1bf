//! The most leaves that a partial maze can end with, in exact integers.
//!
//! The past counts as it is, and the future as in the bound. Prices between settled cells cancel, so only those
//! along the frontier are left:
//!
//! ```text
//!   s s s s s      s  settled: its true leaf
//!   s s>n n n      >  the price of the overlap across this edge
//!   n n b b b      n  its best pattern that fits the overlap with the settled cell above
//!   b b b b b      b  its best pattern
//! ```
//!
//! Prices depend on which way a crossing points, and that is not known yet. But the root is the last cell, so
//! each class has exactly one crossing that points forwards, out of it. So all are priced as pointing
//! backwards, and then the best of each class is turned. If turning adds 5, -2 and -3 to the crossings `a b
//! a`, the ceiling gains 5 - 2.

use std::collections::VecDeque;

use nowruz_bound::{Overlap, Prices};
use nowruz_common::block::{self, Block};
use nowruz_common::{Garden, Position};

use super::labels::Labels;

/// The prices of one edge of the grid, by the [`lines`] of its overlap.
#[derive(Clone)]
struct Edge {
    /// If the edge points backwards or is not in the tree. `None` where the overlap holds an open square.
    backwards: [Option<i32>; 64],
    /// What pointing forwards adds.
    turning: [i32; 64],
}

impl Edge {
    /// An edge to a cell outside the garden has no prices, and is free.
    fn new(prices: Option<&[i32]>) -> Self {
        let mut edge = Self { backwards: [None; 64], turning: [0; 64] };
        for (number, overlap) in Overlap::all().iter().enumerate() {
            let lines = lines(overlap.first.into(), overlap.second.into());
            let price = prices.map_or(0, |prices| prices[number]);
            edge.turning[lines] += if overlap.forwards { price } else { -price };
            if !overlap.forwards {
                edge.backwards[lines] = Some(price);
            }
        }
        edge
    }
}

/// The tables for one step.
pub(super) struct Ceiling<'a> {
    garden: &'a Garden,
    prices: &'a Prices,
    /// Cells in a row, with the rock after it.
    pub(super) stride: u32,
    /// The number of the cell that is decided next.
    next: usize,
    /// The edges down from the settled cells, newest first.
    down: VecDeque<Edge>,
    /// The edge to the right of the newest settled cell.
    right: Edge,
    /// See [`Self::change`].
    changes: [Option<i32>; block::COUNT],
    /// The root's price and the best patterns of the cells past the next row, less the target.
    rest: i64,
}

impl<'a> Ceiling<'a> {
    pub(super) fn new(garden: &'a Garden, prices: &'a Prices, target: u32) -> Self {
        let stride = garden.size().cols() + 1;
        let all: i64 = garden.size().positions().map(|at| prices.best(at)).sum();
        let rest = all + i64::from(prices.root_price()) - i64::from(target) * i64::from(Prices::LEAF);
        let down = vec![Edge::new(None); stride].into();
        Self {
            garden,
            prices,
            stride: stride as u32,
            next: 0,
            down,
            right: Edge::new(None),
            changes: [None; block::COUNT],
            rest,
        }
    }

    /// Moves on to the next cell, and returns whether that may be open.
    pub(super) fn advance(&mut self) -> bool {
        let stride = self.stride as usize;
        let cell = |age: usize| {
            let number = self.next.checked_sub(age)?;
            Some(Position { row: number / stride, col: number % stride })
                .filter(|&at| self.garden.size().contains(at))
        };
        let (decided, under_settled, settled) = (cell(0), cell(1), cell(stride + 1));
        self.next += 1;
        self.rest -= under_settled.map_or(0, |at| self.prices.best(at));
        let above = self.down.pop_back().expect("there is an edge for each column");
        let below = Edge::new(under_settled.map(|at| self.prices.best_given_above(at)));
        let left =
            std::mem::replace(&mut self.right, Edge::new(settled.map(|at| self.prices.to_the_right(at))));
        self.changes = changes([&above, &left], [&below, &self.right]);
        self.down.push_front(below);
        decided.is_some_and(|at| self.garden.is_free(at))
    }

    /// What settling a cell with this block does to the prices of the edges. `None` if no tree holds it.
    #[inline]
    pub(super) fn change(&self, block: Block) -> Option<i32> {
        self.changes[block]
    }

    /// The sum, over the classes, of what their best crossing adds by pointing out.
    #[inline]
    pub(super) fn best_exits(
        &self,
        history: u64,
        block: Block,
        crossings: impl Iterator<Item = u32>,
        classes: Labels,
    ) -> i64 {
        let (mut best, mut seen, mut sum) = ([0; 16], 0u32, 0);
        for (crossing, place) in crossings.zip(0..) {
            let turning = self.turning(history, block, crossing);
            let class = usize::from(classes.get(place));
            let better = if seen >> class & 1 == 1 { turning.max(best[class]) } else { turning };
            sum += i64::from(better - best[class]);
            (best[class], seen) = (better, seen | 1 << class);
        }
        sum
    }

    /// What one crossing adds by pointing forwards. The last number is the crossing to the right.
    #[inline]
    fn turning(&self, history: u64, block: Block, crossing: u32) -> i32 {
        let line = |age: u32| (history >> age & 7) as usize;
        match self.down.get(crossing as usize) {
            Some(edge) => edge.turning[lines(line(self.stride + crossing), line(crossing))],
            None => self.right.turning[columns(block, 1)],
        }
    }

    /// By how much the ceiling tops the target. `None` if it falls short.
    #[inline]
    pub(super) fn slack(&self, leaves: u32, prices: i64) -> Option<u32> {
        let slack = self.rest + prices + i64::from(leaves) * i64::from(Prices::LEAF);
        (slack >= 0).then(|| u32::try_from(slack).unwrap_or(u32::MAX))
    }
}

/// When a cell settles, the edges above it and on its left leave the frontier, and the other two join it.
fn changes([above, left]: [&Edge; 2], [below, right]: [&Edge; 2]) -> [Option<i32>; block::COUNT] {
    std::array::from_fn(|block| {
        let gained = below.backwards[rows(block, 1)]? + right.backwards[columns(block, 1)]?;
        let paid = above.backwards[rows(block, 0)]? + left.backwards[columns(block, 0)]?;
        (!block::is_alone(block)).then_some(gained - paid)
    })
}

/// The number of an overlap's two lines of three cells.
#[inline]
fn lines(first: usize, second: usize) -> usize {
    first << 3 | second
}

/// The lines of a block's row `first` and the next.
#[inline]
fn rows(block: Block, first: usize) -> usize {
    lines(block::row(block, first), block::row(block, first + 1))
}

/// The lines of a block's column `first` and the next.
#[inline]
fn columns(block: Block, first: usize) -> usize {
    lines(block::column(block, first), block::column(block, first + 1))
}

#[cfg(test)]
mod tests {
    use nowruz_common::{Budget, Size, generate};

    use super::*;

    #[test]
    fn each_class_turns_its_best_crossing_even_at_a_loss() {
        let garden = generate(Size::new(5, 5).unwrap(), 0.0, 0);
        let prices = Prices::find(&garden, 1, &Budget::unlimited());
        let mut ceiling = Ceiling::new(&garden, &prices, 1);
        (ceiling.down[0].turning, ceiling.down[3].turning, ceiling.right.turning) =
            ([5; 64], [-2; 64], [-3; 64]);
        let classes = Labels::default().with_back(1, 1);
        assert_eq!(ceiling.best_exits(0, 0, [0, 3, 6].into_iter(), classes), 5 - 2);
    }
}
