//! The plumbing around a run, which `solve`, `exact` and `bound` share: for one garden, and for a folder of them.

mod arguments;
mod certificate;
mod folder;
mod outcome;
mod watch;

use std::time::Instant;

use anyhow::Result;
use nowruz::{Budget, Garden, Run, Start, Task};

pub(crate) use self::arguments::{MazeArgs, RunArgs, new_run};
pub(crate) use self::outcome::{Figures, Outcome};
use self::watch::{Log, Watch};
pub(crate) use self::watch::{Progress, state};
use crate::exit::Exit;
use crate::files::{Source, can_list};
use crate::signals;

/// What a subcommand does with a run.
struct Solver<'a> {
    /// Its time is for each garden, reading and writing included.
    task: Task,
    /// For a subcommand that makes a maze.
    maze_args: Option<&'a MazeArgs>,
    /// For a subcommand whose maze depends on one.
    seed: Option<u64>,
}

/// Performs the task on the garden, or on each one of a folder or a zip.
pub(crate) fn run(
    task: Task,
    maze_args: Option<&MazeArgs>,
    seed: Option<u64>,
    args: &RunArgs,
) -> Result<Exit> {
    let solver = &Solver { task: task.for_certificate(args.certificate.is_some()), maze_args, seed };
    match &args.garden {
        Source::File(gardens) if can_list(gardens) => folder::run(solver, args, gardens),
        _ => run_one(solver, args),
    }
}

fn run_one(solver: &Solver, args: &RunArgs) -> Result<Exit> {
    let (started, maze_args) = (Instant::now(), solver.maze_args);
    let given = maze_args.and_then(|it| it.start.as_ref());
    given.map(|start| start.ensure_apart_from(&args.garden)).transpose()?;
    let garden = args.garden.garden()?;
    let (start, file) = maze_args.map(|it| it.open(&garden, args)).transpose()?.unwrap_or_default();
    let outputs @ [maze_path, certificate] =
        [maze_args.and_then(|it| it.output.as_deref()), args.certificate.as_deref()];
    let certificate = certificate
        .map(|path| certificate::open(path, [&args.garden].into_iter().chain(given), args.overwrite))
        .transpose()?;
    certificate.iter().zip(maze_path).try_for_each(|(target, path)| target.ensure_apart_from(path))?;
    let log = args.open_log(
        [&args.garden].into_iter().chain(given),
        outputs,
        maze_args.is_some_and(MazeArgs::goes_on),
    )?;

    let watch = Watch { started, quiet: args.quiet, log: log.as_ref().map(Log::whole), file, name: None };
    let job = Job { solver, args, garden: &garden, start, threads: args.resources().threads, watch };
    let (mut run, outcome) = job.run()?;
    outcome.print(&garden, maze_args.is_some_and(|it| it.output.is_none()), args.json)?;
    certificate
        .map(|target| certificate::write(&target, &mut run, &outcome, &solver.task, args))
        .transpose()?;
    log.map_or(Ok(()), Log::close)?;
    Ok(outcome.exit())
}

/// One garden's run, ready to begin.
struct Job<'a> {
    solver: &'a Solver<'a>,
    args: &'a RunArgs,
    garden: &'a Garden,
    start: Option<Start>,
    threads: usize,
    watch: Watch<'a>,
}

impl Job<'_> {
    fn run(self) -> Result<(Run, Outcome)> {
        let Self { solver, args, garden, start, threads, watch } = self;
        let (started, left) =
            (watch.started, solver.task.time().map(|time| time.saturating_sub(watch.started.elapsed())));
        let budget = left.map_or_else(Budget::unlimited, Budget::of).or_until(&signals::interrupt());
        let mut run = new_run(
            garden,
            start.as_ref().map(|start| &start.maze),
            solver.seed.unwrap_or(0),
            threads,
            args.memory,
        )?;
        let (report, kept) = watch.over(&mut run, &budget, solver.maze_args.is_some(), |run, observer| {
            solver.task.perform(run, &budget, observer)
        })?;
        let maze = solver.maze_args.map(|_| kept.map_or_else(|| run.maze(), Ok));
        let mut outcome = Outcome::new(&run, report, maze, solver.seed, started);
        if args.certificate.is_some() {
            outcome.limit_to_certificate(run.certify(&budget));
        }
        Ok((run, outcome))
    }
}
