//! The diagram of a single column, straight from the prices. A column holds no cycle, so a state is only the overlap
//! with the next cell, and whether the root has come.

use nowruz_bound::{ABOVE, BELOW, OVERLAPS, Prices};
use nowruz_common::Position;

use super::area::Area;
use super::diagram::{Arc, Diagram};
use super::join::Found;
use super::messages::{Border, Message};
use super::moves::{Move, moves};
use super::record::{Batch, Stretch, into_diagram};
use crate::constants::{COLUMN_STRIDES, STATES_FOR_A_COLUMNS_CELL};
use crate::finding::Obstacle;
use crate::slices::{Allowance, Slice};

const UNREACHED: i32 = i32::MAX / 2;

/// It keeps its deepest diagram, which is small, and is wanted again for each sweep of a wider part.
pub(super) struct Column {
    area: Area,
    cells: Vec<Position>,
    /// The worth of each cell's best pattern.
    bests: Vec<i32>,
    /// It is the whole region.
    needs_root: bool,
    /// The least loss and all fillings up to the `limit`, if any is within it.
    deepest: Option<(i32, Diagram)>,
    limit: i32,
}

impl Column {
    pub(super) fn new(prices: &Prices, area: &Area, cells: &[Position], needs_root: bool) -> Self {
        let bests = cells.iter().map(|&at| prices.best(at)).collect();
        Self { area: area.clone(), cells: cells.to_vec(), bests, needs_root, deepest: None, limit: -1 }
    }

    pub(super) fn worth(&self) -> i64 {
        self.bests.iter().copied().map(i64::from).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + self.deepest.as_ref().map_or(0, |(_, diagram)| diagram.bytes())
    }

    /// It goes some strides further than it must, which costs little. Returns its work.
    pub(super) async fn deepen(&mut self, prices: &Prices, limit: i32, stride: i32, slice: &Slice) -> usize {
        if limit <= self.limit {
            return 0;
        }
        self.limit = limit + COLUMN_STRIDES * stride;
        self.deepest = sweep(self, prices, slice).await;
        slice.count(STATES_FOR_A_COLUMNS_CELL * self.cells.len());
        STATES_FOR_A_COLUMNS_CELL * self.cells.len()
    }

    /// With the messages from its left and its right. It must have been deepened to the `limit`.
    pub(super) async fn fillings(
        &self,
        limit: i32,
        messages: [Option<&Message>; 2],
        allowance: Allowance<'_>,
    ) -> Result<Option<Found>, Obstacle> {
        (2 * self.bytes() <= allowance.bytes).then_some(()).ok_or(Obstacle::Memory)?;
        let Some((mut least, mut diagram)) = self.deepest.clone() else { return Ok(None) };
        for (message, border) in messages.into_iter().zip(Border::both(&self.area, &self.cells)) {
            let Some(message) = message else { continue };
            least += message.add(1, &mut diagram, border, allowance.slice).await;
        }
        Ok((least <= limit).then_some(Found { least, diagram: Some(diagram) }))
    }
}

async fn sweep(column: &Column, prices: &Prices, slice: &Slice) -> Option<(i32, Diagram)> {
    let &Column { ref area, ref cells, ref bests, needs_root, limit, .. } = column;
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
