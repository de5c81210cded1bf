//! Tuning the prices on the seams between parts.
//!
//! Each part picks the overlaps on its border that suit it, and its neighbour picks others. So a price moves against
//! the part that favours its overlap, until both favour the same. What a part favours is read off its diagram. That holds
//! only the fillings near its best, so a price may move just a little before the parts are solved again.
//!
//! None of this bears on soundness. It uses only arithmetic that is the same on every machine.

use std::array::from_fn;

use hashbrown::HashMap;
use itertools::Itertools;
use nowruz_bound::{ABOVE, BELOW, Direction, EdgePrices, LEFT, OVERLAPS, Prices, RIGHT};
use nowruz_common::Position;
use rayon::prelude::*;

use super::area::Area;
use super::diagram::{Arc, Diagram};
use crate::constants::*;
use crate::slices::Slice;
use crate::value::exp2;

type Edge = (Position, Direction);
type ByOverlap = [f32; OVERLAPS];

/// A part whose least loss is known.
pub(super) struct Solved {
    pub(super) area: Area,
    pub(super) cells: Vec<Position>,
    pub(super) diagram: Diagram,
}

#[derive(Default)]
pub(super) struct Seams {
    /// How each edge's prices moved in the last stage.
    speeds: HashMap<Edge, EdgePrices>,
}

/// A cell's side whose edge is tuned.
#[derive(Clone, Copy)]
struct Contact {
    side: usize,
    /// Its number among the edges that are.
    edge: usize,
}

impl Solved {
    /// With what the tuning takes.
    pub(super) fn bytes(&self) -> usize {
        2 * self.diagram.bytes() + 8 * (self.area.rows.len() + self.area.cols.len()) * size_of::<ByOverlap>()
    }

    /// The edges that leave the part at a cell, with their sides.
    fn edges(&self, at: Position) -> impl Iterator<Item = (usize, Edge)> {
        let (Position { row, col }, border) = (at, self.area.border(at));
        let all = [
            (RIGHT, (at, Direction::Right)),
            (BELOW, (at, Direction::Down)),
            (LEFT, (Position { row, col: col.wrapping_sub(1) }, Direction::Right)),
            (ABOVE, (Position { row: row.wrapping_sub(1), col }, Direction::Down)),
        ];
        all.into_iter().filter(move |(side, _)| border >> side & 1 == 1)
    }

    /// For each contact, how much the part favours each overlap once the prices have had these `shifts`. `contacts` are by layer.
    fn favours(&self, contacts: &[Vec<Contact>], shifts: &[ByOverlap]) -> Vec<(Contact, ByOverlap)> {
        let Diagram { arcs, layers } = &self.diagram;
        let loss = |arc: Arc, contacts: &[Contact]| {
            let gain =
                |it: &Contact| it.sign() * shifts[it.edge][usize::from(arc.pattern().overlaps[it.side])];
            arc.loss() as f32 - contacts.iter().map(gain).sum::<f32>()
        };
        // The least loss from each node to the end. A node is the place of its first arc.
        let mut ahead = vec![0.0; arcs.len()];
        for (layer, contacts) in layers.iter().zip(contacts).rev() {
            for place in layer.clone().rev() {
                let (arc, others) =
                    (arcs[place], if arcs[place].is_last() { f32::MAX } else { ahead[place + 1] });
                ahead[place] = lesser(others, loss(arc, contacts) + ahead[arc.to as usize]);
            }
        }
        let (mut behind, mut favours) = (vec![f32::MAX; arcs.len()], Vec::new());
        behind[self.diagram.start() as usize] = 0.0;
        for (layer, contacts) in layers.iter().zip(contacts) {
            let first = favours.len();
            favours.extend(contacts.iter().map(|&contact| (contact, [f32::MAX; OVERLAPS])));
            for (from, arc) in self.diagram.arcs_of(layer) {
                let (so_far, to) = (behind[from] + loss(arc, contacts), arc.to as usize);
                behind[to] = lesser(behind[to], so_far);
                for (contact, least) in &mut favours[first..] {
                    let least = &mut least[usize::from(arc.pattern().overlaps[contact.side])];
                    *least = lesser(*least, so_far + ahead[to]);
                }
            }
        }
        favours
            .iter_mut()
            .for_each(|(_, losses)| *losses = shares(losses, ahead[self.diagram.start() as usize]));
        favours
    }
}

