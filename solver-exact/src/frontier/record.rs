//! The record of a sweep, and the backward pass that makes a diagram of it.
//!
//! Most states of a sweep lead to no good end. The pass drops those, and merges nodes whose arcs are all the same.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::diagram::{Arc, Diagram, Node};
use crate::slices::Slice;

/// Where some states went, over a few layers. No other batch's states can merge with them there.
#[derive(Default)]
pub(super) struct Batch {
    /// The number of each of its first states, among all that its stretch began with.
    pub(super) sources: Vec<u32>,
    /// Each with the number of the state that it comes from. Its loss is what it arrives with beyond the best arc into
    /// the same state.
    arcs: Vec<(u32, Arc)>,
    /// For each layer, its first arc and the states before it.
    layers: Vec<(usize, usize)>,
    /// The states after the last.
    pub(super) ends: usize,
}

/// What the pass knows of a state.
#[derive(Clone, Copy)]
struct Kept {
    /// What the best path through it loses beyond the best of all.
    excess: i32,
    node: Node,
}

const DROPPED: Kept = Kept { excess: i32::MAX / 2, node: Diagram::END };

impl Batch {
    pub(super) fn begin_layer(&mut self, states: usize) {
        self.layers.push((self.arcs.len(), states));
    }

    /// In the order of `from`. The arc has the whole loss so far.
    #[inline(always)]
    pub(super) fn push(&mut self, from: u32, arc: Arc) {
        self.arcs.push((from, arc));
    }

    /// Only now is the least loss of each new state known.
    #[inline(always)]
    pub(super) fn end_layer(&mut self, states: usize, least: impl Fn(usize) -> i32) {
        let first = self.layers.last().map_or(0, |&(first, _)| first);
        self.arcs[first..].iter_mut().for_each(|(_, arc)| arc.lessen(least(arc.to as usize)));
        self.ends = states;
    }

    /// Frees what no diagram will need.
    pub(super) fn finish(&mut self) {
        if self.ends == 0 {
            *self = Self::default();
        }
        self.arcs.shrink_to_fit();
    }

    pub(super) fn bytes(&self) -> usize {
        self.arcs.capacity() * size_of::<(u32, Arc)>() + size_of_val(&self.sources[..])
    }

    fn layer(&self, number: usize) -> (&[(u32, Arc)], usize) {
        let (first, states) = self.layers[number];
        let end = self.layers.get(number + 1).map_or(self.arcs.len(), |&(first, _)| first);
        (&self.arcs[first..end], states)
    }
}

/// The batches that went over the same layers, and the states that they began with.
pub(super) struct Stretch {
    pub(super) batches: Vec<Batch>,
    pub(super) states: usize,
}

/// Keeps each path that loses at most `depth` beyond the best. `excesses` has that loss for each of the last states, if
/// a filling may end there.
pub(super) async fn into_diagram(
    stretches: Vec<Stretch>,
    excesses: impl Iterator<Item = Option<i32>>,
    depth: i32,
    slice: &Slice,
) -> Diagram {
    let mut later =
        Vec::from_iter(excesses.map(|it| it.map_or(DROPPED, |excess| Kept { excess, ..DROPPED })));
    let mut pass = Pass::new(depth);
    for stretch in stretches.into_iter().rev() {
        slice.pause_if_spent().await;
        later = pass.stretch(&stretch, &later);
    }
    pass.diagram.layers.reverse();
    pass.diagram.arcs.shrink_to_fit();
    pass.diagram
}

struct Pass {
    diagram: Diagram,
    depth: i32,
    /// The arcs of each node of the current layer.
    nodes: HashTable<Range<Node>>,
}

impl Pass {
    fn new(depth: i32) -> Self {
        let diagram = Diagram { arcs: vec![Arc::new(Diagram::END, 0, 0)], layers: Vec::new() };
        Self { diagram, depth, nodes: HashTable::new() }
    }

    /// From the states after a stretch to those before it.
    fn stretch(&mut self, stretch: &Stretch, mut later: &[Kept]) -> Vec<Kept> {
        let depth = self.depth;
        let with_ends = stretch.batches.iter().map(|batch| {
            (batch, later.split_off(..batch.ends).expect("each batch's last states are among them"))
        });
        let hopeful = with_ends.filter(|(_, ends)| ends.iter().any(|kept| kept.excess <= depth));
        let mut batches = Vec::from_iter(hopeful.map(|(batch, ends)| (batch, ends.to_vec())));
        let mut earlier = Vec::new();
        for layer in (0..batches[0].0.layers.len()).rev() {
            let first = self.diagram.arcs.len();
            self.nodes.clear();
            for (batch, later) in &mut batches {
                let (arcs, states) = batch.layer(layer);
                earlier.clear();
                earlier.resize(states, DROPPED);
                self.layer(arcs, later, &mut earlier);
                std::mem::swap(later, &mut earlier);
            }
            self.diagram.layers.push(first..self.diagram.arcs.len());
        }
        let mut before = vec![DROPPED; stretch.states];
        for (batch, kept) in batches {
            batch.sources.iter().zip(kept).for_each(|(&source, kept)| before[source as usize] = kept);
        }
        before
    }

    fn layer(&mut self, arcs: &[(u32, Arc)], later: &[Kept], earlier: &mut [Kept]) {
        let (mut owner, mut first) = (0, self.diagram.arcs.len());
        for &(from, arc) in arcs {
            let Kept { excess, node } = later[arc.to as usize];
            if excess + arc.loss() <= self.depth {
                if from != owner && first < self.diagram.arcs.len() {
                    earlier[owner as usize] = self.end_node(first);
                    first = self.diagram.arcs.len();
                }
                owner = from;
                self.diagram.arcs.push(Arc::new(node, arc.label(), excess + arc.loss()));
            }
        }
        if first < self.diagram.arcs.len() {
            earlier[owner as usize] = self.end_node(first);
        }
    }

    /// Makes a node of the arcs from `first` on, unless the layer has one like it.
    #[inline(always)]
    fn end_node(&mut self, first: usize) -> Kept {
        let Self { diagram: Diagram { arcs, .. }, nodes, .. } = self;
        let own = &mut arcs[first..];
        own.sort_unstable();
        let excess = own[0].loss();
        own.iter_mut().for_each(|arc| arc.lessen(excess));
        own[own.len() - 1].mark_last();
        let (own, of) = (&arcs[first..], |node: &Range<Node>| &arcs[node.start as usize..node.end as usize]);
        let entry = nodes.entry(hash(own), |node| of(node) == own, |node| hash(of(node)));
        let node = entry.or_insert(first as Node..arcs.len() as Node).get().start;
        if node as usize != first {
            arcs.truncate(first);
        }
        Kept { excess, node }
    }
}

#[inline(always)]
fn hash(arcs: &[Arc]) -> u64 {
    arcs.iter().fold(0, |hash, arc| FixedState::default().hash_one((hash, arc)))
}
