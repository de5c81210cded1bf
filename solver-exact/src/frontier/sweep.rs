//! One sweep over the garden, with every partial maze that could still reach a target.
//!
//! Successors that shut the new cell come before those that open it, each in the order of their parents. So
//! states with the same recent cells always stand together, and each stretch of the list can drop its twins alone,
//! in a table that fits the cache. The stretches do not depend on the number of threads, nor does the maze.

use std::cmp::Reverse;
use std::collections::HashSet;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use nowruz_bound::Prices;
use nowruz_common::{Budget, Garden, Plan, Position};
use rayon::prelude::*;

use super::ceiling::Ceiling;
use super::staircase::{Line, Spot, Staircase};
use super::state::{Future, State, Successor};
use super::step::Step;
use crate::finding::Obstacle;

/// The fewest states in a stretch.
const STRETCH: usize = 1024;

/// Successors can be twice as many as their parents, and are held twice while they are put in one list.
const BYTES_PER_STATE: usize = 4 * size_of::<State>();

/// What a sweep found.
#[derive(Default)]
pub(super) struct Swept {
    /// The best maze, if any reaches the target.
    pub(super) best: Option<(u32, Plan)>,
    /// The states that it took.
    pub(super) work: usize,
}

pub(super) struct Sweep<'a> {
    garden: &'a Garden,
    target: u32,
    staircase: Staircase,
    ceiling: Ceiling<'a>,
    states: Vec<State>,
    trail: Vec<Stage>,
    swept: Swept,
}

/// The states at the end of a line: each one's ancestor and frontier.
struct Stage {
    /// The line's cells, each with its bit.
    cells: Vec<(Position, u32)>,
    states: Vec<(u32, u64)>,
}

/// The successors of one stretch, with the new cell shut and with it open.
#[derive(Default)]
struct Successors {
    states: [Vec<State>; 2],
    tree: Option<State>,
}

impl<'a> Sweep<'a> {
    /// The head gets at most so many rows.
    pub(super) fn new(garden: &'a Garden, prices: &'a Prices, target: u32, head: usize) -> Self {
        let staircase = Staircase::new(garden.size(), head.min(rows_short_of(garden, target)));
        let ceiling = Ceiling::new(&staircase, prices, target);
        let (states, trail, swept) = (vec![State::default()], Vec::new(), Swept::default());
        Self { garden, target, staircase, ceiling, states, trail, swept }
    }

    pub(super) fn run(mut self, memory: usize, budget: &Budget) -> Result<Swept, Obstacle> {
        let (mut trail_bytes, mut last_line) = (0, None);
        for line in self.staircase.lines() {
            self.begin(line, last_line.replace(line));
            for cell in self.staircase.cells(line) {
                if self.states.is_empty() {
                    return Ok(self.swept);
                }
                if trail_bytes + self.states.len() * BYTES_PER_STATE > memory {
                    return Err(Obstacle::Memory);
                }
                self.decide(cell, line, budget)?;
            }
            let stage = self.end(line);
            trail_bytes += size_of_val(&stage.states[..]);
            self.trail.push(stage);
        }
        Ok(self.swept)
    }

    fn begin(&mut self, line: Line, last_line: Option<Line>) {
        let by = self.staircase.begin(line);
        if by == 0 {
            return;
        }
        self.ceiling.shift(by);
        self.states.par_iter_mut().with_min_len(STRETCH).for_each(|state| state.shift(by));
        if let (Some(Line::Column(_)), Line::Row(_)) = (last_line, line) {
            // As if the last row of the head had just been decided from left to right.
            self.states.par_sort_by_key(|state| state.frontier);
        }
    }

    fn end(&mut self, line: Line) -> Stage {
        let in_garden = |cell| Some((self.staircase.in_garden(cell)?, self.staircase.bit(cell)));
        let link = |(number, state): (usize, &mut State)| {
            (std::mem::replace(&mut state.ancestor, number as u32), state.frontier)
        };
        Stage {
            cells: self.staircase.cells(line).into_iter().filter_map(in_garden).collect(),
            states: self.states.par_iter_mut().enumerate().with_min_len(STRETCH).map(link).collect(),
        }
    }

