//! The prices of a whole small garden, for pruning an exact search that goes from the top left.

use nowruz_common::{Garden, Grid, Position, Size, block};

use crate::diagonal::LANES;
use crate::pattern::{self, ABOVE, BELOW, Direction, EdgePrices, OVERLAPS, RIGHT};
use crate::{plain, tally};

/// Tables in exact integers. An array of them is numbered as [`Overlap::all`](crate::Overlap::all).
pub struct Prices {
    /// A cell whose block is all rock is worth 0, and has none.
    cells: Grid<Option<Box<CellPrices>>>,
    root_price: i32,
}

struct CellPrices {
    /// By [`Direction`].
    edges: [EdgePrices; 2],
    best_given_above: [i32; OVERLAPS],
    best: i64,
}

/// For a cell that is near a free one, with the search for its prices.
const BYTES_PER_CELL: usize = 1536;

/// The most that a root pays or earns, so that no worth can overflow.
pub(crate) const DEAREST_ROOT: i32 = 64 * Prices::LEAF;

impl Prices {
    /// One leaf.
    pub const LEAF: i32 = pattern::LEAF as i32;

    /// The most memory that finding prices takes, if no row has more than `width` cells near free ones.
    pub fn bytes_for(size: Size, width: usize) -> usize {
        size.rows() * width.max(LANES) * BYTES_PER_CELL + size.area() * size_of::<usize>()
    }

    /// Any prices at all. `prices` must give the same answer each time that it is asked about an edge. Each
    /// edge's are shifted so that six shut cells cost nothing.
    pub fn from_fn(
        garden: &Garden,
        root_price: i32,
        prices: impl Fn(Position, Direction) -> EdgePrices,
    ) -> Self {
        let root_price = root_price.clamp(-DEAREST_ROOT, DEAREST_ROOT);
        let cell = |at: Position| {
            let rocks = Some(block::rocks(garden, at)).filter(|&rocks| rocks != block::ALL)?;
            let around = plain::around(garden, at, |from, direction| shifted(prices(from, direction)));
            // Where no pattern fits any figure is true, and this one is under every real worth.
            let (mut best_given_above, mut best) = ([-2 * DEAREST_ROOT; OVERLAPS], i32::MIN);
            for pattern in plain::fitting(rocks, block::kept(garden, at)) {
                let (worth, above) =
                    (plain::worth(pattern, &around, root_price), usize::from(pattern.overlaps[ABOVE]));
                best_given_above[above] =
                    best_given_above[above].max(worth + i32::from(around[ABOVE][above]));
                best = best.max(worth);
            }
            Some(Box::new(CellPrices {
                edges: [around[RIGHT], around[BELOW]],
                best_given_above,
                best: best.into(),
            }))
        };
        Self { cells: Grid::from_fn(garden.size(), cell), root_price }
    }

    /// The bound that these prices prove.
    pub fn bound(&self) -> u32 {
        tally::leaves(self.sum())
    }

    /// The bound before it is rounded: the root's price, and each cell's best pattern.
    pub fn sum(&self) -> i64 {
        self.cells.values().flatten().map(|cell| cell.best).sum::<i64>() + i64::from(self.root_price)
    }

    /// The worth of a cell's best pattern.
    pub fn best(&self, at: Position) -> i64 {
        self.cells[at].as_ref().map_or(0, |cell| cell.best)
    }

    /// For each overlap with the cell above, the worth of the best pattern that has it, without paying for that overlap.
    pub fn best_given_above(&self, at: Position) -> [i32; OVERLAPS] {
        self.cells[at].as_ref().map_or([0; OVERLAPS], |cell| cell.best_given_above)
    }

    /// The price of each overlap on an edge.
    pub fn of_edge(&self, from: Position, direction: Direction) -> [i32; OVERLAPS] {
        self.cells[from].as_ref().map_or([0; OVERLAPS], |cell| cell.edges[direction as usize].map(i32::from))
    }

    /// Whether any of them is not 0.
    pub fn has_any(&self, from: Position, direction: Direction) -> bool {
        self.cells[from].as_ref().is_some_and(|cell| cell.edges[direction as usize] != [0; OVERLAPS])
    }
}

/// The first overlap is that of six shut cells.
pub(crate) fn shifted(prices: EdgePrices) -> EdgePrices {
    prices.map(|price| price.saturating_sub(prices[0]))
}
