//! The cells that a sweep works on.
//!
//! A *swath* is a rectangle of the garden. Each of its sides is a side of the garden, or a *seam*. A sweep decides its
//! own cells, and one more line of cells beyond each seam, the *halo*. Where there is no seam to the right or below, it
//! decides a line of rocks. So it gets to see the whole block of each own cell.
//!
//! ```text
//!   h | o o o o | h      o  its own cells
//!   h | o o o o | h      h  the halo, beyond two seams
//!   #   # # # #   #      #  the rocks under the garden
//! ```

use std::ops::Range;

use itertools::iproduct;
use nowruz_bound::{Direction, Prices, SeamPrices};
use nowruz_common::block::{Block, EAST, NORTH, SOUTH, WEST};
use nowruz_common::{Garden, Position};

use super::columns::Columns;

pub(super) struct Swath<'a> {
    pub(super) garden: &'a Garden,
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
    pub(super) prices: &'a Prices,
    /// What each piece of a maze pays. It is 0 for the whole garden.
    pub(super) piece_price: i32,
    /// What its cells' patterns count too much for an exit across a seam. Only a tile has any.
    pub(super) rebate: i32,
    /// For each row that is decided, and an empty one after them.
    columns: Vec<Columns>,
}

/// An edge from an own cell across a seam.
#[derive(Clone, Copy)]
pub(super) struct SeamEdge {
    /// The own cell's side.
    pub(super) side: Block,
    /// Its left or upper cell, which earns the price that the other pays.
    pub(super) first: Position,
    pub(super) direction: Direction,
}

impl<'a> Swath<'a> {
    pub(super) fn whole(garden: &'a Garden, prices: &'a Prices) -> Self {
        Self::new(garden, [0..garden.size().rows(), 0..garden.size().cols()], prices)
    }

    /// The prices must have a seam on each side that is not the garden's.
    pub(super) fn part(garden: &'a Garden, prices: &'a SeamPrices, own: [Range<usize>; 2]) -> Self {
        let (piece_price, rebate) = (prices.piece_price(), prices.rebate());
        Self { piece_price, rebate, ..Self::new(garden, own, prices.prices()) }
    }

    fn new(garden: &'a Garden, [rows, cols]: [Range<usize>; 2], prices: &'a Prices) -> Self {
        let columns = reach(&rows).map(|row| Columns::of(garden, row, reach(&cols)));
        let columns = columns.chain([Columns::default()]).collect();
        Self { garden, rows, cols, prices, piece_price: 0, rebate: 0, columns }
    }

    pub(super) fn decided_rows(&self) -> Range<usize> {
        reach(&self.rows)
    }

    /// Those that are decided in a row. The one after the last has none.
    pub(super) fn columns(&self, row: usize) -> &Columns {
        &self.columns[row - self.decided_rows().start]
    }

    pub(super) fn owns(&self, at: Position) -> bool {
        self.rows.contains(&at.row) && self.cols.contains(&at.col)
    }

    pub(super) fn own_cells(&self) -> impl Iterator<Item = Position> {
        iproduct!(self.rows.clone(), self.cols.clone()).map(|(row, col)| Position { row, col })
    }

    /// The sum of its cells' best patterns.
    pub(super) fn best_patterns(&self) -> i64 {
        self.own_cells().map(|at| self.prices.best(at)).sum()
    }

    /// Whether the edge can change a maze's value: it has prices, or a maze can cross it.
    pub(super) fn counts(&self, SeamEdge { first, direction, .. }: SeamEdge) -> bool {
        self.prices.has_any(first, direction)
            || [first, direction.after(first)].iter().all(|&at| self.garden.is_free(at))
    }

    pub(super) fn seam_edges(&self, own: Position) -> impl Iterator<Item = SeamEdge> {
        let Position { row, col } = own;
        let sides = [
            (NORTH, row.wrapping_sub(1), col, Direction::Down),
            (WEST, row, col.wrapping_sub(1), Direction::Right),
            (EAST, row, col + 1, Direction::Right),
            (SOUTH, row + 1, col, Direction::Down),
        ];
        sides.into_iter().filter_map(move |(side, row, col, direction)| {
            let beyond = Position { row, col };
            let is_halo = self.garden.size().contains(beyond) && !self.owns(beyond);
            is_halo.then_some(SeamEdge { side, first: own.min(beyond), direction })
        })
    }
}

/// The lines that are decided for these own ones.
fn reach(own: &Range<usize>) -> Range<usize> {
    own.start.saturating_sub(1)..own.end + 1
}

impl SeamEdge {
    /// The six cells that its price depends on. Some may lie outside the garden.
    pub(super) fn overlap(self) -> impl Iterator<Item = Position> {
        let Position { row, col } = self.first;
        let (rows, cols) = match self.direction {
            Direction::Right => (row.saturating_sub(1)..row + 2, col..col + 2),
            Direction::Down => (row..row + 2, col.saturating_sub(1)..col + 2),
        };
        iproduct!(rows, cols).map(|(row, col)| Position { row, col })
    }
}
