//! The columns that a sweep works on, and the order of its steps.
//!
//! A *swath* is the whole garden, or some columns of it between *seams*. A sweep decides its cells row by row. It
//! also decides the column beyond each seam, the *halo*, and the rocks to the right of the garden and below it. So
//! each diagonal has a last decided cell, and those are the *frontier*. A cell behind it is *settled*: its whole
//! 3 x 3 block is decided.
//!
//! ```text
//!   s s s s s | h        the frontier's bits
//!   s s f f f | h            5 6 7 | 8
//!   f f f ? . | .        2 3 4     |
//! ```
//!
//! A state has a bit for each diagonal in two words: one for the frontier, and one for the cells just behind it.

use std::ops::Range;

use itertools::iproduct;
use nowruz_bound::{Prices, SeamPrices};
use nowruz_common::block::{Block, EAST, WEST};
use nowruz_common::{Garden, Position};

use super::value::Gains;

/// The bit of a row's first cell. A block reaches two diagonals to the left.
const FIRST_BIT: u32 = 2;

/// The most columns whose diagonals fit in a word.
pub(super) const MAX_COLS: usize = (u64::BITS - FIRST_BIT - 3) as usize;

pub(super) struct Swath<'a> {
    pub(super) garden: &'a Garden,
    pub(super) cols: Range<usize>,
    pub(super) prices: &'a Prices,
    /// What each piece of a maze pays. It is 0 for the whole garden.
    pub(super) piece_price: i32,
}

/// Deciding one cell.
pub(super) struct Step {
    /// It may lie in the halo, or outside the garden.
    pub(super) cell: Position,
    /// What the cell may be, with 0 for shut and 1 for open.
    pub(super) choices: Range<usize>,
    /// No kept cell comes after it, so the tree may end.
    pub(super) may_end: bool,
    /// The cell diagonally behind it, if that is one of the swath's own.
    pub(super) settled: Option<Position>,
    /// The diagonal of both.
    pub(super) bit: u32,
    pub(super) is_in_left_halo: bool,
    pub(super) ends_row: bool,
    /// The sides of the settled cell that lie on a seam.
    pub(super) seams: Block,
    pub(super) gains: Gains,
    /// After the step, the cells behind the frontier that a seam's next price depends on.
    pub(super) beside_seams: u64,
}

impl<'a> Swath<'a> {
    pub(super) fn whole(garden: &'a Garden, prices: &'a Prices) -> Self {
        Self { garden, cols: 0..garden.size().cols(), prices, piece_price: 0 }
    }

    /// Each end of `cols` must be a seam or a side of the garden.
    pub(super) fn part(garden: &'a Garden, prices: &'a SeamPrices, cols: Range<usize>) -> Self {
        Self { garden, cols, prices: prices.prices(), piece_price: prices.piece_price() }
    }

    /// The columns that are decided.
    pub(super) fn reach(&self) -> Range<usize> {
        self.cols.start.saturating_sub(1)..self.cols.end + 1
    }

    pub(super) fn owns(&self, at: Position) -> bool {
        at.row < self.garden.size().rows() && self.cols.contains(&at.col)
    }

    /// The bit of a column's cell in the row that is being decided.
    pub(super) fn bit(&self, col: usize) -> u32 {
        (col - self.reach().start) as u32 + FIRST_BIT
    }

    /// The sum of its cells' best patterns.
    pub(super) fn best_patterns(&self) -> i64 {
        self.garden.size().positions().filter(|&at| self.owns(at)).map(|at| self.prices.best(at)).sum()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let (plain, last_kept) = (Gains::plain(self.piece_price), self.garden.kept().last());
        let cells = iproduct!(0..=self.garden.size().rows(), self.reach());
        cells.map(move |(row, col)| self.step(Position { row, col }, &plain, last_kept))
    }

    fn step(&self, cell: Position, plain: &Gains, last_kept: Option<Position>) -> Step {
        let Range { start, end } = self.cols;
        let (has_left_seam, has_right_seam) = (start > 0, end < self.garden.size().cols());
        let behind = Position { row: cell.row.wrapping_sub(1), col: cell.col.wrapping_sub(1) };
        let (settled, ends_row) = (self.owns(behind).then_some(behind), cell.col == end);
        let seams = if has_left_seam && behind.col == start { WEST } else { 0 }
            | if has_right_seam && ends_row { EAST } else { 0 };
        // A seam's price takes three rows of two cells. On the left, the oldest row is kept into the next.
        let left = if ends_row || cell.col <= start { 0b111 } else { 0b11 } << (FIRST_BIT + 1);
        let right = 0b11 << (self.bit(end) + 1);
        Step {
            cell,
            choices: usize::from(self.garden.is_kept(cell))..1 + usize::from(self.garden.is_free(cell)),
            may_end: last_kept <= Some(cell),
            settled,
            bit: self.bit(cell.col),
            is_in_left_halo: cell.col < start,
            ends_row,
            seams,
            gains: settled.map_or(Gains::NONE, |at| plain.with_seams(self.prices, at, seams)),
            beside_seams: if has_left_seam { left } else { 0 } | if has_right_seam { right } else { 0 },
        }
    }
}
