//! The *cut*: the edges from a settled cell to the frontier, and their prices as a sweep moves on.
//!
//! Settling a cell takes its edges from the left and from above out of the cut, and puts in those to the right and down.
//!
//! ```text
//!   s s s s        s s s s      s  settled
//!   v v v v        v v v v      v  an edge that leads down
//!   s>? . .   to   s s>. .      >  the one that leads right
//!   v              v v
//! ```
//!
//! An edge that leads down stands for the cell under it too: its table has that cell's best pattern for each overlap.

use std::array::from_fn;

use nowruz_bound::Direction;
use nowruz_common::Position;
use nowruz_common::block::{self, Block, CENTRE, EAST, SOUTH};

use super::columns::{MAX_COLUMNS, Renumbering};
use super::overlap::{ByLines, by_lines, columns, is_edge, rows};
use super::state::{Cells, block_of};
use super::step::Step;
use super::swath::Swath;
use crate::enumeration::members;

/// Lower than what any exit adds.
pub(super) const NO_EXIT: i32 = i32::MIN / 2;

pub(super) struct Cut<'a> {
    swath: &'a Swath<'a>,
    /// By the bit of their column.
    down: Vec<Edge>,
    right: Edge,
    /// If the last step ended a row.
    renumbering: Option<Renumbering>,
    /// Before this step, where an edge that leads down or right has two own cells.
    inner_edges: [u64; 2],
    /// By the block of the cell that settles in this step.
    settlings: [Settling; block::COUNT],
    /// The sum of the best patterns of the cells that the edges down have stood for.
    pub(super) best_patterns: i64,
}

/// The prices of one edge, by the cells of its overlap.
#[derive(Clone)]
struct Edge {
    /// If it points backwards, or is not in the tree.
    backwards: ByLines,
    /// What pointing forwards adds.
    turning: ByLines,
}

/// What settling a cell with some block does to the cut.
#[derive(Clone, Copy, Default)]
pub(super) struct Settling {
    /// The prices of the edges that join, less those of the edges that leave, all pointing backwards.
    pub(super) prices: i32,
    /// What the edges from the left and from above would add by turning.
    pub(super) old_turnings: [i32; 2],
    /// Bit 0 if the tree goes down from the cell, and bit 1 if it goes right.
    pub(super) new_crossings: u8,
    pub(super) touches_seam: bool,
    /// The most that one of those adds as an exit. One across a seam adds the rebate.
    pub(super) best_exit: i32,
}

impl<'a> Cut<'a> {
    pub(super) fn new(swath: &'a Swath<'a>) -> Self {
        let (down, settlings) = (vec![Edge::FREE; MAX_COLUMNS + 2], [Settling::default(); block::COUNT]);
        Self {
            swath,
            down,
            right: Edge::FREE,
            renumbering: None,
            inner_edges: [0; 2],
            settlings,
            best_patterns: 0,
        }
    }

    /// Gets ready for a step.
    pub(super) fn advance(&mut self, step: &Step) {
        self.renumber(step);
        self.inner_edges = self.inner_edges(step);
        let below = self.edge_into(Position { col: step.cell.col.wrapping_sub(1), ..step.cell });
        let right = step.settled.filter(|at| at.col + 1 < self.swath.cols.end).map_or(Edge::FREE, |at| {
            Edge::new(&self.swath.prices.of_edge(at, Direction::Right), self.swath.piece_price)
        });
        let (above, rebate) = (&mut self.down[step.bit as usize - 1], self.swath.rebate);
        self.settlings =
            from_fn(|block| Settling::new(block, [&self.right, above], [&below, &right], step, rebate));
        (*above, self.right) = (below, right);
    }

    #[inline(always)]
    pub(super) fn settling(&self, block: Block) -> &Settling {
        &self.settlings[block]
    }

    /// Before the step, the edges of the cut that are in a state's tree. Crossing `i` lies between the diagonals with
    /// bits `i` and `i + 1`.
    #[inline(always)]
    pub(super) fn crossings(&self, Cells { frontier, behind }: Cells) -> u64 {
        let [down, right] = self.inner_edges;
        behind >> 1 & frontier & down | behind & frontier >> 1 & right
    }

