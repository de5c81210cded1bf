//! One cycle of a plan, for a player who has just closed it.

use std::collections::{HashMap, VecDeque};

use crate::{Cell, Plan, Position};

/// The cells of a shortest cycle through `at`, in order, if that cell lies on any.
pub fn shortest_cycle(plan: &Plan, at: Position) -> Option<Vec<Position>> {
    let ends = plan.open_neighbours(at).filter(|_| plan[at] == Cell::Open);
    ends.filter_map(|end| way_round(plan, at, end)).min_by_key(Vec::len)
}

/// A shortest way from `at` to its neighbour `end` that does not take the edge between them.
fn way_round(plan: &Plan, at: Position, end: Position) -> Option<Vec<Position>> {
    let (mut came_from, mut queue) = (HashMap::from([(end, end)]), VecDeque::from([end]));
    while !came_from.contains_key(&at) {
        let from = queue.pop_front()?;
        for to in plan.open_neighbours(from).filter(|&to| (from, to) != (end, at)) {
            came_from.entry(to).or_insert_with(|| {
                queue.push_back(to);
                from
            });
        }
    }
    Some(std::iter::successors(Some(at), |&cell| (cell != end).then(|| came_from[&cell])).collect())
}
