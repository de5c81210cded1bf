//! One cell, pattern by pattern. It is the plain twin of the vector code, and serves where speed does not count.

use nowruz_common::block::Block;
use nowruz_common::{Garden, Position};

use crate::pattern::{Direction, EdgePrices, OVERLAPS, PATTERNS, Pattern};
use crate::tally::{IMPOSSIBLE, Tally};

/// The prices on the four sides of a cell. An edge that leaves the garden has no other side, so it is free.
pub(crate) fn around(
    garden: &Garden,
    at: Position,
    prices: impl Fn(Position, Direction) -> EdgePrices,
) -> [EdgePrices; 4] {
    let Position { row, col } = at;
    let beside = |row, col| Some(Position { row, col }).filter(|&beside| garden.size().contains(beside));
    [
        beside(row, col + 1).map(|_| prices(at, Direction::Right)),
        beside(row + 1, col).map(|_| prices(at, Direction::Down)),
        beside(row, col.wrapping_sub(1)).map(|left| prices(left, Direction::Right)),
        beside(row.wrapping_sub(1), col).map(|above| prices(above, Direction::Down)),
    ]
    .map(|prices| prices.unwrap_or([0; OVERLAPS]))
}

/// The patterns that open the kept cells, and none of the rocks. In a region there is always one that is no root: its
/// kept cells hold no cycle, and a kept centre has a free neighbour.
pub(crate) fn fitting(rocks: Block, kept: Block) -> impl Iterator<Item = &'static Pattern> {
    PATTERNS.iter().filter(move |pattern| pattern.fits(rocks, kept))
}

pub(crate) fn tally(rocks: Block, kept: Block, prices: &[EdgePrices; 4]) -> Tally {
    let [plain, root] = [false, true].map(|is_root| {
        let patterns = fitting(rocks, kept).filter(|pattern| pattern.is_root() == is_root);
        patterns
            .map(|pattern| pattern.worth(|side, overlap| prices[side][overlap]))
            .max()
            .unwrap_or(IMPOSSIBLE)
    });
    Tally { worth: plain.into(), root_gain: root - plain }
}
