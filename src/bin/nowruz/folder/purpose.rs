//! What an item of a folder is meant as, by its name and its kind. A doubtful one counts as what the folder is for,
//! so that it gets an error and is not passed over.

use nowruz::Plan;

use super::name::Name;
use crate::files::{Form, Item, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Though it may not read as one.
    Garden,
    /// Though it may be invalid.
    Maze,
    /// What it is instead.
    Other(&'static str),
}

impl Purpose {
    pub(super) fn among_gardens(item: &Item) -> Self {
        let name = Name::of(&item.name);
        if let Some(purpose) = at_a_glance(item, &name).or(name.suits_maze().then_some(Self::Maze)) {
            return purpose;
        }
        let bytes = item.source.bytes().unwrap_or_default();
        match Kind::of(&bytes) {
            Kind::Garden { .. } => Self::Garden,
            Kind::Maze { has_header: false } if Plan::read(&bytes).is_ok() => Self::Maze,
            _ if name.suits_garden() => Self::Garden,
            Kind::Maze { .. } => Self::Maze,
            Kind::Importable => Self::Other("not a garden, but `nowruz import` reads it"),
            _ => Self::Other("not a garden"),
        }
    }

    /// A maze without a bush reads as a garden, so only its name can tell.
    pub(super) fn among_mazes(item: &Item) -> Self {
        let name = Name::of(&item.name);
        match at_a_glance(item, &name) {
            Some(purpose) => purpose,
            None if name.says_garden() => Self::Garden,
            None if name.says_spare_copy() => Self::Other("a spare copy"),
            None => match item.source.bytes().map(|bytes| Kind::of(&bytes)) {
                Ok(Kind::Garden { has_header: true }) => Self::Garden,
                _ if name.says_maze() => Self::Maze,
                Ok(Kind::Maze { .. }) => Self::Maze,
                Ok(Kind::Garden { .. }) => Self::Garden,
                Ok(_) => Self::Other("not a maze"),
                Err(_) => Self::Other("it cannot be read"),
            },
        }
    }

    /// For the note on an item that is skipped.
    pub(super) fn what(self) -> &'static str {
        match self {
            Self::Garden => "a garden",
            Self::Maze => "a maze",
            Self::Other(what) => what,
        }
    }
}

/// The purpose of an item that plainly holds no grid.
fn at_a_glance(item: &Item, name: &Name) -> Option<Purpose> {
    let what = match item.form {
        _ if name.is_hidden() => Some("hidden"),
        Form::Folder => Some("a folder"),
        Form::Special => Some("not a regular file"),
        Form::File | Form::BrokenLink => name.is_document().then_some("a document"),
    };
    what.map(Purpose::Other)
}
