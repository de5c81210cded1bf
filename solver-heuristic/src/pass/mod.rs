//! One pass: overlapping bands that cover the canvas, each cut into windows.
//!
//! It goes in rounds. The windows of a round are refilled at the same time from one snapshot, each with a seed of
//! its own. So the result does not depend on the number of threads.

mod layout;
mod pieces;
mod round;
mod slab;
#[cfg(test)]
pub(crate) mod tests;
mod tour;

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::Budget;
use rand::{Rng, RngExt};

use self::layout::Band;
pub use self::layout::useful_threads;
use self::pieces::Gates;
use self::round::Round;
use self::slab::Slab;
use self::tour::Tour;
use crate::canvas::Canvas;
use crate::schedule::Effort;
use crate::workers::Workers;

/// A pass under way. It can stop after any round, and go on from there.
pub(crate) struct Pass {
    pub(crate) effort: Effort,
    /// The rounds that are still to come, each with the rows of its bands.
    rounds: VecDeque<Vec<Range<usize>>>,
    /// One above each band in flight, and one under the last.
    slabs: Vec<Slab>,
    /// The leaves won so far.
    pub(crate) gain: i32,
}

impl Pass {
    pub(crate) fn new(canvas: &Canvas, effort: Effort, rng: &mut impl Rng) -> Self {
        let mut rounds = VecDeque::from(layout::rounds(canvas.inside(), effort.height, rng));
        if effort.starts_anywhere {
            rounds.rotate_left(rng.random_range(0..rounds.len()));
        }
        Self { effort, rounds, slabs: Vec::new(), gain: 0 }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.rounds.is_empty()
    }

    /// Makes rounds until the pass is over or the budget is spent.
    pub(crate) fn advance(&mut self, canvas: &mut Canvas, level: Level, rng: &mut impl Rng, budget: &Budget) {
        let workers = Workers::default();
        while !budget.is_spent()
            && let Some(rows) = self.rounds.pop_front()
        {
            let cut = |band: &Range<usize>| Band::cut(canvas, band.clone(), rows.len() == 1, rng);
            let mut bands = rows.iter().map(cut).collect_vec();
            while bands.iter().any(|band| !band.spans.is_empty()) {
                let tour = self.tour(canvas, &bands, &workers);
                let round = Round { tour, effort: &self.effort, level, seed: rng.next_u64() };
                self.gain += round.play(canvas, &mut bands, &workers);
            }
            // Slabs only move down, so they are of no use to a pass that wraps around to the top.
            if self.rounds.front().is_some_and(|next| next[0].start < rows[0].start) {
                self.slabs.clear();
            }
        }
    }

    fn tour(&mut self, canvas: &Canvas, bands: &[Band], workers: &Workers) -> Tour {
        let gates = Gates::new(canvas, bands);
        self.slabs.resize_with(bands.len() + 1, Slab::default);
        let later = self.rounds.iter().take_while(|round| round[0].start > bands[0].rows.start).collect_vec();
        let slabs = self.slabs.iter_mut().map(Some).enumerate();
        let tasks = slabs.chain((0..bands.len()).map(|number| (number, None))).collect();
        let pieces = workers.map(tasks, |(number, slab)| {
            let Some(slab) = slab else { return gates.band(number) };
            let above = number.checked_sub(1);
            let top = above.map_or(0, |above| bands[above].rows.end + 1);
            let bottom = bands.get(number).map_or(canvas.inside().rows.end + 1, |below| below.rows.start - 2);
            let later_tops = later.iter().filter_map(|round| Some(round.get(above?)?.end + 1));
            gates.slab(number, slab.move_to(canvas, top..=bottom, later_tops))
        });
        Tour::through(&pieces.into_iter().flatten().collect_vec(), gates.len())
    }
}
