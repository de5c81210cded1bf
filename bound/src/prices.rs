//! A plain copy of a region's prices, for the exact methods to read and to tune.

use std::ops::Range;
use std::sync::Arc;

use nowruz_common::block::{self, Block};
use nowruz_common::{Garden, Position, Size};
use rayon::prelude::*;

use crate::pattern::{self, BELOW, COVERED, Direction, EdgePrices, OVERLAPS, PATTERNS, RIGHT};
use crate::plain;

/// The prices of a garden's rows from the top, in exact integers. Clones share the rows and the cells in which they agree.
#[derive(Clone)]
pub struct Prices {
    garden: Arc<Garden>,
    rows: Vec<Arc<[CellPrices]>>,
    /// What a root's pattern pays, and the sum gets back once. Without it no cell may be a root.
    root_price: Option<i32>,
}

/// A cell's edges, by [`Direction`]. One whose block is all rock has none.
type CellPrices = Option<Arc<[EdgePrices; 2]>>;

/// The most that a root pays or earns, so that no worth can overflow.
const DEAREST_ROOT: i32 = 64 * Prices::LEAF;

impl Prices {
    /// One leaf.
    pub const LEAF: i32 = pattern::LEAF as i32;

    /// What a copy takes for any cell, and what one near a free cell takes besides.
    pub(crate) const BYTES_PER_CELL: [usize; 2] = [size_of::<usize>() + 1, size_of::<[EdgePrices; 2]>() + 24];

    /// The most that they take in a garden of this size.
    pub fn bytes_for(size: Size) -> usize {
        size.area().saturating_mul(Self::BYTES_PER_CELL.iter().sum())
    }

    /// Any prices at all.
    pub fn from_fn(
        garden: &Garden,
        root_price: Option<i32>,
        prices: impl Fn(Position, Direction) -> EdgePrices + Sync,
    ) -> Self {
        let mut all = Self::empty(garden.clone(), root_price);
        all.extend(garden.size().rows(), prices);
        all
    }

    pub(crate) fn empty(garden: Garden, root_price: Option<i32>) -> Self {
        Self {
            garden: Arc::new(garden),
            rows: Vec::new(),
            root_price: root_price.map(|it| it.clamp(-DEAREST_ROOT, DEAREST_ROOT)),
        }
    }

    /// Adds the rows before `end`. An edge whose overlap is all rock gets no price, so a cell amid rocks is worth 0.
    pub(crate) fn extend(&mut self, end: usize, prices: impl Fn(Position, Direction) -> EdgePrices + Sync) {
        let garden = &self.garden;
        let cell = |at: Position| {
            let free: Block = Some(block::ALL & !block::rocks(garden, at)).filter(|&free| free != 0)?;
            let edge = |(side, direction)| match free & COVERED[side] {
                0 => [0; OVERLAPS],
                _ => prices(at, direction),
            };
            Some(Arc::new([(RIGHT, Direction::Right), (BELOW, Direction::Down)].map(edge)))
        };
        let row = |row| (0..garden.size().cols()).map(|col| cell(Position { row, col })).collect();
        self.rows.par_extend((self.rows.len()..end).into_par_iter().map(row));
    }

    /// The garden that they are for.
    pub fn garden(&self) -> &Garden {
        &self.garden
    }

    /// How many rows have prices.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Whether a cell's block has a free cell. Any other has one pattern, which is worth 0.
    pub fn is_near_free(&self, at: Position) -> bool {
        self.rows[at.row][at.col].is_some()
    }

    /// The prices of an edge between two cells that are near free ones.
    pub fn of_edge(&mut self, from: Position, direction: Direction) -> Option<&mut EdgePrices> {
        let rocks = block::rocks(&self.garden, from);
        let has_prices = !rocks & COVERED[if direction == Direction::Right { RIGHT } else { BELOW }] != 0;
        let edges = Arc::make_mut(&mut self.rows[from.row])[from.col].as_mut().filter(|_| has_prices)?;
        Some(&mut Arc::make_mut(edges)[direction as usize])
    }

    /// Those of any edge.
    pub fn edge(&self, from: Position, direction: Direction) -> EdgePrices {
        self.rows[from.row][from.col].as_ref().map_or([0; OVERLAPS], |edges| edges[direction as usize])
    }

    /// Takes another's prices for the edges to the right of some cells, and below them.
    pub fn take_from(&mut self, other: &Self, rows: Range<usize>, cols: Range<usize>) {
        for row in rows {
            Arc::make_mut(&mut self.rows[row])[cols.clone()].clone_from_slice(&other.rows[row][cols.clone()]);
        }
    }

    /// Each pattern that fits the cell, as its number in [`PATTERNS`], with its worth.
    pub fn worths(&self, at: Position) -> impl Iterator<Item = (usize, i32)> {
        let of_edge = |from, direction| self.edge(from, direction);
        let (around, root_price) = (plain::around(&self.garden, at, of_edge), self.root_price);
        let (rocks, kept) = (block::rocks(&self.garden, at), block::kept(&self.garden, at));
        let fitting = PATTERNS.iter().enumerate().filter(move |(_, pattern)| pattern.fits(rocks, kept));
        fitting.filter_map(move |(number, pattern)| {
            let paid = if pattern.is_root() { root_price? } else { 0 };
            Some((number, pattern.worth(|side, overlap| around[side][overlap]) - paid))
        })
    }

    /// The worth of a cell's best pattern. Where none fits any figure is true.
    pub fn best(&self, at: Position) -> i32 {
        self.worths(at).map(|(_, worth)| worth).max().unwrap_or(-DEAREST_ROOT)
    }

    /// What the sum gets for the one root.
    pub fn root_price(&self) -> i32 {
        self.root_price.unwrap_or(0)
    }
}
