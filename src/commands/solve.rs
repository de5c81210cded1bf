//! `nowruz solve`

use std::num::NonZeroU32;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use nowruz::{Budget, Garden, Maze, Report, Run, SolveOptions};
use nowruz_driver::{on_threads, useful_memory, useful_threads};
use serde_json::json;

use crate::arguments::{RunArgs, seconds, share};
use crate::exit::{self, Exit};
use crate::files::{Source, can_list};
use crate::folder::{Gardens, Match, Outcome, Outputs, Row, Share, Standings, Task, Verdict, side_by_side};
use crate::maze_args::MazeArgs;
use crate::signals;
use crate::summary::{describe, warn_of_count};
use crate::terminal::say;
use crate::watch::{Log, Section, Watch};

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

/// What a run leaves the user with.
struct Solved {
    maze: Maze,
    report: Report,
    has_only_counted: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        match &self.maze.garden {
            Source::File(inputs) if can_list(inputs) => self.solve_folder(inputs),
            _ => on_threads(self.run.threads(), || self.solve_one()),
        }
    }

    fn solve_one(&self) -> Result<Exit> {
        let started = Instant::now();
        let garden = self.maze.garden()?;
        let (start, file, log) = self.maze.open(&garden, &self.run)?;
        let watch =
            Watch { started, quiet: self.run.quiet, log: log.as_ref().map(Log::whole), file, name: None };
        let solved = self.solve(&garden, self.run.start(&garden, start.as_ref(), self.seed)?, watch)?;
        self.maze.print(&garden, &solved.maze, &solved.report, started, json!({ "seed": self.seed }))?;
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
        let (tasks, outputs) = (gardens.survey()?, Outputs::create(folder, &gardens, self.run.overwrite)?);
        // The log must not have the name of a maze that is still to be written.
        let namesake = self
            .run
            .log
            .as_deref()
            .and_then(Path::file_name)
            .map(|name| folder.join(name).with_extension("out"));
        let is_resumed = outputs.mazes.sources().next().is_some();
        let log = self.run.open_log(
            gardens.sources().chain(outputs.mazes.sources()),
            namesake.as_deref(),
            is_resumed,
        )?;
        let tasks = tasks.enumerate().map(|(number, task)| {
            (outputs.mazes.find(&task), task, log.as_ref().map(|log| log.section(number)))
        });
        let can_use = |(_, task, _): &(_, Task, _)| match task.garden().map(Garden::size) {
            Ok(size) => Share { threads: useful_threads(size), memory: useful_memory(size) },
            Err(_) => Share { threads: 1, memory: 0 },
        };
        let row = |(found, task, log), share: Share| {
            let row = match signals::received() {
                true => Row::judged(&task, &outputs.mazes, &found),
                false => on_threads(share.threads, || self.solve_task(&task, &found, &outputs, log))
                    .unwrap_or_else(|error| {
                        exit::report(&error);
                        Row::failed(&task, &error)
                    }),
            };
            (row, found)
        };
        let (rows, matches): (_, Vec<_>) =
            side_by_side(tasks, self.run.share(), can_use, row).into_iter().unzip();
        outputs.mazes.tell_of_the_rest(&matches);
        let exit = Standings::new(rows).print(self.maze.json)?;
        log.map_or(Ok(()), Log::close)?;
        Ok(exit)
    }

    fn solve_task(&self, task: &Task, found: &Match, outputs: &Outputs, log: Option<Section>) -> Result<Row> {
        // Waiting for threads does not count as the garden's time.
        let started = Instant::now() - task.reading;
        let garden = task.garden()?;
        let (file, start) = outputs.open(task, garden, found)?;
        let before = start.as_ref().map_or(0, Maze::leaves);
        let watch = Watch { started, quiet: self.run.quiet, log, file: Some(file), name: Some(&task.name) };
        let run = self.run.start(garden, start.as_ref(), self.seed)?;
        let Solved { maze, report: Report { bound, .. }, has_only_counted } =
            self.solve(garden, run, watch)?;
        if !self.run.quiet {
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

    fn solve(&self, garden: &Garden, mut run: Run, watch: Watch) -> Result<Solved> {
        let (mut options, budget) = (SolveOptions::default(), self.budget(watch.started));
        (options.passes, options.stop_when_stalled) = (self.passes, self.has_no_limit());
        options.bound_share = self.bound_share.unwrap_or(options.bound_share);
        options.enough = garden.k().filter(|_| self.stop_at_k).map(NonZeroU32::get);
        let (report, maze) =
            watch.over(&mut run, &budget, |run, observer| run.solve(&options, &budget, observer))?;
        Ok(Solved { maze, report, has_only_counted: run.has_only_counted() })
    }

    fn has_no_limit(&self) -> bool {
        self.time.is_none() && self.passes.is_none()
    }

    /// What is left for a garden whose reading began at `started`.
    fn budget(&self, started: Instant) -> Budget {
        let time = self.time.or(self.has_no_limit().then_some(DEFAULT_TIME));
        let budget =
            time.map_or_else(Budget::unlimited, |time| Budget::of(time.saturating_sub(started.elapsed())));
        budget.or_until(&signals::interrupt())
    }
}
