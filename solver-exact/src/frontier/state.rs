//! A partial maze, and what deciding one more cell does to it.
//!
//! Cells are decided in reading order, with one rock after each row. A cell is *settled* once its whole 3 x 3
//! block is decided. The *frontier* is the cells that are decided and not settled, and a *crossing* is an edge
//! of the tree from a settled cell to the frontier. A cell's *age* is the number of cells decided after it.
//!
//! ```text
//!   the maze        settled, frontier    ages                 crossings
//!   . . X X . #     s s s s s s          14 13 12 11 10  9    a-a     b
//!                                                               |     v
//!   X . . X . #     s s f f f f           8  7  6  5  4  3      a>o   o
//!                                                               v
//!   X . X ?         f f f ?               2  1  0               o
//! ```
//!
//! Crossings downwards are listed from the newest to the oldest, and then comes the one to the right. A
//! *class* is the crossings that are joined behind the frontier, so here the list is `a b a`. That list and
//! the frontier are all that the future depends on. Two of a class must never meet again, and no class may
//! end, but the last.

use nowruz_common::block::{self, Block, CENTRE, EAST, NORTH, SOUTH, WEST};

use super::ceiling::Ceiling;
use super::labels::Labels;
use crate::enumeration::members;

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
    /// The frontier, and above it the crossings.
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
        let block = newest_block(history, stride);
        let mut next = Self { history, prices: self.prices + ceiling.change(block)?, ..*self };
        let mut len = crossings(self.history, stride).count_ones();
        if block & CENTRE != 0 {
            next.leaves += u32::from(block::is_leaf(block));
            let label = next.absorb(block, &mut len);
            let class_ends = block & (EAST | SOUTH) == 0 && !next.classes.contains(len, label);
            if class_ends {
                let is_whole_tree = len == 0 && frontier(history, stride) == 0;
                return is_whole_tree.then_some(Successor::Tree(next));
            }
            next.branch_out(block, label, &mut len);
        }
        let crossings = crossings(history, stride);
        let exits = ceiling.best_exits(history, block, members(crossings), next.classes);
        next.slack = ceiling.slack(next.leaves, i64::from(next.prices) + exits)?;
        let classes = next.joined_by_frontier(crossings, stride)?.canonical(len);
        let cells = frontier(history, stride) | crossings << (stride + 1);
        Some(Successor::Alive(next, Future { cells, classes }))
    }

    /// Takes the crossings into the newly settled cell off the list, and returns that cell's label. They are of
    /// different classes, or the cycle would have been seen while the cell was in the frontier.
    #[inline]
    fn absorb(&mut self, block: Block, len: &mut u32) -> u8 {
        let mut take = |side: Block| {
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

    /// Puts the crossings out of the newly settled cell on the list.
    #[inline]
    fn branch_out(&mut self, block: Block, label: u8, len: &mut u32) {
        if block & EAST != 0 {
            self.classes = self.classes.with_back(*len, label);
            *len += 1;
        }
        if block & SOUTH != 0 {
            self.classes = self.classes.with_front(label);
            *len += 1;
        }
    }

    /// The classes once the frontier's own edges are counted. `None` if those close a cycle.
    #[inline]
    fn joined_by_frontier(&self, crossings: u64, stride: u32) -> Option<Labels> {
        let len = crossings.count_ones();
        // A run is a stretch of open cells in the frontier, numbered by the shut cells that are newer.
        // The crossing to the right ends at the oldest cell of the frontier, as the last one downwards does.
        let run = |age: u32| (!self.history & ((2 << age.min(stride - 1)) - 1)).count_ones();
        let mut classes = self.classes;
        let mut join = |one: u32, other: u32| {
            let (one, other) = (classes.get(one), classes.get(other));
            classes = classes.replaced(len, one, other);
            (one != other).then_some(())
        };
        let (mut first_run, mut last_run) = (None, None);
        for (run, place) in members(crossings).map(run).zip(0..) {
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

/// The block that the newest cell completes, as its south-east corner.
#[inline]
fn newest_block(history: u64, stride: u32) -> Block {
    (history & 7 | (history >> stride & 7) << 3 | (history >> (2 * stride) & 7) << 6) as Block
}

#[inline]
fn frontier(history: u64, stride: u32) -> u64 {
    history & ((2 << stride) - 1)
}

/// A bit for each crossing: downwards from the newest settled cell on, and bit `stride` for the one to the
/// right.
#[inline]
fn crossings(history: u64, stride: u32) -> u64 {
    let settled = history >> (stride + 1);
    let downwards = settled & history >> 1 & ((1 << stride) - 1);
    let to_the_right = settled << stride & history & 1 << stride;
    downwards | to_the_right
}

#[cfg(test)]
mod tests {
    use nowruz_bound::Prices;
    use nowruz_common::{Budget, Size, generate};

    use super::*;

    #[test]
    fn the_pictured_maze_has_three_crossings_in_two_classes() {
        let garden = generate(Size::new(5, 5).unwrap(), 0.0, 0);
        let prices = Prices::find(&garden, 16, &Budget::unlimited());
        let mut ceiling = Ceiling::new(&garden, &prices, 1);
        let mut state = State::default();
        for cell in ["..XX.#", "X..X.#", "X.X"].concat().chars() {
            ceiling.advance();
            let Some(Successor::Alive(next, _)) = state.decide(cell == '.', &ceiling) else {
                panic!("the maze can still become a tree");
            };
            state = next;
        }
        assert_eq!(members(crossings(state.history, 6)).collect::<Vec<_>>(), [0, 3, 6]);
        assert_eq!([0, 1, 2].map(|place| state.classes.canonical(3).get(place)), [0, 1, 0]);
        assert_eq!(newest_block(state.history, 6), 0b110_011_010);
        assert_eq!(state.leaves, 2);
    }
}
