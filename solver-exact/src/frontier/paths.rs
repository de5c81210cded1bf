//! The mazes of a region that have one number of leaves, as paths of a diagram.
//!
//! In the diagram of a whole region each maze is exactly one path, whose loss is the leaves that it lacks of the optimum. So
//! each node counts its *ways* to the end, for each loss. Those of the start are the mazes:
//!
//! ```text
//!           0          0                 ways that lose     0   1   2   leaves
//!        .-----.   .-------.
//!   start       node -- 0 -- end         from the node      2   1
//!        '-----'   '-------'             from the start     2   3   1
//!           1          1
//! ```

use nowruz_common::Position;
use num_bigint::BigUint;

use super::diagram::{Arc, Diagram, Node};
use crate::finding::Obstacle;
use crate::slices::{Allowance, Slice};

/// The diagram of a whole region.
pub(super) struct Choices {
    pub(super) diagram: Diagram,
    /// That of each layer.
    pub(super) cells: Vec<Position>,
    /// The loss of one leaf.
    pub(super) leaf: i32,
    /// The leaves of a path that loses nothing.
    pub(super) optimum: u32,
}

pub(crate) struct Paths {
    choices: Choices,
    /// The leaves that each loses.
    loss: usize,
    /// By the node.
    ways: Vec<Ways>,
    /// For each layer, the paths that leave its cell open.
    open: Vec<BigUint>,
    bytes: usize,
}

/// By the leaves that they lose. Past its end there are none.
type Ways = Vec<BigUint>;

/// A node, and the leaves that a path must still lose from there.
type Stop = (Node, usize);

static NONE: BigUint = BigUint::ZERO;

impl Paths {
    /// The diagram must hold all mazes with these `leaves`.
    pub(super) async fn count(
        choices: Choices,
        leaves: u32,
        allowance: Allowance<'_>,
    ) -> Result<Self, Obstacle> {
        let (loss, places) = ((choices.optimum - leaves) as usize, choices.diagram.arcs.len());
        let bytes = choices.diagram.bytes() + places * size_of::<Ways>() + size_of_val(&choices.cells[..]);
        let mut paths = Self { choices, loss, ways: Vec::new(), open: Vec::new(), bytes };
        // The ways from the start may take as much again.
        paths.count_ways(allowance.bytes / 2, allowance.slice).await?;
        paths.count_open(allowance.slice).await;
        Ok(paths)
    }

    async fn count_ways(&mut self, most_bytes: usize, slice: &Slice) -> Result<(), Obstacle> {
        let Self { choices, loss, ways, bytes, .. } = self;
        (*bytes <= most_bytes).then_some(()).ok_or(Obstacle::Memory)?;
        ways.resize(choices.diagram.arcs.len(), Ways::new());
        ways[Diagram::END as usize].push(1u8.into());
        for (node, arc) in
            choices.diagram.layers.iter().rev().flat_map(|layer| choices.diagram.arcs_of(layer))
        {
            let [own, later] =
                ways.get_disjoint_mut([node, arc.to as usize]).expect("an arc leaves its node");
            add(own, later, choices.loss_of(arc), *loss);
            if arc.is_last() {
                own.shrink_to_fit();
                *bytes += own.iter().map(bytes_of).sum::<usize>();
                (*bytes <= most_bytes).then_some(()).ok_or(Obstacle::Memory)?;
                slice.pause_if_spent().await;
            }
        }
        Ok(())
    }

    /// The paths through an arc are the ways to its node, times those on from its end.
    async fn count_open(&mut self, slice: &Slice) {
        let (diagram, mut from_start) = (&self.choices.diagram, vec![Ways::new(); self.ways.len()]);
        from_start[diagram.start() as usize].push(1u8.into());
        for layer in &diagram.layers {
            let mut open = BigUint::ZERO;
            for (node, arc) in diagram.arcs_of(layer) {
                let [own, later] =
                    from_start.get_disjoint_mut([node, arc.to as usize]).expect("an arc leaves its node");
                add(later, own, self.choices.loss_of(arc), self.loss);
                if let Some(left) = self.loss.checked_sub(self.choices.loss_of(arc)).filter(|_| arc.is_open())
                {
                    for (ways, left) in own.iter().zip((0..=left).rev()) {
                        open += ways * self.ways_on((arc.to, left));
                    }
                }
                if arc.is_last() {
                    *own = Ways::new();
                    slice.pause_if_spent().await;
                }
            }
            self.bytes += bytes_of(&open);
            self.open.push(open);
        }
    }

    pub(crate) fn len(&self) -> &BigUint {
        self.ways_on((self.choices.diagram.start(), self.loss))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Each cell that some may leave open, with the number of those that do.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = (Position, &BigUint)> {
        self.choices.cells.iter().copied().zip(&self.open)
    }

    /// The open cells of the maze at this place in the order, which is from 0 and under [`Self::len`].
    ///
    /// Of two mazes, the earlier is open at the first cell where they differ. An arc also says which way a cell's edges go,
    /// so several can agree in being open. It follows all those at once.
    pub(crate) fn nth(&self, mut place: BigUint) -> Vec<Position> {
        let (mut stops, mut open) = (vec![(self.choices.diagram.start(), self.loss)], Vec::new());
        for &cell in &self.choices.cells {
            let if_open = self.follow(&stops, true);
            let earlier: BigUint = if_open.iter().map(|&stop| self.ways_on(stop)).sum();
            if place < earlier {
                open.push(cell);
                stops = if_open;
            } else {
                place -= earlier;
                stops = self.follow(&stops, false);
            }
        }
        open
    }

    /// Where the arcs lead that leave the next cell open, or shut, and have a way on.
    fn follow(&self, stops: &[Stop], is_open: bool) -> Vec<Stop> {
        let choices = &self.choices;
        let next = stops.iter().flat_map(|&(node, left)| {
            let arcs =
                choices.diagram.arcs(node, left as i32 * choices.leaf).filter(|arc| arc.is_open() == is_open);
            arcs.map(move |arc| (arc.to, left - choices.loss_of(arc)))
        });
        next.filter(|&stop| *self.ways_on(stop) != NONE).collect()
    }

    fn ways_on(&self, (node, loss): Stop) -> &BigUint {
        self.ways[node as usize].get(loss).unwrap_or(&NONE)
    }
}

impl Choices {
    /// In leaves. The best paths with the arc and without it are both mazes, so it is a whole number.
    fn loss_of(&self, arc: Arc) -> usize {
        (arc.loss() / self.leaf) as usize
    }
}

/// Adds the `ways` that an arc with this `loss` makes longer, unless they then lose more than the `most`.
fn add(sum: &mut Ways, ways: &Ways, loss: usize, most: usize) {
    sum.resize(sum.len().max((loss + ways.len()).min(most + 1)), BigUint::ZERO);
    sum.iter_mut().skip(loss).zip(ways).for_each(|(sum, ways)| *sum += ways);
}

fn bytes_of(number: &BigUint) -> usize {
    size_of::<BigUint>() + number.bits().div_ceil(8) as usize
}
