//! Free regions: the sets of free cells that rocks cut off from each other.
//!
//! A tree lies within one region, so solvers work on each as a garden of its own.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::{Cell, Fault, Garden, Grid, Ground, Maze, Plan, Position, Size, judge};

const UNLABELLED: u32 = 0;

/// The regions of a garden that have two or more cells, and so can hold a leaf.
pub struct Regions<'a> {
    garden: &'a Garden,
    labels: Grid<u32>,
    summaries: Vec<Summary>,
}

/// Kept small, since a garden can have millions of regions.
struct Summary {
    label: u32,
    ceiling: u32,
    first: [u16; 2],
    last: [u16; 2],
}

/// One free region.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    all: &'a Regions<'a>,
    summary: &'a Summary,
}

impl PartialEq for Region<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.summary, other.summary)
    }
}

impl<'a> Regions<'a> {
    /// Finds the regions, in time linear in the area.
    pub fn of(garden: &'a Garden) -> Self {
        let mut labels = garden.ground().map(|_| UNLABELLED);
        let mut summaries = Vec::new();
        for at in garden.size().positions() {
            if labels[at] == UNLABELLED && garden.is_free(at) && garden.free_neighbours(at).next().is_some() {
                summaries.push(flood(garden, &mut labels, at, summaries.len() as u32 + 1));
            }
        }
        summaries.sort_by_key(|summary| Reverse(summary.ceiling));
        Self { garden, labels, summaries }
    }

    /// The regions by falling [`Region::ceiling`].
    pub fn iter(&self) -> impl Iterator<Item = Region<'_>> {
        self.summaries.iter().map(|summary| Region { all: self, summary })
    }

    /// The region that holds a maze's tree, and the maze laid out as that [`Region::garden`].
    pub fn home_of(&self, maze: &Maze) -> Option<(Region<'_>, Plan)> {
        let whole = maze.plan();
        let open = whole.size().positions().find(|&at| whole[at] == Cell::Open)?;
        let region = self.iter().find(|region| region.contains(open))?;
        let cell = |at| if region.contains(at) { whole[at] } else { Cell::Rock };
        Some((region, Plan::from_fn(region.size(), |at| cell(region.outer(at)))))
    }
}

fn flood(garden: &Garden, labels: &mut Grid<u32>, seed: Position, label: u32) -> Summary {
    let (mut first, mut last) = (seed, seed);
    let (mut cells, mut forks) = (0, 0);
    let mut queue = VecDeque::from([seed]);
    labels[seed] = label;
    while let Some(at) = queue.pop_front() {
        first.col = first.col.min(at.col);
        last = Position { row: last.row.max(at.row), col: last.col.max(at.col) };
        let mut degree = 0u32;
        for beside in garden.free_neighbours(at) {
            degree += 1;
            if std::mem::replace(&mut labels[beside], label) == UNLABELLED {
                queue.push_back(beside);
            }
        }
        cells += 1;
        forks += degree.saturating_sub(2);
    }
    // A tree has 2 + sum(degree - 2) leaves, summed over its inner cells, and no degree is above 4.
    let ceiling = (2 + forks).min(2 * (cells + 1) / 3);
    let packed = |at: Position| [at.row as u16, at.col as u16];
    Summary { label, ceiling, first: packed(first), last: packed(last) }
}

impl Region<'_> {
    /// A number of leaves that no tree in the region exceeds, from counting alone.
    pub fn ceiling(self) -> u32 {
        self.summary.ceiling
    }

    /// The size of the smallest rectangle around the region.
    pub fn size(self) -> Size {
        let side = |axis: usize| usize::from(self.summary.last[axis] - self.summary.first[axis]) + 1;
        Size::new(side(0), side(1)).expect("a region lies within its garden")
    }

    /// That rectangle as a garden, with rocks on every cell outside the region.
    pub fn garden(self) -> Garden {
        let ground = |at| if self.contains(self.outer(at)) { Ground::Free } else { Ground::Rock };
        Garden::new(Grid::from_fn(self.size(), ground), None)
    }

    /// The maze of the whole garden that has the open cells of `plan`, which is laid out as [`Region::garden`].
    pub fn embed(self, plan: &Plan) -> Result<Maze, Fault> {
        let mut whole = Plan::planted(self.all.garden, |_| false);
        for at in plan.size().positions().filter(|&at| plan[at] == Cell::Open) {
            whole[self.outer(at)] = Cell::Open;
        }
        judge(self.all.garden, whole)
    }

    fn contains(self, at: Position) -> bool {
        self.all.labels[at] == self.summary.label
    }

    fn outer(self, at: Position) -> Position {
        let [top, left] = self.summary.first.map(usize::from);
        Position { row: top + at.row, col: left + at.col }
    }
}
