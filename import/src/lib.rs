//! Gardens from files of other kinds: Moving AI maps, tables of 0 and 1, and PNG pictures.

mod bitmap;
mod error;
mod fields;
mod greys;
mod labels;
mod map;
mod table;

use std::fmt;
use std::num::NonZeroUsize;

use nowruz_common::text::decode;
use nowruz_common::{Garden, Grid, Ground};

pub use self::error::Error;

/// A kind of file that [`read`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Moving AI map. `.`, `G` and `S` are free, and `@`, `O`, `T` and `W` are rocks.
    Map,
    /// A table in which 1 is a rock and 0 is free.
    Table,
    /// A PNG in which dark pixels are rocks.
    Png,
}

/// How to read a file. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Swap rocks and free cells.
    pub invert: bool,
    /// The pixels along the side of a cell in a PNG. The majority decides.
    pub cell: Option<NonZeroUsize>,
    /// The grey under which a pixel is rock. Without it that is 128, and a third grey is an error.
    pub threshold: Option<u8>,
}

/// A garden, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It has no `k`.
    pub garden: Garden,
    /// What the file was taken for.
    pub format: Format,
    /// Whatever may not be what the file meant. Show these to the user.
    pub warnings: Vec<String>,
}

/// What one format's reader gives: the cells, and the warnings.
type Read = (Grid<Ground>, Vec<String>);

/// Makes a garden of a file, whose format is told by its content.
///
/// # Errors
/// If the file is of no such format, damaged or ambiguous, or an option does not suit it.
pub fn read(bytes: &[u8], options: &Options) -> Result<Imported, Error> {
    let format = match Format::of(bytes) {
        Some(format) => format,
        None if Garden::read(bytes).is_ok() => return Err(Error::AlreadyGarden),
        // Its reader says best what is wrong.
        None => Format::Table,
    };
    let (mut ground, warnings) = match format {
        Format::Png => bitmap::read(bytes, options)?,
        _ if options.cell.is_some() || options.threshold.is_some() => return Err(Error::NotPng),
        Format::Map | Format::Table => {
            let text = decode(bytes)?;
            let read = match format {
                Format::Map => map::read(&text).map(|ground| (ground, Vec::new())),
                _ => table::read(&text),
            };
            read.map_err(|error| error.or_encoding_of(&text))?
        }
    };
    if options.invert {
        ground = ground.map(|&cell| if cell == Ground::Rock { Ground::Free } else { Ground::Rock });
    }
    Ok(Imported { garden: Garden::new(ground, None), format, warnings })
}

impl Format {
    /// By how the file starts, even if it is damaged further on.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return Some(Self::Png);
        }
        let text = decode(bytes).ok()?;
        map::is_map(&text).then_some(Self::Map).or_else(|| table::is_table(&text).then_some(Self::Table))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Map => "a Moving AI map",
            Self::Table => "a table of 0 and 1",
            Self::Png => "a PNG picture",
        })
    }
}