impl Contact {
    /// The cell on the left or above earns the price.
    fn sign(self) -> f32 {
        if self.side == RIGHT || self.side == BELOW { 1.0 } else { -1.0 }
    }
}

impl Seams {
    /// Moves the prices of each edge between two of the parts. Returns its work, in states of a sweep.
    pub(super) async fn tune(&mut self, prices: &mut Prices, parts: &[Solved], slice: &Slice) -> usize {
        let (edges, contacts) = shared_edges(parts);
        let mut shifts = vec![[0.0; OVERLAPS]; edges.len()];
        for _ in 0..SEAM_STEPS {
            slice.pause_if_spent().await;
            let with_contacts = parts.par_iter().zip(&contacts);
            let favours: Vec<_> =
                with_contacts.map(|(part, contacts)| part.favours(contacts, &shifts)).collect();
            for (contact, shares) in favours.iter().flatten() {
                let step = -contact.sign() * SEAM_SOFTNESS;
                shifts[contact.edge].iter_mut().zip(shares).for_each(|(shift, share)| *shift += step * share);
            }
            shifts
                .as_flattened_mut()
                .iter_mut()
                .for_each(|shift| *shift = shift.clamp(-FARTHEST_SHIFT, FARTHEST_SHIFT));
        }
        let old = std::mem::take(&mut self.speeds);
        for (&edge, shifts) in edges.iter().zip(&shifts) {
            let Some(prices) = prices.of_edge(edge.0, edge.1) else { continue };
            let kept =
                |overlap: usize| old.get(&edge).map_or(0.0, |it| SEAM_MOMENTUM * f32::from(it[overlap]));
            let speeds: EdgePrices = from_fn(|overlap| (kept(overlap) + shifts[overlap]).round() as i16);
            prices.iter_mut().zip(speeds).for_each(|(price, speed)| *price = price.saturating_add(speed));
            self.speeds.insert(edge, speeds);
        }
        let work = SEAM_STEPS
            * (parts.iter().map(|part| part.diagram.arcs.len()).sum::<usize>() / ARCS_FOR_A_STATE
                + 8 * edges.len());
        slice.count(work);
        work
    }
}

/// The edges that two of the parts have, and for each part and layer its contacts with them.
fn shared_edges(parts: &[Solved]) -> (Vec<Edge>, Vec<Vec<Vec<Contact>>>) {
    let all = parts.iter().flat_map(|part| part.cells.iter().flat_map(|&at| part.edges(at)));
    let edges = Vec::from_iter(all.map(|(_, edge)| edge).duplicates());
    let numbers: HashMap<Edge, usize> = edges.iter().copied().zip(0..).collect();
    let of_part = |part: &Solved| {
        let contact = |(side, edge)| Some(Contact { side, edge: *numbers.get(&edge)? });
        part.cells.iter().map(|&at| part.edges(at).filter_map(contact).collect()).collect()
    };
    (edges, parts.iter().map(of_part).collect())
}

/// From the least loss with each overlap to weights that add up to 1. Each `SEAM_SOFTNESS` over the `least` halves one.
fn shares(losses: &ByOverlap, least: f32) -> ByOverlap {
    let weights = losses.map(|loss| {
        if loss == f32::MAX { 0.0 } else { exp2(f64::from((least - loss) / SEAM_SOFTNESS)) as f32 }
    });
    let scale = weights.iter().sum::<f32>().recip();
    weights.map(|weight| weight * scale)
}

/// `f32::min` must look for NaN, which cannot occur here.
#[inline(always)]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
