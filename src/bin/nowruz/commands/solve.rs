//! `nowruz solve`

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use nowruz::{SolveOptions, Task};

use crate::arguments::{seconds, share};
use crate::exit::Exit;
use crate::runs::{self, MazeArgs, RunArgs};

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
        let mut options = SolveOptions::default();
        (options.passes, options.stop_at_k) = (self.passes, self.stop_at_k);
        options.bound_share = self.bound_share.unwrap_or(options.bound_share);
        let task = Task::solve(self.time, options);
        runs::run(task, Some(&self.maze), Some(self.seed), &self.run)
    }
}
