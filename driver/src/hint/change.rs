//! What flipping some cells of a maze does to it, in time that does not grow with the maze.
//!
//! A tree has one more cell than edges, and no cycle. The first is a sum over the flipped cells. For the second, a walk
//! numbers the tree's cells so that each branch is a range. That tells which cells a planted bush parts:
//!
//! ```text
//!   0 1 2 3       The branch of 2 is 2 to 6. A bush there parts 3 to 6 from 0, 1 and 7 to 9.
//!   7 X X 4       Clearing `a` then joins them again. Without that bush it would close a cycle.
//!   8 9 a 5 6
//! ```

use std::iter::Sum;
use std::ops::Range;

use itertools::{Itertools, chain};
use nowruz_common::{Cell, Garden, Grid, Maze, Plan, Position, judge};

/// Those of changes that lie over two steps apart add up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub(super) leaves: i32,
    /// On the open cells less their edges, which is the components less the cycles.
    pub(super) euler: i32,
}

/// The cells within two steps share a neighbour, whose leaf depends on both.
pub(super) fn near(plan: &Plan, at: Position) -> impl Iterator<Item = Position> + use<> {
    let size = plan.size();
    let steps = (-2isize..=2)
        .cartesian_product(-2isize..=2)
        .filter(|(down, right)| (1..=2).contains(&(down.abs() + right.abs())));
    let cells = steps.map(move |(down, right)| Position {
        row: at.row.wrapping_add_signed(down),
        col: at.col.wrapping_add_signed(right),
    });
    cells.filter(move |&cell| size.contains(cell))
}

pub(super) fn differences<'a>(one: &'a Maze, other: &'a Maze) -> impl Iterator<Item = Position> + 'a {
    one.plan().size().positions().filter(|&at| one.plan()[at] != other.plan()[at])
}

/// The maze with these cells flipped, if that is one.
pub(super) fn flipped(garden: &Garden, maze: &Maze, cells: &[Position]) -> Option<Maze> {
    let mut plan = maze.plan().clone();
    cells.iter().for_each(|&at| plan[at] = if plan[at] == Cell::Open { Cell::Bush } else { Cell::Open });
    judge(garden, plan).ok()
}

impl Effect {
    /// The `cells` are free, in reading order, and each is there once.
    pub(super) fn of(plan: &Plan, cells: &[Position]) -> Self {
        let is_flipped = |at: Position| cells.binary_search(&at).is_ok();
        let touched = cells.iter().flat_map(|&at| {
            // A neighbour of several flipped cells counts with the first.
            let is_ours = move |&beside: &Position| {
                !is_flipped(beside) && plan.size().neighbours(beside).find(|&it| is_flipped(it)) == Some(at)
            };
            chain([at], plan.size().neighbours(at).filter(is_ours))
        });
        let (mut leaves, mut twice_euler) = (0, 0);
        for at in touched {
            for (sign, flips) in [(-1, false), (1, true)] {
                let is_open = |at: Position| (plan[at] == Cell::Open) != (flips && is_flipped(at));
                if is_open(at) {
                    let degree = plan.size().neighbours(at).filter(|&beside| is_open(beside)).count() as i32;
                    (leaves, twice_euler) =
                        (leaves + sign * i32::from(degree == 1), twice_euler + sign * (2 - degree));
                }
            }
        }
        Self { leaves, euler: twice_euler / 2 }
    }
}

impl Sum for Effect {
    fn sum<I: Iterator<Item = Self>>(effects: I) -> Self {
        effects.fold(Self::default(), |sum, it| Self {
            leaves: sum.leaves + it.leaves,
            euler: sum.euler + it.euler,
        })
    }
}

/// A maze with the numbers of its walk.
pub(super) struct Tree<'a> {
    plan: &'a Plan,
    /// For each open cell, its own number and those of all cells beyond it.
    branches: Grid<Range<u32>>,
    /// The effect on [`Effect::euler`] that leaves one tree. It is 1 for a maze with no open cell.
    pub(super) wanted_euler: i32,
}

impl<'a> Tree<'a> {
    pub(super) fn of(maze: &'a Maze) -> Self {
        let (plan, mut next) = (maze.plan(), 0);
        let (root, mut branches) =
            (plan.size().positions().find(|&at| plan[at] == Cell::Open), plan.map(|_| 0..0));
        let mut walk = Vec::from_iter(root);
        while let Some(&at) = walk.last() {
            if branches[at].is_empty() {
                (branches[at], next) = (next..next + 1, next + 1);
            }
            match plan.open_neighbours(at).find(|&beside| branches[beside].is_empty()) {
                Some(child) => walk.push(child),
                None => branches[walk.pop().expect("it has a last")].end = next,
            }
        }
        Self { plan, branches, wanted_euler: root.is_none().into() }
    }

    /// Whether flipping these few cells leaves no cycle.
    pub(super) fn stays_acyclic(&self, cells: &[Position]) -> bool {
        let (planted, cleared): (Vec<_>, Vec<_>) =
            cells.iter().copied().partition(|&at| self.plan[at] == Cell::Open);
        // The pieces that the cleared cells touch, each with a cell of it and the name of those that it is joined to.
        let mut pieces = Vec::from_iter(cleared.iter().copied().zip(0..));
        for (number, &at) in cleared.iter().enumerate() {
            let is_open = |it: &Position| {
                cleared[..number].contains(it) || self.plan[*it] == Cell::Open && !planted.contains(it)
            };
            for beside in self.plan.size().neighbours(at).filter(is_open) {
                let known = pieces
                    .iter()
                    .find(|&&(cell, _)| self.are_joined([cell, beside], &planted))
                    .map(|it| it.1);
                let own = pieces[number].1;
                match known {
                    Some(name) if name == own => return false,
                    Some(name) => pieces.iter_mut().filter(|it| it.1 == name).for_each(|it| it.1 = own),
                    None => pieces.push((beside, own)),
                }
            }
        }
        true
    }

    /// Whether they are one cell, or both in the tree with none of the `bushes` on the way between them.
    fn are_joined(&self, cells: [Position; 2], bushes: &[Position]) -> bool {
        let branch_with = |bush: Position, cell: Position| {
            let mut children = self
                .plan
                .open_neighbours(bush)
                .filter(|&it| self.branches[it].start > self.branches[bush].start);
            children.find(|&child| self.branches[child].contains(&self.branches[cell].start))
        };
        cells[0] == cells[1]
            || cells.iter().all(|&at| self.plan[at] == Cell::Open)
                && bushes.iter().all(|&bush| branch_with(bush, cells[0]) == branch_with(bush, cells[1]))
    }
}
