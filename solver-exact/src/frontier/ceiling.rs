//! The guide by prices: the most value that a partial maze can end with, in exact integers.
//!
//! The past counts as it is, and the future as in the bound. Prices between settled cells cancel, so only those
//! on the *cut* are left: the edges from a settled cell to the frontier.
//!
//! ```text
//!   s s s s s      s  settled: its true gain
//!   s s>n n n      >  the price of the overlap across this edge
//!   n n b b b      n  its best pattern that fits the overlap with the cell above
//!   b b b b b      b  its best pattern
//! ```
//!
//! Prices depend on which way a crossing points, and that is not known yet. But the root is not settled, so each
//! class has exactly one *exit*: an edge that points out of it. So all crossings are priced as pointing backwards,
//! and then the best of each class is turned. If turning adds 5, -2 and -3 to the crossings `a b a`, the ceiling
//! gains 5 - 2. A class that touches a seam may have its exit there, which adds nothing.

use std::array::from_fn;

use nowruz_bound::Direction;
use nowruz_common::Position;
use nowruz_common::block::{self, Block, CENTRE, EAST, SOUTH};

use super::classes::Classes;
use super::overlap::{ByLines, by_lines, columns, is_edge, rows};
use super::state::{State, block_of};
use super::swath::{Step, Swath};
use super::sweep::Guide;
use crate::enumeration::members;

/// Lower than what any exit adds.
const NO_EXIT: i32 = i32::MIN / 2;

/// The cut, as it moves through a swath.
pub(super) struct Ceiling<'a> {
    swath: &'a Swath<'a>,
    /// The edges that lead down, by the bit of their column, and the one that leads right.
    down: Vec<Edge>,
    right: Edge,
    /// Before the step, the crossings that would lead down and to the right.
    directions: [u64; 2],
    outcomes: [Outcome; block::COUNT],
    /// What the value and the prices of a state must add up to.
    least: i64,
}

/// How a state meets the cut.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossings {
    classes: Classes,
    /// Those whose class touches a seam.
    on_seam: u64,
    /// The prices of the cut, with each class's best exit.
    prices: i32,
}

/// The prices of one edge of the cut.
#[derive(Clone)]
struct Edge {
    /// If it points backwards or is not in the tree.
    backwards: ByLines,
    /// What pointing forwards adds.
    turning: ByLines,
}

/// What settling a cell with some block does to the cut. Its edges from the left and from above leave it, and
/// those down and to the right join it.
#[derive(Clone, Copy, Default)]
struct Outcome {
    prices: i32,
    /// What each that leaves adds by turning.
    turnings: [i32; 2],
    /// Whether each that joins is a crossing.
    crossings: u8,
    touches_seam: bool,
    /// The best of the cell's own exits.
    exit: i32,
}

impl<'a> Ceiling<'a> {
    /// Lets through each maze that loses at most the `slack` against the cells' best patterns.
    pub(super) fn new(swath: &'a Swath<'a>, slack: i64) -> Self {
        let down = vec![Edge::FREE; swath.bit(swath.cols.end) as usize];
        let outcomes = [Outcome::default(); block::COUNT];
        Self { swath, down, right: Edge::FREE, directions: [0; 2], outcomes, least: -slack }
    }

    /// The most that one of these crossings adds by turning. Each leads down, from `upper` to `lower`.
    #[inline]
    fn best_exit(&self, crossings: u64, [upper, lower]: [u64; 2], step: &Step) -> i32 {
        let turning = |crossing: u32| {
            let edge = &self.down[(crossing - u32::from(crossing > step.bit)) as usize];
            edge.turning[rows(block_of([upper >> crossing, lower >> (crossing - 1), 0]), 0)]
        };
        members(crossings).map(turning).fold(NO_EXIT, i32::max)
    }
}

