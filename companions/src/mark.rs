//! The cells of both grid problems.

use nowruz_common::text::Symbol;

/// `*` or `.`: a hole or sound board, land or water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Star,
    Dot,
}

impl Symbol for Mark {
    const EXPECTED: &str = "`.` or `*`";

    fn from_char(character: char) -> Option<Self> {
        [Self::Star, Self::Dot].into_iter().find(|mark| char::from(mark.to_ascii()) == character)
    }

    fn to_ascii(self) -> u8 {
        if self == Self::Star { b'*' } else { b'.' }
    }
}
