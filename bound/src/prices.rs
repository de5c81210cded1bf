//! The prices of a whole small garden, for pruning an exact search that goes row by row.

use nowruz_common::{Budget, Garden, Grid, Position};

use crate::block::Block;
use crate::messages::LANES;
use crate::pattern::{ABOVE, OVERLAPS, PATTERNS, RIGHT};
use crate::stage::Stage;
use crate::strip::Direction;
use crate::tally::{self, DEAREST, Tariff};
use crate::tuning::ROOT_SEARCH_AREA;

/// Tables in exact integers. An array of them is numbered as [`Overlap::all`](crate::Overlap::all).
pub struct Prices {
    cells: Grid<CellPrices>,
    root_price: i32,
}

struct CellPrices {
    right: Tariff,
    given_above: Tariff,
    best: i64,
}

impl Prices {
    /// One leaf.
    pub const LEAF: i32 = tally::LEAF;

    /// The most memory that finding prices takes for a cell of a garden 16 or more wide.
    pub const BYTES_PER_CELL: usize = 2048;

    /// Searches for so many rounds, or until the budget is spent.
    pub fn find(garden: &Garden, rounds: u32, budget: &Budget) -> Self {
        let mut block = Block::default();
        let mut stage = Stage::new(garden, rounds);
        if garden.size().area() <= ROOT_SEARCH_AREA {
            stage = stage.with_best_root_price(garden, &mut block, &budget.share(0.25));
        }
        block.reset(garden, 0, garden.size().rows().div_ceil(LANES));
        stage.anneal(&mut block, budget);
        block.round_upwards(stage.sweep(0));
        Self::from_fn(garden, stage.root_price, |from, direction| block.tariff(from, direction))
    }

    /// Any prices at all. `tariff` must give the same answer each time that it is asked about an edge.
    pub fn from_fn(garden: &Garden, root_price: i32, tariff: impl Fn(Position, Direction) -> Tariff) -> Self {
        let root_price = root_price.clamp(-DEAREST, DEAREST);
        let cell = |at: Position| {
            let (left, above) = (
                Position { col: at.col.saturating_sub(1), ..at },
                Position { row: at.row.saturating_sub(1), ..at },
            );
            let edges = [
                (at, Direction::Right),
                (at, Direction::Down),
                (left, Direction::Right),
                (above, Direction::Down),
            ];
            let mut tariffs = edges.map(|(from, direction)| tariff(from, direction).map(|price| [price]));
            let best = tally::sum(garden, [at], &mut tariffs, root_price);
            let rocks = tally::rocks(garden, at);
            // Where no pattern fits any figure is true, and this one is under every real worth.
            let mut given_above = [-5 * DEAREST; OVERLAPS];
            for pattern in PATTERNS.iter().filter(|pattern| pattern.open & rocks == 0) {
                let (above, [worth]) =
                    (usize::from(pattern.overlaps[ABOVE]), tally::worths(pattern, &tariffs, root_price));
                given_above[above] = given_above[above].max(worth + tariffs[ABOVE][above][0]);
            }
            CellPrices { right: tariffs[RIGHT].map(|[price]| price), given_above, best }
        };
        Self { cells: Grid::from_fn(garden.size(), cell), root_price }
    }

    /// The bound that these prices prove.
    pub fn bound(&self) -> u32 {
        tally::leaves(self.cells.values().map(|cell| cell.best).sum(), self.root_price)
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