    fn decide(&mut self, cell: Spot, line: Line, budget: &Budget) -> Result<(), Obstacle> {
        let step = &self.ceiling.advance(&self.staircase, cell);
        let recent = self.staircase.recent(line) & !(1 << step.bit);
        let is_free = self.staircase.in_garden(cell).is_some_and(|at| self.garden.is_free(at));
        self.staircase.decide(cell);
        self.swept.work += self.states.len();
        let expand =
            |twins: &mut _, parents| (!budget.is_spent()).then(|| expand(parents, step, is_free, twins));
        let batches: Option<Vec<Successors>> =
            stretches(&self.states, recent).into_par_iter().map_init(Default::default, expand).collect();
        let batches = batches.ok_or(Obstacle::Budget)?;

        let to_beat = self.swept.best.as_ref().map_or(self.target - 1, |&(leaves, _)| leaves);
        let tree = batches.iter().filter_map(|batch| batch.tree).max_by_key(|tree| tree.leaves);
        if let Some(tree) = tree.filter(|tree| tree.leaves > to_beat) {
            self.swept.best = Some((tree.leaves, self.trace_back(tree.ancestor)));
        }
        gather(batches, &mut self.states);
        Ok(())
    }

    /// A tree ends a whole row after its last cell, so the trail holds all of it.
    fn trace_back(&self, mut state: u32) -> Plan {
        let mut open = HashSet::new();
        for Stage { cells, states } in self.trail.iter().rev() {
            let (ancestor, frontier) = states[state as usize];
            open.extend(cells.iter().filter(|(_, bit)| frontier >> bit & 1 == 1).map(|&(at, _)| at));
            state = ancestor;
        }
        Plan::planted(self.garden, |at| open.contains(&at))
    }
}

/// How many of the first rows cannot hold a maze that reaches the target, and so cannot hold its root.
fn rows_short_of(garden: &Garden, target: u32) -> usize {
    // A tree of n cells has at most (2n + 2) / 3 leaves.
    let mut free_cells = garden.size().positions().filter(|&at| garden.is_free(at)).zip(1..);
    free_cells.find(|&(_, count)| 2 * count + 2 >= 3 * target).map_or(garden.size().rows(), |(at, _)| at.row)
}

/// Cuts the list only between states that differ in the `recent` cells, so that their successors are no twins.
fn stretches(mut states: &[State], recent: u64) -> Vec<&[State]> {
    let mut stretches = Vec::new();
    while let Some(last) = states.get(STRETCH.min(states.len()).wrapping_sub(1)) {
        let beyond = states[STRETCH.min(states.len())..]
            .partition_point(|state| (state.frontier ^ last.frontier) & recent == 0);
        let (stretch, rest) = states.split_at(STRETCH.min(states.len()) + beyond);
        stretches.push(stretch);
        states = rest;
    }
    stretches
}

fn expand(parents: &[State], step: &Step, is_free: bool, twins: &mut HashMap<Future, u32>) -> Successors {
    let mut batch = Successors::default();
    batch
        .states
        .iter_mut()
        .take(1 + usize::from(is_free))
        .for_each(|states| states.reserve_exact(parents.len()));
    twins.clear();
    twins.reserve(2 * parents.len().min(STRETCH));
    for parent in parents {
        let settled = parent.settle(step);
        for (open, states) in [false, true].into_iter().zip(&mut batch.states).take(1 + usize::from(is_free))
        {
            match parent.decide(open, &settled, step) {
                Some(Successor::Alive(state)) => match twins.entry(state.future(step)) {
                    Entry::Vacant(place) => {
                        place.insert(states.len() as u32);
                        states.push(state);
                    }
                    Entry::Occupied(place) => {
                        // Of twins with equal leaves, the one with the lower ceiling is cut off sooner.
                        let merit = |state: &State| (state.leaves, Reverse(state.prices));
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
