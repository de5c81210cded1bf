//! A part of a picture.

use std::num::NonZeroUsize;
use std::str::FromStr;

use anyhow::{Context, Result};
use itertools::Itertools;
use nowruz_common::{Grid, Position, Size};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crop {
    corner: Position,
    rows: usize,
    cols: usize,
}

impl FromStr for Crop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split(',').map(|number| number.trim().parse().ok().map(NonZeroUsize::get));
        match numbers.collect_array() {
            Some([Some(row), Some(col), Some(rows), Some(cols)]) => {
                Ok(Self { corner: Position { row: row - 1, col: col - 1 }, rows, cols })
            }
            _ => Err("expected four numbers from 1 up, such as 1,1,40,80 for the top left corner"),
        }
    }
}

impl Crop {
    /// A part that reaches past the picture ends with it.
    pub(crate) fn apply<T: Copy>(self, picture: &Grid<T>) -> Result<Grid<T>> {
        let (whole, Position { row, col }) = (picture.size(), self.corner);
        let size = Size::new(
            self.rows.min(whole.rows().saturating_sub(row)),
            self.cols.min(whole.cols().saturating_sub(col)),
        );
        let size =
            size.with_context(|| format!("--crop starts at {}, outside the garden of {whole}", self.corner))?;
        Ok(Grid::from_fn(size, |at| picture[Position { row: row + at.row, col: col + at.col }]))
    }
}
