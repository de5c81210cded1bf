//! A partial maze, and what deciding one more cell does to it.
//!
//! Cells are decided in reading order, with one rock after each row. A cell is *settled* once its whole 3 x 3
//! block is decided. The *frontier* is the cells that are decided and not settled, and a *crossing* is an edge
//! of the tree from a settled cell to the frontier. Crossings are listed from the newest cell's edge downwards
//! to the oldest cell's, and then comes the newest cell's edge to the right.

use super::ceiling::Ceiling;
use super::labels::Labels;

const NORTH: usize = 1 << 7;
const WEST: usize = 1 << 5;
const CENTRE: usize = 1 << 4;
const EAST: usize = 1 << 3;
const SOUTH: usize = 1 << 1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    /// Whether each cell is open, by age: the last one decided is the lowest bit.
    pub(super) history: u64,
    /// Which crossings are joined through settled cells.
    classes: Labels,
    /// The part of the ceiling that is kept up to date from step to step.
    prices: i32,
    /// The leaves among the settled cells.
    pub(super) leaves: u32,
    /// The state that this one came from at the end of the last row.
    pub(super) ancestor: u32,
    /// By how much the ceiling tops the target.
    pub(super) slack: u32,
}

/// All that decides which ways of going on are legal, and what they gain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Future {
    cells: u64,
    classes: Labels,
}

pub(super) enum Successor {
    Alive(State, Future),
    /// The tree is complete, and every later cell stays shut.
    Tree(State),
}

impl State {
    /// `None` if the choice is illegal, or the maze could no longer reach the target.
    #[inline]
    pub(super) fn decide(&self, open: bool, ceiling: &Ceiling) -> Option<Successor> {
        let stride = ceiling.stride;
        let history = self.history << 1 | u64::from(open);
        let block =
            (history & 7 | (history >> stride & 7) << 3 | (history >> (2 * stride) & 7) << 6) as usize;
        let mut next = Self { history, prices: self.prices + ceiling.change(block)?, ..*self };
        let mut len = crossings(self.history, stride).count_ones();
        if block & CENTRE != 0 {
            next.leaves += u32::from((block & (NORTH | WEST | EAST | SOUTH)).is_power_of_two());
            let label = next.absorb(block, &mut len);
            if block & (EAST | SOUTH) == 0 && !next.classes.contains(len, label) {
                let is_alone = len == 0 && history & ((2 << stride) - 1) == 0;
                return is_alone.then_some(Successor::Tree(next));
            }
            if block & EAST != 0 {
                next.classes = next.classes.with_back(len, label);
                len += 1;
            }
            if block & SOUTH != 0 {
                next.classes = next.classes.with_front(label);
                len += 1;
            }
        }
        let crossings = crossings(history, stride);
        let exits = ceiling.best_exits(history, block, ages(crossings), next.classes);
        next.slack = ceiling.slack(next.leaves, i64::from(next.prices) + exits)?;
        let classes = next.joined_by_frontier(crossings, stride)?.canonical(len);
        let cells = history & ((2 << stride) - 1) | crossings << (stride + 1);
        Some(Successor::Alive(next, Future { cells, classes }))
    }

    /// Takes the crossings into the newly settled cell off the list, and returns that cell's label. They are of
    /// different classes, or the cycle would have been seen while the cell was in the frontier.
    #[inline]
    fn absorb(&mut self, block: usize, len: &mut u32) -> u8 {
        let mut take = |side: usize| {
            (block & side != 0).then(|| {
                *len -= 1;
                self.classes.get(*len)
            })
        };
        let (west, north) = (take(WEST), take(NORTH));
        self.classes = self.classes.truncated(*len);
        if let (Some(west), Some(north)) = (west, north) {
            self.classes = self.classes.replaced(*len, west, north);
        }
        north.or(west).unwrap_or_else(|| self.classes.unused(*len))
    }

    /// The classes once the frontier's own edges are counted. `None` if those close a cycle.
    #[inline]
    fn joined_by_frontier(&self, crossings: u64, stride: u32) -> Option<Labels> {
        let len = crossings.count_ones();
        // The crossing to the right ends at the oldest cell of the frontier, as the last one downwards does.
        let run = |age: u32| (!self.history & ((2 << age.min(stride - 1)) - 1)).count_ones();
        let mut classes = self.classes;
        let mut join = |one: u32, other: u32| {
            let (one, other) = (classes.get(one), classes.get(other));
            classes = classes.replaced(len, one, other);
            (one != other).then_some(())
        };
        let (mut first_run, mut last_run) = (None, None);
        for (run, place) in ages(crossings).map(run).zip(0..) {
            if last_run.replace(run) == Some(run) {
                join(place - 1, place)?;
            }
            first_run.get_or_insert(run);
        }
        // The newest cell lies under the oldest, so the frontier's first and last runs can touch.
        if self.history >> stride & 1 == 1 && first_run == Some(0) && last_run == Some(run(stride)) {
            join(0, len - 1)?;
        }
        Some(classes)
    }
}

/// A bit for each crossing: downwards by the age of its settled cell, and bit `stride` for the one to the right.
#[inline]
fn crossings(history: u64, stride: u32) -> u64 {
    let settled = history >> (stride + 1);
    settled & history >> 1 & ((1 << stride) - 1) | settled << stride & history & 1 << stride
}

#[inline]
fn ages(mut crossings: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let age = (crossings != 0).then(|| crossings.trailing_zeros())?;
        crossings &= crossings - 1;
        Some(age)
    })
}
