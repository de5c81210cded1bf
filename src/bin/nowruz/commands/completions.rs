//! `nowruz completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::exit::Exit;
use crate::terminal;

/// Print a script that completes this program's arguments in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(nowruz completions bash)")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
        terminal::print(String::from_utf8_lossy(&script))?;
        Ok(Exit::Done)
    }
}
