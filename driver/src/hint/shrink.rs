//! Bringing a better maze back towards the one that it came from. A search changes far more than its gain needs.

use itertools::{Itertools, chain};
use nowruz_common::{Budget, Garden, Grid, Maze, Position};

use super::change::{Effect, differences, flipped, near};
use super::small::small_change;

/// Each is judged in time linear in the area.
const MOST_JUDGED: usize = 64;

/// Only the smallest clusters are tried in pairs.
const MOST_PAIRED: usize = 256;

/// It still has more leaves than the `maze`.
pub(super) fn shrunk(garden: &Garden, maze: &Maze, better: Maze, budget: &Budget) -> Maze {
    let mut better = by_clusters(garden, maze, &better).unwrap_or(better);
    while !budget.is_spent() {
        let needed = maze.leaves() as i32 + 1 - better.leaves() as i32;
        let Some(nearer) = small_change(garden, &better, &differing(maze, &better), needed, budget) else {
            break;
        };
        better = nearer;
    }
    by_clusters(garden, maze, &better).unwrap_or(better)
}

fn differing(maze: &Maze, better: &Maze) -> Grid<bool> {
    Grid::from_fn(maze.plan().size(), |at| maze.plan()[at] != better.plan()[at])
}

/// The maze with only one or two clusters of the differences, if that is enough for a gain.
fn by_clusters(garden: &Garden, maze: &Maze, better: &Maze) -> Option<Maze> {
    let clusters = clusters(maze, better).into_iter().sorted_by_key(Vec::len);
    let clusters = clusters.map(|cells| (Effect::of(maze.plan(), &cells), cells)).collect_vec();
    let choices = chain(clusters.iter().combinations(1), clusters.iter().take(MOST_PAIRED).combinations(2));
    let gains = choices
        .filter(|choice| matches!(choice.iter().map(|it| it.0).sum(), Effect { leaves: 1.., euler: 0 }));
    let smallest = gains
        .k_smallest_by_key(MOST_JUDGED, |choice| choice.iter().map(|(_, cells)| cells.len()).sum::<usize>());
    smallest.into_iter().find_map(|choice| {
        flipped(garden, maze, &choice.iter().flat_map(|(_, cells)| cells).copied().collect_vec())
    })
}

/// The cells that differ, in sets whose effects add up. Each is in reading order.
fn clusters(maze: &Maze, better: &Maze) -> Vec<Vec<Position>> {
    let mut is_left = differing(maze, better);
    let cluster = |first: Position| {
        let (mut cells, mut next) = (std::mem::take(&mut is_left[first]).then(|| vec![first])?, 0);
        while let Some(&at) = cells.get(next) {
            cells.extend(near(maze.plan(), at).filter(|&it| std::mem::take(&mut is_left[it])));
            next += 1;
        }
        Some(cells.into_iter().sorted().collect())
    };
    differences(maze, better).filter_map(cluster).collect()
}
