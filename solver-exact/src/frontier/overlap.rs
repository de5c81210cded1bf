//! Finding the price of an overlap from the cells of a block.

use nowruz_bound::Overlap;
use nowruz_common::block::{self, Block};

/// A figure for each two lines of three cells, as [`rows`] and [`columns`] number them.
pub(super) type ByLines = [i32; 64];

/// The prices of an edge if it points backwards, and if it points forwards. They are equal where it is not in the
/// tree.
pub(super) fn by_lines(prices: &[i32]) -> [ByLines; 2] {
    let [mut backwards, mut forwards] = [[0; 64]; 2];
    for (overlap, &price) in Overlap::all().iter().zip(prices) {
        let lines = usize::from(overlap.first << 3 | overlap.second);
        // Those that point forwards come last.
        forwards[lines] = price;
        if !overlap.forwards {
            backwards[lines] = price;
        }
    }
    [backwards, forwards]
}

/// Whether the middle cells of both lines are open.
pub(super) fn is_edge(lines: usize) -> bool {
    lines & 0b010_010 == 0b010_010
}

/// A block's row `first` and the next.
#[inline]
pub(super) fn rows(block: Block, first: usize) -> usize {
    block::row(block, first) << 3 | block::row(block, first + 1)
}

/// A block's column `first` and the next.
#[inline]
pub(super) fn columns(block: Block, first: usize) -> usize {
    block::column(block, first) << 3 | block::column(block, first + 1)
}
