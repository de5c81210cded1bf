//! How tables and messages number their values: each by a list of a block's cells, from the lowest bit up.
//!
//! In a table, value `0b0001_0010` is for the block in which only the centre and its south neighbour are open.

use nowruz_common::block::{Block, CENTRE, EAST, NORTH, NORTH_EAST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};

/// The first five cells number the lanes of a vector, and the others the vectors. So the best over the south or
/// the east side needs hardly a shuffle. The north-west cell never matters.
pub(super) const TABLE: [Block; 8] = [SOUTH_EAST, CENTRE, NORTH, WEST, SOUTH, SOUTH_WEST, EAST, NORTH_EAST];

/// The cells that a block shares with the one on its right.
pub(super) const FROM_RIGHT: [Block; 5] = [SOUTH_EAST, CENTRE, SOUTH, EAST, NORTH_EAST];

/// The cells that a block shares with the one below it.
pub(super) const FROM_BELOW: [Block; 5] = [SOUTH_EAST, CENTRE, SOUTH, SOUTH_WEST, EAST];

/// The bit that stands for `cell`.
pub(super) const fn place(order: &[Block], cell: Block) -> usize {
    let mut place = 0;
    while order[place] != cell {
        place += 1;
    }
    place
}

/// The open cells that a number stands for.
pub(super) const fn block(order: &[Block], number: usize) -> Block {
    match order {
        [] => 0,
        [lowest, rest @ ..] => (*lowest * (number & 1)) | block(rest, number >> 1),
    }
}
