//! One sweep over a swath, with every partial maze that its guide lets through.
//!
//! Successors that shut the new cell come before those that open it, each in the order of their parents. So
//! states with the same recent cells always stand together, and each stretch of the list can drop its twins alone,
//! in a table that fits the cache. The stretches do not depend on the number of threads, nor does the maze.

use std::cmp::{Reverse, max_by_key};
use std::ops::Range;

use hashbrown::HashMap;
use nowruz_common::block::Block;
use rayon::prelude::*;

use super::layer::{Arc, Layer, Node};
use super::links::Loop;
use super::state::{Future, State};
use super::step::Step;
use crate::finding::Obstacle;
use crate::slices::Slice;

/// The fewest states in a stretch.
const STRETCH: usize = 1024;

/// Getting ready for a step takes as long as this many states.
const STATES_FOR_A_STEP: usize = 100;

/// Tells which partial mazes can no longer be good enough.
pub(super) trait Guide: Send + Sync {
    /// What it notes on each state. The default is that of the empty maze.
    type Mark: Copy + Default + Send + Sync;

    /// Gets ready for the next step.
    fn advance(&mut self, step: &Step);

    /// Gives the mark of a successor from the settled cell's block and gain, or `None` to drop it.
    fn follow(
        &self,
        state: &State,
        mark: &Self::Mark,
        step: &Step,
    ) -> impl Fn(Block, i32) -> Option<Self::Mark>;

    /// Breaks ties between twins: we keep the one that the guide would prune first.
    fn hope(mark: &Self::Mark) -> i64;
}

/// What a sweep may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) bytes: usize,
    pub(super) slice: &'a Slice,
}

impl Allowance<'_> {
    pub(super) fn less(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_sub(bytes), ..self }
    }
}

pub(super) struct Sweep<G: Guide> {
    guide: G,
    pub(super) states: Vec<(State, G::Mark)>,
    /// The states that it has expanded.
    pub(super) work: usize,
}

/// The successors of one stretch, with the new cell shut and with it open.
#[derive(Default)]
struct Successors<Mark> {
    states: [Vec<(State, Mark)>; 2],
    nodes: Vec<Node>,
    tree: Option<State>,
}

impl<G: Guide> Sweep<G> {
    pub(super) fn new(guide: G) -> Self {
        Self { guide, states: vec![Default::default()], work: 0 }
    }

    /// Returns where each state went, and the best of those whose tree is now complete.
    pub(super) async fn decide(
        &mut self,
        step: &Step<'_>,
        allowance: Allowance<'_>,
    ) -> Result<(Layer, Option<State>), Obstacle> {
        // Successors can be twice as many as their parents, and are copied into a list with half as much to spare.
        if 5 * size_of_val(&self.states[..]) + self.states.len() * size_of::<Node>() > allowance.bytes {
            return Err(Obstacle::Memory);
        }
        self.guide.advance(step);
        self.work += self.states.len();
        allowance.slice.count(self.states.len() + STATES_FOR_A_STEP);
        let leaving = if step.next_row.is_some() { 0b11 } else { 0b1 } << step.bit;
        let expanded = self.expand_all(stretches(&self.states, !leaving), step, allowance.slice).await;
        gather(&expanded, &mut self.states);
        let tree = expanded.iter().filter_map(|successors| successors.tree).max_by_key(|tree| tree.value);
        let parts = expanded.into_iter().map(|it| (it.nodes, it.states.map(|states| states.len())));
        Ok((Layer::new(parts.collect()), tree))
    }

    /// One step can be longer than a slice, so it pauses between stretches. Each slice expands at least one.
    async fn expand_all(
        &self,
        stretches: Vec<&[(State, G::Mark)]>,
        step: &Step<'_>,
        slice: &Slice,
    ) -> Vec<Successors<G::Mark>> {
        let mut expanded: Vec<_> = stretches.iter().map(|_| None).collect();
        while let Some(first) = expanded.iter().position(Option::is_none) {
            slice.pause_if_spent().await;
            let (budget, pending) =
                (slice.budget(), expanded[first..].par_iter_mut().zip(&stretches[first..]));
            pending.enumerate().for_each_init(HashMap::new, |twins, (number, (successors, parents))| {
                if successors.is_none() && (number == 0 || !budget.is_spent()) {
                    *successors = Some(self.expand(parents, step, twins));
                }
            });
        }
        expanded.into_iter().flatten().collect()
    }

