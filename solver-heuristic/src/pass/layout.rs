//! Where the bands and the windows of a pass lie, and in which wave each is refilled.
//!
//! The bands overlap, and are dealt out to the waves in turn. So several go down the canvas at once, each to
//! where the next one began:
//!
//! ```text
//!   band    0 1 2 3 4   5 6 7 8 9   10 11 12 13
//!   wave    0 1 2 3 4   0 1 2 3 4    0  1  2  3
//! ```

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;
use nowruz_common::{Cell, Size};
use rand::{Rng, RngExt};

use crate::canvas::{Canvas, Rect};
use crate::schedule::Effort;
use crate::tuning::{
    CUT_PLAY, FEWEST_WAVES, LONGEST_WINDOW, OPEN_WINDOW, OVERLAP, UNCUT_LENGTH, UNCUT_LENGTH_IN_COMPANY,
    WINDOWS_IN_FLIGHT,
};

/// Between two windows that are refilled at once: a row or a column for the ring of each.
const RINGS: usize = 2;

/// Windows in one row, from left to right.
#[derive(Clone)]
pub(super) struct Band {
    pub(super) rows: Range<usize>,
    pub(super) spans: Vec<Range<usize>>,
}

/// For each wave, the rows of its bands from the top down.
pub(super) fn waves(inside: Rect, effort: &Effort, rng: &mut impl Rng) -> Vec<Vec<Range<usize>>> {
    let bands = bands(inside.rows, effort, rng);
    let in_flight = bands_in_flight(bands.len(), inside.cols.len());
    let keeps_apart = |&count: &usize| {
        bands.iter().zip(&bands[count..]).all(|(upper, lower)| upper.end + RINGS < lower.start)
    };
    let count = (bands.len().div_ceil(in_flight)..bands.len()).find(keeps_apart).unwrap_or(bands.len());
    (0..count).map(|wave| bands[wave..].iter().step_by(count).cloned().collect()).collect()
}

fn bands_in_flight(bands: usize, length: usize) -> usize {
    let wanted = WINDOWS_IN_FLIGHT.div_ceil(windows_in(length, false));
    // An even number keeps two threads busy.
    (wanted.min(bands / FEWEST_WAVES) / 2 * 2).max(1)
}

/// At least two, unless they would be short.
fn windows_in(length: usize, is_alone: bool) -> usize {
    let uncut = if is_alone { UNCUT_LENGTH } else { UNCUT_LENGTH_IN_COMPANY };
    length.div_ceil(LONGEST_WINDOW).max(if length > uncut { 2 } else { 1 })
}

/// About the most threads that the search keeps busy in a garden of this size.
pub fn useful_threads(size: Size) -> usize {
    let windows = |size: Size| {
        let bands = bands_in_flight(size.rows().div_ceil(OPEN_WINDOW - OVERLAP), size.cols());
        bands * windows_in(size.cols(), bands == 1)
    };
    windows(size).max(windows(size.transposed()))
}

fn bands(
    rows: Range<usize>,
    &Effort { height, overlap, .. }: &Effort,
    rng: &mut impl Rng,
) -> Vec<Range<usize>> {
    if rows.len() <= height {
        return vec![rows];
    }
    let (last_top, advance) = (rows.end - height, height - overlap);
    let second_top = rows.start + 1 + rng.random_range(0..advance);
    let tops = once(rows.start).chain((second_top..last_top).step_by(advance)).chain(once(last_top));
    tops.map(|top| top..top + height).collect()
}

impl Band {
    /// Covers the free cells of these rows with windows.
    pub(super) fn cut(canvas: &Canvas, rows: Range<usize>, is_alone: bool, rng: &mut impl Rng) -> Self {
        let mut spans = Vec::new();
        for cols in free_spans(canvas, rows.clone()) {
            spans.extend(cut_up(cols.clone(), windows_in(cols.len(), is_alone), rng));
        }
        Self { rows, spans }
    }

    pub(super) fn window(&self, cols: &Range<usize>) -> Rect {
        Rect { rows: self.rows.clone(), cols: cols.clone() }
    }
}

/// The stretches of a band between walls of solid rock.
fn free_spans(canvas: &Canvas, rows: Range<usize>) -> Vec<Range<usize>> {
    let mut is_free = vec![false; canvas.row(0).len()];
    for row in rows {
        is_free.iter_mut().zip(canvas.row(row)).for_each(|(is_free, &cell)| *is_free |= cell != Cell::Rock);
    }
    let columns = is_free.into_iter().positions(|is_free| is_free).map(|col| col..col + 1);
    columns
        .coalesce(|left, right| match left.end + RINGS > right.start {
            true => Ok(left.start..right.end),
            false => Err((left, right)),
        })
        .collect()
}

/// Cuts a span into about equal windows. The cuts shift a little, so that they do not line up from band to band.
fn cut_up(cols: Range<usize>, count: usize, rng: &mut impl Rng) -> impl Iterator<Item = Range<usize>> {
    let (Range { start, end }, length) = (cols.clone(), cols.len());
    let play = length / count / CUT_PLAY;
    let shift = rng.random_range(0..=2 * play);
    let cuts = (1..count).map(move |number| start + number * length / count + shift - play - RINGS / 2);
    let starts = once(start).chain(cuts.clone().map(|cut| cut + RINGS));
    starts.zip(cuts.chain(once(end))).map(|(start, end)| start..end)
}

/// Two windows in the place of one, or none if they would be too short.
pub(super) fn halves(cols: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let cut = cols.start.midpoint(cols.end) - RINGS / 2;
    [cols.start..cut, cut + RINGS..cols.end].into_iter().filter(|cols| cols.len() > RINGS)
}
