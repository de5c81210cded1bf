//! The pixels of a PNG.

use std::io::Cursor;

use itertools::iproduct;
use nowruz_common::{Position, Size};
use png::{Decoder, DecodingError, Transformations};

use crate::Error;
use crate::colour::Colour;
use crate::error::MOST_PIXELS;

pub(crate) struct Pixels {
    samples: Vec<u8>,
    samples_in_pixel: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Pixels {
    /// With the size in cells of this `side`, which is refused before any pixel is decoded.
    pub(crate) fn decode(bytes: &[u8], side: usize) -> Result<(Self, Size), Error> {
        let damaged = |cause: DecodingError| Error::Damaged(cause.to_string());
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let (width, height) = (width as usize, height as usize);
        if width.saturating_mul(height) > MOST_PIXELS {
            return Err(Error::TooManyPixels(width, height));
        }
        let size = Size::new(height.div_ceil(side), width.div_ceil(side))
            .ok_or(Error::TooManyCells(width, height))?;

        let mut reader = decoder.read_info().map_err(damaged)?;
        if reader.info().is_animated() {
            return Err(Error::Animated);
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or(Error::TooManyPixels(width, height))?];
        let samples_in_pixel = reader.next_frame(&mut samples).map_err(damaged)?.color_type.samples();
        Ok((Self { samples, samples_in_pixel, width, height }, size))
    }

    pub(crate) fn area(&self) -> usize {
        self.width * self.height
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        iproduct!(0..self.height, 0..self.width).map(|(row, col)| Position { row, col })
    }

    pub(crate) fn colours(&self) -> impl Iterator<Item = Colour> {
        self.samples.chunks_exact(self.samples_in_pixel).map(Colour::of)
    }

    /// Past the edge it is the colour at the edge.
    pub(crate) fn at(&self, Position { row, col }: Position) -> Colour {
        let pixel = row.min(self.height - 1) * self.width + col.min(self.width - 1);
        Colour::of(&self.samples[pixel * self.samples_in_pixel..][..self.samples_in_pixel])
    }
}
