//! The prices of a whole small garden, for pruning an exact search that goes from the top left.

use nowruz_common::{Garden, Grid, Position, block};

use crate::pattern::{self, ABOVE, BELOW, Direction, EdgePrices, LEFT, OVERLAPS, RIGHT};
use crate::{plain, tally};

/// Tables in exact integers. An array of them is numbered as [`Overlap::all`](crate::Overlap::all).
pub struct Prices {
    cells: Grid<CellPrices>,
    root_price: i32,
}

/// The tables are by [`Direction`].
struct CellPrices {
    edges: [EdgePrices; 2],
    best_given: [[i32; OVERLAPS]; 2],
    best: i64,
}

/// The most that a root pays or earns, so that no worth can overflow.
pub(crate) const DEAREST_ROOT: i32 = 64 * Prices::LEAF;

impl Prices {
    /// One leaf.
    pub const LEAF: i32 = pattern::LEAF as i32;

    /// The most memory that finding prices takes for a cell of a garden 16 or more wide.
    pub const BYTES_PER_CELL: usize = 1536;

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
            let (mut best_given, mut best) = ([[-2 * DEAREST_ROOT; OVERLAPS]; 2], i32::MIN);
            for pattern in plain::fitting(block::rocks(garden, at), block::kept(garden, at)) {
                let worth = plain::worth(pattern, &around, root_price);
                for (side, given) in [LEFT, ABOVE].into_iter().zip(&mut best_given) {
                    let overlap = usize::from(pattern.overlaps[side]);
                    given[overlap] = given[overlap].max(worth + i32::from(around[side][overlap]));
                }
                best = best.max(worth);
            }
            CellPrices { edges: [around[RIGHT], around[BELOW]], best_given, best: best.into() }
        };
        Self { cells: Grid::from_fn(garden.size(), cell), root_price }
    }

    /// The bound that these prices prove.
    pub fn bound(&self) -> u32 {
        tally::leaves(self.sum())
    }

    /// The bound before it is rounded: the root's price, and each cell's best pattern.
    pub fn sum(&self) -> i64 {
        self.cells.values().map(|cell| cell.best).sum::<i64>() + i64::from(self.root_price)
    }

    /// The worth of a cell's best pattern.
    pub fn best(&self, at: Position) -> i64 {
        self.cells[at].best
    }

    /// For each overlap on the edge that arrives in this direction, the worth of the best pattern that has it, without paying for that overlap.
    pub fn best_given(&self, at: Position, direction: Direction) -> [i32; OVERLAPS] {
        self.cells[at].best_given[direction as usize]
    }

    /// The price of each overlap on an edge.
    pub fn of_edge(&self, from: Position, direction: Direction) -> [i32; OVERLAPS] {
        self.cells[from].edges[direction as usize].map(i32::from)
    }
}
