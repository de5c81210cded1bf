//! The search for a picture's third colours: a red goal, or the grey of a robot's unknown ground.
//!
//! Scans and smoothed edges have other colours too, but those are blends of dark and light, and lie on ramps:
//!
//! ```text
//!   0 0 205 205 205 255     flat: the neighbours of each 205 are that grey or an extreme
//!   0 0 128 255 255 255     a ramp: 128 lies between its neighbours
//!   255 190 60 190 255      a blurred line: the neighbours of 60 are other greys
//! ```

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use nowruz_common::Position;

use crate::colour::Colour;
use crate::pixels::Pixels;
use crate::symbols::MOST_LISTED;

/// A colour this near to the darkest or the lightest is a shade of that one.
const NEAR: f32 = 24.0;

/// A colour this far from all their blends does not come from smoothing.
const TINTED: f32 = 64.0;

/// A picture with more colours than these has been scanned or smoothed.
const FEW_COLOURS: usize = 8;

/// Nothing was smoothed where this many edges are sharp for each pixel of another colour.
const SHARP_EDGES_FOR_A_PIXEL: usize = 4;

/// In a scan a flat colour counts from this share of the pixels on, and never with fewer than `LEAST_PIXELS`.
const LEAST_PERCENT: usize = 5;
const LEAST_PIXELS: usize = 4;

/// The pixels of a colour that is no shade of the extremes.
#[derive(Default)]
struct Other {
    pixels: usize,
    flat: usize,
    /// Whether it fills a square of 3 x 3.
    is_solid: bool,
    /// Whether it lies amid such a square of tinted pixels, as a mark does however it was resampled.
    is_amid_tint: bool,
}

/// The third colours from the commonest on, and if there are any, the darkest and the lightest after them. Named
/// colours play no part.
pub(crate) fn find(pixels: &Pixels, is_named: impl Fn(Colour) -> bool) -> Vec<Colour> {
    let colours = || pixels.colours().dedup().filter(|&colour| !is_named(colour));
    // Beside white, transparent is the third colour.
    let lightness = |&it: &Colour| (it.grey().min(u8::MAX - NEAR as u8), it.is_opaque(), it.grey(), it);
    let Some((dark, light)) = colours().minmax_by_key(lightness).into_option() else { return Vec::new() };
    let is_extreme =
        |it: Colour| [dark, light].iter().any(|&end| it == end || it.distance_from_blends(end, end) < NEAR);
    let has_few = colours().unique().nth(FEW_COLOURS).is_none();
    let is_tinted = |it: Colour| !is_named(it) && it.distance_from_blends(dark, light) > TINTED;

    let (mut others, mut pure, mut sharp, mut tints) = (HashMap::<_, Other>::new(), 0, 0, 0);
    for at in pixels.positions() {
        let (colour, beside) = (pixels.at(at), |rows, cols| pixels.at(step(at, rows, cols)));
        if colour == dark || colour == light {
            pure += 1;
            sharp += [beside(0, 1), beside(1, 0)]
                .iter()
                .filter(|&&it| it != colour && [dark, light].contains(&it))
                .count();
        } else if !is_extreme(colour) && !is_named(colour) {
            let is_flat = |pair: [Colour; 2]| {
                let is_ramp = pair[0].grey().min(pair[1].grey()) < colour.grey()
                    && colour.grey() < pair[0].grey().max(pair[1].grey());
                !is_ramp && pair.into_iter().all(|it| it == colour || is_extreme(it))
            };
            let is_flat = is_flat([beside(0, -1), beside(0, 1)]) && is_flat([beside(-1, 0), beside(1, 0)]);
            let square = || iproduct!(-1..=1, -1..=1).map(|(rows, cols)| beside(rows, cols));
            let is_amid_tint = tints < MOST_LISTED && square().all(is_tinted);
            tints += usize::from(is_amid_tint);
            if is_flat || has_few || is_amid_tint {
                let other = others.entry(colour).or_default();
                (other.pixels, other.flat) = (other.pixels + 1, other.flat + usize::from(is_flat));
                other.is_solid |= square().all(|it| it == colour);
                other.is_amid_tint |= is_amid_tint;
            }
        }
    }

    let (between, flat) = others.values().fold((0, 0), |sums, it| (sums.0 + it.pixels, sums.1 + it.flat));
    let is_crisp = has_few && (2 * flat >= between || sharp >= SHARP_EDGES_FOR_A_PIXEL * between);
    // A scan has noise, so few of its pixels are just the darkest or the lightest.
    let is_drawn = has_few || 2 * pure >= pixels.area();
    let is_third = |colour: Colour, other: &Other| {
        is_crisp
            || other.is_amid_tint
            || is_drawn && (other.is_solid || is_tinted(colour))
            || other.flat >= LEAST_PIXELS.max((LEAST_PERCENT * pixels.area()).div_ceil(100))
    };
    if !others.iter().any(|(&colour, other)| is_third(colour, other)) {
        return Vec::new();
    }
    let thirds = others.iter().filter(|&(&colour, other)| has_few || is_third(colour, other));
    let thirds = thirds.sorted_by_key(|&(&colour, other)| (Reverse(other.pixels), colour));
    thirds.map(|(&colour, _)| colour).take(MOST_LISTED).chain([dark, light]).collect()
}

fn step(at: Position, rows: isize, cols: isize) -> Position {
    Position { row: at.row.saturating_add_signed(rows), col: at.col.saturating_add_signed(cols) }
}