impl Guide for Ceiling<'_> {
    type Mark = Crossings;

    fn advance(&mut self, step: &Step) {
        let Swath { prices, piece_price, ref cols, .. } = *self.swath;
        let own = ((1 << cols.len()) - 1) << self.swath.bit(cols.start);
        let corner = 1 << (step.bit - 1);
        let has_left = step.settled.is_some_and(|at| at.col > cols.start);
        self.directions = [own & (corner - 1) | (own & !(corner - 1)) << 1, corner * u64::from(has_left)];

        let under = Position { col: step.cell.col.wrapping_sub(1), ..step.cell };
        let mut below = Edge::FREE;
        if self.swath.owns(under) {
            self.least += prices.best(under);
            below = Edge::new(&prices.best_given(under, Direction::Down), piece_price);
        }
        let right = step.settled.filter(|_| !step.ends_row);
        let right =
            right.map_or(Edge::FREE, |at| Edge::new(&prices.of_edge(at, Direction::Right), piece_price));
        let above = &mut self.down[step.bit as usize - 1];
        self.outcomes = from_fn(|block| Outcome::new(block, [&self.right, above], [&below, &right], step));
        (*above, self.right) = (below, right);
    }

    #[inline(always)]
    fn follow(
        &self,
        state: &State,
        old: &Crossings,
        step: &Step,
    ) -> impl Fn(Block, i32) -> Option<Crossings> {
        let (State { frontier, behind, value, .. }, [down, right]) = (*state, self.directions);
        let crossings = behind >> 1 & frontier & down | behind & frontier >> 1 & right;
        let (lines, corner) = ([state.words(false, step.bit).1, frontier], step.bit - 1);
        // The classes that meet in the settled cell become one, which needs one exit.
        let (mut prices, mut merged, mut exit) = (old.prices, 0, NO_EXIT);
        for (crossing, turning) in
            [1 << corner, 2 << corner].into_iter().zip(self.outcomes[state.block(step)].turnings)
        {
            if crossing & crossings != 0 {
                let class = old.classes.of(crossing, crossings);
                let by_seam = if old.on_seam & crossing == 0 { NO_EXIT } else { 0 };
                let others = self.best_exit(class ^ crossing, lines, step).max(by_seam);
                prices -= others.max(turning);
                (merged, exit) = (merged | class, exit.max(others));
            }
        }
        move |block, gain| {
            let outcome = &self.outcomes[block];
            let exit = exit.max(outcome.exit);
            let prices = prices + outcome.prices + exit;
            // A class with no exit closes the outline, so it is the whole tree or no maze at all.
            if (exit != NO_EXIT) & (i64::from(value + gain) + i64::from(prices) < self.least) {
                return None;
            }
            let class = merged & !(3 << corner) | u64::from(outcome.crossings) << corner;
            let touches_seam = outcome.touches_seam | (old.on_seam & merged != 0);
            let on_seam = old.on_seam & !merged | if touches_seam { class } else { 0 };
            let classes = old.classes.replaced(merged, class);
            Some(match step.ends_row {
                true => Crossings { classes: classes.in_next_row(), on_seam: on_seam << 1, prices },
                false => Crossings { classes, on_seam, prices },
            })
        }
    }

    fn hope(crossings: &Crossings) -> i64 {
        crossings.prices.into()
    }
}

impl Edge {
    const FREE: Self = Self { backwards: [0; 64], turning: [0; 64] };

    /// The value has earned a piece price for each crossing, and paid one for each class. Both are undone here.
    fn new(prices: &[i32], piece_price: i32) -> Self {
        let [backwards, forwards] = by_lines(prices);
        let backwards = from_fn(|lines| backwards[lines] - piece_price * i32::from(is_edge(lines)));
        Self { backwards, turning: from_fn(|lines| forwards[lines] - backwards[lines]) }
    }
}

impl Outcome {
    fn new(block: Block, [left, above]: [&Edge; 2], [below, right]: [&Edge; 2], step: &Step) -> Self {
        let [west, east, north, south] =
            [columns(block, 0), columns(block, 1), rows(block, 0), rows(block, 1)];
        let prices =
            below.backwards[south] + right.backwards[east] - above.backwards[north] - left.backwards[west];
        if step.settled.is_none() || block & CENTRE == 0 {
            return Self { prices, ..Self::default() };
        }
        let exit = |side: Block, turning: i32| (block & side & !step.seams != 0).then_some(turning);
        let (down, across) = (exit(SOUTH, below.turning[south]), exit(EAST, right.turning[east]));
        let touches_seam = block & step.seams != 0;
        Self {
            prices,
            turnings: [left.turning[west], above.turning[north]],
            crossings: u8::from(down.is_some()) | u8::from(across.is_some()) << 1,
            touches_seam,
            exit: down.max(across).max(touches_seam.then_some(0)).unwrap_or(NO_EXIT),
        }
    }
}
