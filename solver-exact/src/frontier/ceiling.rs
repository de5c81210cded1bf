//! The guide by prices: the most value that a partial maze can end with, in exact integers.
//!
//! The past counts as it is, and the future as in the bound. Prices between settled cells cancel, so only those
//! on the [cut](super::cut) are left.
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
//! gains 5 - 2. A class that touches a seam may have its exit there, which adds nothing but a tile's rebate.
//!
//! A step changes only the classes that arrive at the cell that settles. So it goes in three parts:
//!
//! 1. Those classes merge, and give up their exits.
//! 2. The cut moves over the cell, and the merged class takes its one best exit.
//! 3. Unless the state is dropped, its classes are brought up to date.

use nowruz_common::block::Block;

use super::classes::Classes;
use super::cut::{Cut, NO_EXIT, Settling};
use super::state::{Cells, State};
use super::step::Step;
use super::swath::Swath;
use super::sweep::Guide;

pub(super) struct Ceiling<'a> {
    cut: Cut<'a>,
    slack: i64,
    rebate: i32,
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

/// The classes that arrive at the cell that settles, as one.
#[derive(Clone, Copy)]
struct Merger {
    crossings: u64,
    /// What their exits added to the prices.
    old_exits: i32,
    /// The best exit that is left to them once the cell has settled, besides its own.
    best_exit: i32,
}

impl<'a> Ceiling<'a> {
    /// Lets through each maze that loses at most the `slack` against the cells' best patterns.
    pub(super) fn new(swath: &'a Swath<'a>, slack: i64) -> Self {
        Self { cut: Cut::new(swath), slack, rebate: swath.rebate }
    }

    /// It does not depend on the new cell, and so serves both successors.
    #[inline(always)]
    fn merger(&self, cells: Cells, old: &Crossings, step: &Step) -> Merger {
        let (crossings, [from_left, from_above]) =
            (self.cut.crossings(cells), [1 << (step.bit - 1), 1 << step.bit]);
        let turnings = self.cut.settling(cells.block(step)).old_turnings;
        let mut merger = Merger { crossings: 0, old_exits: 0, best_exit: NO_EXIT };
        for (arrival, turning) in [from_left, from_above].into_iter().zip(turnings) {
            if arrival & crossings != 0 {
                let class = old.classes.of(arrival, crossings);
                let by_seam = if old.on_seam & arrival == 0 { NO_EXIT } else { self.rebate };
                let other_exit = self.cut.best_turning(class ^ arrival, cells, step).max(by_seam);
                merger.crossings |= class;
                merger.old_exits += other_exit.max(turning);
                merger.best_exit = merger.best_exit.max(other_exit);
            }
        }
        merger
    }

    #[inline(always)]
    fn is_hopeless(&self, value: i32, prices: i32) -> bool {
        i64::from(value) + i64::from(prices) < self.cut.best_patterns - self.slack
    }
}

impl Guide for Ceiling<'_> {
    type Mark = Crossings;

    fn advance(&mut self, step: &Step) {
        self.cut.advance(step);
    }

    #[inline(always)]
    fn follow(
        &self,
        state: &State,
        old: &Crossings,
        step: &Step,
    ) -> impl Fn(Block, i32) -> Option<Crossings> {
        let merger = self.merger(state.cells, old, step);
        move |block, gain| {
            let settling = self.cut.settling(block);
            let exit = merger.best_exit.max(settling.best_exit);
            let prices = old.prices - merger.old_exits + settling.prices + exit;
            // A class with no exit closes the outline, so it is the whole tree or no maze at all.
            let is_dropped = (exit != NO_EXIT) & self.is_hopeless(state.value + gain, prices);
            (!is_dropped).then(|| Crossings { prices, ..old.after(merger.crossings, settling, step) })
        }
    }

    fn hope(crossings: &Crossings) -> i64 {
        crossings.prices.into()
    }
}

impl Crossings {
    /// With the `merged` crossings as one class, in which the cell's new crossings take the place of its old ones.
    #[inline(always)]
    fn after(self, merged: u64, settling: &Settling, step: &Step) -> Self {
        let corner = step.bit - 1;
        let class = merged & !(0b11 << corner) | u64::from(settling.new_crossings) << corner;
        let touches_seam = settling.touches_seam | (self.on_seam & merged != 0);
        let on_seam = self.on_seam & !merged | if touches_seam { class } else { 0 };
        let classes = self.classes.replaced(merged, class);
        match &step.next_row {
            Some(next) => Self { classes: classes.in_next_row(next), on_seam: next.apply(on_seam), ..self },
            None => Self { classes, on_seam, ..self },
        }
    }
}
