//! The frontier search over tiles: each step chooses a whole entry of a tile's table.
//!
//! The frontier is the doors between the tiles that are joined and the others, and a state is its signature there.
//! Each set of joined doors is a *class*.
//!
//! ```text
//!   A A A A      the tiles that are joined
//!   A A ? .      ?  the next one
//!   . . . .      The frontier is the doors under the A's, and the one on the left of the next.
//! ```

use std::ops::Range;

use nowruz_common::{Garden, Plan, Position};
use rayon::prelude::*;

use super::step::{Origin, State, Step};
use super::sum::TileSum;
use crate::constants::*;
use crate::finding::Obstacle;
use crate::frontier::descent::Swept;
use crate::slices::Allowance;

/// The best maze that crosses a door, if it reaches the target. The tables must list all that such a maze can use.
pub(super) async fn best_maze(
    region: &Garden,
    sum: &TileSum,
    order: &[usize],
    mut target: u32,
    mut allowance: Allowance<'_>,
) -> Result<Swept, Obstacle> {
    let (mut states, mut frontier) = (vec![State::first()], Vec::new());
    let (mut trail, mut swept): (Vec<Vec<Origin>>, _) = (Vec::new(), Swept::default());
    for done in 0..order.len() {
        let step = Step::new(sum, &order[done..], &mut frontier, target);
        swept.work += states.len();
        let passing = |state: &State| step.key(state);
        states.par_sort_by_cached_key(passing);
        trail.push(states.iter().map(|state| state.origin).collect());
        allowance = allowance.less(states.len() * size_of::<Origin>());
        let (mut next, mut tree) = (Vec::new(), None::<State>);
        for batches in batches(&states, passing).chunks(BATCHES_BETWEEN_PAUSES) {
            allowance.slice.pause_if_spent().await;
            let expand = |range: &Range<usize>| step.expand(&states, range.clone());
            for (successors, ending) in batches.par_iter().map(expand).collect::<Vec<_>>() {
                next.extend(successors);
                tree = tree.into_iter().chain(ending).max_by_key(|tree| tree.leaves);
            }
            if size_of_val(&states[..]) + 3 * size_of_val(&next[..]) > allowance.bytes {
                return Err(Obstacle::Memory);
            }
        }
        if let Some(tree) = tree.filter(|tree| tree.leaves >= target) {
            swept.best = Some((tree.leaves, trace_back(region, sum, order, &trail, tree.origin)));
            target = tree.leaves + 1;
        }
        states = next;
    }
    Ok(swept)
}

/// Cuts the states only where their key changes.
fn batches(states: &[State], key: impl Fn(&State) -> u64) -> Vec<Range<usize>> {
    let mut batches: Vec<Range<usize>> = Vec::new();
    for alike in states.chunk_by(|one, other| key(one) == key(other)) {
        match batches.last_mut() {
            Some(last) if last.len() < TILE_STATES_IN_A_BATCH => last.end += alike.len(),
            last => {
                let start = last.map_or(0, |last| last.end);
                batches.push(start..start + alike.len());
            }
        }
    }
    batches
}

/// `trail` has the origins of the states before each step, up to the one that ended the tree.
fn trace_back(
    region: &Garden,
    sum: &TileSum,
    order: &[usize],
    trail: &[Vec<Origin>],
    mut origin: Origin,
) -> Plan {
    let mut is_open = region.ground().map(|_| false);
    for (&tile, origins) in order.iter().zip(trail).rev() {
        for &[row, col] in &sum.table_of(tile).entries[origin.entry as usize].open {
            is_open[sum.tiling.tiles[tile].outer(Position { row: row.into(), col: col.into() })] = true;
        }
        origin = origins[origin.parent as usize];
    }
    Plan::planted(region, |at| is_open[at])
}
