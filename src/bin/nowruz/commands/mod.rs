//! The subcommands, one file each.

mod bound;
mod check;
mod companions;
mod compare;
mod completions;
mod count;
mod cross_check;
mod exact;
mod export;
mod generate;
mod help;
mod hint;
mod import;
mod pack;
mod render;
mod score;
mod solve;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::exit::Exit;
use crate::{signals, terminal};

const EXIT_CODES: &str = "Exit codes: 0 done; 1 an invalid maze, or solvers that disagree; 2 bad usage or an \
    unreadable input; 3 no proof, count or maze within the limits; 4 no maze can keep the kept cells; \
    130 interrupted.";

/// Plants bushes in a garden so that the open cells form one tree with as many leaves as possible
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Hint(hint::Hint),
    Score(score::Score),
    Compare(compare::Compare),
    Pack(pack::Pack),
    Render(render::Render),
    Bound(bound::Bound),
    Verify(verify::Verify),
    Exact(exact::Exact),
    Count(count::Count),
    Export(export::Export),
    CrossCheck(cross_check::CrossCheck),
    Generate(generate::Generate),
    Import(import::Import),
    Completions(completions::Completions),
    #[command(flatten)]
    Companion(companions::Companion),
}

impl Cli {
    /// Exits on bad usage, and after the help.
    pub(crate) fn from_arguments() -> Self {
        Self::from_arg_matches(&help::grouped(Self::command()).get_matches())
            .unwrap_or_else(|error| error.exit())
    }

    pub(crate) fn run(self) -> Result<Exit> {
        signals::install();
        terminal::note_streams();
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Pack(command) => command.run(),
            Command::Render(command) => command.run(),
            Command::Bound(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Exact(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::CrossCheck(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Import(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Companion(command) => command.run(),
        }
    }
}
