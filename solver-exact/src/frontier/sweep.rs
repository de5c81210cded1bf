//! One sweep over the garden, with every partial maze that could still reach a target.
//!
//! Successors that shut the new cell come before those that open it, each in the order of their parents. So
//! states with the same frontier always stand together, and each stretch of the list can drop its twins alone,
//! in a table that fits the cache. The stretches do not depend on the number of threads, nor does the maze.

use std::cmp::Reverse;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use nowruz_bound::Prices;
use nowruz_common::{Budget, Garden, Plan};
use rayon::prelude::*;

use super::ceiling::Ceiling;
use super::state::{Future, State, Successor};
use crate::finding::Obstacle;

/// The fewest states in a stretch.
const STRETCH: usize = 2048;

/// Successors can be twice as many as their parents, and are held twice while they are put in one list.
const BYTES_PER_STATE: usize = 4 * size_of::<State>();

/// What a sweep found.
pub(super) struct Swept {
    /// The best maze, if any reaches the target.
    pub(super) best: Option<(u32, Plan)>,
    /// The states that it took.
    pub(super) work: usize,
}

/// A state at the end of a row.
struct Link {
    ancestor: u32,
    /// That row's cells, from the right.
    open: u32,
}

/// The successors of one stretch, with the new cell shut and with it open.
#[derive(Default)]
struct Successors {
    states: [Vec<State>; 2],
    tree: Option<State>,
}

pub(super) fn sweep(
    garden: &Garden,
    prices: &Prices,
    target: u32,
    memory: usize,
    budget: &Budget,
) -> Result<Swept, Obstacle> {
    let mut ceiling = Ceiling::new(garden, prices, target);
    let stride = ceiling.stride as usize;
    let mut states = vec![State::default()];
    let (mut trail, mut trail_bytes): (Vec<Vec<Link>>, usize) = (Vec::new(), 0);
    let mut swept = Swept { best: None, work: 0 };
    for cell in 0..=(garden.size().rows() + 1) * stride {
        if trail_bytes + states.len() * BYTES_PER_STATE > memory {
            return Err(Obstacle::Memory);
        }
        swept.work += states.len();
        let choices = 1 + usize::from(ceiling.advance());
        let expand =
            |twins: &mut _, parents| (!budget.is_spent()).then(|| expand(parents, choices, &ceiling, twins));
        let batches: Option<Vec<Successors>> =
            stretches(&states, stride).into_par_iter().map_init(HashMap::new, expand).collect();
        let batches = batches.ok_or(Obstacle::Budget)?;

        let to_beat = swept.best.as_ref().map_or(target - 1, |&(leaves, _)| leaves);
        let tree = batches.iter().filter_map(|batch| batch.tree).max_by_key(|tree| tree.leaves);
        if let Some(tree) = tree.filter(|tree| tree.leaves > to_beat) {
            swept.best = Some((tree.leaves, trace_back(garden, &trail, tree.ancestor)));
        }
        gather(batches, &mut states);
        if states.is_empty() {
            break;
        }
        if cell % stride == stride - 1 {
            let link = |(number, state): (usize, &mut State)| Link {
                ancestor: std::mem::replace(&mut state.ancestor, number as u32),
                open: (state.history >> 1) as u32,
            };
            trail.push(states.par_iter_mut().enumerate().with_min_len(STRETCH).map(link).collect());
            trail_bytes += states.len() * size_of::<Link>();
        }
    }
    Ok(swept)
}

/// Cuts the list only between states whose successors cannot be twins.
fn stretches(mut states: &[State], stride: usize) -> Vec<&[State]> {
    let frontier = |state: &State| state.history & ((1 << stride) - 1);
    let mut stretches = Vec::new();
    while let Some(last) = states.get(STRETCH.min(states.len()).wrapping_sub(1)) {
        let beyond =
            states.iter().skip(STRETCH).take_while(|state| frontier(state) == frontier(last)).count();
        let (stretch, rest) = states.split_at(STRETCH.min(states.len()) + beyond);
        stretches.push(stretch);
        states = rest;
    }
    stretches
}

fn expand(
    parents: &[State],
    choices: usize,
    ceiling: &Ceiling,
    twins: &mut HashMap<Future, u32>,
) -> Successors {
    let mut batch = Successors::default();
    for (states, open) in batch.states.iter_mut().zip([false, true]).take(choices) {
        twins.clear();
        states.reserve_exact(parents.len());
        for parent in parents {
            match parent.decide(open, ceiling) {
                Some(Successor::Alive(state, future)) => match twins.entry(future) {
                    Entry::Vacant(place) => {
                        place.insert(states.len() as u32);
                        states.push(state);
                    }
                    Entry::Occupied(place) => {
                        // Of twins with equal leaves, the one with less slack is cut off sooner.
                        let merit = |state: &State| (state.leaves, Reverse(state.slack));
                        let twin = &mut states[*place.get() as usize];
                        *twin = std::cmp::max_by_key(state, *twin, merit);
                    }
                },
                Some(Successor::Tree(tree)) if batch.tree.is_none_or(|best| best.leaves < tree.leaves) => {
                    batch.tree = Some(tree)
                }
                _ => {}
            }
        }
    }
    batch
}

/// Reuses the parents' memory, since fresh pages cost more than the copy.
fn gather(batches: Vec<Successors>, states: &mut Vec<State>) {
    let count = batches.iter().flat_map(|batch| &batch.states).map(Vec::len).sum();
    if !(count..=2 * count).contains(&states.capacity()) {
        *states = Vec::new();
        states.reserve_exact(count + count / 2);
    }
    states.resize(count, State::default());
    let mut rest = &mut states[..];
    let parts = [0, 1].into_iter().flat_map(|open| batches.iter().map(move |batch| &batch.states[open]));
    let copies: Vec<_> =
        parts.map(|part| (rest.split_off_mut(..part.len()).expect("the parts were counted"), part)).collect();
    copies.into_par_iter().with_min_len(8).for_each(|(place, part)| place.copy_from_slice(part));
}

/// A tree ends a whole row after its last cell, so the trail holds all of it.
fn trace_back(garden: &Garden, trail: &[Vec<Link>], mut state: u32) -> Plan {
    let mut rows = vec![0; trail.len()];
    for (row, links) in rows.iter_mut().zip(trail).rev() {
        let link = &links[state as usize];
        (*row, state) = (link.open, link.ancestor);
    }
    let last_col = garden.size().cols() - 1;
    Plan::planted(garden, |at| rows.get(at.row).is_some_and(|row| row >> (last_col - at.col) & 1 == 1))
}
