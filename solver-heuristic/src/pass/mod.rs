//! One pass: overlapping bands that cover the canvas, each cut into windows.
//!
//! It goes in waves. The windows of a wave are refilled at the same time from one snapshot, each with a seed of
//! its own. So the result does not depend on the number of threads.

mod layout;
mod panels;
mod slab;
#[cfg(test)]
pub(crate) mod tests;
mod tour;
mod wave;

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::Budget;
use rand::{Rng, RngExt};

use self::layout::Band;
pub use self::layout::useful_threads;
use self::panels::Gates;
use self::slab::Slab;
use self::tour::Tour;
use self::wave::Wave;
use crate::canvas::Canvas;
use crate::schedule::Effort;
use crate::surcharges::Surcharges;
use crate::workers;

/// A pass under way. It can stop after any wave, and go on from there.
pub(crate) struct Pass {
    pub(crate) effort: Effort,
    /// The waves that are still to come, each with the rows of its bands.
    waves: VecDeque<Vec<Range<usize>>>,
    /// One above each band in flight, and one under the last.
    slabs: Vec<Slab>,
    /// The leaves won so far.
    pub(crate) gain: i32,
}

impl Pass {
    pub(crate) fn new(canvas: &Canvas, effort: Effort, rng: &mut impl Rng) -> Self {
        let mut waves = VecDeque::from(layout::waves(canvas.inside(), &effort, rng));
        if effort.starts_anywhere {
            waves.rotate_left(rng.random_range(0..waves.len()));
        }
        Self { effort, waves, slabs: Vec::new(), gain: 0 }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.waves.is_empty()
    }

    /// Makes waves until the pass is over or the budget is spent.
    pub(crate) fn advance(
        &mut self,
        canvas: &mut Canvas,
        surcharges: &mut Surcharges,
        level: Level,
        rng: &mut impl Rng,
        budget: &Budget,
    ) {
        while !budget.is_spent()
            && let Some(rows) = self.waves.pop_front()
        {
            let cut = |band: &Range<usize>| Band::cut(canvas, band.clone(), rows.len() == 1, rng);
            let mut bands = rows.iter().map(cut).collect_vec();
            while bands.iter().any(|band| !band.spans.is_empty()) {
                let tour = self.tour(canvas, &bands);
                let wave = Wave { tour, effort: &self.effort, surcharges, level, seed: rng.next_u64() };
                self.gain += wave.play(canvas, &mut bands);
            }
            // Slabs only move down, so they are of no use to a pass that wraps around to the top.
            if self.waves.front().is_some_and(|next| next[0].start < rows[0].start) {
                self.slabs.clear();
            }
        }
    }

    fn tour(&mut self, canvas: &Canvas, bands: &[Band]) -> Tour {
        let gates = Gates::new(canvas, bands);
        self.slabs.resize_with(bands.len() + 1, Slab::default);
        let later = self.waves.iter().take_while(|wave| wave[0].start > bands[0].rows.start).collect_vec();
        let slabs = self.slabs.iter_mut().map(Some).enumerate();
        let tasks = slabs.chain((0..bands.len()).map(|number| (number, None))).collect();
        let panels = workers::map(tasks, |(number, slab)| {
            let Some(slab) = slab else { return gates.band(number) };
            let above = number.checked_sub(1);
            let top = above.map_or(0, |above| bands[above].rows.end + 1);
            let bottom = bands.get(number).map_or(canvas.inside().rows.end + 1, |below| below.rows.start - 2);
            let later_tops = later.iter().filter_map(|wave| Some(wave.get(above?)?.end + 1));
            gates.slab(number, slab.move_to(canvas, top..=bottom, later_tops))
        });
        Tour::through(&panels.into_iter().flatten().collect_vec(), gates.len())
    }
}
