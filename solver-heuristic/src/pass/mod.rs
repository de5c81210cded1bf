//! One pass: overlapping bands from the top of the canvas to the bottom, each cut into windows.
//!
//! The windows of a band are refilled at the same time from one snapshot, each with a seed of its own, and
//! are pasted back in order. So the result does not depend on the number of threads.

mod seam;
mod tour;

use std::cmp::Reverse;
use std::iter::once;
use std::ops::Range;

use fearless_simd::Level;
use nowruz_common::{Budget, Cell};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use self::seam::Seam;
use self::tour::Tour;
use crate::canvas::{Canvas, Rect};
use crate::schedule::Effort;
use crate::tuning::{LONGEST_WINDOW, OVERLAP, TILT, UNCUT_LENGTH};
use crate::window::{self, Bias, Refill};

/// Columns between two windows of a band: one for the ring of each.
const GAP: usize = 2;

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
        let windows = windows(band, canvas.inside().cols, rng);
        let tour = Tour::walk(canvas, &windows, &above, below);
        let seed = rng.next_u64();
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
            let refill = window::refill(canvas.cut(window), &arcs, effort.beam, bias, level)?;
            (refill.gain >= 0 || effort.accepts_losses).then_some((number, refill))
        };
        let refills = windows.par_iter().enumerate().with_max_len(1).filter_map(refill).collect();
        for (number, refill) in compatible(tour, refills) {
            canvas.paste(&windows[number], &refill.patch);
            gain += refill.gain;
        }
    }
    gain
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

fn bands(rows: Range<usize>, height: usize, rng: &mut impl Rng) -> Vec<Range<usize>> {
    if rows.len() <= height {
        return vec![rows];
    }
    let (last_top, advance) = (rows.end - height, height - OVERLAP);
    let second_top = rows.start + 1 + rng.random_range(0..advance);
    let tops = once(rows.start).chain((second_top..last_top).step_by(advance)).chain(once(last_top));
    tops.map(|top| top..top + height).collect()
}

/// Cuts a band into an even number of equal windows, and shifts the cuts by a random amount. The window that
/// falls off one end comes back at the other, so the work still divides evenly.
fn windows(rows: Range<usize>, cols: Range<usize>, rng: &mut impl Rng) -> Vec<Rect> {
    if cols.len() <= UNCUT_LENGTH {
        return vec![Rect { rows, cols }];
    }
    let period = cols.len().div_ceil(2 * cols.len().div_ceil(2 * LONGEST_WINDOW));
    let first_cut = cols.start + rng.random_range(0..period);
    let cuts = (first_cut..cols.end).step_by(period);
    let starts = once(cols.start).chain(cuts.clone().map(|cut| cut + GAP));
    let spans = starts.zip(cuts.chain(once(cols.end))).map(|(start, end)| start..end);
    let mut windows: Vec<_> =
        spans.filter(|cols| cols.len() > GAP).map(|cols| Rect { rows: rows.clone(), cols }).collect();
    windows.sort_by_key(|window| Reverse(window.cols.len()));
    windows
}

/// How the outline runs outside any one window.
#[cfg(test)]
pub(crate) fn arcs_around(canvas: &Canvas, window: &Rect) -> Vec<window::Arc> {
    Tour::walk(canvas, std::slice::from_ref(window), &Seam::top(), &Seam::bottom(canvas)).arcs(0, window)
}
