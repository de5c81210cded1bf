//! A run on each garden of a folder, side by side where threads and memory allow.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nowruz::{Maze, Resources, Start};

use super::watch::{Log, Section, Watch};
use super::{Job, RunArgs, Solver, certificate};
use crate::exit::{self, Exit};
use crate::files::Beginning;
use crate::folder::{Gardens, Match, Outputs, Row, Standings, Task, side_by_side};
use crate::signals;
use crate::terminal::say;

struct Folder<'a> {
    solver: &'a Solver<'a>,
    args: &'a RunArgs,
    outputs: Option<Outputs>,
}

pub(super) fn run(solver: &Solver, args: &RunArgs, gardens: &Path) -> Result<Exit> {
    ensure!(
        solver.maze_args.is_none_or(|it| it.start.is_none()),
        "--start is for one garden; a folder goes on from the mazes in -o, and `nowruz compare -o` puts others there"
    );
    let gardens = Gardens::open(gardens)?;
    let (tasks, output) = (gardens.survey()?, solver.maze_args.and_then(|it| it.output.as_deref()));
    let outputs = output.map(|path| Outputs::create(path, &gardens, args.overwrite)).transpose()?;
    if let Some(path) = args.certificate.as_deref() {
        ensure!(
            path.is_dir() || path != "-" && path.extension().is_none_or(|extension| extension != "zip"),
            "each garden gets a certificate of its own, so give --certificate a folder in place of {}",
            path.display()
        );
        std::fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
    }
    let folder = Folder { solver, args, outputs };
    let log = folder.open_log(&gardens, output)?;

    let tasks = tasks.enumerate().map(|(number, task)| (task, log.as_ref().map(|log| log.section(number))));
    let can_use = |(task, _): &(Task, _)| match task.garden() {
        Ok(garden) => solver.task.useful_resources(garden, args.memory),
        Err(_) => Resources { threads: 1, memory: 0 },
    };
    let rows =
        side_by_side(tasks, args.resources(), can_use, |(task, log), share| folder.row(&task, share, log));
    let (rows, matches): (_, Vec<_>) = rows.into_iter().unzip();
    folder.outputs.iter().for_each(|outputs| outputs.mazes.tell_of_the_rest(matches.iter().flatten()));
    let exit = Standings::new(rows, solver.maze_args.is_some()).print(args.json)?;
    log.map_or(Ok(()), Log::close)?;
    Ok(exit)
}

impl Folder<'_> {
    fn open_log(&self, gardens: &Gardens, output: Option<&Path>) -> Result<Option<Log>> {
        let Some(name) = self.args.log.as_deref().and_then(Path::file_name) else {
            return self.args.open_log([], [None; 2], false);
        };
        // The log must not have the name of a maze or a certificate that is still to be written.
        let namesakes = [(output, "out"), (self.args.certificate.as_deref(), "zip")]
            .map(|(folder, extension)| Some(folder?.join(name).with_extension(extension)));
        let mazes = || self.outputs.iter().flat_map(|outputs| outputs.mazes.sources());
        self.args.open_log(
            gardens.sources().chain(mazes()),
            namesakes.each_ref().map(Option::as_deref),
            mazes().next().is_some(),
        )
    }

    /// After a signal the gardens that are left only get their earlier mazes judged.
    fn row(&self, task: &Task, share: Resources, log: Option<Section>) -> (Row, Option<Match>) {
        let found = self.outputs.as_ref().map(|outputs| outputs.mazes.find(task));
        let outputs = self.outputs.as_ref().zip(found.as_ref());
        let row = match outputs {
            Some((outputs, found)) if signals::received() => {
                Row::judged(task, &outputs.mazes, found, Default::default())
            }
            None if signals::received() => Row::without_result(task, "interrupted".into(), Exit::Interrupted),
            _ => self.solve(task, outputs, share, log).unwrap_or_else(|error| {
                exit::report(&error);
                Row::failed(task, &error)
            }),
        };
        (row, found)
    }

    fn solve(
        &self,
        task: &Task,
        outputs: Option<(&Outputs, &Match)>,
        share: Resources,
        log: Option<Section>,
    ) -> Result<Row> {
        let Self { solver, args, .. } = *self;
        // Waiting for threads does not count as the garden's time.
        let (started, garden) = (Instant::now() - task.reading, task.garden()?);
        let (file, start) =
            outputs.map(|(outputs, found)| outputs.open(task, garden, found)).transpose()?.unzip();
        let (start, certificate) = (
            start.and_then(Beginning::best),
            args.certificate.as_ref().map(|folder| folder.join(&task.maze_name).with_extension("zip")),
        );
        let certificate =
            certificate.map(|path| certificate::open(&path, [&task.source], args.overwrite)).transpose()?;
        let before = start.as_ref().and_then(Start::as_it_is).map_or(0, Maze::leaves);

        let watch = Watch { started, quiet: args.quiet, log, file, name: Some(&task.name) };
        let (mut run, outcome) = Job { solver, args, garden, start, threads: share.threads, watch }.run()?;
        certificate
            .map(|target| certificate::write(&target, &mut run, &outcome, &solver.task, args))
            .transpose()?;
        if !args.quiet {
            let result = match (&outcome.maze, &outcome.no_maze) {
                (Some(maze), _) => garden.describe(maze.leaves()),
                (None, Some(no_maze)) => no_maze.to_string(),
                (None, None) => format!("bound {}", outcome.report.bound),
            };
            say!("{}: {result}", task.name);
        }
        outcome.beyond_certificate().into_iter().for_each(|note| say!("note: {}: {note}", task.name));
        Ok(Row::of_run(task, garden, outcome, before))
    }
}
