//! Prices that are the same everywhere. They give a bound in no time at all.
//!
//! Add a row and a column of rocks to a plot and glue its opposite sides. Now every edge has two sides, so
//! equal prices cancel, and no cell is worth more than one with no rock near it: about a third of a leaf.

use std::sync::LazyLock;

use nowruz_common::Size;

use crate::pattern::{BELOW, Direction, EdgePrices, LEAF, OVERLAPS, PATTERNS, RIGHT};
use crate::plain;
use crate::tally::Tally;

const ROOT_PRICE: i32 = 2 * LEAF as i32;
const ROUNDS: usize = 400;

/// On all four sides of a cell.
static EQUAL: LazyLock<[EdgePrices; 4]> = LazyLock::new(|| {
    let mut prices = [[0; OVERLAPS]; 4];
    for side in [RIGHT, BELOW].repeat(ROUNDS) {
        // The cell is its own neighbour, so each price moves to even out its two sides.
        let mut best = [[i32::MIN; OVERLAPS]; 2];
        for pattern in PATTERNS.iter() {
            let worth = pattern.worth(|side, overlap| prices[side][overlap])
                - ROOT_PRICE * i32::from(pattern.is_root());
            for (best, overlap) in best.iter_mut().zip([pattern.overlaps[side], pattern.overlaps[side + 2]]) {
                best[usize::from(overlap)] = worth.max(best[usize::from(overlap)]);
            }
        }
        for (overlap, price) in prices[side].iter_mut().enumerate() {
            *price += ((best[1][overlap] - best[0][overlap]) / 3) as i16;
        }
        prices[side + 2] = prices[side];
    }
    prices
});

static ONE_CELL: LazyLock<Tally> = LazyLock::new(|| plain::tally(0, 0, &EQUAL));

/// The prices on every edge of this direction.
pub fn equal_prices(direction: Direction) -> EdgePrices {
    EQUAL[if direction == Direction::Right { RIGHT } else { BELOW }]
}

pub(crate) fn bound(size: Size) -> u32 {
    Tally { worth: ONE_CELL.worth * ((size.rows() + 1) * (size.cols() + 1)) as i64, ..*ONE_CELL }.leaves()
}
