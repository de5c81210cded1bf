//! Tiles: a region that is cut along its walls. docs/internals/tiles.md has the argument.
//!
//! ```text
//!   proof     a proof from the tiles: their order, and their joining by a frontier search
//!   as_parts  the tiles as parts under one set of prices, for a checker
//!   stages    ever deeper tables and better prices, for ever lower bounds
//!   tuning    prices for the doors, from the tables
//!   sum       the bound, and which tables to deepen
//!   solving   a shape's table, from its sweeps and the listing of their diagram
//!   tiling    the tiles, their doors and their shapes
//!   patches   where the seams go
//! ```

mod as_parts;
mod door;
mod joining;
mod listing;
mod order;
mod patches;
mod proof;
mod solving;
mod stages;
mod step;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod tuning;

use nowruz_common::Garden;

pub(super) use self::as_parts::hint_at_tiles;
use self::patches::Patch;
pub(super) use self::proof::ByTiles;
pub(crate) use self::sum::TileSum;
use self::tiling::Tiling;
use super::descent::{Question, Telling};
use crate::constants::*;
use crate::finding::Finding;
use crate::slices::Allowance;

/// Reports ever lower bounds, while they may yet answer some of the question. Its bound is that of the prices.
pub(crate) async fn sum_of_tiles(
    region: &Garden,
    question: Question,
    mut allowance: Allowance<'_>,
) -> (Finding, Option<TileSum>) {
    let Some(tiling) = find_tiles(region, &mut allowance).await else {
        return (Finding::at_most(u32::MAX), None);
    };
    let mut sum = TileSum::new(tiling);
    match stages::settle(&mut sum, question, allowance, Telling::Bounds).await {
        Ok(bound) => {
            (Finding::at_most(bound), Some(sum).filter(|_| region.free_cells() <= MOST_CELLS_FOR_TILES))
        }
        Err(obstacle) => (Finding::nothing(obstacle), None),
    }
}

async fn find_tiles(region: &Garden, allowance: &mut Allowance<'_>) -> Option<Tiling> {
    let (patches, promise) = find_patches(region, allowance).await?;
    Some(Tiling { promise, ..Tiling::new(region, &patches) })
}

/// With their promise for each free cell. `None` if they are not worth their doors, or do not fit in the memory, which
/// they take from the allowance.
async fn find_patches(region: &Garden, allowance: &mut Allowance<'_>) -> Option<(Vec<Patch>, f64)> {
    allowance.bytes = allowance.bytes.checked_sub(TILING_BYTES_PER_CELL * region.size().area())?;
    let (patches, promise) = patches::find(region, allowance.slice).await;
    let promise = promise as f64 / region.free_cells() as f64;
    (patches.len() > 1 && promise >= LEAST_PROMISE).then_some((patches, promise))
}
