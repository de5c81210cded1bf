//! One pass: overlapping bands from the top of the canvas to the bottom, each cut into windows.
//!
//! The windows of a band are refilled at the same time from one snapshot, each with a seed of its own, and
//! are pasted back in order. So the result does not depend on the number of threads.

mod layout;
mod seam;
#[cfg(test)]
mod tests;
mod tour;
mod workers;

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::iter::once;
use std::ops::Range;

use fearless_simd::Level;
use nowruz_common::{Budget, Cell};
use rand::{Rng, RngExt};

use self::layout::{bands, halves, windows};
use self::seam::Seam;
use self::tour::Tour;
use self::workers::Workers;
use crate::canvas::{Canvas, Rect};
use crate::schedule::Effort;
use crate::tuning::TILT;
use crate::window::{self, Bias, Refill, TooTangled};

/// A pass under way. It can stop after any band, and go on from there.
pub(crate) struct Pass {
    pub(crate) effort: Effort,
    /// The rows of each band that is still to come.
    bands: VecDeque<Range<usize>>,
    above: Seam,
    /// The seams under the next bands, each with its row, and the nearest last.
    below: Vec<(usize, Seam)>,
    /// The leaves won so far.
    pub(crate) gain: i32,
}

impl Pass {
    pub(crate) fn new(canvas: &Canvas, effort: Effort, rng: &mut impl Rng) -> Self {
        let mut bands = VecDeque::from(bands(canvas.inside().rows, effort.height, rng));
        if effort.starts_anywhere {
            bands.rotate_left(rng.random_range(0..bands.len()));
        }
        Self { effort, bands, above: Seam::top(), below: Vec::new(), gain: 0 }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.bands.is_empty()
    }

    /// Refills bands until the pass is over or the budget is spent.
    pub(crate) fn advance(&mut self, canvas: &mut Canvas, level: Level, rng: &mut impl Rng, budget: &Budget) {
        let workers = Workers::default();
        while let Some(band) = self.bands.front().cloned().filter(|_| !budget.is_spent()) {
            match self.below.pop_if(|(row, _)| *row == band.end + 1) {
                Some((_, below)) => {
                    self.above = self.above.moved_to(canvas, band.start - 2);
                    self.refill_band(canvas, band, &below, &workers, level, rng);
                    self.bands.pop_front();
                }
                None => self.lay_seam(canvas),
            }
        }
    }

    /// A band changes no row under its ring, so the seams below are laid beforehand, each from the one under
    /// it. That is done afresh when the pass wraps around to the top.
    fn lay_seam(&mut self, canvas: &Canvas) {
        let downwards = self.bands.iter().take_while(|band| band.start >= self.bands[0].start).count();
        let row = self.bands[downwards - 1 - self.below.len()].end + 1;
        let seam = self.below.last().map_or(&Seam::bottom(canvas), |(_, seam)| seam).moved_to(canvas, row);
        self.below.push((row, seam));
        self.above = Seam::top();
    }

    fn refill_band(
        &mut self,
        canvas: &mut Canvas,
        band: Range<usize>,
        below: &Seam,
        workers: &Workers,
        level: Level,
        rng: &mut impl Rng,
    ) {
        let mut windows = windows(band, canvas.inside().cols, rng);
        while !windows.is_empty() {
            let tour = Tour::walk(canvas, &windows, &self.above, below);
            let snapshot =
                Snapshot { canvas, tour: &tour, effort: &self.effort, level, seed: rng.next_u64() };
            let outcomes = workers.map(windows.len(), |number| snapshot.refill(number, &windows[number]));
            let (mut refills, mut tangled) = (Vec::new(), Vec::new());
            for (number, outcome) in outcomes.into_iter().enumerate() {
                match outcome {
                    Ok(refill) => refills.extend(refill.map(|refill| (number, refill))),
                    Err(TooTangled) => tangled.extend(halves(windows[number].clone())),
                }
            }
            for (number, refill) in compatible(tour, refills) {
                canvas.paste(&windows[number], &refill.patch);
                self.gain += refill.gain;
            }
            windows = tangled;
        }
    }
}

/// What the windows of one band share while they are refilled.
struct Snapshot<'a> {
    canvas: &'a Canvas,
    tour: &'a Tour,
    effort: &'a Effort,
    level: Level,
    seed: u64,
}

impl Snapshot<'_> {
    /// A refill that is worth taking, if there is one.
    fn refill(&self, number: usize, window: &Rect) -> Result<Option<Refill>, TooTangled> {
        let Self { canvas, effort, .. } = self;
        let has_tree = |row: usize| canvas.row(row)[window.cols.clone()].contains(&Cell::Open);
        let detours = self.tour.detours(number, window);
        // A window that the tree does not touch would grow a second one.
        if detours.is_empty() && !window.rows.clone().any(has_tree) {
            return Ok(None);
        }
        let corner = canvas.colour(window.rows.start, window.cols.start);
        let favours_corner = effort.favoured.map(|colour| colour == corner);
        let bias = Bias { seed: self.seed ^ number as u64, noise: effort.noise, tilt: TILT, favours_corner };
        let refill = window::refill(canvas.cut(window), &detours, effort.beam, bias, self.level)?;
        Ok(refill.filter(|refill| refill.gain >= 0 || effort.accepts_losses))
    }
}

/// The refills that leave one tree when they are all pasted. Nearly always that is all of them.
fn compatible(mut tour: Tour, mut refills: Vec<(usize, Refill)>) -> Vec<(usize, Refill)> {
    fn change((number, refill): &(usize, Refill)) -> (usize, &[(u32, u32)]) {
        (*number, &refill.routes)
    }
    if refills.len() > 1 && !tour.reroute(refills.iter().map(change)) {
        refills.sort_by_key(|(_, refill)| Reverse(refill.gain));
        refills.retain(|refill| tour.reroute(once(change(refill))));
    }
    refills
}

/// How the outline runs outside any one window.
#[cfg(test)]
pub(crate) fn detours_around(canvas: &Canvas, window: &Rect) -> Vec<window::Detour> {
    Tour::walk(canvas, std::slice::from_ref(window), &Seam::top(), &Seam::bottom(canvas)).detours(0, window)
}
