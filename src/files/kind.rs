//! What a file holds, by its content. Every writer asks this before it replaces a file, and every folder before it
//! takes one for a garden or a maze.
//!
//! A damaged garden must not pass for something else, so whatever resembles one counts as one:
//!
//! ```text
//!  "9 9 5" "..#"     a garden with a header, though a wrong one
//!  "..#" ".#"        a garden without one, though ragged
//!  ".X.X#" ...       a maze, valid or not
//!  "todo" "..."      other: one row of dots is an ellipsis
//! ```

use nowruz_common::text::{self, Line};
use nowruz_common::{Cell, Garden, Plan};
use nowruz_exact::ModelFile;
use nowruz_import::Format;

use super::archive::is_zip;
use crate::picture;
use crate::watch::is_log;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// No file, or one with nothing in it.
    Empty,
    /// Rows without a bush. A maze that needs none looks the same.
    Garden {
        has_header: bool,
    },
    Maze {
        has_header: bool,
    },
    /// A map, a table or a picture that `import` reads.
    Importable,
    Zip,
    /// One that `render` drew.
    Picture,
    /// One that `export` wrote.
    Model,
    Log,
    Other,
}

/// The first cells of a line show whether it is a row.
const SAMPLE: usize = 64;

impl Kind {
    /// Enough of a file to tell the kinds that have no limit on their size.
    pub(super) const START: u64 = 16 << 10;

    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::by_start(bytes).or_else(|| Self::by_rows(bytes)).unwrap_or_else(|| match Format::of(bytes) {
            Some(_) => Self::Importable,
            None if bytes.trim_ascii().is_empty() => Self::Empty,
            None => Self::Other,
        })
    }

    pub(super) fn by_start(bytes: &[u8]) -> Option<Self> {
        let start = &bytes[..bytes.len().min(Self::START as usize)];
        let kinds = [
            (Self::Zip, is_zip(start)),
            (Self::Picture, picture::is_ours(start)),
            (Self::Model, ModelFile::is_ours(start)),
            (Self::Log, is_log(start)),
        ];
        kinds.into_iter().find_map(|(kind, is_so)| is_so.then_some(kind))
    }

    fn by_rows(bytes: &[u8]) -> Option<Self> {
        let text = text::decode(bytes).ok()?;
        let (rows, has_header) = (|| text::lines(&text).filter(is_row), text::has_header::<Cell>(&text));
        let has_bush = rows().any(|row| row.text().contains(['X', 'x']));
        let resembles_grid = has_bush || rows().take(2).count() + usize::from(has_header) >= 2;
        if resembles_grid && Format::of(bytes) != Some(Format::Map) {
            return Some(if has_bush { Self::Maze { has_header } } else { Self::Garden { has_header } });
        }
        // What is left has at most one row with an open cell, or is a map.
        match Garden::read(bytes) {
            Ok(garden) => (has_header || garden.size().rows() > 1).then_some(Self::Garden { has_header }),
            Err(_) => Plan::read(bytes).ok().filter(|_| !resembles_grid).and_then(|plan| {
                plan.values().any(|&cell| cell == Cell::Bush).then_some(Self::Maze { has_header })
            }),
        }
    }
}

fn is_row(line: &Line) -> bool {
    let mut start = line.characters().take(SAMPLE);
    start.all(|(character, _)| ".#Xx".contains(character)) && line.text().contains('.')
}
