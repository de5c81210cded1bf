//! Telling a folder's gardens from whatever else it holds.
//!
//! A damaged garden must not pass for another kind of file, so whatever resembles one counts as one:
//!
//! ```text
//!  README.md    anything      other: a document, by its name alone
//!  notes.txt    "todo ..."    other: one row of dots is an ellipsis
//!  answer.txt   ".X.X#" ...   other: a maze
//!  01.in        ""            a bad garden, since it is named as one
//!  ragged.txt   "..#" ".#"    a bad garden, since it has two lines that a garden has
//! ```

use std::path::Path;

use anyhow::{Context, Result};
use nowruz_common::{Garden, Plan, text};

use crate::files::Source;

pub(super) enum Kind {
    /// It is meant as a garden, though it may not read as one.
    Garden(Result<Garden>),
    /// What it is instead.
    Other(&'static str),
}

const NOT_A_GARDEN: Kind = Kind::Other("not a garden");
const MAZE: Kind = Kind::Other("a maze");

impl Kind {
    pub(super) fn of(name: &str, path: &Path) -> Self {
        let name = name.to_lowercase();
        Self::by_name(&name, path).unwrap_or_else(|| Self::by_content(path, is_named_as_garden(&name)))
    }

    /// The files that need no reading.
    fn by_name(name: &str, path: &Path) -> Option<Self> {
        let has_extension =
            |wanted: &[&str]| name.split('.').skip(1).any(|extension| wanted.contains(&extension));
        if name.starts_with('.') || name == "__macosx" {
            Some(Self::Other("hidden"))
        } else if path.is_dir() {
            Some(Self::Other("a folder"))
        } else if path.exists() && !path.is_file() {
            Some(Self::Other("not a regular file"))
        } else if has_extension(&["md", "markdown"]) || name.starts_with("readme") {
            Some(Self::Other("a document"))
        } else {
            (has_extension(&["out", "ans"]) && !name.ends_with(".in")).then_some(MAZE)
        }
    }

    fn by_content(path: &Path, is_named_so: bool) -> Self {
        let source = Source::File(path.into());
        let bytes = match source.bytes() {
            Ok(bytes) => bytes,
            Err(error) if is_named_so => return Self::Garden(Err(error)),
            Err(_) => return NOT_A_GARDEN,
        };
        let error = match Garden::read_noting(&bytes).with_context(|| source.to_string()) {
            Ok((garden, _)) if garden.size().rows() == 1 && garden.k().is_none() && !is_named_so => {
                return NOT_A_GARDEN;
            }
            Ok((garden, skipped)) => {
                source.warn_of(&skipped, garden.size());
                return Self::Garden(Ok(garden));
            }
            Err(error) => error,
        };
        let text = text::decode(&bytes).unwrap_or_default();
        let has_header = has_header(&text);
        if !(is_named_so && has_header) && text.contains(['X', 'x']) && Plan::read(&bytes).is_ok() {
            MAZE
        } else if is_named_so
            || usize::from(has_header) + text.lines().filter(|line| is_row(line)).count() >= 2
        {
            Self::Garden(Err(error))
        } else {
            NOT_A_GARDEN
        }
    }
}

/// Such as `01.in`, `01`, `nowruz1.in.txt` or `input_01.txt`.
fn is_named_as_garden(name: &str) -> bool {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    let is_numbered = |start: &&str| name.strip_prefix(start).is_some_and(|rest| rest.parse::<u32>().is_ok());
    name.ends_with(".in") || ["", "input", "input_", "nowruz"].iter().any(is_numbered)
}

fn has_header(text: &str) -> bool {
    text::lines(text).next().is_some_and(|line| line.is_numeric() && line.numbers().count() == 3)
}

fn is_row(line: &str) -> bool {
    line.contains('.') && line.trim().chars().all(|cell| ".#".contains(cell))
}
