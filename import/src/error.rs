//! Why a file makes no garden.

use nowruz_common::text::ReadError;
use nowruz_common::{Position, Size};

use crate::bitmap::MOST_PIXELS;

/// Why a file makes no garden.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map or a table is damaged or ambiguous.
    #[error(transparent)]
    Text(#[from] ReadError),
    /// [`Garden::read`](nowruz_common::Garden::read) reads it as it is.
    #[error("it is a garden already")]
    AlreadyGarden,
    /// The options have a cell size or a threshold, and the file is no picture.
    #[error("a cell size or a threshold is only for a PNG")]
    NotPng,
    /// The PNG cannot be decoded.
    #[error("the PNG is damaged: {0}")]
    Damaged(String),
    /// The PNG has several frames.
    #[error("it is an animation; save one frame of it")]
    Animated,
    /// The PNG has this width and height, which are over the limit.
    #[error("it is {0} pixels wide and {1} high, and the limit is {MOST_PIXELS} in all")]
    TooManyPixels(usize, usize),
    /// The PNG has this width and height, which the cell size does not divide.
    #[error("it is {0} pixels wide and {1} high, which the cell size does not divide")]
    Indivisible(usize, usize),
    /// The PNG has this width and height, which make too many cells.
    #[error("it is {0} pixels wide and {1} high, and a garden has at most {max} cells a side", max = Size::MAX_SIDE)]
    TooManyCells(usize, usize),
    /// This cell is exactly half dark.
    #[error("the cell at {0} is exactly half dark, and an odd cell size has no ties")]
    Tie(Position),
    /// A flat grey between the darkest and the lightest covers much of the PNG, and there is no threshold.
    #[error(
        "besides dark and light, {percent}% of the picture is the grey {grey}, which could be rock or free"
    )]
    #[non_exhaustive]
    ThirdGrey {
        /// From 0 for black to 255 for white.
        grey: u8,
        /// Its share of the pixels.
        percent: usize,
    },
}
