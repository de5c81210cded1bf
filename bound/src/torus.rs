//! Prices that are the same everywhere. They give a bound in no time at all.
//!
//! Add a row and a column of rocks to a garden and glue its opposite sides. Now every edge has two sides, so
//! equal prices cancel, and no cell is worth more than one with no rock near it: about a third of a leaf.

use std::sync::LazyLock;

use nowruz_common::Size;

use crate::pattern::{BELOW, OVERLAPS, PATTERNS, RIGHT};
use crate::tally::{self, LEAF, Tariffs};

const ROOT_PRICE: i32 = 2 * LEAF;
const ROUNDS: usize = 400;

/// On all four sides of a cell.
static UNIFORM: LazyLock<Tariffs<1>> = LazyLock::new(|| {
    let mut tariffs = [[[0]; OVERLAPS]; 4];
    for side in [RIGHT, BELOW].repeat(ROUNDS) {
        // The cell is its own neighbour, so each price moves to even out its two sides.
        let mut best = [[i32::MIN; OVERLAPS]; 2];
        for pattern in PATTERNS.iter() {
            let [worth] = tally::worths(pattern, &tariffs, ROOT_PRICE);
            for (best, overlap) in best.iter_mut().zip([pattern.overlaps[side], pattern.overlaps[side + 2]]) {
                best[usize::from(overlap)] = worth.max(best[usize::from(overlap)]);
            }
        }
        for (overlap, [price]) in tariffs[side].iter_mut().enumerate() {
            *price += (best[1][overlap] - best[0][overlap]) / 3;
        }
        tariffs[side + 2] = tariffs[side];
    }
    tariffs
});

static CELL_WORTH: LazyLock<i64> =
    LazyLock::new(|| i64::from(tally::best_worths([0], &UNIFORM, ROOT_PRICE)[0]));

pub(crate) fn bound(size: Size) -> u32 {
    tally::leaves(*CELL_WORTH * ((size.rows() + 1) * (size.cols() + 1)) as i64, ROOT_PRICE)
}