    fn expand(
        &self,
        parents: &[(State, G::Mark)],
        step: &Step,
        twins: &mut HashMap<Future, usize>,
    ) -> Successors<G::Mark> {
        let Range { start, end } = step.choices;
        let mut successors =
            Successors { nodes: vec![Node::default(); parents.len()], ..Successors::default() };
        successors.states[start..end].iter_mut().for_each(|states| states.reserve_exact(parents.len()));
        twins.clear();
        twins.reserve(2 * parents.len().min(STRETCH));
        let merit = |(state, mark): &(State, G::Mark)| (state.value, Reverse(G::hope(mark)));
        for ((parent, mark), node) in parents.iter().zip(&mut successors.nodes) {
            let (block, follow) = (parent.cells.block(step), self.guide.follow(parent, mark, step));
            for (open, states) in (start..).zip(&mut successors.states[start..end]) {
                let Some(gain) = step.gains.of(block | open) else { continue };
                let Some(mark) = follow(block | open, gain) else { continue };
                match parent.decided(open == 1, gain, step) {
                    Ok(state) => {
                        let number = *twins.entry(state.future(step)).or_insert(states.len());
                        match states.get_mut(number) {
                            Some(twin) => *twin = max_by_key((state, mark), *twin, merit),
                            None => states.push((state, mark)),
                        }
                        node[open] = Some(Arc::new(number, -state.value));
                    }
                    Err(Loop::Whole)
                        if step.may_end
                            && successors.tree.is_none_or(|best| best.value < parent.value + gain) =>
                    {
                        successors.tree.insert(*parent).value += gain;
                    }
                    Err(_) => {}
                }
            }
        }
        // Only now is the best of each set of twins known.
        for (arc, states) in
            successors.nodes.iter_mut().flat_map(|node| node.iter_mut().zip(&successors.states))
        {
            arc.iter_mut().for_each(|arc| arc.loss += states[arc.to()].0.value);
        }
        successors
    }
}

/// Cuts the list only between states that differ in the `staying` cells, so that their successors are no twins.
fn stretches<Mark>(mut states: &[(State, Mark)], staying: u64) -> Vec<&[(State, Mark)]> {
    let mut stretches = Vec::new();
    while let Some((last, _)) = states.get(STRETCH.min(states.len()).wrapping_sub(1)) {
        let beyond = states[STRETCH.min(states.len())..]
            .partition_point(|(state, _)| (state.cells.frontier ^ last.cells.frontier) & staying == 0);
        let (stretch, rest) = states.split_at(STRETCH.min(states.len()) + beyond);
        stretches.push(stretch);
        states = rest;
    }
    stretches
}

/// Reuses the parents' memory, since fresh pages cost more than the copy.
fn gather<Mark: Copy + Default + Send + Sync>(
    expanded: &[Successors<Mark>],
    states: &mut Vec<(State, Mark)>,
) {
    let count = expanded.iter().flat_map(|successors| &successors.states).map(Vec::len).sum();
    if !(count..=2 * count).contains(&states.capacity()) {
        *states = Vec::new();
        states.reserve_exact(count + count / 2);
    }
    states.resize(count, Default::default());
    let mut rest = &mut states[..];
    let parts =
        [0, 1].into_iter().flat_map(|open| expanded.iter().map(move |successors| &successors.states[open]));
    let copies: Vec<_> =
        parts.map(|part| (rest.split_off_mut(..part.len()).expect("the parts were counted"), part)).collect();
    copies.into_par_iter().with_min_len(8).for_each(|(place, part)| place.copy_from_slice(part));
}
