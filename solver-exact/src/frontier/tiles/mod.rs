//! Tiles: a region that is cut along its walls. docs/internals/tiles.md has the argument.
//!
//! ```text
//!   proof     a proof from the tiles: their order, and their joining by a frontier search
//!   stages    ever deeper tables and better prices, for ever lower bounds
//!   tuning    prices for the doors, from the tables
//!   sum       the bound, and which tables to deepen
//!   solving   a shape's table, from its sweeps and the listing of their diagram
//!   tiling    the tiles, their doors and their shapes
//!   patches   where the seams go
//! ```

mod door;
mod join_step;
mod joining;
mod listing;
mod order;
mod patches;
mod proof;
mod solving;
mod stages;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod tuning;

use nowruz_common::Garden;

pub(super) use self::proof::ByTiles;
pub(crate) use self::solving::STATES_IN_A_CELLS_ROUND;
use self::sum::TileSum;
use self::tiling::Tiling;
use super::descent::{Question, Telling};
use super::sweep::Allowance;
use crate::finding::Finding;
use crate::slices::Slice;

/// What finding the tiles and holding them takes, for a cell of the region's rectangle.
const BYTES_PER_CELL: usize = 24;

/// Tiles are worth their time if their [promise](patches) is this share of the region's free cells. Rooms have 0.3 to 0.6.
const LEAST_PROMISE: f64 = 0.125;

/// Reports ever lower bounds, while they may yet answer some of the question. Its bound is that of the prices.
pub(crate) async fn sum_of_tiles(
    region: &Garden,
    question: Question,
    memory: usize,
    slice: &Slice,
) -> Finding {
    let mut allowance = Allowance { bytes: memory, slice };
    let Some(tiling) = find_tiles(region, LEAST_PROMISE, &mut allowance).await else {
        return Finding::at_most(u32::MAX);
    };
    let outcome = stages::settle(&mut TileSum::new(tiling), question, allowance, Telling::Bounds).await;
    outcome.map_or_else(Finding::nothing, Finding::at_most)
}

/// `None` if they are not worth their doors, or do not fit in the memory, which they take from the allowance.
async fn find_tiles(region: &Garden, least_promise: f64, allowance: &mut Allowance<'_>) -> Option<Tiling> {
    allowance.bytes = allowance.bytes.checked_sub(BYTES_PER_CELL * region.size().area())?;
    let (patches, promise) = patches::find(region, allowance.slice).await;
    let is_worth_it = patches.len() > 1 && promise as f64 >= least_promise * region.free_cells() as f64;
    is_worth_it.then(|| Tiling::new(region, &patches))
}
