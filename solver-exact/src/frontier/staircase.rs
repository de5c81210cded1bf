//! The order of the cells, and the staircase between those that are decided and the rest.
//!
//! The first few rows, the *head*, are decided column by column, and the others row by row. Rocks lie all around
//! the garden, and those on the right and below are decided like any cell. So each diagonal has a last decided cell,
//! and those are the *frontier*. A cell behind it is *settled*: its whole 3 x 3 block is decided.
//!
//! ```text
//!   the order, with a head of 3       before cell 11       the frontier's bits
//!    1  4  7 10 13                     s s f f                  6 7
//!    2  5  8 11 14                     s s f ?                  5
//!    3  6  9 12 15                     f f f                2 3 4
//!   16 17 18 19 20
//! ```
//!
//! A first row that is decided alone settles nothing, so none of its states are twins, and few are dropped.
//!
//! A state has a bit for each diagonal in two words: one for the frontier, and one for the cells just behind it.

use nowruz_common::{Position, Size};

/// A cell of the garden or of the rocks around it, by row and column.
pub(super) type Spot = (isize, isize);

/// Where a state holds a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) is_behind: bool,
    pub(super) bit: u8,
}

pub(super) struct Staircase {
    size: Size,
    head: usize,
    /// How many cells of each row are decided.
    lengths: Vec<isize>,
    /// The row whose first cell has bit 2. The words shift as it goes down, and so stay short.
    deepest: isize,
}

/// Cells that are decided one after the other, each on a diagonal of its own.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Column(usize),
    Row(usize),
}

impl Staircase {
    pub(super) fn new(size: Size, head: usize) -> Self {
        Self { size, head, lengths: vec![0; size.rows() + 1], deepest: head.max(1) as isize - 1 }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        let columns = if self.head == 0 { 0 } else { self.size.cols() + 1 };
        (0..columns).map(Line::Column).chain((self.head..=self.size.rows()).map(Line::Row))
    }

    pub(super) fn cells(&self, line: Line) -> Vec<Spot> {
        match line {
            Line::Column(col) => (0..self.head).map(|row| (row as isize, col as isize)).collect(),
            Line::Row(row) => (0..=self.size.cols()).map(|col| (row as isize, col as isize)).collect(),
        }
    }

    /// Returns how far the words of a state must shift.
    pub(super) fn begin(&mut self, line: Line) -> u32 {
        let Line::Row(row) = line else { return 0 };
        (row as isize - std::mem::replace(&mut self.deepest, row as isize)) as u32
    }

    pub(super) fn decide(&mut self, (row, col): Spot) {
        self.lengths[row as usize] = col + 1;
    }

    pub(super) fn is_decided(&self, (row, col): Spot) -> bool {
        row < 0 || col < self.lengths.get(row as usize).copied().unwrap_or(0)
    }

    pub(super) fn bit(&self, (row, col): Spot) -> u32 {
        (col - row + self.deepest + 2) as u32
    }

    /// For a cell of the frontier, or one just behind it.
    pub(super) fn place(&self, (row, col): Spot) -> Place {
        Place { is_behind: self.is_decided((row + 1, col + 1)), bit: self.bit((row, col)) as u8 }
    }

    /// Bits of the frontier whose cells were decided within a line's length.
    pub(super) fn recent(&self, line: Line) -> u64 {
        match line {
            Line::Column(col) => ((2 << self.head) - 1) << self.bit((self.head as isize, col as isize)),
            Line::Row(_) => u64::MAX,
        }
    }

    /// The bits that can be in use.
    pub(super) fn bits(&self) -> usize {
        self.size.cols() + self.head + 4
    }

    pub(super) fn in_garden(&self, (row, col): Spot) -> Option<Position> {
        let at = Position { row: row.try_into().ok()?, col: col.try_into().ok()? };
        self.size.contains(at).then_some(at)
    }
}
