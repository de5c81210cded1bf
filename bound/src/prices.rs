//! The prices of a whole small garden, for pruning an exact search that goes row by row.

use nowruz_common::{Budget, Garden, Grid, Position, block};

use crate::pattern::{self, ABOVE, Direction, EdgePrices, OVERLAPS, RIGHT};
use crate::{plain, region, tally};

/// Tables in exact integers. An array of them is numbered as [`Overlap::all`](crate::Overlap::all).
pub struct Prices {
    cells: Grid<CellPrices>,
    root_price: i32,
}

struct CellPrices {
    right: [i32; OVERLAPS],
    given_above: [i32; OVERLAPS],
    best: i64,
}

/// The most that a root pays or earns, so that no worth can overflow.
const DEAREST_ROOT: i32 = 64 * Prices::LEAF;

impl Prices {
    /// One leaf.
    pub const LEAF: i32 = pattern::LEAF as i32;

    /// The most memory that finding prices takes for a cell of a garden 16 or more wide.
    pub const BYTES_PER_CELL: usize = 1280;

    /// Searches for so many rounds, or until the budget is spent.
    pub fn find(garden: &Garden, rounds: u32, budget: &Budget) -> Self {
        let mut part = region::parts(garden, usize::MAX).remove(0);
        part.advance(part.batches_in(rounds), budget);
        part.sweep_upwards();
        let root_price = part.tally().root_gain;
        Self::from_fn(garden, root_price, |from, direction| part.prices(from, direction))
    }

    /// Any prices at all. `prices` must give the same answer each time that it is asked about an edge.
    pub fn from_fn(
        garden: &Garden,
        root_price: i32,
        prices: impl Fn(Position, Direction) -> EdgePrices,
    ) -> Self {
        let root_price = root_price.clamp(-DEAREST_ROOT, DEAREST_ROOT);
        let cell = |at: Position| {
            let around = plain::around(garden, at, &prices);
            // Where no pattern fits any figure is true, and this one is under every real worth.
            let (mut given_above, mut best) = ([-2 * DEAREST_ROOT; OVERLAPS], i32::MIN);
            for pattern in plain::fitting(block::rocks(garden, at)) {
                let (above, worth) =
                    (usize::from(pattern.overlaps[ABOVE]), plain::worth(pattern, &around, root_price));
                given_above[above] = given_above[above].max(worth + i32::from(around[ABOVE][above]));
                best = best.max(worth);
            }
            CellPrices { right: around[RIGHT].map(i32::from), given_above, best: best.into() }
        };
        Self { cells: Grid::from_fn(garden.size(), cell), root_price }
    }

    /// The bound that these prices prove.
    pub fn bound(&self) -> u32 {
        tally::leaves(self.cells.values().map(|cell| cell.best).sum::<i64>() + i64::from(self.root_price))
    }

    /// What the root pays.
    pub fn root_price(&self) -> i32 {
        self.root_price
    }

    /// The worth of a cell's best pattern.
    pub fn best(&self, at: Position) -> i64 {
        self.cells[at].best
    }

    /// The same for each overlap with the cell above, without paying for that overlap.
    pub fn best_given_above(&self, at: Position) -> &[i32] {
        &self.cells[at].given_above
    }

    /// The price of each overlap with the cell on the right.
    pub fn to_the_right(&self, at: Position) -> &[i32] {
        &self.cells[at].right
    }
}
