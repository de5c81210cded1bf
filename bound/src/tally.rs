//! The exact evaluation, which is sound for any prices. Every bound that this crate gives is summed here.
//!
//! In a maze the patterns of two neighbours have the same overlap, so the price that one gains is the price
//! that the other pays. And exactly one pattern is the root. So over all cells the worths of the maze's
//! patterns add up to its leaves, less the root's price. No pattern is worth more than its cell's best.

use nowruz_common::{Garden, Position};

use crate::pattern::{ABOVE, BELOW, Block, LEFT, OVERLAPS, PATTERNS, Pattern, RIGHT};

/// One leaf, in the unit of prices.
pub(crate) const LEAF: i32 = 1 << 16;

/// Prices are cut off here, so that the worth of a pattern cannot overflow.
pub(crate) const DEAREST: i32 = 64 * LEAF;

/// A price for each overlap of one edge.
pub(crate) type Tariff = [i32; OVERLAPS];

/// For each side and overlap, the price at each of so many cells.
pub(crate) type Tariffs<const CELLS: usize> = [[[i32; CELLS]; OVERLAPS]; 4];

/// Makes any prices safe. An edge that leaves the garden has no other side, so it is free.
#[inline(always)]
fn vet<const CELLS: usize>(garden: &Garden, cells: &[Position; CELLS], tariffs: &mut Tariffs<CELLS>) {
    let (rows, cols) = (garden.size().rows(), garden.size().cols());
    for (side, tariff) in tariffs.iter_mut().enumerate() {
        let is_inside = |at: Position| [at.col < cols - 1, at.row < rows - 1, at.col > 0, at.row > 0][side];
        let limits = cells.map(|at| if is_inside(at) { DEAREST } else { 0 });
        for prices in tariff {
            prices.iter_mut().zip(limits).for_each(|(price, limit)| *price = (*price).min(limit).max(-limit));
        }
    }
}

/// The cells around `at` that cannot be open.
#[inline]
pub(crate) fn rocks(garden: &Garden, at: Position) -> Block {
    let place = |cell: usize| Position {
        row: at.row.wrapping_add(cell / 3).wrapping_sub(1),
        col: at.col.wrapping_add(cell % 3).wrapping_sub(1),
    };
    (0..9).fold(0, |rocks, cell| rocks << 1 | Block::from(!garden.is_free(place(cell))))
}

#[inline(always)]
pub(crate) fn score(pattern: &Pattern, root_price: i32) -> i32 {
    LEAF * i32::from(pattern.is_leaf) - root_price * i32::from(pattern.is_root)
}

#[inline(always)]
pub(crate) fn worths<const CELLS: usize>(
    pattern: &Pattern,
    tariffs: &Tariffs<CELLS>,
    root_price: i32,
) -> [i32; CELLS] {
    let prices = |side: usize| &tariffs[side][usize::from(pattern.overlaps[side])];
    let (right, below, left, above) = (prices(RIGHT), prices(BELOW), prices(LEFT), prices(ABOVE));
    let mut worths = [score(pattern, root_price); CELLS];
    for (cell, worth) in worths.iter_mut().enumerate() {
        *worth += right[cell] + below[cell] - left[cell] - above[cell];
    }
    worths
}

/// The pattern with no open cell fits anywhere, so each cell has a best.
#[inline(always)]
pub(crate) fn best_worths<const CELLS: usize>(
    rocks: [Block; CELLS],
    tariffs: &Tariffs<CELLS>,
    root_price: i32,
) -> [i32; CELLS] {
    let mut best = [i32::MIN; CELLS];
    for pattern in PATTERNS.iter() {
        let worths = worths(pattern, tariffs, root_price);
        for cell in 0..CELLS {
            best[cell] =
                best[cell].max(if pattern.open & rocks[cell] == 0 { worths[cell] } else { i32::MIN });
        }
    }
    best
}

/// The sum of the best worths of those of `cells` that lie in the garden. The tariffs are left vetted.
#[inline(always)]
pub(crate) fn sum<const CELLS: usize>(
    garden: &Garden,
    cells: [Position; CELLS],
    tariffs: &mut Tariffs<CELLS>,
    root_price: i32,
) -> i64 {
    vet(garden, &cells, tariffs);
    let best = best_worths(cells.map(|at| rocks(garden, at)), tariffs, root_price);
    cells
        .into_iter()
        .zip(best)
        .filter(|&(at, _)| garden.size().contains(at))
        .map(|(_, best)| i64::from(best))
        .sum()
}

/// The bound that a sum over all cells proves.
pub(crate) fn leaves(sum: i64, root_price: i32) -> u32 {
    // A tree of one cell, or none, has no pattern and no leaf.
    u32::try_from(((sum + i64::from(root_price)) / i64::from(LEAF)).max(0)).unwrap_or(u32::MAX)
}
