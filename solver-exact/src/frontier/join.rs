//! Joining two halves that stand side by side: one sweep that follows both their diagrams at once.
//!
//! ```text
//!   a a a | b b b      Each row takes three arcs of the left diagram, and then three of the right one.
//!   a a ? | . . .      A state is dropped if the two disagree on the seam, close a cycle, open a cell after the
//!   . . . | . . .      root, or lose more than the slack together.
//! ```
//!
//! While one half's cells are decided, the node in the other waits. States with different waiting nodes cannot merge. So
//! a long list is dealt into batches by that node, which fit the cache and go to the threads. The batches do not depend on
//! the number of threads, nor does the result.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::diagram::Diagram;
use super::record::{Batch, Stretch, into_diagram};
use super::state::{State, Step, Successors};
use crate::constants::*;
use crate::finding::Obstacle;
use crate::slices::Allowance;

/// For a state in a list, with its copies while the list is dealt and gathered.
const BYTES_PER_STATE: usize = 3 * size_of::<State>();

#[derive(Clone, Copy)]
pub(super) struct Join<'a> {
    pub(super) steps: &'a [Step],
    pub(super) halves: &'a [Diagram; 2],
    /// Together they are the whole region, so a filling without a root is no maze.
    pub(super) needs_root: bool,
}

/// What is wanted of the fillings within a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Their least loss, which takes far less memory than a diagram.
    Least,
    /// Also a diagram with those that have it.
    Best,
    /// Also a diagram with all of them.
    All,
}

pub(super) struct Found {
    pub(super) least: i32,
    /// If one was wanted.
    pub(super) diagram: Option<Diagram>,
}

struct Sweep<'a> {
    join: Join<'a>,
    slack: i32,
    makes_diagram: bool,
}

/// A batch after its stretch.
struct Expanded {
    record: Batch,
    states: Vec<State>,
    work: usize,
}

impl Join<'_> {
    /// Losses count from the halves' least ones. It also returns the states that it took.
    pub(super) async fn find(
        self,
        slack: i32,
        wanted: Wanted,
        allowance: Allowance<'_>,
    ) -> Result<(Option<Found>, usize), Obstacle> {
        match (Sweep { join: self, slack, makes_diagram: wanted == Wanted::All }).run(allowance).await? {
            // Most such sweeps find nothing. One that does is made again, for just the best fillings.
            (Some(Found { least, .. }), _) if wanted == Wanted::Best => {
                Sweep { join: self, slack: least, makes_diagram: true }.run(allowance).await
            }
            outcome => Ok(outcome),
        }
    }
}

impl Sweep<'_> {
    async fn run(&self, mut allowance: Allowance<'_>) -> Result<(Option<Found>, usize), Obstacle> {
        let Join { mut steps, halves, needs_root } = self.join;
        let (mut states, mut stretches, mut all_work) = (vec![State::first(halves)], Vec::new(), 0);
        while !steps.is_empty() && !states.is_empty() {
            let (count, now) = (states.len(), take_stretch(&mut steps, states.len()));
            let expanded = self.expand_all(deal(states, now[0].half), now, allowance).await?;
            let work = expanded.iter().map(|batch| batch.work).sum();
            allowance.slice.count(work);
            all_work += work;
            states = Vec::with_capacity(expanded.iter().map(|batch| batch.states.len()).sum());
            let batches = Vec::from_iter(expanded.into_iter().map(|batch| {
                states.extend(batch.states);
                batch.record
            }));
            if self.makes_diagram {
                allowance = allowance.less(batches.iter().map(Batch::bytes).sum());
                stretches.push(Stretch { batches, states: count });
            }
        }
        let losses = states.iter().map(|state| (state.key.has_root || !needs_root).then_some(state.loss));
        let Some(least) = losses.clone().flatten().min() else { return Ok((None, all_work)) };
        let diagram = into_diagram(
            stretches,
            losses.map(|loss| Some(loss? - least)),
            self.slack - least,
            allowance.slice,
        );
        Ok((
            Some(Found { least, diagram: if self.makes_diagram { Some(diagram.await) } else { None } }),
            all_work,
        ))
    }

    /// One stretch can be longer than a slice, so it pauses between batches. Each slice expands at least one.
    async fn expand_all(
        &self,
        mut batches: Vec<Expanded>,
        steps: &[Step],
        allowance: Allowance<'_>,
    ) -> Result<Vec<Expanded>, Obstacle> {
        let used = AtomicUsize::new(0);
        let fits = |bytes| used.fetch_add(bytes, Ordering::Relaxed) + bytes <= allowance.bytes;
        while let Some(first) = batches.iter().position(|batch| batch.work == 0) {
            allowance.slice.pause_if_spent().await;
            if let [only] = &mut batches[first..] {
                self.expand(only, steps, &mut Successors::default(), fits)?;
                continue;
            }
            let (budget, pending) = (allowance.slice.budget(), batches[first..].par_iter_mut().enumerate());
            pending.try_for_each_init(Successors::default, |successors, (number, batch)| {
                let is_due = batch.work == 0 && (number == 0 || !budget.is_spent());
                if is_due { self.expand(batch, steps, successors, fits) } else { Ok(()) }
            })?;
        }
        Ok(batches)
    }

    /// `fits` is told of the bytes that the batch takes as it grows.
    fn expand(
        &self,
        Expanded { record, states, work }: &mut Expanded,
        steps: &[Step],
        successors: &mut Successors,
        fits: impl Fn(usize) -> bool,
    ) -> Result<(), Obstacle> {
        let mut most_bytes = 0;
        for step in steps {
            *work += states.len() + 1;
            let guide = (step, &self.join.halves[step.half]);
            if self.makes_diagram {
                record.begin_layer(states.len());
                successors.find(states, guide, self.slack, |from, arc| record.push(from, arc));
                record.end_layer(successors.states.len(), |state| successors.states[state].loss);
            } else {
                successors.find(states, guide, self.slack, |_, _| {});
            }
            std::mem::swap(states, &mut successors.states);
            let bytes = (record.bytes() + states.len() * BYTES_PER_STATE).max(most_bytes);
            fits(bytes - std::mem::replace(&mut most_bytes, bytes)).then_some(()).ok_or(Obstacle::Memory)?;
        }
        states.shrink_to_fit();
        record.finish();
        Ok(())
    }
}

/// The steps of the next stretch. Several batches must stay within one half.
fn take_stretch<'a>(steps: &mut &'a [Step], states: usize) -> &'a [Step] {
    let length = match states < 2 * STATES_IN_A_BATCH {
        true => steps.len().min(STEPS_FOR_FEW_STATES),
        false => steps.iter().take_while(|step| step.half == steps[0].half).count(),
    };
    steps.split_off(..length).expect("they were counted")
}

/// Deals the states into batches by their node in the half that waits.
fn deal(states: Vec<State>, half: usize) -> Vec<Expanded> {
    let count = (states.len() / STATES_IN_A_BATCH).max(1);
    let mut batches = Vec::from_iter((0..count).map(|_| Expanded {
        record: Batch::default(),
        states: Vec::new(),
        work: 0,
    }));
    for (state, source) in states.into_iter().zip(0..) {
        let batch = &mut batches[(state.key.nodes[1 - half] % count as u32) as usize];
        batch.states.push(state);
        batch.record.sources.push(source);
    }
    batches
}
