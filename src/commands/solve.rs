//! `nowruz solve`

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use nowruz_common::Budget;
use nowruz_heuristic::Options;
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::delivery::{Delivery, MazeArgs};
use crate::exit::Exit;
use crate::signals;

/// Just under the promised 10 s, which leaves time to write the maze.
const DEFAULT_TIME: Duration = Duration::from_millis(9500);

/// Find a maze with many leaves
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz solve garden.in -o garden.out --time 5")]
pub(super) struct Solve {
    #[command(flatten)]
    maze: MazeArgs,
    /// Wall time for the whole command [default: up to 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after so many passes. The same seed and passes give the same maze
    #[arg(long, value_name = "N")]
    passes: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let unbounded = self.time.is_none() && self.passes.is_none();
        let budget =
            self.time.or(unbounded.then_some(DEFAULT_TIME)).map_or_else(Budget::unlimited, Budget::of);
        let (garden, start) = self.maze.read()?;
        let file = self.maze.open(&garden)?;
        let budget = budget.or_until(signals::interrupt());

        let mut options = Options::default();
        (options.seed, options.passes, options.start) = (self.seed, self.passes, start);
        options.stop_when_stalled = unbounded;
        let mut delivery = Delivery::start(file, &budget);
        let solution = self.threads.run(|| Ok(nowruz::solve(&garden, &options, &budget, &mut delivery)))?;
        let maze = delivery.finish(solution.maze)?;
        self.maze.print(&garden, &maze, solution.bound, started, json!({ "seed": self.seed }))?;
        Ok(Exit::Done)
    }
}
