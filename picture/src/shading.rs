//! From the cells' losses to shades that the eye can read.
//!
//! Losses are spikes in single cells, so they are blurred. Three means in a row are nearly a Gaussian:
//!
//! ```text
//!   0 0 0 27 0 0 0      0 0 9 9 9 0 0      0 3 6 9 6 3 0      1 3 6 7 6 3 1
//! ```

use nowruz_common::{Grid, Position, Size};

use crate::paint::{SHADES, Shade};
use crate::tiles::Tiles;

/// A mean reaches a hundredth of the picture's side each way.
const REACHES_IN_A_SIDE: f32 = 100.0;

/// What the shades mean.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shading {
    /// The leaves lost in 100 cells at the end of the scale.
    pub darkest: f32,
    /// About the width that a loss is spread over.
    pub spread: usize,
}

/// The `losses` must have the picture's size.
pub(crate) fn shade(tiles: &mut Tiles, losses: &Grid<f32>) -> Shading {
    let reach = ((losses.size().area() as f32).sqrt() / REACHES_IN_A_SIDE).ceil() as usize;
    let density = blurred(losses.map(|&loss| 100.0 * loss), reach);
    // A maze that hardly loses a leaf must not look weak anywhere.
    let darkest = rounded_up(density.values().copied().fold(peak_of_one_leaf(reach), f32::max));
    for at in losses.size().positions() {
        tiles[at].colour.shade = Some(((density[at] / darkest * f32::from(SHADES)) as Shade).min(SHADES - 1));
    }
    Shading { darkest, spread: 2 * reach + 1 }
}

fn peak_of_one_leaf(reach: usize) -> f32 {
    let middle = Position { row: 4 * reach, col: 4 * reach };
    let size = Size::new(8 * reach + 1, 8 * reach + 1).expect("a reach is far under a side");
    blurred(Grid::from_fn(size, |at| if at == middle { 100.0 } else { 0.0 }), reach)[middle]
}

fn blurred(grid: Grid<f32>, reach: usize) -> Grid<f32> {
    // Each turn blurs the rows and makes them the columns.
    (0..2).fold(grid, |grid, _| {
        let rows = grid.rows().map(|row| (0..3).fold(row.to_vec(), |row, _| means(&row, reach)));
        let rows: Vec<_> = rows.collect();
        Grid::from_fn(grid.size().transposed(), |at| rows[at.col][at.row])
    })
}

/// At the ends a mean has fewer cells.
fn means(row: &[f32], reach: usize) -> Vec<f32> {
    let mut sum: f64 = row.iter().take(reach).map(|&value| f64::from(value)).sum();
    let value = |at: Option<usize>| at.and_then(|at| row.get(at)).map_or(0.0, |&value| f64::from(value));
    let mean = |at: usize| {
        sum += value(Some(at + reach)) - value(at.checked_sub(reach + 1));
        sum as f32 / (row.len().min(at + reach + 1) - at.saturating_sub(reach)) as f32
    };
    (0..row.len()).map(mean).collect()
}

/// To two digits.
fn rounded_up(value: f32) -> f32 {
    let factor = 10f64.powi(1 - value.log10().floor() as i32);
    ((f64::from(value) * factor).ceil() / factor) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pictured_spike_spreads_and_keeps_its_sum() {
        let spike = Grid::from_fn(Size::new(1, 9).unwrap(), |at| if at.col == 4 { 27.0 } else { 0.0 });
        assert!(blurred(spike, 1).values().eq(&[0.0, 1.0, 3.0, 6.0, 7.0, 6.0, 3.0, 1.0, 0.0]));
    }
}
