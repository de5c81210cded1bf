//! Where the bands and the windows of a pass lie.

use std::cmp::Reverse;
use std::iter::once;
use std::ops::Range;

use rand::{Rng, RngExt};

use crate::canvas::Rect;
use crate::tuning::{LONGEST_WINDOW, OVERLAP, UNCUT_LENGTH};

/// Columns between two windows of a band: one for the ring of each.
const GAP: usize = 2;

pub(super) fn bands(rows: Range<usize>, height: usize, rng: &mut impl Rng) -> Vec<Range<usize>> {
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
pub(super) fn windows(rows: Range<usize>, cols: Range<usize>, rng: &mut impl Rng) -> Vec<Rect> {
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

/// Two windows in the place of one, or none if they would be too short to gain anything.
pub(super) fn halves(Rect { rows, cols }: Rect) -> impl Iterator<Item = Rect> {
    let cut = cols.start.midpoint(cols.end) - GAP / 2;
    let spans = [cols.start..cut, cut + GAP..cols.end].into_iter().filter(|cols| cols.len() > GAP);
    spans.map(move |cols| Rect { rows: rows.clone(), cols })
}
