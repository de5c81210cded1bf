//! A garden from a PNG, in which dark pixels are rocks.

use std::io::Cursor;

use itertools::{Itertools, chain};
use nowruz_common::{Grid, Ground, Position, Size};
use png::{Decoder, DecodingError, Transformations};

use crate::greys::Greys;
use crate::{Error, Options, Read};

/// As many as 8192 x 8192 has. Decoded, they take up to 256 MiB.
pub(crate) const MOST_PIXELS: usize = 1 << 26;

const MIDDLE_GREY: u8 = 128;

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Read, Error> {
    let side = options.cell.map_or(1, usize::from);
    let (greys, size) = decode(bytes, side)?;
    if options.threshold.is_none()
        && let Some((grey, percent)) = greys.third()
    {
        return Err(Error::ThirdGrey { grey, percent });
    }
    let threshold = options.threshold.unwrap_or(MIDDLE_GREY);
    // How many more of each cell's pixels are dark than light.
    let mut lead = Grid::from_fn(size, |_| 0i32);
    for (y, line) in greys.lines().enumerate() {
        for (x, &grey) in line.iter().enumerate() {
            lead[Position { row: y / side, col: x / side }] += if grey < threshold { 1 } else { -1 };
        }
    }
    // A tie must be a rock after the swap too.
    let ground =
        lead.map(|&lead| if lead > 0 || lead == 0 && !options.invert { Ground::Rock } else { Ground::Free });
    let warning = ground.values().all_equal_value().ok().map(|all| match all {
        Ground::Rock => "all is dark; save a mask of 0 and 1 as black and white".into(),
        _ => format!("no cell is darker than the grey {threshold}"),
    });
    Ok((ground, chain(doubt(&lead, &greys, side), warning).collect()))
}

/// Counts the cells that no clear majority of a whole square has decided.
fn doubt(lead: &Grid<i32>, greys: &Greys, side: usize) -> Option<String> {
    let ties = lead.values().filter(|&&lead| lead == 0).count();
    let (height, width) = (greys.lines().count(), greys.lines().next()?.len());
    let cut = lead.size().area() - (height / side) * (width / side);
    (ties + cut > 0).then(|| {
        format!("cells that are half dark and became rock: {ties}; cells that the edge cuts, judged by the pixels that they have: {cut}")
    })
}

/// The pixels, and the size in cells of this `side`. The size is refused before any pixel is decoded.
fn decode(bytes: &[u8], side: usize) -> Result<(Greys, Size), Error> {
    let damaged = |cause: DecodingError| Error::Damaged(cause.to_string());
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let (width, height) = (width as usize, height as usize);
    let size = size_in_cells(width, height, side)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().is_animated() {
        return Err(Error::Animated);
    }
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Error::TooManyPixels(width, height))?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    Ok((Greys::of(samples.chunks_exact(frame.color_type.samples()), width), size))
}

fn size_in_cells(width: usize, height: usize, side: usize) -> Result<Size, Error> {
    if width.saturating_mul(height) > MOST_PIXELS {
        Err(Error::TooManyPixels(width, height))
    } else {
        Size::new(height.div_ceil(side), width.div_ceil(side)).ok_or(Error::TooManyCells(width, height))
    }
}
