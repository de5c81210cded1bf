//! Gardens from files of other kinds.

mod bitmap;

use std::fmt;
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use itertools::Itertools;
use nowruz_common::text::{self, Table};
use nowruz_common::{Grid, Ground};

use crate::files::Source;
use crate::terminal::say;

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

    /// `cell` is the pixels along a cell's side. It warns of whatever may not be what the file meant.
    pub(crate) fn read(
        self,
        file: &Source,
        bytes: &[u8],
        cell: Option<NonZeroUsize>,
    ) -> Result<Grid<Ground>> {
        ensure!(cell.is_none() || self == Self::Png, "--cell is only for a PNG");
        match self {
            Self::Map => Ok(text::read_map(&text::decode(bytes)?)?),
            Self::Table => {
                let text = text::decode(bytes)?;
                let Table { ground, skipped, gap } = text::read_table(&text)?;
                file.warn_of(&skipped, ground.size());
                if let Some(line) = gap {
                    say!("warning: {file}: line {line} has no cells, and the rows around it were joined");
                }
                Ok(ground)
            }
            Self::Png => {
                let ground = bitmap::read(bytes, cell.map_or(1, usize::from))?;
                match ground.values().all_equal_value() {
                    Ok(Ground::Rock) => {
                        say!("warning: {file}: all is dark; save a mask of 0 and 1 as black and white")
                    }
                    Ok(Ground::Free) => say!("warning: {file}: no cell is nearer to black than to white"),
                    Err(_) => {}
                }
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
