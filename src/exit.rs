//! The exit codes, which are the same for every subcommand.

use std::process::ExitCode;

use crate::terminal::say;

/// How a command ended. Of several outcomes the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// An invalid maze, or solvers that disagree.
    Invalid = 1,
    /// Bad usage, or a file that cannot be read or written.
    Unusable = 2,
    NoProof = 3,
    Interrupted = 130,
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

pub(crate) fn code(outcome: anyhow::Result<Exit>) -> ExitCode {
    let exit = outcome.unwrap_or_else(|error| report(&error));
    ExitCode::from(if crate::signals::received() { Exit::Interrupted } else { exit } as u8)
}
