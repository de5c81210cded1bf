//! A garden's file.
//!
//! Version 2 adds `o` for a kept cell. With that letter a title could pass for a row, so such a file needs its header,
//! and whatever reads as version 1 is taken as that.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::text::{self, ReadError, Sheet, SheetRules, Skipped, Symbol};
use crate::{Garden, Ground, Size};

const RULES: SheetRules = SheetRules { max_side: Size::MAX_SIDE, has_count: true, is_size_checked: false };

impl Symbol for Ground {
    const EXPECTED: &str = "`.`, `#` or `o`";
    const COMMON_LETTER: Option<char> = Some('o');

    fn from_char(character: char) -> Option<Self> {
        match character {
            '.' => Some(Self::Free),
            '#' => Some(Self::Rock),
            'o' => Some(Self::Kept),
            _ => None,
        }
    }

    fn to_ascii(self) -> u8 {
        match self {
            Self::Free => b'.',
            Self::Rock => b'#',
            Self::Kept => b'o',
        }
    }

    fn hint(stranger: char) -> Option<&'static str> {
        matches!(stranger, 'X' | 'x').then_some("that is a bush, so this looks like a maze and not a garden")
    }
}

/// A cell of version 1.
#[derive(Clone, Copy)]
struct Unkept(Ground);

impl Symbol for Unkept {
    const EXPECTED: &str = "`.` or `#`";

    fn from_char(character: char) -> Option<Self> {
        Ground::from_char(character).filter(|&ground| ground != Ground::Kept).map(Self)
    }

    fn to_ascii(self) -> u8 {
        self.0.to_ascii()
    }

    fn hint(stranger: char) -> Option<&'static str> {
        Ground::hint(stranger)
    }
}

impl Garden {
    /// Reads a garden file as people save it. A line that could be either data or a title is an error.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Self::read_noting(bytes)?.0)
    }

    /// Reads a garden file, and gives the lines that were skipped if no header confirms the count of rows. Show them to the user:
    /// one of them may be a damaged row.
    pub fn read_noting(bytes: &[u8]) -> Result<(Self, Skipped<'_>), ReadError> {
        let Sheet { grid, count, skipped } = match text::read_sheet(bytes, RULES) {
            Ok(Sheet { grid, count, skipped }) => Sheet { grid: grid.map(|&Unkept(it)| it), count, skipped },
            Err(error) => read_version_2(bytes, error)?,
        };
        let k = count.map(|k| {
            let valid = u32::try_from(k.value).ok().and_then(NonZeroU32::new);
            valid.ok_or_else(|| ReadError::new(k.place, format!("k must be from 1 to {}", u32::MAX)))
        });
        Ok((Self::new(grid, k.transpose()?), skipped))
    }
}

/// For a file that has this `error` as version 1.
fn read_version_2(bytes: &[u8], error: ReadError) -> Result<Sheet<'_, Ground>, ReadError> {
    let text = text::decode(bytes)?;
    if !text.contains('o') {
        return Err(error);
    }
    match text::read_sheet(bytes, RULES) {
        sheet if text::has_header::<Ground>(&text) => sheet,
        Ok(Sheet { grid, .. }) if grid.values().any(|&ground| ground == Ground::Kept) => {
            let header = format!("{} {}", grid.size().rows(), grid.size().cols());
            let cause =
                format!("a garden with kept cells (`o`) needs its header: add `{header}` above the rows");
            Err(ReadError::new(error.place(), cause))
        }
        _ => Err(error),
    }
}

impl FromStr for Garden {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Garden {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.size().rows(), self.size().cols())?;
        if let Some(k) = self.k() {
            write!(f, " {k}")?;
        }
        write!(f, "\n{}", self.ground())
    }
}
