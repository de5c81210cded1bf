//! Gardens from files of other kinds: Moving AI maps, tables, mazes drawn as text, and PNG pictures.

mod bitmap;
mod drawing;
mod error;
mod fields;
mod greys;
mod labels;
mod map;
mod symbols;
mod table;

use std::fmt;
use std::num::NonZeroUsize;

use nowruz_common::text::decode;
use nowruz_common::{Garden, Grid, GridKind, Ground, Position};

pub use self::error::Error;
use self::symbols::Symbols;

/// A kind of file that [`read`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Moving AI map. `.`, `G` and `S` are free, and `@`, `O`, `T` and `W` are rocks.
    Map,
    /// A table in which 1 is a rock and 0 is free, unless its symbols are named.
    Table,
    /// A PNG in which dark pixels are rocks.
    Png,
    /// Text with a character for each cell, whose symbols are named.
    Text,
    /// A garden.
    Garden,
}

/// How to read a file. Start from `Options::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Swap rocks and free cells.
    pub invert: bool,
    /// The pixels along the side of a cell in a PNG. The majority decides, and a tie is a rock.
    pub cell: Option<NonZeroUsize>,
    /// The grey under which a pixel is rock. Without it that is 128, and a third grey is an error.
    pub threshold: Option<u8>,
    /// The symbols of free cells. Without `rock`, all others are rocks.
    pub free: Vec<String>,
    /// The symbols of rocks. Without `free`, all others are free.
    pub rock: Vec<String>,
    /// The symbols of kept cells.
    pub keep: Vec<String>,
    /// Cells to keep, whatever the file has there.
    pub keep_at: Vec<Position>,
}

/// A garden, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It has a `k` only if the file is a garden with one, and no option changes a cell.
    pub garden: Garden,
    /// What the file was taken for.
    pub format: Format,
    /// Whatever may not be what the file meant. Show these to the user.
    pub warnings: Vec<String>,
}

/// What one format's reader gives: the cells, and the warnings.
type Read = (Grid<Ground>, Vec<String>);

/// Makes a garden of a file, whose format is told by its content. It may be a garden already.
///
/// # Errors
/// If the file is of no such format, damaged or ambiguous, or an option does not suit it.
pub fn read(bytes: &[u8], options: &Options) -> Result<Imported, Error> {
    let symbols = Symbols::of(options)?;
    let format = format_for(bytes, &symbols)?;
    let mut k = None;
    let (mut ground, mut warnings) = match format {
        Format::Png if symbols.are_named() => return Err(Error::NoSymbols),
        Format::Png => bitmap::read(bytes, options)?,
        Format::Garden if symbols.are_named() => return Err(Error::AlreadyGarden),
        _ if options.cell.is_some() || options.threshold.is_some() => return Err(Error::NotPng),
        Format::Garden => {
            let (garden, skipped) = Garden::read_noting(bytes)?;
            k = garden.k().filter(|_| *options == Options::default());
            (garden.ground().clone(), skipped.warnings(garden.size()))
        }
        Format::Map | Format::Table | Format::Text => {
            let text = decode(bytes)?;
            let read = match format {
                Format::Map => map::read(&text, &symbols).map(|ground| (ground, Vec::new())),
                Format::Text => drawing::read(&text, &symbols),
                _ => table::read(&text, &symbols),
            };
            read.map_err(|error| error.or_encoding_of(&text))?
        }
    };
    warnings.extend(symbols.warnings());
    if options.invert {
        ground = ground.map(|&cell| match cell {
            Ground::Free => Ground::Rock,
            Ground::Rock => Ground::Free,
            Ground::Kept => Ground::Kept,
        });
    }
    for &at in &options.keep_at {
        if !ground.size().contains(at) {
            return Err(Error::Outside(at, ground.size()));
        }
        if std::mem::replace(&mut ground[at], Ground::Kept) == Ground::Rock {
            warnings.push(format!("the rock at {at} gave way to a kept cell"));
        }
    }
    Ok(Imported { garden: Garden::new(ground, k), format, warnings })
}

fn format_for(bytes: &[u8], symbols: &Symbols) -> Result<Format, Error> {
    let is_garden = |format: Option<Format>| match symbols.are_named() {
        // With named symbols, rows of `.` and `#` without a header are text like any other.
        true => {
            GridKind::of(bytes) == Some(GridKind::Garden { has_header: true }) && Garden::read(bytes).is_ok()
        }
        // The reader of gardens says best what is wrong with a damaged one.
        false => Garden::read(bytes).is_ok() || format.is_none() && GridKind::of(bytes).is_some(),
    };
    Ok(match Format::of(bytes) {
        Some(format @ (Format::Map | Format::Png)) => format,
        format if is_garden(format) => Format::Garden,
        _ if symbols.are_named() && !table::has_separators(&decode(bytes)?, symbols) => Format::Text,
        // If it is none, its reader says best what is wrong.
        _ => Format::Table,
    })
}

impl Format {
    /// A map, a table of 0 and 1 or a PNG, by how the file starts, even if it is damaged further on.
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
            Self::Table => "a table",
            Self::Text => "a maze in text",
            Self::Garden => "a garden",
            Self::Png => "a PNG picture",
        })
    }
}
