//! What the official checker makes of a garden's maze.

use anyhow::{Context, Result};
use clap::Args;
use nowruz::{Garden, Maze, check, check_leniently};

use super::{Match, Mazes, Task};
use crate::exit::Exit;
use crate::files::Source;

/// How strictly a maze must be spelt. The default is the contest's way.
#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// Take a maze in any spelling, such as with small x, spaces or a header
    #[arg(long)]
    lenient: bool,
}

/// Without a maze, it has the reason.
pub(crate) enum Verdict {
    Valid(Maze),
    Missing(String),
    Invalid(String),
    /// Several files could be the maze.
    Unclear(String),
}

impl Verdict {
    /// It is an error if the garden cannot be read.
    pub(crate) fn of<'a>(
        task: &'a Task,
        mazes: &Mazes,
        found: &Match,
        spelling: Spelling,
    ) -> Result<(&'a Garden, Self)> {
        let garden = task.garden()?;
        let verdict = match mazes.choose(found, task) {
            Ok(Some(file)) => Self::of_file(garden, file, spelling),
            Ok(None) => Self::Missing(mazes.why_none(task)),
            Err(error) => Self::Unclear(error.to_string()),
        };
        Ok((garden, verdict))
    }

    pub(crate) fn of_file(garden: &Garden, file: &Source, Spelling { lenient }: Spelling) -> Self {
        let check = if lenient { check_leniently } else { check };
        let maze = file.bytes().and_then(|bytes| check(garden, &bytes).with_context(|| file.to_string()));
        maze.map_or_else(|error| Self::Invalid(format!("{error:#}")), Self::Valid)
    }

    pub(crate) fn maze(&self) -> Option<&Maze> {
        if let Self::Valid(maze) = self { Some(maze) } else { None }
    }

    pub(super) fn reason(&self) -> Option<&str> {
        match self {
            Self::Valid(_) => None,
            Self::Missing(reason) | Self::Invalid(reason) | Self::Unclear(reason) => Some(reason),
        }
    }

    pub(super) fn exit(&self) -> Exit {
        match self {
            Self::Valid(_) | Self::Missing(_) => Exit::Done,
            Self::Invalid(_) => Exit::Invalid,
            Self::Unclear(_) => Exit::Unusable,
        }
    }
}
