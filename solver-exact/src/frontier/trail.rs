//! The sweep of a whole garden, which keeps a trail back to the best maze.

use nowruz_bound::Prices;
use nowruz_common::{Plan, Position};

use super::descent::Swept;
use super::state::State;
use super::step::Steps;
use super::swath::Swath;
use super::sweep::{Allowance, Guide, Sweep};
use crate::finding::Obstacle;

/// The states at the end of a row: each one's ancestor and frontier.
type Stage = Vec<(u32, u64)>;

pub(super) async fn best_maze(
    whole: &Swath<'_>,
    guide: impl Guide,
    target: u32,
    mut allowance: Allowance<'_>,
) -> Result<Swept, Obstacle> {
    let (mut sweep, mut trail, mut best) = (Sweep::new(guide), Vec::new(), None);
    let steps = Steps::of(whole);
    for step in steps.iter() {
        if let (_, Some(tree)) = sweep.decide(&step, allowance).await? {
            let leaves = (tree.value / Prices::LEAF) as u32;
            if best.as_ref().map_or(leaves >= target, |&(to_beat, _)| leaves > to_beat) {
                best = Some((leaves, trace_back(whole, &trail, tree.ancestor)));
            }
        }
        if sweep.states.is_empty() {
            break;
        }
        if step.next_row.is_some() {
            let link = |((state, _), number): (&mut (State, _), u32)| {
                (std::mem::replace(&mut state.ancestor, number), state.cells.frontier)
            };
            let stage: Stage = sweep.states.iter_mut().zip(0..).map(link).collect();
            allowance = allowance.less(size_of_val(&stage[..]));
            trail.push((step.cell.row, stage));
        }
    }
    Ok(Swept { best, work: sweep.work })
}

/// A tree ends a whole row after its last cell, so the trail holds all of it.
fn trace_back(whole: &Swath, trail: &[(usize, Stage)], mut state: u32) -> Plan {
    let mut rows = vec![0; whole.decided_rows().end];
    for (row, stage) in trail.iter().rev() {
        (state, rows[*row]) = stage[state as usize];
    }
    // The frontiers are those of the next row, in which each diagonal is one higher.
    let bit = |at: Position| whole.columns(at.row + 1).bit(at.col).expect("a free cell's column is decided");
    Plan::planted(whole.garden, |at| rows[at.row] >> (bit(at) + 1) & 1 == 1)
}
