//! A picture's pixels as greys, and the search for a third one.
//!
//! A robot's map has black walls, white floor and grey for the unknown. No threshold is right for all users, so
//! that grey must be found. Smoothed edges have greys too, but as ramps:
//!
//! ```text
//!   0 0 205 205 205 255     flat: the neighbours of each 205 are that grey or an extreme
//!   0 0 128 255 255 255     a ramp: 128 lies between its neighbours
//!   255 190 60 190 255      a blurred line: the neighbours of 60 are other greys
//! ```

use itertools::{Itertools, iproduct};

/// A grey this near to the darkest or the lightest is a shade of that one.
const NEAR: u8 = 24;

/// A third grey counts from this share of the pixels on, and never with fewer than `LEAST_PIXELS`.
const LEAST_PERCENT: usize = 5;
const LEAST_PIXELS: usize = 4;

pub(crate) struct Greys {
    pixels: Vec<u8>,
    width: usize,
}

impl Greys {
    /// From the samples of each pixel, line by line.
    pub(crate) fn of<'a>(pixels: impl Iterator<Item = &'a [u8]>, width: usize) -> Self {
        Self { pixels: pixels.map(grey_on_white).collect(), width }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width)
    }

    /// The commonest flat grey between the extremes, and the percentage that it covers, if that is much.
    pub(crate) fn third(&self) -> Option<(u8, usize)> {
        let (&darkest, &lightest) = self.pixels.iter().minmax().into_option()?;
        let is_extreme = |grey: u8| grey - darkest < NEAR || lightest - grey < NEAR;
        let height = self.pixels.len() / self.width;
        let pixel = |y: usize, x: usize| self.pixels[y.min(height - 1) * self.width + x.min(self.width - 1)];
        let mut flat = [0; 256];
        for (y, x) in iproduct!(0..height, 0..self.width).filter(|&(y, x)| !is_extreme(pixel(y, x))) {
            let grey = pixel(y, x);
            let across = [pixel(y, x.saturating_sub(1)), pixel(y, x + 1)];
            let down = [pixel(y.saturating_sub(1), x), pixel(y + 1, x)];
            let is_flat = |[one, other]: [u8; 2]| {
                let is_ramp = one.min(other) < grey && grey < one.max(other);
                !is_ramp && [one, other].into_iter().all(|beside| beside == grey || is_extreme(beside))
            };
            flat[usize::from(grey)] += usize::from(is_flat(across) && is_flat(down));
        }
        let (count, grey) = flat.into_iter().zip(0..=u8::MAX).max()?;
        let percent = |count: usize| (100.0 * count as f64 / self.pixels.len() as f64) as usize;
        let covered = || percent(self.pixels.iter().filter(|&&pixel| pixel == grey).count());
        (count >= LEAST_PIXELS && percent(count) >= LEAST_PERCENT).then(|| (grey, covered()))
    }
}

/// How light a pixel looks when it lies on white.
fn grey_on_white(pixel: &[u8]) -> u8 {
    let ([red, green, blue], alpha) = match *pixel {
        [grey] => return grey,
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a pixel has one to four samples"),
    };
    let luma = 0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue);
    (255.0 - (255.0 - luma) * f32::from(alpha) / 255.0).round() as u8
}
