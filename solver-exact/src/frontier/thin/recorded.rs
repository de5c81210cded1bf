//! The plain sweep with a record of its arcs, which gives a diagram of many mazes in place of one best.

use hashbrown::HashMap;
use nowruz_bound::PATTERNS;

use super::{Frontier, Outcome, Step, Thin};
use crate::finding::Obstacle;
use crate::frontier::diagram::{Arc, Diagram};
use crate::frontier::paths::Choices;
use crate::frontier::record::{Batch, Stretch, into_diagram};
use crate::slices::Allowance;

/// With the most leaves on any way to it.
type State = (Outcome, u32);

/// What a step may take for each state before it: two new ones, with their arcs and their numbers.
const BYTES_PER_STATE: usize = 8 * size_of::<State>();

/// What a step takes besides its arcs: four small lists in the record, and its layer in the diagram.
const BYTES_PER_STEP: usize = 512;

impl Thin<'_> {
    /// With each maze of two or more cells that has at least these `leaves`, if there is one. None may exceed the `bound`.
    pub(in crate::frontier) async fn choices(
        &self,
        leaves: u32,
        bound: u32,
        mut allowance: Allowance<'_>,
    ) -> Result<Option<Choices>, Obstacle> {
        allowance = allowance.less(size_of_val(&self.steps[..]));
        let (mut states, mut stretches) = (vec![(Outcome::GoesOn(Frontier::default()), 0)], Vec::new());
        for step in &self.steps {
            allowance.slice.pause_if_spent().await;
            // The diagram may become as large as the record.
            if states.len() * BYTES_PER_STATE > allowance.bytes || bound - leaves > Arc::MOST_LOSS as u32 {
                return Err(Obstacle::Memory);
            }
            let (batch, next) = self.record(step, &states, bound - leaves);
            allowance = allowance.less(2 * batch.bytes() + BYTES_PER_STEP);
            stretches.push(Stretch { batches: vec![batch], states: states.len() });
            states = next;
        }
        let best = states.iter().find(|&&(outcome, most)| outcome == Outcome::Ends && most >= leaves);
        let Some(&(_, optimum)) = best else { return Ok(None) };
        let excesses = states.iter().map(|&(outcome, _)| (outcome == Outcome::Ends).then_some(0));
        let diagram = into_diagram(stretches, excesses, (optimum - leaves) as i32, allowance.slice).await;
        Ok(Some(Choices {
            diagram,
            cells: self.steps.iter().map(|step| step.cell).collect(),
            leaf: 1,
            optimum,
        }))
    }

    /// One layer, and the states after it. An arc is left out if another brings over `slack` more leaves to its state.
    fn record(&self, step: &Step, states: &[State], slack: u32) -> (Batch, Vec<State>) {
        let (mut next, mut numbers, mut arcs) = (Vec::<State>::new(), HashMap::new(), Vec::new());
        for (&(outcome, before), from) in states.iter().zip(0..) {
            for &open in self.options(step) {
                let after = match outcome {
                    Outcome::GoesOn(frontier) => frontier.after(step, open),
                    Outcome::Ends => (!open).then_some((Outcome::Ends, 0)),
                };
                let Some((outcome, gained)) = after else { continue };
                let to = *numbers.entry(outcome).or_insert_with(|| {
                    next.push((outcome, 0));
                    next.len() - 1
                });
                next[to].1 = next[to].1.max(before + gained);
                arcs.push((from, to, open, before + gained));
            }
        }

        let (mut batch, labels) = (Batch::default(), labels());
        batch.sources.extend(0..states.len() as u32);
        batch.begin_layer(states.len());
        for (from, to, open, leaves) in arcs {
            if let loss = next[to].1 - leaves
                && loss <= slack
            {
                batch.push(from, Arc::new(to as u32, labels[usize::from(open)], loss as i32));
            }
        }
        batch.end_layer(next.len(), |_| 0);
        batch.finish();
        (batch, next)
    }
}

/// This sweep has no patterns, so any that is shut and any that is open will do.
fn labels() -> [u16; 2] {
    let is_open = |label: u16| Arc::new(Diagram::END, label, 0).is_open();
    [false, true]
        .map(|open| (0..PATTERNS.len() as u16).find(|&label| is_open(label) == open).expect("there are both"))
}
