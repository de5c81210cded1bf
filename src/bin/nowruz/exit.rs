//! The exit codes, which are the same for every subcommand.

use crate::terminal::say;

/// How a command ended. Of several outcomes the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done,
    /// An invalid maze, or solvers that disagree.
    Invalid,
    /// No proof, count or maze within the limits.
    Unfinished,
    /// It is proved that no maze keeps the kept cells.
    Impossible,
    /// Bad usage, or a file that cannot be read or written.
    Unusable,
    Interrupted,
}

impl Exit {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Invalid => 1,
            Self::Unusable => 2,
            Self::Unfinished => 3,
            Self::Impossible => 4,
            Self::Interrupted => 130,
        }
    }
}

/// An error that is about an invalid maze, and not about usage.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct InvalidMaze(pub(crate) String);

/// Prints an error, and says which exit it calls for.
pub(crate) fn report(error: &anyhow::Error) -> Exit {
    say!("error: {error:#}");
    if error.is::<InvalidMaze>() { Exit::Invalid } else { Exit::Unusable }
}
