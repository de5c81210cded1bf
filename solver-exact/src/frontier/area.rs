//! A rectangle of cells.

use std::ops::Range;

use itertools::iproduct;
use nowruz_bound::{ABOVE, BELOW, LEFT, Prices, RIGHT};
use nowruz_common::{Garden, Position, Size};

use crate::constants::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

/// A set of a cell's sides, with a bit for each in the order of a pattern's overlaps.
pub(super) type Sides = usize;

impl Area {
    pub(super) fn of(size: Size) -> Self {
        Self { rows: 0..size.rows(), cols: 0..size.cols() }
    }

    /// The smallest that holds these cells. `None` if there are none.
    pub(super) fn around(cells: &[Position]) -> Option<Self> {
        let cols = cells.iter().map(|at| at.col);
        Some(Self {
            rows: cells.first()?.row..cells.last()?.row + 1,
            cols: cols.clone().min()?..cols.max()? + 1,
        })
    }

    /// Those that have a choice of patterns, in reading order.
    pub(super) fn cells(&self, prices: &Prices) -> Vec<Position> {
        self.positions().filter(|&at| prices.is_near_free(at)).collect()
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        iproduct!(self.rows.clone(), self.cols.clone()).map(|(row, col)| Position { row, col })
    }

    pub(super) fn holds(&self, at: Position) -> bool {
        self.rows.contains(&at.row) && self.cols.contains(&at.col)
    }

    /// The sides of one of its cells that lie on its border.
    pub(super) fn border(&self, at: Position) -> Sides {
        usize::from(at.col + 1 == self.cols.end) << RIGHT
            | usize::from(at.row + 1 == self.rows.end) << BELOW
            | usize::from(at.col == self.cols.start) << LEFT
            | usize::from(at.row == self.rows.start) << ABOVE
    }

    /// Its left and its right half.
    pub(super) fn side_by_side(&self, garden: &Garden) -> [Self; 2] {
        let seam = seam(&self.cols, &self.rows, |col, row| garden.is_free(Position { row, col }));
        [self.cols.start..seam, seam..self.cols.end].map(|cols| Self { cols, ..self.clone() })
    }

    /// Its upper and its lower half.
    pub(super) fn stacked(&self, garden: &Garden) -> [Self; 2] {
        let seam = seam(&self.rows, &self.cols, |row, col| garden.is_free(Position { row, col }));
        [self.rows.start..seam, seam..self.rows.end].map(|rows| Self { rows, ..self.clone() })
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len() * self.cols.len()
    }
}

/// The first of the `lines` after a seam near their middle. The fewer edges cross it, the more the halves lose alone.
fn seam(lines: &Range<usize>, along: &Range<usize>, is_free: impl Fn(usize, usize) -> bool) -> usize {
    let off_middle = |line: usize| (2 * line).abs_diff(lines.start + lines.end);
    let cost = |&line: &usize| {
        let crossings = along.clone().filter(|&at| is_free(line - 1, at) && is_free(line, at)).count();
        CROSSING_WEIGHT * crossings * lines.len() + off_middle(line).pow(2) * along.len()
    };
    let near_middle = (lines.start + 1..lines.end).filter(|&line| off_middle(line) <= 2 * FARTHEST_SEAM);
    near_middle.min_by_key(cost).expect("there are two lines")
}
