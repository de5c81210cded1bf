//! What a file holds, by its content. Every writer asks this before it replaces a file, and every folder before it
//! takes one for a garden or a maze.

use nowruz::export::Model;
use nowruz::import::Format;
use nowruz::picture::Picture;
use nowruz::{Garden, GridKind};

use super::archive::is_zip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// No file, or one with nothing in it.
    Empty,
    /// Even a damaged one. A maze that needs no bush looks the same.
    Garden {
        has_header: bool,
    },
    /// Even a damaged or invalid one.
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

impl Kind {
    /// Enough of a file to tell the kinds that have no limit on their size.
    pub(super) const START: u64 = 16 << 10;

    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::by_start(bytes).unwrap_or_else(|| match (GridKind::of(bytes), Format::of(bytes)) {
            // A map's open rows are those of a garden.
            (_, Some(Format::Map)) if Garden::read(bytes).is_err() => Self::Importable,
            (Some(GridKind::Garden { has_header }), _) => Self::Garden { has_header },
            (Some(GridKind::Maze { has_header }), _) => Self::Maze { has_header },
            (None, Some(_)) => Self::Importable,
            (None, None) if bytes.trim_ascii().is_empty() => Self::Empty,
            (None, None) => Self::Other,
        })
    }

    pub(super) fn by_start(bytes: &[u8]) -> Option<Self> {
        let start = &bytes[..bytes.len().min(Self::START as usize)];
        let is_log = [&b"seconds,leaves,bound\n"[..], b"seconds,leaves,bound,garden\n"]
            .iter()
            .any(|it| start.starts_with(it));
        let kinds = [
            (Self::Zip, is_zip(start)),
            (Self::Picture, Picture::is_ours(start)),
            (Self::Model, Model::is_ours(start)),
            (Self::Log, is_log),
        ];
        kinds.into_iter().find_map(|(kind, is_so)| is_so.then_some(kind))
    }
}
