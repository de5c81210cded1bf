//! The tables for deciding one cell, which all states share. That settles the cell diagonally behind it.

use nowruz_common::block::{self, Block};

use super::staircase::{Place, Spot, Staircase};

pub(super) struct Step {
    /// The diagonal of both cells.
    pub(super) bit: u32,
    /// The cells of the settled cell's block that five bits of the frontier stand for, and five bits behind it.
    pub(super) blocks: [[u16; 32]; 2],
    /// By block. `None` if no tree holds it.
    pub(super) outcomes: [Option<Outcome>; block::COUNT],
    /// The edges of the cut before the step.
    pub(super) crossings: Vec<Crossing>,
    /// The edges that lead down and to the right, before the step and after it.
    pub(super) directions: [Directions; 2],
    /// What the leaves and the prices of a state must add up to.
    pub(super) least: i64,
}

/// What settling a cell with some block does to the cut.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The edges from the left and from above leave it, and those down and to the right join it.
    pub(super) prices: i32,
    /// Whether each of the latter two is a crossing, and the most that one adds by turning.
    pub(super) crossings: u8,
    pub(super) exit: i32,
}

/// Lower than what any crossing adds by turning.
pub(super) const NO_EXIT: i32 = i32::MIN / 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Directions {
    pub(super) down: u64,
    pub(super) right: u64,
}

/// What an edge of the cut adds by pointing forwards.
pub(super) struct Crossing {
    /// The overlap's cells, in the order of [`lines`].
    pub(super) overlap: [Place; 6],
    pub(super) turning: [i32; 64],
}

impl Step {
    /// The bits of the settled cell's edges from the left and from above.
    #[inline(always)]
    pub(super) fn edges(&self) -> [u64; 2] {
        [1 << (self.bit - 1), 1 << self.bit]
    }

    /// What those add by pointing forwards.
    #[inline(always)]
    pub(super) fn turnings_in(&self, block: Block) -> [i32; 2] {
        let [left, above] = [self.bit - 1, self.bit].map(|edge| &self.crossings[edge as usize].turning);
        [left[columns(block, 0)], above[rows(block, 0)]]
    }
}

/// See [`Step::blocks`]. The new cell is the block's south-east corner, and lies on the middle of five diagonals.
pub(super) fn blocks(staircase: &Staircase, (row, col): Spot) -> [[u16; 32]; 2] {
    let mut blocks = [[0; 32]; 2];
    for cell in 1..9 {
        let Place { is_behind, bit } = staircase.place((row - cell / 3, col - cell % 3));
        let diagonal = u32::from(bit) + 2 - staircase.bit((row, col));
        for (bits, block) in (0..).zip(&mut blocks[usize::from(is_behind)]) {
            *block |= (bits >> diagonal & 1) << cell;
        }
    }
    blocks
}

/// The number of an overlap's two lines of three cells.
#[inline]
pub(super) fn lines(first: usize, second: usize) -> usize {
    first << 3 | second
}

/// The lines of a block's row `first` and the next.
#[inline]
pub(super) fn rows(block: Block, first: usize) -> usize {
    lines(block::row(block, first), block::row(block, first + 1))
}

/// The lines of a block's column `first` and the next.
#[inline]
pub(super) fn columns(block: Block, first: usize) -> usize {
    lines(block::column(block, first), block::column(block, first + 1))
}
