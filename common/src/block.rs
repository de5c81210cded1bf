//! Blocks: sets of cells among the 3 x 3 around one cell.
//!
//! A block has a bit for each cell, in reading order from the highest, so a literal shows its three rows:
//!
//! ```text
//!  . X .
//!  X X .    0b010_110_001    NORTH | WEST | CENTRE | SOUTH_EAST
//!  . . X
//! ```

use crate::{Cell, Garden, Plan, Position};

/// A set of cells.
pub type Block = usize;

/// The number of blocks.
pub const COUNT: usize = 1 << 9;

/// All nine cells.
pub const ALL: Block = COUNT - 1;

pub const NORTH_WEST: Block = 0b100_000_000;
pub const NORTH: Block = 0b010_000_000;
pub const NORTH_EAST: Block = 0b001_000_000;
pub const WEST: Block = 0b000_100_000;
pub const CENTRE: Block = 0b000_010_000;
pub const EAST: Block = 0b000_001_000;
pub const SOUTH_WEST: Block = 0b000_000_100;
pub const SOUTH: Block = 0b000_000_010;
pub const SOUTH_EAST: Block = 0b000_000_001;

/// The centre's four neighbours.
pub const SIDES: Block = NORTH | WEST | EAST | SOUTH;

/// Whether the centre is open, with exactly one open neighbour.
#[inline]
pub const fn is_leaf(open: Block) -> bool {
    open & CENTRE != 0 && (open & SIDES).is_power_of_two()
}

/// Whether the centre is open, with no open neighbour.
#[inline]
pub const fn is_alone(open: Block) -> bool {
    open & (CENTRE | SIDES) == CENTRE
}

/// Whether a 2 x 2 square is open, or all eight outer cells.
#[inline]
pub fn holds_cycle(open: Block) -> bool {
    let cycles = [0b110_110_000, 0b011_011_000, 0b000_110_110, 0b000_011_011, 0b111_101_111];
    cycles.into_iter().any(|cycle| cycle & !open == 0)
}

/// The three cells of a row, counted from the top, with the left one highest.
#[inline]
pub const fn row(block: Block, row: usize) -> usize {
    block >> (6 - 3 * row) & 7
}

/// The three cells of a column, counted from the left, with the top one highest.
#[inline]
pub const fn column(block: Block, col: usize) -> usize {
    let bits = block >> (2 - col);
    bits >> 4 & 4 | bits >> 2 & 2 | bits & 1
}

/// The cells around `at` that cannot be open: rocks, and whatever lies outside the garden.
#[inline]
pub fn rocks(garden: &Garden, at: Position) -> Block {
    around(at, |at| !garden.is_free(at))
}

/// The kept cells around `at`.
#[inline]
pub fn kept(garden: &Garden, at: Position) -> Block {
    around(at, |at| garden.is_kept(at))
}

/// The open cells around `at`.
#[inline]
pub fn open(plan: &Plan, at: Position) -> Block {
    around(at, |at| plan.size().contains(at) && plan[at] == Cell::Open)
}

/// The cells around `at` that pass a test. It is also asked about those outside the garden.
#[inline]
fn around(at: Position, test: impl Fn(Position) -> bool) -> Block {
    let place = |cell: usize| Position {
        row: at.row.wrapping_add(cell / 3).wrapping_sub(1),
        col: at.col.wrapping_add(cell % 3).wrapping_sub(1),
    };
    (0..9).fold(0, |block, cell| block << 1 | Block::from(test(place(cell))))
}
