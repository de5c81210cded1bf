//! The mazes that a run could go on from, and the choice among them.

use nowruz::{Maze, Start};

use crate::terminal::say;

/// A start, and the file that it is from.
pub(crate) struct Beginning {
    pub(super) start: Start,
    pub(super) name: String,
}

impl Beginning {
    /// Its maze, unless that needs mending.
    pub(crate) fn maze(&self) -> Option<&Maze> {
        self.start.as_it_is()
    }

    /// The one with the most leaves. One that needs mending comes last, and with a note.
    pub(crate) fn best(candidates: impl IntoIterator<Item = Self>) -> Option<Start> {
        let merit = |it: &Self| (it.maze().is_some(), it.start.maze.leaves());
        let Self { start, name } = candidates.into_iter().max_by_key(merit)?;
        start.note().iter().for_each(|note| say!("note: {name}: {note}"));
        Some(start)
    }
}
