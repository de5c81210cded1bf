//! Decision diagrams: all the good mazes of a swath, as a guide for a sweep of a wider one.
//!
//! A diagram has a layer for each step of a sweep, a node for each state, and an arc for each choice. A maze is a
//! path. An arc's *loss* is what taking it costs against the best way on from its node. So a path's losses add up
//! to what its maze lacks of the swath's best, and each shows as soon as it can no longer be avoided.
//!
//! ```text
//!      gains                 losses
//!      5     0               2     0
//!    o --- o --- o         o --- o --- o      the first arc gains most, but leads to a worse end
//!      \       /             \       /
//!     3  - o -  4           0  - o -  0
//! ```

use nowruz_common::Position;
use nowruz_common::block::Block;

use super::layer::{Arc, Node};
use super::state::State;
use super::step::{Step, Steps};
use super::swath::Swath;
use super::sweep::{Allowance, Guide, Sweep};
use crate::finding::Obstacle;

pub(super) struct Diagram {
    /// Each with the cell that it decides.
    pub(super) layers: Vec<(Position, Vec<Node>)>,
    /// The value of its best path.
    pub(super) best: i64,
}

/// What the backward pass knows of a state that some good path goes through.
#[derive(Clone, Copy)]
struct Kept {
    number: usize,
    /// What the best such path lacks of the best of all.
    loss: i64,
}

impl Diagram {
    /// Holds each maze of the swath with the `least` value or more, if the guide lets those through. `None` if
    /// there is none. With it, the states that it took.
    pub(super) async fn build(
        swath: &Swath<'_>,
        guide: impl Guide,
        least: i64,
        allowance: Allowance<'_>,
    ) -> Result<(Option<Self>, usize), Obstacle> {
        let (steps, mut sweep, mut swept) = (Steps::of(swath), Sweep::new(guide), Vec::new());
        for step in steps.iter() {
            swept.push((
                step.cell,
                sweep.decide(&step, allowance.less(sweep.work * size_of::<Node>())).await?.0,
            ));
            if sweep.states.is_empty() {
                return Ok((None, sweep.work));
            }
        }
        let values = sweep.states.iter().map(|(state, _)| i64::from(state.value));
        let Some(best) = values.clone().max().filter(|&best| best >= least) else {
            return Ok((None, sweep.work));
        };
        let mut later: Vec<_> =
            values.enumerate().map(|(number, value)| Some(Kept { number, loss: best - value })).collect();
        let mut layers = Vec::from_iter(swept.iter().map(|&(cell, _)| (cell, Vec::new())));
        for ((_, layer), (_, kept)) in swept.into_iter().zip(&mut layers).rev() {
            allowance.slice.pause_if_spent().await;
            later = layer.into_nodes().map(|node| keep(node, &later, best - least, kept)).collect();
        }
        Ok((Some(Self { layers, best }), sweep.work))
    }

    /// How many of its paths have each loss up to the `slack`.
    #[cfg(test)]
    pub(super) fn count_paths(&self, slack: i64) -> std::collections::BTreeMap<i64, u64> {
        use itertools::Itertools;
        let mut paths = std::collections::HashMap::from([((0, 0), 1)]);
        for (_, layer) in &self.layers {
            let ways = paths.into_iter().flat_map(|((node, loss), count): ((usize, i64), u64)| {
                layer[node]
                    .into_iter()
                    .flatten()
                    .map(move |arc| ((arc.to(), loss + i64::from(arc.loss)), count))
            });
            paths = ways.filter(|&((_, loss), _)| loss <= slack).into_grouping_map().sum();
        }
        paths
            .into_iter()
            .map(|((_, loss), count)| (loss, count))
            .into_grouping_map()
            .sum()
            .into_iter()
            .collect()
    }

    pub(super) fn bytes(&self) -> usize {
        self.layers.iter().map(|(_, layer)| layer.capacity() * size_of::<Node>()).sum()
    }
}

/// Adds a node to those that are `kept`, if a path through it loses at most the `slack`.
#[inline]
fn keep(node: Node, later: &[Option<Kept>], slack: i64, kept: &mut Vec<Node>) -> Option<Kept> {
    let ways = node.map(|arc| {
        let (arc, next) = (arc?, later[arc?.to()]?);
        Some(Kept { loss: next.loss + i64::from(arc.loss), ..next }).filter(|way| way.loss <= slack)
    });
    let loss = ways.iter().flatten().map(|way| way.loss).min()?;
    kept.push(ways.map(|way| way.map(|way| Arc::new(way.number, (way.loss - loss) as i32))));
    Some(Kept { number: kept.len() - 1, loss })
}

/// The guide by the diagrams of a swath's two halves.
pub(super) struct Diagrams<'a> {
    /// The layers of each half that are still to come.
    halves: [&'a [(Position, Vec<Node>)]; 2],
    /// Those of this step, for each half that decides its cell.
    layers: [Option<&'a [Node]>; 2],
    slack: i64,
}

/// Where a partial maze stands in both diagrams, and what it has lost there.
#[derive(Clone, Copy, Default)]
pub(super) struct Paths {
    nodes: [u32; 2],
    loss: i64,
}

impl<'a> Diagrams<'a> {
    /// Lets through each maze that loses at most the `slack` against the best of each half.
    pub(super) fn new(halves: [&'a Diagram; 2], slack: i64) -> Self {
        Self { halves: halves.map(|half| &half.layers[..]), layers: [None; 2], slack }
    }
}

impl Guide for Diagrams<'_> {
    type Mark = Paths;

    fn advance(&mut self, &Step { cell, .. }: &Step) {
        self.layers = self.halves.each_mut().map(|layers| {
            layers.first().filter(|&&(decided, _)| decided == cell)?;
            layers.split_off_first().map(|(_, nodes)| &nodes[..])
        });
    }

    #[inline(always)]
    fn follow(&self, _: &State, paths: &Paths, _: &Step) -> impl Fn(Block, i32) -> Option<Paths> {
        move |block, _| {
            let Paths { mut nodes, mut loss } = *paths;
            for (node, layer) in nodes.iter_mut().zip(self.layers) {
                let Some(layer) = layer else { continue };
                let arc = layer[*node as usize][block & 1]?;
                (*node, loss) = (arc.to() as u32, loss + i64::from(arc.loss));
            }
            (loss <= self.slack).then_some(Paths { nodes, loss })
        }
    }

    fn hope(paths: &Paths) -> i64 {
        -paths.loss
    }
}
