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

use anyhow::Result;
use nowruz_common::{Garden, Plan, text};

use super::name::Name;
use crate::files::{Form, Item, Source, is_document, is_hidden};
use crate::import::Foreign;

pub(super) enum Kind {
    /// It is meant as a garden, though it may not read as one.
    Garden(Result<Garden>),
    /// What it is instead.
    Other(&'static str),
}

const NOT_A_GARDEN: Kind = Kind::Other("not a garden");
const MAZE: Kind = Kind::Other("a maze");

/// What an item is, if it is plain without reading that it holds no grid.
pub(super) fn at_a_glance(item: &Item) -> Option<&'static str> {
    let name = item.name.to_string_lossy();
    match item.form {
        _ if is_hidden(&name) => Some("hidden"),
        Form::Folder => Some("a folder"),
        Form::Special => Some("not a regular file"),
        Form::File | Form::BrokenLink => is_document(&name).then_some("a document"),
    }
}

impl Kind {
    pub(super) fn of(item: &Item) -> Self {
        let name = Name::of(&item.name);
        match at_a_glance(item) {
            Some(what) => Self::Other(what),
            None if name.suits_maze() => MAZE,
            None => Self::by_content(&item.source, name.suits_garden()),
        }
    }

    fn by_content(source: &Source, is_named_so: bool) -> Self {
        let bytes = match source.bytes() {
            Ok(bytes) => bytes,
            Err(error) if is_named_so => return Self::Garden(Err(error)),
            Err(_) => return NOT_A_GARDEN,
        };
        let error = match source.garden_in(&bytes) {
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
        } else if Foreign::of(&bytes).is_some() {
            Self::Other("not a garden, but `nowruz import` reads it")
        } else {
            NOT_A_GARDEN
        }
    }
}

fn has_header(text: &str) -> bool {
    text::lines(text).next().is_some_and(|line| line.is_numeric() && line.numbers().count() == 3)
}

fn is_row(line: &str) -> bool {
    line.contains('.') && line.trim().chars().all(|cell| ".#".contains(cell))
}
