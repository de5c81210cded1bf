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
use std::iter::once;

use fearless_simd::Level;
use nowruz_common::{Budget, Cell};
use rand::Rng;

use self::layout::{bands, halves, windows};
use self::seam::Seam;
use self::tour::Tour;
use self::workers::Workers;
use crate::canvas::{Canvas, Rect};
use crate::schedule::Effort;
use crate::tuning::TILT;
use crate::window::{self, Bias, Refill, TooTangled};

/// Refills all of the canvas once, or as much as the budget allows. Returns the leaves won.
pub(crate) fn sweep(
    canvas: &mut Canvas,
    effort: &Effort,
    level: Level,
    rng: &mut impl Rng,
    budget: &Budget,
) -> i32 {
    let bands = bands(canvas.inside().rows, effort.height, rng);
    // A band changes no row under its ring, so the seams below it can be laid before the pass.
    let mut seams_below = vec![Seam::bottom(canvas)];
    for band in bands.iter().rev() {
        if budget.is_spent() {
            return 0;
        }
        seams_below.push(seams_below[seams_below.len() - 1].moved_to(canvas, band.end + 1));
    }
    let (mut above, workers) = (Seam::top(), Workers::default());
    let mut gain = 0;
    for (band, below) in bands.into_iter().zip(seams_below.iter().rev()).take_while(|_| !budget.is_spent()) {
        above = above.moved_to(canvas, band.start - 2);
        let mut windows = windows(band, canvas.inside().cols, rng);
        while !windows.is_empty() {
            let tour = Tour::walk(canvas, &windows, &above, below);
            let snapshot = Snapshot { canvas, tour: &tour, effort, level, seed: rng.next_u64() };
            let (mut refills, mut tangled) = (Vec::new(), Vec::new());
            for (number, outcome) in workers
                .map(windows.len(), |number| snapshot.refill(number, &windows[number]))
                .into_iter()
                .enumerate()
            {
                match outcome {
                    Ok(refill) => refills.extend(refill.map(|refill| (number, refill))),
                    Err(TooTangled) => tangled.extend(halves(windows[number].clone())),
                }
            }
            for (number, refill) in compatible(tour, refills) {
                canvas.paste(&windows[number], &refill.patch);
                gain += refill.gain;
            }
            windows = tangled;
        }
    }
    gain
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
