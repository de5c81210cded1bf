//! A garden from a PNG, in which dark pixels are rocks.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use nowruz_common::{Grid, Ground, Position, Size};
use png::{Decoder, Transformations};

/// As many as 8192 x 8192 has. Decoded, they take up to 256 MiB.
const MOST_PIXELS: usize = 1 << 26;

/// A cell has so many pixels along its `side`, and is what most of them are.
pub(super) fn read(bytes: &[u8], side: usize) -> Result<Grid<Ground>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
    let size = size_in_cells(width as usize, height as usize, side)?;

    let mut reader = decoder.read_info().context(DAMAGED)?;
    ensure!(!reader.info().is_animated(), "it is an animation; save one frame of it");
    let mut samples = vec![0; reader.output_buffer_size().context(DAMAGED)?];
    let frame = reader.next_frame(&mut samples).context(DAMAGED)?;

    let mut dark = Grid::from_fn(size, |_| 0u32);
    for (y, line) in samples.chunks_exact(frame.line_size).enumerate() {
        for (x, pixel) in line.chunks_exact(frame.color_type.samples()).enumerate() {
            dark[Position { row: y / side, col: x / side }] += u32::from(is_dark(pixel));
        }
    }
    if let Some(at) = size.positions().find(|&at| 2 * dark[at] as usize == side * side) {
        let (x, y) = (at.col * side, at.row * side);
        bail!(
            "the cell at {at}, from pixel x = {x}, y = {y}, is exactly half dark; an odd --cell has no ties"
        );
    }
    Ok(dark.map(|&dark| if 2 * dark as usize > side * side { Ground::Rock } else { Ground::Free }))
}

const DAMAGED: &str = "the PNG is damaged";

fn size_in_cells(width: usize, height: usize, side: usize) -> Result<Size> {
    let it = format!("it is {width} pixels wide and {height} high");
    ensure!(width.saturating_mul(height) <= MOST_PIXELS, "{it}, and the limit is {MOST_PIXELS} in all");
    ensure!(
        width.is_multiple_of(side) && height.is_multiple_of(side),
        "{it}, which --cell {side} does not divide"
    );
    Size::new(height / side, width / side).with_context(|| {
        format!("{it}, and a garden has at most {} cells a side; see --cell", Size::MAX_SIDE)
    })
}

/// Nearer to black than to white, when it lies on white.
fn is_dark(pixel: &[u8]) -> bool {
    let ([red, green, blue], alpha) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a pixel has one to four samples"),
    };
    let luma = (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)) / 255.0;
    (1.0 - luma) * f32::from(alpha) / 255.0 > 0.5
}
