//! Sources that have the very same maze, where that is unlikely to be chance.

use std::time::Duration;

use itertools::Itertools;
use nowruz::{Budget, Garden, Maze, Resources, Run};

/// If no more mazes than this, or than there are sources, have as many leaves, then equal ones are to be expected.
const FEW_MAZES: usize = 30;

/// A garden that takes longer to count is taken to have many.
const TIME_FOR_A_COUNT: Duration = Duration::from_secs(2);

/// The numbers of the sources in each such group. `mazes` has the valid one of each source.
pub(super) fn twins(garden: &Garden, mazes: &[Option<&Maze>]) -> Vec<Vec<usize>> {
    let by_plan = mazes
        .iter()
        .zip(0..)
        .filter_map(|(maze, source)| Some(((*maze)?.to_string(), source)))
        .into_group_map();
    let groups = by_plan.into_values().filter(|group| group.len() > 1).sorted().collect_vec();
    if groups.is_empty() || Resources::ensure_room_for(garden).is_err() {
        return groups;
    }
    let (mut run, budget) = (Run::new(garden, 0), Budget::of(TIME_FOR_A_COUNT));
    run.set_threads(Resources::available().threads);
    let leaves = |group: &Vec<usize>| mazes[group[0]].map(Maze::leaves);
    // The best come first, since they are the quickest to count.
    let is_rare = |&leaves: &Option<u32>| {
        run.count(leaves, &budget, &mut ()).is_ok_and(|all| *all.count() <= FEW_MAZES.max(mazes.len()).into())
    };
    let rare = groups.iter().map(leaves).sorted().rev().dedup().filter(is_rare).collect_vec();
    groups.into_iter().filter(|group| !rare.contains(&leaves(group))).collect()
}
