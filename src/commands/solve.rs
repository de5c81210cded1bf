//! `nowruz solve`

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use nowruz::{Budget, Garden, Maze, Run, SolveOptions};
use nowruz_driver::useful_threads;
use serde_json::json;

use crate::arguments::{Threads, on_threads, seconds, share};
use crate::exit::{self, Exit};
use crate::files::{Source, can_list};
use crate::folder::{Gardens, Outcome, Outputs, Row, Standings, Task, Verdict, side_by_side};
use crate::maze_args::MazeArgs;
use crate::signals;
use crate::summary::{describe, warn_of_count};
use crate::terminal::say;
use crate::watch::{Log, Section, Watch, WatchArgs};

/// Under the promised 10 s, which leaves time to write the largest maze.
const DEFAULT_TIME: Duration = Duration::from_secs(9);

const EXAMPLES: &str =
    "GARDEN may also be a folder or a zip. Then -o names the folder of mazes, and each maze there is improved.

Examples:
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
    /// Stop after so many passes. The same seed, start and passes give the same maze
    #[arg(long, value_name = "N")]
    passes: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most of the run that goes to the bound, from 0 to 1 [default: a third]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    bound_share: Option<f64>,
    #[command(flatten)]
    watch: WatchArgs,
}

/// What a run leaves the user with.
struct Solved {
    maze: Maze,
    bound: u32,
    has_only_counted: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        self.threads.run(|| match &self.maze.garden {
            Source::File(inputs) if can_list(inputs) => self.solve_folder(inputs),
            _ => self.solve_one(),
        })
    }

    fn solve_one(&self) -> Result<Exit> {
        let started = Instant::now();
        let garden = self.maze.garden()?;
        let (start, file) = self.maze.open(&garden)?;
        let log = self.watch.open_log(self.maze.output.as_deref())?;
        let budget = self.budget(started);
        let watch = self.watch.start(started, &budget, log.as_ref().map(Log::whole)).saving_to(file, &budget);
        let solved = self.solve(&garden, start, &budget, watch)?;
        self.maze.print(&garden, &solved.maze, solved.bound, started, json!({ "seed": self.seed }))?;
        if solved.has_only_counted {
            warn_of_count();
        }
        log.map_or(Ok(()), Log::close)?;
        Ok(Exit::Done)
    }

    fn solve_folder(&self, inputs: &Path) -> Result<Exit> {
        let folder =
            self.maze.output.as_ref().context("a folder of gardens needs -o, with a folder for the mazes")?;
        ensure!(
            self.maze.start.is_none(),
            "--start is for one garden; a folder goes on from the mazes in -o, and `nowruz compare -o` puts others there"
        );
        let gardens = Gardens::open(inputs)?;
        let (tasks, outputs) = (gardens.survey()?, Outputs::create(folder, &gardens)?);
        let log = self.watch.open_log_beside(&self.maze.garden, folder)?;
        let tasks =
            tasks.enumerate().map(|(number, task)| (task, log.as_ref().map(|log| log.section(number))));
        let can_use = |(task, _): &(Task, _)| task.garden().map_or(1, |garden| useful_threads(garden.size()));
        let row = |(task, log), threads| match signals::received() {
            true => Row::judged(&task, outputs.mazes()),
            false => on_threads(threads, || self.solve_task(&task, &outputs, log)).unwrap_or_else(|error| {
                exit::report(&error);
                Row::failed(&task, &error)
            }),
        };
        let rows = side_by_side(tasks, rayon::current_num_threads(), can_use, row);
        outputs.mazes().tell_of_the_rest();
        let exit = Standings::new(rows).print(self.maze.json)?;
        log.map_or(Ok(()), Log::close)?;
        Ok(exit)
    }

    fn solve_task(&self, task: &Task, outputs: &Outputs, log: Option<Section>) -> Result<Row> {
        // Waiting for threads does not count as the garden's time.
        let started = Instant::now() - task.reading;
        let garden = task.garden()?;
        let (file, start) = outputs.open(task, garden)?;
        let before = start.as_ref().map_or(0, Maze::leaves);
        let budget = self.budget(started);
        let watch = self.watch.start(started, &budget, log).saving_to(Some(file), &budget).named(&task.name);
        let Solved { maze, bound, has_only_counted } = self.solve(garden, start, &budget, watch)?;
        if !self.watch.quiet {
            say!("{}: {}", task.name, describe(garden, maze.leaves()));
        }
        let run = Outcome {
            gain: maze.leaves() - before,
            bound,
            optimal: maze.leaves() == bound,
            has_only_counted,
        };
        Ok(Row::new(task, garden, &Verdict::Valid(maze), Some(run)))
    }

    fn solve(
        &self,
        garden: &Garden,
        start: Option<Maze>,
        budget: &Budget,
        mut watch: Watch,
    ) -> Result<Solved> {
        let mut options = SolveOptions::default();
        (options.passes, options.stop_when_stalled) = (self.passes, self.has_no_limit());
        options.bound_share = self.bound_share.unwrap_or(options.bound_share);
        let mut run = Run::with_start(garden, start.as_ref(), self.seed)?;
        let bound = run.solve(&options, budget, &mut watch).bound;
        Ok(Solved { maze: watch.deliver(run.maze())?, bound, has_only_counted: run.has_only_counted() })
    }

    fn has_no_limit(&self) -> bool {
        self.time.is_none() && self.passes.is_none()
    }

    /// What is left for a garden whose reading began at `started`.
    fn budget(&self, started: Instant) -> Budget {
        let time = self.time.or(self.has_no_limit().then_some(DEFAULT_TIME));
        let budget =
            time.map_or_else(Budget::unlimited, |time| Budget::of(time.saturating_sub(started.elapsed())));
        budget.or_until(signals::interrupt())
    }
}
