//! The most leaves that a partial maze can end with, in exact integers.
//!
//! The settled cells count with their true leaves. The others count as in the bound: each with its best
//! pattern, and each edge between the two parts with its price. The next row of cells must also fit the cells
//! above it. Prices depend on which way a crossing points, and that is not known yet. But the root is the last
//! cell, so each class of settled cells has exactly one crossing that points out of it. The best one is assumed.

use std::collections::VecDeque;

use nowruz_bound::{Overlap, Prices};
use nowruz_common::{Garden, Position};

use super::labels::Labels;

/// By the two lines of an overlap, for an edge that points backwards or is not in the tree. Then what pointing
/// forwards adds. Both are `None` where the overlap holds an open square.
#[derive(Clone)]
struct Edge {
    backwards: [Option<i32>; 64],
    turning: [i32; 64],
}

impl Edge {
    /// An edge to a cell outside the garden has no prices, and is free.
    fn new(prices: Option<&[i32]>) -> Self {
        let mut edge = Self { backwards: [None; 64], turning: [0; 64] };
        for (number, overlap) in Overlap::all().iter().enumerate() {
            let (lines, price) =
                (usize::from(overlap.first << 3 | overlap.second), prices.map_or(0, |prices| prices[number]));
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
    right: Edge,
    changes: [Option<i32>; 512],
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
            changes: [None; 512],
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
        self.changes = std::array::from_fn(|block| {
            let is_alone = block & 0b010_111_010 == 0b000_010_000;
            let gained = below.backwards[block & 63]? + self.right.backwards[columns(block)]?;
            let paid = above.backwards[block >> 3]? + left.backwards[columns(block >> 1)]?;
            (!is_alone).then_some(gained - paid)
        });
        self.down.push_front(below);
        decided.is_some_and(|at| self.garden.is_free(at))
    }

    /// What settling a cell with this block does to the prices of the edges. `None` if no tree holds it.
    #[inline]
    pub(super) fn change(&self, block: usize) -> Option<i32> {
        self.changes[block]
    }

    /// The sum, over the classes, of what their best crossing adds by pointing out.
    #[inline]
    pub(super) fn best_exits(
        &self,
        history: u64,
        block: usize,
        ages: impl Iterator<Item = u32>,
        classes: Labels,
    ) -> i64 {
        let (mut best, mut seen, mut sum) = ([0; 16], 0u32, 0);
        for (age, place) in ages.zip(0..) {
            let turning = match self.down.get(age as usize) {
                Some(edge) => {
                    edge.turning[((history >> (self.stride + age) & 7) << 3 | history >> age & 7) as usize]
                }
                None => self.right.turning[columns(block)],
            };
            let class = usize::from(classes.get(place));
            let better = if seen >> class & 1 == 1 { turning.max(best[class]) } else { turning };
            sum += i64::from(better - best[class]);
            (best[class], seen) = (better, seen | 1 << class);
        }
        sum
    }

    /// By how much the ceiling tops the target. `None` if it falls short.
    #[inline]
    pub(super) fn slack(&self, leaves: u32, prices: i64) -> Option<u32> {
        let slack = self.rest + prices + i64::from(leaves) * i64::from(Prices::LEAF);
        (slack >= 0).then(|| u32::try_from(slack).unwrap_or(u32::MAX))
    }
}

/// The lines of a block's middle and right columns.
#[inline]
fn columns(block: usize) -> usize {
    let column = |bits: usize| bits >> 4 & 4 | bits >> 2 & 2 | bits & 1;
    column(block >> 1) << 3 | column(block)
}
