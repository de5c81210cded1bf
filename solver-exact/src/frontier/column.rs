//! The diagram of a single column, straight from the prices. A column holds no cycle, so a state is only the overlap
//! with the next cell, and whether the root has come.

use nowruz_bound::{ABOVE, BELOW, OVERLAPS, Prices};
use nowruz_common::Position;

use super::area::Area;
use super::diagram::{Arc, Diagram};
use super::moves::{Move, moves};
use super::record::{Batch, Stretch, into_diagram};
use crate::slices::Slice;

const UNREACHED: i32 = i32::MAX / 2;

/// The least loss of a filling and all fillings up to the `limit`, if any is within it. `bests` has the worth of each
/// cell's best pattern. If the column is the whole region, a filling `needs_root`.
pub(super) async fn sweep(
    prices: &Prices,
    (area, cells, bests): (&Area, &[Position], &[i32]),
    limit: i32,
    needs_root: bool,
    slice: &Slice,
) -> Option<(i32, Diagram)> {
    // The states after the root come second. Any overlap may stand above the first cell, so there all count as 0.
    let (mut losses, mut batch) = ([UNREACHED; 2 * OVERLAPS], Batch::default());
    losses[0] = 0;
    let mut arcs = Vec::new();
    for (number, (&at, best)) in cells.iter().zip(bests).enumerate() {
        let (moves, mut next) = (moves(area.border(at)), [UNREACHED; 2 * OVERLAPS]);
        for (pattern, worth) in prices.worths(at).filter(|(_, worth)| best - worth <= limit) {
            let Move { overlaps, is_open, is_root, label, .. } = moves[pattern];
            for has_root in [false, true].into_iter().take(if is_open { 1 } else { 2 }) {
                let from = state(if number == 0 { 0 } else { overlaps[ABOVE] }, has_root);
                let (to, loss) = (state(overlaps[BELOW], has_root || is_root), losses[from] + best - worth);
                if loss <= limit {
                    next[to] = next[to].min(loss);
                    arcs.push((from as u32, Arc::new(to as u32, label, loss)));
                }
            }
        }
        arcs.sort_unstable_by_key(|&(from, _)| from);
        batch.begin_layer(losses.len());
        arcs.drain(..).for_each(|(from, arc)| batch.push(from, arc));
        batch.end_layer(next.len(), |state| next[state]);
        losses = next;
    }
    if needs_root {
        losses[..OVERLAPS].fill(UNREACHED);
    }
    let least = losses.into_iter().min().filter(|&least| least <= limit)?;
    batch.sources.push(0);
    let (stretches, excesses) =
        (vec![Stretch { batches: vec![batch], states: 1 }], losses.map(|it| Some(it - least)));
    Some((least, into_diagram(stretches, excesses.into_iter(), limit - least, slice).await))
}

fn state(overlap: u8, has_root: bool) -> usize {
    usize::from(overlap) + OVERLAPS * usize::from(has_root)
}
