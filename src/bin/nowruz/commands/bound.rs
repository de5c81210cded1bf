//! `nowruz bound`

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use nowruz::Task;

use crate::arguments::seconds;
use crate::exit::Exit;
use crate::runs::{self, RunArgs};

const EXAMPLES: &str = "Examples:
  nowruz bound garden.in --time 3 --certificate bound.zip
  nowruz bound inputs --rounds 64";

/// Prove a number of leaves that no maze can exceed
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Bound {
    /// The most wall time for each garden [default: 10, unless --rounds is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after N rounds. The same rounds and memory give the same bound on any machine
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    #[command(flatten)]
    run: RunArgs,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        runs::run(Task::bound(self.time, self.rounds, false), None, None, &self.run)
    }
}
