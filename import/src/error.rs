//! Why a file makes no garden.

use itertools::Itertools;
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
    /// A symbol stands for no cell.
    #[error("{cause}; its symbols are {}", found.iter().format_with(", ", |it, f| f(&format_args!("{it:?}"))))]
    #[non_exhaustive]
    Symbol {
        /// The first such symbol, with its place.
        cause: ReadError,
        /// The file's symbols, up to 24.
        found: Vec<String>,
    },
    /// The options name this symbol both as a rock and as free or kept.
    #[error("the symbol {0:?} is named both as a rock and as a free cell")]
    NamedTwice(String),
    /// The options name a symbol without a character.
    #[error("a list of symbols has an empty one")]
    EmptySymbol,
    /// The options name symbols, and the file is a picture.
    #[error("a PNG has no symbols to name")]
    NoSymbols,
    /// The options keep this cell, outside a garden of this size.
    #[error("there is no cell to keep at {0}, in a garden of {1}")]
    Outside(Position, Size),
    /// The options name symbols, and the file is a garden.
    #[error("it is a garden already, and has no symbols to name")]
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
    /// The PNG has this width and height, which make too many cells.
    #[error("it is {0} pixels wide and {1} high, and a garden has at most {max} cells a side", max = Size::MAX_SIDE)]
    TooManyCells(usize, usize),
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

impl Error {
    /// As [`ReadError::or_encoding_of`].
    pub(crate) fn or_encoding_of(self, text: &str) -> Self {
        match self {
            Self::Text(cause) => Self::Text(cause.or_encoding_of(text)),
            Self::Symbol { cause, .. } if cause.clone().or_encoding_of(text) != cause => {
                Self::Text(cause.or_encoding_of(text))
            }
            other => other,
        }
    }
}
