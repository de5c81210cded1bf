//! Tiles in the terms of a checker, which knows only one set of prices and rectangular parts.
//!
//! The prices within a part cancel in each of its fillings, and only guide its sweeps. So each tile's rectangle gets prices
//! of its own, each door its first tariff, and every other edge none. The least losses then give the sum of the tiles.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use nowruz_bound::{Direction, EdgePrices, OVERLAPS, Prices, TileSearch};
use nowruz_common::{Garden, Grid, Position, Size};

use super::door::{Side, Tariff, open_flanks};
use super::find_patches;
use crate::constants::*;
use crate::frontier::area::Area;
use crate::frontier::part::Part;
use crate::hints::{Hints, PartHint};
use crate::slices::{Allowance, Boxed, join};
use crate::value::leaves_of;

type Edge = (Position, Direction);

/// Shows ever better hints, and returns their prices and their bound. `None` for a region without tiles.
pub(in crate::frontier) async fn hint_at_tiles(
    region: &Garden,
    mut allowance: Allowance<'_>,
) -> Option<(Prices, u32)> {
    allowance.bytes = allowance.bytes.checked_sub(Prices::bytes_for(region.size()))?;
    let (patches, _) = find_patches(region, &mut allowance).await?;
    let areas =
        disjoint(region, patches.iter().map(|patch| patch.spans()).map(|[rows, cols]| Area { rows, cols }));

    let mut prices =
        Prices::from_fn(region, Some(ROOT_AMONG_TILES as i32 * Prices::LEAF), |_, _| [0; OVERLAPS]);
    for batch in areas.chunks(MOST_TILES_AT_ONCE) {
        let share = Allowance { bytes: allowance.bytes / batch.len(), ..allowance };
        let work = |area| -> Boxed<_> { Box::pin(own_prices(region, area, share)) };
        for ((from, direction), new) in
            join(batch.iter().map(work).collect()).await.into_iter().flatten().flatten()
        {
            prices.of_edge(from, direction).into_iter().for_each(|old| *old = new);
        }
    }

    let worth: i64 =
        Area::of(region.size()).cells(&prices).into_iter().map(|at| i64::from(prices.best(at))).sum();
    let (mut sum, mut parts) = (worth + i64::from(prices.root_price()), Vec::new());
    for batch in
        Vec::from_iter(areas.iter().filter(|area| area.cols.len() <= MAX_WIDTH)).chunks(MOST_TILES_AT_ONCE)
    {
        let share = Allowance { bytes: allowance.bytes / batch.len(), ..allowance };
        let work = |&area| -> Boxed<_> { Box::pin(solve(&prices, area, share)) };
        let solved = join(batch.iter().map(work).collect()).await;
        sum -= solved.iter().map(|part| i64::from(part.cuts.depth)).sum::<i64>();
        parts.push(solved.into());
        allowance.slice.show(Hints::of_sum(&prices, parts.clone(), sum, false));
    }
    Some((prices, leaves_of(sum)))
}

/// Where rectangles overlap, the largest stays. Mostly it holds the others.
fn disjoint(region: &Garden, areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut is_taken = region.ground().map(|_| false);
    let take = |area: &Area| {
        let is_apart = area.positions().all(|at| !is_taken[at]);
        area.positions().filter(|_| is_apart).for_each(|at| is_taken[at] = true);
        is_apart
    };
    areas.sorted_by_key(|area| Reverse(area.size())).filter(take).collect()
}

/// Those of the edges within an area, and of its doors. `None` if they do not fit in the memory.
async fn own_prices(
    region: &Garden,
    area: &Area,
    allowance: Allowance<'_>,
) -> Option<Vec<(Edge, EdgePrices)>> {
    // The area with a ring of cells around it is a garden of its own.
    let (top, left) = (area.rows.start.saturating_sub(1), area.cols.start.saturating_sub(1));
    let (bottom, right) =
        (region.size().rows().min(area.rows.end + 1), region.size().cols().min(area.cols.end + 1));
    let outer = |at: Position| Position { row: top + at.row, col: left + at.col };
    let garden = Garden::new(
        Grid::from_fn(Size::new(bottom - top, right - left)?, |at| region.ground()[outer(at)]),
        None,
    );
    let own = [area.rows.start - top..area.rows.end - top, area.cols.start - left..area.cols.end - left];

    let (mut inner, mut doors, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for (first, direction) in iproduct!(garden.size().positions(), [Direction::Right, Direction::Down]) {
        let cells = [first, direction.after(first)];
        match cells.map(|at| area.holds(outer(at))) {
            [true, true] => inner.push((first, direction)),
            [owns_first, owns_second]
                if owns_first != owns_second && cells.iter().all(|&at| garden.is_free(at)) =>
            {
                let tariff = Tariff::first(open_flanks(|at| garden.is_free(at), cells) > 0);
                let door =
                    tariff.at_door(first, direction, if owns_first { Side::First } else { Side::Second });
                all.push(((outer(first), direction), door.by_overlap(owns_first, tariff.toll() as i16)));
                doors.push(door);
            }
            _ => {}
        }
    }
    let mut search =
        TileSearch::new(&garden, own, &doors, Tariff::first(false).toll() as i16, allowance.bytes)?;
    for _ in 0..2 * TILE_ROUNDS {
        allowance.slice.pause_if_spent().await;
        search.advance();
    }
    search.tally();
    let prices = search.prices();
    all.extend(
        inner.into_iter().map(|(from, direction)| ((outer(from), direction), prices.edge(from, direction))),
    );
    Some(all)
}

/// A part that is too dear counts with what its sweeps have shown.
async fn solve(prices: &Prices, area: &Area, allowance: Allowance<'_>) -> PartHint {
    let mut part = Part::new(prices, area, TILE_STRIDE).expect("a tile has cells");
    let bytes = allowance.bytes.min(HINTED_TILE_EFFORT * BYTES_FOR_A_STATE * area.size());
    let _ = part.find_least(prices, Allowance { bytes, ..allowance }).await;
    part.hint()
}
