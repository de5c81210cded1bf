//! The sweep of a whole garden, which keeps a trail back to the best maze.

use nowruz_bound::Prices;
use nowruz_common::Plan;

use super::state::State;
use super::swath::Swath;
use super::sweep::{Allowance, Guide, Sweep};
use crate::finding::Obstacle;

/// What a sweep found.
#[derive(Default)]
pub(super) struct Swept {
    /// The best maze, if any reaches the target.
    pub(super) best: Option<(u32, Plan)>,
    /// The states that it took.
    pub(super) work: usize,
}

/// The states at the end of a row: each one's ancestor and frontier.
type Stage = Vec<(u32, u64)>;

pub(super) async fn best_maze(
    whole: &Swath<'_>,
    guide: impl Guide,
    target: u32,
    mut allowance: Allowance<'_>,
) -> Result<Swept, Obstacle> {
    let (mut sweep, mut trail, mut best) = (Sweep::new(guide), Vec::new(), None);
    for step in whole.steps() {
        if let (_, Some(tree)) = sweep.decide(&step, allowance).await? {
            let leaves = (tree.value / Prices::LEAF) as u32;
            if best.as_ref().map_or(leaves >= target, |&(to_beat, _)| leaves > to_beat) {
                best = Some((leaves, trace_back(whole, &trail, tree.ancestor)));
            }
        }
        if sweep.states.is_empty() {
            break;
        }
        if step.ends_row {
            let link = |((state, _), number): (&mut (State, _), u32)| {
                (std::mem::replace(&mut state.ancestor, number), state.frontier)
            };
            let stage: Stage = sweep.states.iter_mut().zip(0..).map(link).collect();
            allowance = allowance.less(size_of_val(&stage[..]));
            trail.push(stage);
        }
    }
    Ok(Swept { best, work: sweep.work })
}

/// A tree ends a whole row after its last cell, so the trail holds all of it.
fn trace_back(whole: &Swath, trail: &[Stage], mut state: u32) -> Plan {
    let mut rows = vec![0; whole.garden.size().rows()];
    for (row, stage) in rows.iter_mut().zip(trail).rev() {
        (state, *row) = stage[state as usize];
    }
    // The frontiers are those of the next row, in which each diagonal is one higher.
    Plan::planted(whole.garden, |at| rows[at.row] >> (whole.bit(at.col) + 1) & 1 == 1)
}
