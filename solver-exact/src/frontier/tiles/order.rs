//! The order in which tiles are joined, so that few doors lie between those that are and those that are not.

use itertools::Itertools;
use nowruz_common::Position;

use super::tiling::Tiling;
use crate::frontier::area::Area;

/// The better of two greedy orders, if its frontier never has more than the `most` doors.
pub(super) fn best_order(tiling: &Tiling, most: usize) -> Option<Vec<usize>> {
    let centre = |tile: usize| {
        let Area { rows, cols } = &tiling.shape_of(tile).own;
        tiling.tiles[tile]
            .outer(Position { row: (rows.start + rows.end) / 2, col: (cols.start + cols.end) / 2 })
    };
    let by_rows = greedy(tiling, most, |tile| (centre(tile).row, centre(tile).col));
    let by_columns = greedy(tiling, most, |tile| (centre(tile).col, centre(tile).row));
    by_rows.into_iter().chain(by_columns).min_by_key(|&(_, widest)| widest).map(|(order, _)| order)
}

/// Each next tile touches the frontier, and adds the fewest doors to it. Ties go to the lowest `rank`.
fn greedy(
    tiling: &Tiling,
    most: usize,
    rank: impl Fn(usize) -> (usize, usize),
) -> Option<(Vec<usize>, usize)> {
    let (mut order, mut frontier, mut widest) = (Vec::new(), Vec::<usize>::new(), 0);
    let mut is_joined = vec![false; tiling.tiles.len()];
    let mut next = (0..tiling.tiles.len()).min_by_key(|&tile| (tiling.tiles[tile].doors.len(), rank(tile)));
    while let Some(tile) = next {
        order.push(tile);
        is_joined[tile] = true;
        let is_between =
            |door: &usize| !tiling.doors[*door].iter().map(|side| is_joined[side.tile]).all_equal();
        frontier = frontier.iter().chain(&tiling.tiles[tile].doors).copied().filter(is_between).collect();
        widest = Some(widest.max(frontier.len())).filter(|&widest| widest <= most)?;
        let growth = |tile: usize| -> i32 {
            tiling.tiles[tile].doors.iter().map(|door| if is_between(door) { -1 } else { 1 }).sum()
        };
        let touching = frontier.iter().flat_map(|&door| tiling.doors[door]).map(|side| side.tile);
        next = touching.filter(|&tile| !is_joined[tile]).min_by_key(|&tile| (growth(tile), rank(tile)));
    }
    assert_eq!(order.len(), tiling.tiles.len(), "doors join all the tiles of a region");
    Some((order, widest))
}