    /// The most that one of these crossings adds by turning. Each leads down, and not into the cell that settles.
    #[inline(always)]
    pub(super) fn best_turning(&self, crossings: u64, cells: Cells, step: &Step) -> i32 {
        let (upper, lower) = (cells.with(step.bit, false).behind, cells.frontier);
        let turning = |crossing: u32| {
            // Those after the step's are still in the last row, where each diagonal is one column further left.
            let edge = &self.down[(crossing - u32::from(crossing > step.bit)) as usize];
            edge.turning[rows(block_of([upper >> crossing, lower >> (crossing - 1), 0]), 0)]
        };
        members(crossings).map(turning).fold(NO_EXIT, i32::max)
    }

    /// Moves the edges to their columns' bits, if this step begins a row with other columns.
    fn renumber(&mut self, step: &Step) {
        let pending = std::mem::replace(&mut self.renumbering, step.next_row.clone());
        if let Some(renumbering @ Renumbering::Stretches(_)) = pending {
            let old = std::mem::replace(&mut self.down, vec![Edge::FREE; MAX_COLUMNS + 2]);
            for (bit, edge) in old.into_iter().enumerate() {
                if let Some(moved) = (renumbering.apply(1 << bit) >> 1).checked_ilog2() {
                    self.down[moved as usize] = edge;
                }
            }
        }
    }

    fn inner_edges(&self, step: &Step) -> [u64; 2] {
        let Swath { rows, cols, .. } = self.swath;
        let own = self.swath.columns(step.cell.row).mask(cols);
        let into_row = |back: usize| {
            let is_inner = (rows.start + 1..rows.end).contains(&step.cell.row.wrapping_sub(back));
            if is_inner { own } else { 0 }
        };
        let corner = 1 << (step.bit - 1);
        let has_left = step.settled.is_some_and(|at| at.col > cols.start);
        [into_row(0) & (corner - 1) | (into_row(1) & !(corner - 1)) << 1, corner * u64::from(has_left)]
    }

    fn edge_into(&mut self, cell: Position) -> Edge {
        let Swath { prices, piece_price, ref rows, .. } = *self.swath;
        if !self.swath.owns(cell) {
            return Edge::FREE;
        }
        self.best_patterns += prices.best(cell);
        let best_given = prices.best_given_above(cell);
        match cell.row.checked_sub(1).filter(|above| !rows.contains(above)) {
            Some(row) => {
                Edge::from_halo(&best_given, &prices.of_edge(Position { row, ..cell }, Direction::Down))
            }
            None => Edge::new(&best_given, piece_price),
        }
    }
}

impl Edge {
    const FREE: Self = Self { backwards: [0; 64], turning: [0; 64] };

    /// The value has earned a piece price for each crossing, and paid one for each class. Both are undone here.
    fn new(prices: &[i32], piece_price: i32) -> Self {
        let [backwards, forwards] = by_lines(prices);
        let backwards = from_fn(|lines| backwards[lines] - piece_price * i32::from(is_edge(lines)));
        Self { backwards, turning: from_fn(|lines| forwards[lines] - backwards[lines]) }
    }

    /// No settled cell earns a seam's price, so the cell under it still pays that, and may point either way.
    fn from_halo(best_given: &[i32], prices: &[i32]) -> Self {
        let worths: Vec<i32> = best_given.iter().zip(prices).map(|(best, price)| best - price).collect();
        let [backwards, forwards] = by_lines(&worths);
        Self { backwards: from_fn(|lines| backwards[lines].max(forwards[lines])), ..Self::FREE }
    }
}

impl Settling {
    fn new(
        block: Block,
        [left, above]: [&Edge; 2],
        [below, right]: [&Edge; 2],
        step: &Step,
        rebate: i32,
    ) -> Self {
        let [west, east, north, south] =
            [columns(block, 0), columns(block, 1), rows(block, 0), rows(block, 1)];
        let prices =
            below.backwards[south] + right.backwards[east] - above.backwards[north] - left.backwards[west];
        if step.settled.is_none() || block & CENTRE == 0 {
            return Self { prices, ..Self::default() };
        }
        let exit = |side: Block, turning: i32| (block & side & !step.seams != 0).then_some(turning);
        let (down, across) = (exit(SOUTH, below.turning[south]), exit(EAST, right.turning[east]));
        let touches_seam = block & step.seams != 0;
        Self {
            prices,
            old_turnings: [left.turning[west], above.turning[north]],
            new_crossings: u8::from(down.is_some()) | u8::from(across.is_some()) << 1,
            touches_seam,
            best_exit: down.max(across).max(touches_seam.then_some(rebate)).unwrap_or(NO_EXIT),
        }
    }
}
