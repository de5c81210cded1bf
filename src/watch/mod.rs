//! Watching a run: its progress, its log, and the file of its best maze.

mod log;
mod progress;
mod saver;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use nowruz_common::{Budget, Maze, Observer};

use self::log::Row;
pub(crate) use self::log::{Log, Section};
pub(crate) use self::progress::Progress;
use self::saver::Saver;
use crate::files::{MazeFile, Source, Target};
use crate::summary::{gap, seconds_since};
use crate::terminal::{counted, harmless, say};

#[derive(Args)]
pub(crate) struct WatchArgs {
    /// Write seconds, leaves and bound to this CSV file as the run goes
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show no progress
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

impl WatchArgs {
    /// `output` is the command's other output.
    pub(crate) fn open_log(&self, output: Option<&Path>) -> Result<Option<Log>> {
        self.log.as_deref().map(|path| Log::create(path, output)).transpose()
    }

    /// For a run that writes any `NAME.out` in the folder of `mazes`. The `gardens` may be a zip.
    pub(crate) fn open_log_beside(&self, gardens: &Source, mazes: &Path) -> Result<Option<Log>> {
        self.log.iter().try_for_each(|log| Target::new(log, [gardens]).map(drop))?;
        let namesake =
            self.log.as_deref().and_then(Path::file_name).map(|name| mazes.join(name).with_extension("out"));
        self.open_log(namesake.as_deref())
    }

    /// Starts to watch a run whose clock began at `started`.
    pub(crate) fn start<'a>(&self, started: Instant, budget: &Budget, log: Option<Section<'a>>) -> Watch<'a> {
        let limit = budget.remaining().map(|left| left.saturating_add(started.elapsed()));
        let progress = Progress::start(started, limit, self.quiet);
        Watch { progress, log, saver: None, name: None, started, leaves: 0, bound: None }
    }
}

pub(crate) struct Watch<'a> {
    progress: Progress,
    log: Option<Section<'a>>,
    saver: Option<Saver<'a>>,
    /// The garden's, in a folder.
    name: Option<&'a str>,
    started: Instant,
    leaves: u32,
    bound: Option<u32>,
}

impl<'a> Watch<'a> {
    pub(crate) fn saving_to(self, file: Option<MazeFile<'a>>, budget: &Budget) -> Self {
        Self { saver: file.map(|file| Saver::new(file, budget)), ..self }
    }

    pub(crate) fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Ends the watch of a run that makes no maze.
    pub(crate) fn finish(mut self) {
        self.note();
    }

    /// Ends the watch, and returns the maze that the user now has.
    pub(crate) fn deliver(mut self, maze: Maze) -> Result<Maze> {
        self.progress.stop();
        let maze = match self.saver.take() {
            Some(saver) => saver.finish(maze)?,
            None => maze,
        };
        self.leaves = maze.leaves();
        self.finish();
        Ok(maze)
    }

    fn note(&mut self) {
        let Self { leaves, bound: Some(bound), name, .. } = *self else { return };
        let state = match leaves {
            0 => format!("bound {bound}"),
            _ => format!("{}, bound {bound}, gap {}", counted(leaves, "leaf", "leaves"), gap(leaves, bound)),
        };
        self.progress.show(name.map_or(String::new(), |name| harmless(name) + ": ") + &state);
        if let Some(log) = &self.log {
            log.write(Row {
                seconds: seconds_since(self.started),
                leaves,
                bound,
                garden: name.map(String::from),
            });
        }
    }
}

impl Observer for Watch<'_> {
    fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze) {
        self.leaves = leaves;
        self.note();
        if let Some(Err(error)) = self.saver.as_mut().map(|saver| saver.save_if_due(maze)) {
            say!("warning: {error:#}");
        }
    }

    fn bounded(&mut self, bound: u32) {
        self.bound = Some(bound);
        self.note();
    }
}
