//! What one half of a part can tell the other, before that is solved.
//!
//! A half's diagram shows what each overlap on the seam costs it at least. A *message* moves some of that loss over to the
//! other half, whose sweeps can then drop the fillings that suit only itself:
//!
//! ```text
//!   overlap                          x     y     z
//!   the left half loses at least     0     6     it has none
//!   the message                      0     3     more than the slack
//!   the right half loses             4     0     0
//!   with the message                 4     3     more than the slack
//! ```
//!
//! What one half takes on the other gives up, so a filling of both loses just what it did.

use nowruz_bound::{LEFT, OVERLAPS, RIGHT};
use nowruz_common::Position;

use super::area::Area;
use super::diagram::{Arc, Diagram};
use crate::constants::ARCS_FOR_A_STATE;
use crate::slices::Slice;

/// The loss for each overlap, in each row from the first.
pub(super) struct Message {
    first_row: usize,
    losses: Vec<[i32; OVERLAPS]>,
}

/// The left or the right border of a part.
#[derive(Clone, Copy)]
pub(super) struct Border<'a> {
    /// All of the part's.
    cells: &'a [Position],
    col: usize,
    side: usize,
}

const UNREACHED: i32 = i32::MAX / 2;

impl<'a> Border<'a> {
    pub(super) fn both(area: &Area, cells: &'a [Position]) -> [Self; 2] {
        [(area.cols.start, LEFT), (area.cols.end - 1, RIGHT)].map(|(col, side)| Self { cells, col, side })
    }

    fn overlap(self, arc: Arc) -> usize {
        arc.pattern().overlaps[self.side].into()
    }
}

impl Message {
    /// Each row gives up half of what the rows before it have left. So no path gives up more than it loses beyond the
    /// best. The diagram must hold each filling within the `slack` of that.
    pub(super) async fn from(diagram: &Diagram, border: Border<'_>, slack: i32, slice: &Slice) -> Self {
        let mut message = Self { first_row: border.cells[0].row, losses: Vec::new() };
        // For each node the least loss on the way to it, without what has been given up. From there on the best loses nothing.
        let mut behind = vec![UNREACHED; diagram.arcs.len()];
        behind[diagram.start() as usize] = 0;
        for (layer, at) in diagram.layers.iter().zip(border.cells) {
            slice.pause_if_spent().await;
            message.losses.resize(at.row + 1 - message.first_row, [0; OVERLAPS]);
            if at.col == border.col {
                let mut least = [UNREACHED; OVERLAPS];
                for (from, arc) in diagram.arcs_of(layer) {
                    least[border.overlap(arc)] = least[border.overlap(arc)].min(behind[from] + arc.loss());
                }
                message.losses[at.row - message.first_row] = least.map(|loss| (loss / 2).min(slack + 1));
            }
            let given_up = message.by_arc(border, *at);
            for (from, arc) in diagram.arcs_of(layer) {
                let to = arc.to as usize;
                behind[to] = behind[to].min(behind[from] + arc.loss() - given_up(arc));
            }
        }
        slice.count(diagram.arcs.len() / ARCS_FOR_A_STATE);
        message
    }

    /// Adds it to a diagram, or with a `sign` of -1 takes it off. Returns how much the least loss has risen.
    pub(super) async fn add(
        &self,
        sign: i32,
        diagram: &mut Diagram,
        border: Border<'_>,
        slice: &Slice,
    ) -> i32 {
        // For each node, how much the best way on has risen.
        let mut ahead = vec![0; diagram.arcs.len()];
        for (layer, at) in diagram.layers.iter().zip(border.cells).rev() {
            slice.pause_if_spent().await;
            let (sent, mut node) = (self.by_arc(border, *at), layer.start);
            for arcs in diagram.arcs[layer.clone()].split_inclusive_mut(|arc| arc.is_last()) {
                let loss = |arc: Arc| arc.loss() + sign * sent(arc) + ahead[arc.to as usize];
                let least = arcs.iter().map(|&arc| loss(arc)).fold(Arc::MOST_LOSS, i32::min);
                let with_loss =
                    |arc: Arc| Arc::new(arc.to, arc.label(), (loss(arc) - least).min(Arc::MOST_LOSS));
                arcs.iter_mut().for_each(|arc| *arc = with_loss(*arc));
                arcs.sort_unstable();
                arcs[arcs.len() - 1].mark_last();
                ahead[node] = least;
                node += arcs.len();
            }
        }
        slice.count(diagram.arcs.len() / ARCS_FOR_A_STATE);
        ahead[diagram.start() as usize]
    }

    /// Its loss for each arc of a cell's layer.
    fn by_arc(&self, border: Border<'_>, at: Position) -> impl Fn(Arc) -> i32 {
        let row = at.row.checked_sub(self.first_row).filter(|_| at.col == border.col);
        let losses = row.and_then(|row| self.losses.get(row));
        move |arc| losses.map_or(0, |losses| losses[border.overlap(arc)])
    }
}
