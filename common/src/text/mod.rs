//! Reading text as people save it, and writing grids as the contest wants them.
//!
//! Reading forgives whatever cannot change the meaning: line ends, spaces, blank lines, comments,
//! and titles or code fences around the data. Whatever is ambiguous is a [`ReadError`] that gives its place.

mod decode;
mod line;
pub mod looks;
mod preamble;
pub mod rows;
mod sheet;
mod skipped;

use std::fmt;

pub use decode::{MAX_FILE_BYTES, decode};
pub use line::{Line, Number, lines, raw_lines};
pub use sheet::{Sheet, SheetRules, has_header, read_sheet};
pub use skipped::Skipped;

use crate::Grid;

/// A cell that is written as one character.
pub trait Symbol: Copy {
    /// The allowed characters, as an error message lists them.
    const EXPECTED: &str;

    /// A cell's letter that is also common in titles. Beside other letters it is not taken for a cell.
    const COMMON_LETTER: Option<char> = None;

    /// The cell that this character stands for.
    fn from_char(character: char) -> Option<Self>;

    /// The character that is written for this cell.
    fn to_ascii(self) -> u8;

    /// The likely reason for a character that stands for no cell.
    fn hint(_stranger: char) -> Option<&'static str> {
        None
    }
}

impl<T: Symbol> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| {
            let ascii: Vec<u8> = row.iter().map(|cell| cell.to_ascii()).collect();
            writeln!(f, "{}", String::from_utf8_lossy(&ascii))
        })
    }
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Place {
    /// The first character of a file.
    pub const START: Self = Self { line: 1, column: 1 };
}

/// Why a file cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", place.line, place.column)]
pub struct ReadError {
    place: Place,
    cause: String,
}

impl ReadError {
    /// An error at this place.
    pub fn new(place: Place, cause: impl Into<String>) -> Self {
        Self { place, cause: cause.into() }
    }

    /// Where the fault is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Names the encoding as the cause, if the error's line in this text has a byte that could not be decoded.
    #[doc(hidden)]
    pub fn or_encoding_of(self, text: &str) -> Self {
        let line = line::raw_lines(text).nth(self.place.line.saturating_sub(1));
        let stray =
            line.and_then(|line| line.characters().find(|&(it, _)| it == char::REPLACEMENT_CHARACTER));
        stray.map_or(self, |(_, place)| {
            Self::new(place, "this character is not UTF-8: save the file as UTF-8")
        })
    }
}
