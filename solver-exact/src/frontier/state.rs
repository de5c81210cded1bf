//! A partial maze, and what deciding one more cell does to it.

use nowruz_bound::Prices;
use nowruz_common::block::{self, Block, CENTRE};

use super::classes::Classes;
use super::links::{Links, Loop};
use super::staircase::Place;
use super::step::{Directions, NO_EXIT, Step};
use crate::enumeration::members;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    /// The open cells of the frontier, and those just behind it.
    pub(super) frontier: u64,
    behind: u64,
    links: Links,
    classes: Classes,
    /// The prices of the cut, with each class's best crossing turned.
    pub(super) prices: i32,
    /// The leaves among the settled cells.
    pub(super) leaves: u32,
    /// The state that this one came from at the end of the last line.
    pub(super) ancestor: u32,
}

/// All that decides which ways of going on are legal, and what they gain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Future {
    links: Links,
    /// The degrees of the frontier's cells so far, in two bits: 1 for none, 2 for one, and 3 for more.
    degrees: [u64; 2],
}

pub(super) enum Successor {
    Alive(State),
    /// The tree is complete, and every later cell stays shut.
    Tree(State),
}

/// The cell that a step settles, once its edges from the left and from above have left the cut.
pub(super) struct Settled {
    /// With the new cell shut.
    block: Block,
    /// Without the exits of the classes that meet in it.
    prices: i32,
    /// Those classes as one, and the most that any of their other crossings adds by turning.
    class: u64,
    exit: i32,
}

impl State {
    /// What the two successors have in common.
    #[inline(always)]
    pub(super) fn settle(&self, step: &Step) -> Settled {
        let block = self.block(step);
        let mut settled = Settled { block, prices: self.prices, class: 0, exit: NO_EXIT };
        let crossings = self.crossings(step.directions[0]);
        for (crossing, turning) in step.edges().into_iter().zip(step.turnings_in(block)) {
            if crossing & crossings != 0 {
                let class = self.classes.of(crossing, crossings);
                let others = self.best_exit(class ^ crossing, step);
                settled.prices -= others.max(turning);
                (settled.class, settled.exit) = (settled.class | class, settled.exit.max(others));
            }
        }
        settled
    }

    /// `None` if the choice is illegal, or the maze could no longer reach the target.
    #[inline(always)]
    pub(super) fn decide(&self, open: bool, settled: &Settled, step: &Step) -> Option<Successor> {
        let (block, bit) = (settled.block | usize::from(open), 1 << step.bit);
        let outcome = step.outcomes[block]?;
        let class = settled.class & !(bit | bit >> 1) | u64::from(outcome.crossings) << (step.bit - 1);
        let exit = if class == 0 { 0 } else { settled.exit.max(outcome.exit) };
        let prices = settled.prices + outcome.prices + exit;
        let leaves = self.leaves + u32::from(block::is_leaf(block));
        let class_ends = (class == 0) & (block & CENTRE != 0);
        if !class_ends & (i64::from(leaves) * i64::from(Prices::LEAF) + i64::from(prices) < step.least) {
            return None;
        }
        let next = |links| Self {
            frontier: self.frontier & !bit | u64::from(open) << step.bit,
            behind: self.behind & !bit | self.frontier & bit,
            links,
            classes: self.classes.replaced(settled.class, class),
            prices,
            leaves,
            ancestor: self.ancestor,
        };
        match self.links.decided(self.frontier, step.bit, open) {
            Ok(links) => Some(Successor::Alive(next(links))),
            Err(Loop::Whole) => Some(Successor::Tree(next(Links::default()))),
            Err(Loop::Early) => None,
        }
    }

    /// That of the cell that settles, with the new cell shut.
    #[inline(always)]
    fn block(&self, step: &Step) -> Block {
        let near = |word: u64| (word >> (step.bit - 2) & 31) as usize;
        usize::from(step.blocks[0][near(self.frontier)] | step.blocks[1][near(self.behind)])
    }

    /// For a state that this step has made.
    #[inline]
    pub(super) fn future(&self, step: &Step) -> Future {
        let (Self { frontier, behind, .. }, Directions { down, right }) = (*self, step.directions[1]);
        let neighbours = [frontier << 1, frontier >> 1, behind >> 1 & down, (behind & right) << 1];
        let (one, two) =
            neighbours.into_iter().fold((0, 0), |(one, two), open| (one | open, two | one & open));
        Future { links: self.links, degrees: [frontier & (two | !one), frontier & one] }
    }

    pub(super) fn shift(&mut self, by: u32) {
        (self.frontier, self.behind) = (self.frontier << by, self.behind << by);
        (self.links, self.classes) = (self.links.shifted(by), self.classes.shifted(by));
    }

    /// The edges of the cut that are in the tree.
    #[inline]
    fn crossings(&self, Directions { down, right }: Directions) -> u64 {
        self.behind >> 1 & self.frontier & down | self.behind & self.frontier >> 1 & right
    }

    /// The most that one of these crossings adds by pointing forwards.
    #[inline]
    fn best_exit(&self, crossings: u64, step: &Step) -> i32 {
        let crossings = members(crossings).map(|number| &step.crossings[number as usize]);
        crossings.map(|crossing| crossing.turning[self.cells(&crossing.overlap)]).fold(NO_EXIT, i32::max)
    }

    /// A bit for each cell, with the first highest.
    #[inline]
    fn cells(&self, places: &[Place]) -> usize {
        let words = [self.frontier, self.behind];
        places.iter().fold(0, |cells, place| {
            cells << 1 | (words[usize::from(place.is_behind)] >> place.bit & 1) as usize
        })
    }
}
