//! Gardens from files of other kinds: Moving AI maps, tables, mazes drawn as text, and PNG pictures.
//!
//! Nothing that could be a cell is dropped, joined, padded or recoloured on a guess. A file with two readings is an error.

mod bitmap;
mod colour;
mod error;
mod labels;
mod map;
mod marks;
mod pixels;
mod row;
mod symbols;
mod table;
mod value;

use std::fmt;
use std::num::NonZeroUsize;

use itertools::Itertools;
use nowruz_common::text::looks::is_row;
use nowruz_common::text::{Place, ReadError, decode, lines};
use nowruz_common::{Garden, Grid, GridKind, Ground, Position, Size};

pub use self::error::Error;
pub use self::labels::Labels;
use self::symbols::Symbols;
use self::table::Table;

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
    /// The grey under which a pixel is rock, unless its colour is named. Without it that is 128, and a third colour is
    /// an error.
    pub threshold: Option<u8>,
    /// The symbols of free cells. Without `rock`, all others are rocks. A PNG's symbols are its colours, such as
    /// `#ff0000` and `transparent`.
    pub free: Vec<String>,
    /// The symbols of rocks. Without `free`, all others are free.
    pub rock: Vec<String>,
    /// The symbols of kept cells.
    pub keep: Vec<String>,
    /// Cells to keep, whatever the file has there.
    pub keep_at: Vec<Position>,
    /// The margins of a table that are labels. By default the table must show that itself.
    pub labels: Option<Labels>,
}

/// A garden, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It has a `k` only if the file is a garden with one, and no option changes a cell.
    pub garden: Garden,
    /// What the file was taken for.
    pub format: Format,
    /// The lines that were skipped, and the options that did nothing or changed a rock. Show these to the user.
    pub warnings: Vec<String>,
}

/// What one format's reader gives: the cells, and the warnings.
type Read = (Grid<Ground>, Vec<String>);

/// Reads a garden as the solvers do, and any other file as [`read`] does with no options.
///
/// # Errors
/// As [`read`].
pub fn open(bytes: &[u8]) -> Result<Imported, Error> {
    match Garden::read_noting(bytes) {
        Ok((garden, skipped)) if Format::of(bytes) != Some(Format::Map) => {
            Ok(Imported { warnings: skipped.warnings(garden.size()), garden, format: Format::Garden })
        }
        _ => read(bytes, &Options::default()),
    }
}

/// Makes a garden of a file, whose format is told by its content. It may be a garden already.
///
/// # Errors
/// If the file is of no such format, damaged or ambiguous, or an option does not suit it.
pub fn read(bytes: &[u8], options: &Options) -> Result<Imported, Error> {
    let symbols = Symbols::of(options)?;
    let (mut format, mut k) = (format_for(bytes, &symbols), None);
    let (mut ground, mut warnings) = match format {
        Format::Png | Format::Garden | Format::Map if options.labels.is_some() => {
            return Err(Error::NotTable);
        }
        Format::Png if !symbols.are_colours() => return Err(Error::NoSymbols),
        Format::Png => bitmap::read(bytes, options, &symbols)?,
        Format::Garden if symbols.are_named() => return Err(Error::AlreadyGarden),
        _ if options.cell.is_some() || options.threshold.is_some() => return Err(Error::NotPng),
        Format::Garden => {
            let (garden, skipped) = Garden::read_noting(bytes)?;
            if !has_header(bytes) {
                ensure_one_reading(&decode(bytes)?, garden.size())?;
            }
            k = garden.k().filter(|_| *options == Options::default());
            (garden.ground().clone(), skipped.warnings(garden.size()))
        }
        Format::Map => {
            let text = decode(bytes)?;
            (map::read(&text, &symbols).map_err(|error| error.or_encoding_of(&text))?, Vec::new())
        }
        Format::Table | Format::Text => {
            let text = decode(bytes)?;
            let read = Table::read(&text, options.labels, &symbols).and_then(|table| {
                format = if table.is_drawing() && symbols.are_named() { Format::Text } else { Format::Table };
                Ok((table.ground(&symbols)?, table.warnings().collect()))
            });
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

fn format_for(bytes: &[u8], symbols: &Symbols) -> Format {
    let is_garden = |format: Option<Format>| match symbols.are_named() {
        // With named symbols, rows of `.` and `#` without a header are text like any other.
        true => has_header(bytes) && Garden::read(bytes).is_ok(),
        // The reader of gardens says best what is wrong with a damaged one.
        false => Garden::read(bytes).is_ok() || format.is_none() && GridKind::of(bytes).is_some(),
    };
    match Format::of(bytes) {
        Some(format @ (Format::Map | Format::Png)) => format,
        format if is_garden(format) => Format::Garden,
        // If it is none, its reader says best what is wrong.
        _ => Format::Table,
    }
}

fn has_header(bytes: &[u8]) -> bool {
    GridKind::of(bytes) == Some(GridKind::Garden { has_header: true })
}

/// A garden's reader passes over spaces and blank lines. Without a header, those could be cells or part two grids.
fn ensure_one_reading(text: &str, size: Size) -> Result<(), ReadError> {
    let rows = lines(text).filter(|&line| is_row::<Ground>(line)).map(|line| line.start().line);
    let gap = rows.tuple_windows().find(|(one, next)| one + 1 < *next).map(|(one, _)| one + 1);
    let drawn = Table::read(text, None, &Symbols::default()).ok().and_then(|table| table.size());
    let (line, other) = match (drawn.filter(|&drawn| drawn != size), gap) {
        (Some(drawn), _) => (1, format!("it could be a drawing of {drawn}: name its symbols")),
        (None, Some(line)) => (line, "a second grid may follow this line: remove one of the two".into()),
        (None, None) => return Ok(()),
    };
    let cause = format!("{other}, or add the header `{} {}`", size.rows(), size.cols());
    Err(ReadError::new(Place { line, column: 1 }, cause))
}

impl Format {
    /// A map, a table of 0 and 1 or a PNG, by how the file starts, even if it is damaged further on.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return Some(Self::Png);
        }
        let text = decode(bytes).ok()?;
        map::is_map(&text).then_some(Self::Map).or_else(|| table::is_binary(&text).then_some(Self::Table))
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
