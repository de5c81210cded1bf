//! Gardens from files of other kinds.

mod bitmap;

use std::fmt;
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use nowruz_common::text::{self, Skipped};
use nowruz_common::{Grid, Ground, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Foreign {
    Map,
    Table,
    Png,
}

impl Foreign {
    /// By how the file starts, whatever its name.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return Some(Self::Png);
        }
        let text = text::decode(bytes).ok()?;
        text::is_map(&text).then_some(Self::Map).or_else(|| text::is_table(&text).then_some(Self::Table))
    }

    /// `cell` is the pixels along a cell's side. `warn` hears of the lines that were skipped.
    pub(crate) fn read(
        self,
        bytes: &[u8],
        cell: Option<NonZeroUsize>,
        warn: impl FnOnce(&Skipped, Size),
    ) -> Result<Grid<Ground>> {
        ensure!(cell.is_none() || self == Self::Png, "--cell is only for a PNG");
        match self {
            Self::Png => bitmap::read(bytes, cell.map_or(1, usize::from)),
            Self::Map => Ok(text::read_map(&text::decode(bytes)?)?),
            Self::Table => {
                let text = text::decode(bytes)?;
                let (ground, skipped) = text::read_table(&text)?;
                warn(&skipped, ground.size());
                Ok(ground)
            }
        }
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Map => "a Moving AI map",
            Self::Table => "a table of 0 and 1",
            Self::Png => "a PNG picture",
        })
    }
}
