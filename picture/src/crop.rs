//! A part of a picture.

use std::num::NonZeroUsize;
use std::str::FromStr;

use itertools::Itertools;
use nowruz_common::{Grid, Position, Size};

use crate::Error;

/// A part of a garden. One that reaches past the garden ends with it. It parses from `ROW,COL,ROWS,COLS`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    /// Its top left cell.
    pub corner: Position,
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub cols: usize,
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
    pub(crate) fn apply<T: Copy>(self, tiles: &Grid<T>) -> Result<Grid<T>, Error> {
        let (whole, Position { row, col }) = (tiles.size(), self.corner);
        let size = Size::new(
            self.rows.min(whole.rows().saturating_sub(row)),
            self.cols.min(whole.cols().saturating_sub(col)),
        );
        let size = size.ok_or(Error::Crop(self.corner, whole))?;
        Ok(Grid::from_fn(size, |at| tiles[Position { row: row + at.row, col: col + at.col }]))
    }
}
