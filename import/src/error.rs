//! Why a file makes no garden.

use itertools::Itertools;
use nowruz_common::text::ReadError;
use nowruz_common::{Position, Size};

/// As many as 8192 x 8192 has. Decoded, they take up to 256 MiB.
pub(crate) const MOST_PIXELS: usize = 1 << 26;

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
    /// The first row or column could be labels or cells, and the options do not say which.
    #[error(transparent)]
    Labels(ReadError),
    /// The options give labels, and the file is no table.
    #[error("labels are only for a table")]
    NotTable,
    /// The file is XML or JSON, as a map of the editor Tiled is.
    #[error("it is XML or JSON, and no table; in Tiled, File > Export As writes each layer as a CSV file")]
    Markup,
    /// The file is a picture, and the options name a symbol that is no colour.
    #[error("a PNG has no symbols to name but its colours, such as #ff0000 and transparent")]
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
    /// The PNG has a third colour besides dark and light, which no option settles.
    #[error("a colour could be rock or free: the picture has {}", colours.iter().format_with("; ", |(colour, at), f| f(&format_args!("{colour} at {at}"))))]
    #[non_exhaustive]
    ThirdGrey {
        /// How light it is, from 0 for black to 255 for white.
        grey: u8,
        /// Its share of the pixels.
        percent: usize,
        /// It and the other colours without a name, as the options spell them, each with its first pixel.
        colours: Vec<(String, Position)>,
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
