//! `nowruz solve`

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use nowruz::{Budget, Observer, Report, Run, SolveOptions};

use crate::arguments::{seconds, share};
use crate::exit::Exit;
use crate::runs::{self, MazeArgs, RunArgs, Solver};

/// Under the promised 10 s, which leaves time to write the largest maze.
const DEFAULT_TIME: Duration = Duration::from_secs(9);

const EXAMPLES: &str = "Examples:
  nowruz solve garden.in -o garden.out --time 5
  nowruz solve garden.in -o garden.out --time 60 --resume --log run.csv
  nowruz solve inputs -o outputs";

/// Find a maze with many leaves, for a garden or a folder of gardens
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    #[command(flatten)]
    maze: MazeArgs,
    /// Wall time for each garden, reading and writing included [default: up to 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after N passes. The same seed, start and passes give the same maze
    #[arg(long, value_name = "N")]
    passes: Option<u32>,
    /// Stop once the maze has the k leaves that earn full marks
    #[arg(long)]
    stop_at_k: bool,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most of the run that goes to the bound, from 0 to 1 [default: a third]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    bound_share: Option<f64>,
    #[command(flatten)]
    run: RunArgs,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        let has_place = self.maze.output.is_some() || !self.run.is_for_folder();
        ensure!(has_place, "a folder of gardens needs -o, with a folder for the mazes");
        runs::run(&self, &self.run)
    }

    fn has_no_limit(&self) -> bool {
        self.time.is_none() && self.passes.is_none()
    }
}

impl Solver for Solve {
    fn maze_args(&self) -> Option<&MazeArgs> {
        Some(&self.maze)
    }

    fn time(&self) -> Option<Duration> {
        self.time.or(self.has_no_limit().then_some(DEFAULT_TIME))
    }

    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn call(&self, run: &mut Run, budget: &Budget, observer: &mut dyn Observer) -> Report {
        let mut options = SolveOptions::default();
        (options.passes, options.stop_when_stalled) = (self.passes, self.has_no_limit());
        options.bound_share = self.bound_share.unwrap_or(options.bound_share);
        options.enough = run.garden().k().filter(|_| self.stop_at_k).map(NonZeroU32::get);
        run.solve(&options, budget, observer)
    }
}
