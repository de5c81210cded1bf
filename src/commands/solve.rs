//! `nowruz solve`

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use nowruz::{Budget, Garden, Maze, Options};
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::delivery::{Delivery, MazeArgs, describe};
use crate::exit::{self, Exit};
use crate::files::{MazeFile, Source};
use crate::folder::{Row, Run, Standings, Task, Verdict, survey};
use crate::signals;
use crate::terminal::say;

/// Under the promised 10 s, which leaves time to write the largest maze.
const DEFAULT_TIME: Duration = Duration::from_secs(9);

const EXAMPLES: &str =
    "GARDEN may also be a folder. Then -o names the folder of mazes, and each maze there is improved.

Examples:
  nowruz solve garden.in -o garden.out --time 5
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
        self.threads.run(|| match &self.maze.garden {
            Source::File(inputs) if inputs.is_dir() => self.solve_folder(inputs),
            _ => self.solve_one(),
        })
    }

    fn solve_one(&self) -> Result<Exit> {
        let (started, budget) = (Instant::now(), self.budget());
        let (garden, start) = self.maze.read()?;
        let (maze, bound) = self.search(&garden, start, self.maze.open(&garden)?, budget)?;
        self.maze.print(&garden, &maze, bound, started, json!({ "seed": self.seed }))?;
        Ok(Exit::Done)
    }

    fn solve_folder(&self, inputs: &Path) -> Result<Exit> {
        let outputs =
            self.maze.output.as_ref().context("a folder of gardens needs -o, with a folder for the mazes")?;
        ensure!(
            self.maze.start.is_none(),
            "--start is for one garden; a folder goes on from the mazes in -o"
        );
        let tasks = survey(inputs, outputs)?;
        std::fs::create_dir_all(outputs)
            .with_context(|| format!("cannot make the folder {}", outputs.display()))?;
        let row = |task| match signals::received() {
            true => Row::judged(task),
            false => self.solve_task(task).unwrap_or_else(|error| {
                exit::report(&error);
                Row::failed(task, &error)
            }),
        };
        Standings::new(tasks.iter().map(row).collect()).print(self.maze.json)
    }

    fn solve_task(&self, task: &Task) -> Result<Row> {
        let budget = self.budget();
        let garden = task.garden()?;
        let file = MazeFile::open(&task.maze, &garden, &task.source)?;
        let start = file.held().cloned();
        let before = start.as_ref().map_or(0, Maze::leaves);
        let (maze, bound) = self.search(&garden, start, Some(file), budget)?;
        say!("{}: {}", task.name, describe(&garden, maze.leaves()));
        let run = Run { gain: maze.leaves() - before, bound, optimal: maze.leaves() == bound };
        Ok(Row::new(task, &garden, Verdict::Valid(maze), Some(run)))
    }

    /// The maze that the user has afterwards, and the bound.
    fn search(
        &self,
        garden: &Garden,
        start: Option<Maze>,
        file: Option<MazeFile>,
        budget: Budget,
    ) -> Result<(Maze, u32)> {
        let budget = budget.or_until(signals::interrupt());
        let mut options = Options::default();
        (options.seed, options.passes, options.start) = (self.seed, self.passes, start);
        options.stop_when_stalled = self.has_no_limit();
        let mut delivery = Delivery::start(file, &budget);
        let solution = nowruz::solve(garden, &options, &budget, &mut delivery);
        Ok((delivery.finish(solution.maze)?, solution.bound))
    }

    fn has_no_limit(&self) -> bool {
        self.time.is_none() && self.passes.is_none()
    }

    fn budget(&self) -> Budget {
        self.time.or(self.has_no_limit().then_some(DEFAULT_TIME)).map_or_else(Budget::unlimited, Budget::of)
    }
}
