//! One pass: overlapping bands from the top of the canvas to the bottom, each cut into windows.
//!
//! The windows of a band are refilled at the same time from one snapshot, each with a seed of its own, and
//! are pasted back in order. So the result does not depend on the number of threads.

mod layout;
mod seam;
mod tour;

use std::cmp::Reverse;
use std::iter::once;

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Cell};
use rand::Rng;
use rayon::prelude::*;

use self::layout::{bands, halves, windows};
use self::seam::Seam;
use self::tour::Tour;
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
    let mut above = Seam::top();
    let mut gain = 0;
    for (band, below) in bands.into_iter().zip(seams_below.iter().rev()).take_while(|_| !budget.is_spent()) {
        above = above.moved_to(canvas, band.start - 2);
        let mut windows = windows(band, canvas.inside().cols, rng);
        while !windows.is_empty() {
            let tour = Tour::walk(canvas, &windows, &above, below);
            let (refills, tangled) =
                refill_each(canvas, &windows, &tour, effort, level, rng.next_u64(), budget);
            for (number, refill) in compatible(tour, refills) {
                canvas.paste(&windows[number], &refill.patch);
                gain += refill.gain;
            }
            windows = tangled.into_iter().flat_map(halves).collect();
        }
    }
    gain
}

/// The refills worth taking, each with its window's number, and the windows that were too tangled.
fn refill_each(
    canvas: &Canvas,
    windows: &[Rect],
    tour: &Tour,
    effort: &Effort,
    level: Level,
    seed: u64,
    budget: &Budget,
) -> (Vec<(usize, Refill)>, Vec<Rect>) {
    let refill = |(number, window): (usize, &Rect)| {
        let has_tree = |row: usize| canvas.row(row)[window.cols.clone()].contains(&Cell::Open);
        let arcs = tour.arcs(number, window);
        // A window that the tree does not touch would grow a second one.
        if budget.is_spent() || arcs.is_empty() && !window.rows.clone().any(has_tree) {
            return None;
        }
        let corner = canvas.colour(window.rows.start, window.cols.start);
        let favours_corner = effort.favoured.map(|colour| colour == corner);
        let bias = Bias { seed: seed ^ number as u64, noise: effort.noise, tilt: TILT, favours_corner };
        match window::refill(canvas.cut(window), &arcs, effort.beam, bias, level) {
            Ok(refill) => {
                Some(Ok((number, refill.filter(|refill| refill.gain >= 0 || effort.accepts_losses)?)))
            }
            Err(TooTangled) => Some(Err(window.clone())),
        }
    };
    let outcomes: Vec<_> = windows.par_iter().enumerate().with_max_len(1).filter_map(refill).collect();
    outcomes.into_iter().partition_result()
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
pub(crate) fn arcs_around(canvas: &Canvas, window: &Rect) -> Vec<window::Arc> {
    Tour::walk(canvas, std::slice::from_ref(window), &Seam::top(), &Seam::bottom(canvas)).arcs(0, window)
}
