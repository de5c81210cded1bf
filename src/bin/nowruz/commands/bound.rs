//! `nowruz bound`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use nowruz::{Budget, Observer, Report, Run};

use crate::arguments::seconds;
use crate::exit::Exit;
use crate::runs::{self, MazeArgs, RunArgs, Solver};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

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
    /// Also write the prices that prove the bound, as a zip for `nowruz verify`. This comes on top of --time. For a
    /// folder of gardens it is a folder
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        runs::run(&self, &self.run)
    }
}

impl Solver for Bound {
    fn maze_args(&self) -> Option<&MazeArgs> {
        None
    }

    fn time(&self) -> Option<Duration> {
        self.time.or(self.rounds.is_none().then_some(DEFAULT_TIME))
    }

    fn certificates(&self) -> Option<&Path> {
        self.certificate.as_deref()
    }

    fn call(&self, run: &mut Run, budget: &Budget, observer: &mut dyn Observer) -> Report {
        match self.rounds {
            Some(rounds) => run.bound_in_rounds(rounds, budget, observer),
            None => run.bound(budget, observer),
        }
    }
}
