//! `nowruz bound`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use nowruz::Task;

use crate::arguments::seconds;
use crate::exit::Exit;
use crate::runs::{self, RunArgs, Solver};

const EXAMPLES: &str = "Examples:
  nowruz bound garden.in --time 3 --certificate prices.zip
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
    /// Also write prices as a zip for `nowruz verify`, and print the bound that they prove. This comes on top of --time. For a
    /// folder of gardens it is a folder
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        let (task, certificates) =
            (Task::bound(self.time, self.rounds, self.certificate.is_some()), self.certificate.as_deref());
        runs::run(&Solver { task, maze_args: None, seed: None, certificates }, &self.run)
    }
}
