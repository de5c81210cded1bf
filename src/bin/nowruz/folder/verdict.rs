//! What the official checker makes of a garden's maze.

use anyhow::{Context, Result};
use nowruz::{Garden, Maze, check};

use super::{Match, Mazes, Task};
use crate::exit::Exit;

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
    pub(crate) fn of<'a>(task: &'a Task, mazes: &Mazes, found: &Match) -> Result<(&'a Garden, Self)> {
        let garden = task.garden()?;
        let verdict = match mazes.choose(found, task) {
            Ok(Some(file)) => file
                .bytes()
                .and_then(|bytes| check(garden, &bytes).with_context(|| file.to_string()))
                .map_or_else(|error| Self::Invalid(format!("{error:#}")), Self::Valid),
            Ok(None) => Self::Missing(mazes.why_none(task)),
            Err(error) => Self::Unclear(error.to_string()),
        };
        Ok((garden, verdict))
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
