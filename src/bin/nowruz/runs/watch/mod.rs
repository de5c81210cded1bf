//! Watching a run: its progress, its log, and the file of its best maze.

mod log;
mod progress;
mod saver;

use std::time::Instant;

use anyhow::Result;
use nowruz::{Budget, Maze, Observer, Report, Run, Stop};

use self::log::Row;
pub(crate) use self::log::{Log, Section};
pub(crate) use self::progress::Progress;
use self::saver::Saver;
use crate::files::MazeFile;
use crate::summary::{gap, seconds_since};
use crate::terminal::{counted, harmless};

/// Who watches a run.
pub(crate) struct Watch<'a> {
    /// When the run's clock began.
    pub(crate) started: Instant,
    pub(crate) quiet: bool,
    pub(crate) log: Option<Section<'a>>,
    pub(crate) file: Option<MazeFile<'a>>,
    /// The garden's, in a folder.
    pub(crate) name: Option<&'a str>,
}

impl Watch<'_> {
    /// Makes one call of a run. Returns its report, and the maze that the file now holds: the run's own, or a better
    /// one.
    pub(crate) fn over(
        self,
        run: &mut Run,
        budget: &Budget,
        makes_maze: bool,
        call: impl FnOnce(&mut Run, &mut dyn Observer) -> Report,
    ) -> Result<(Report, Option<Maze>)> {
        let Self { started, quiet, log, file, name } = self;
        let limit = budget.remaining().map(|left| left.saturating_add(started.elapsed()));
        let progress = Progress::start(started, limit, quiet);
        // A run that ends with no maze must leave an earlier log alone.
        log.iter().filter(|_| run.best_maze().leaves().is_none()).for_each(Section::hold);
        let mut notes = Notes { progress, log, name, started, leaves: 0, bound: None };
        let saver = file.map(|file| Saver::new(file, run.best_maze()));
        let report = match &saver {
            Some(saver) => saver.during(|saver| call(run, &mut Watcher { notes: &mut notes, saver })),
            None => call(run, &mut Watcher { notes: &mut notes, saver: None }),
        };
        notes.progress.stop();
        let maze = saver.map(Saver::finish).transpose()?.flatten();
        notes.leaves = maze.as_ref().map(Maze::leaves).or(report.leaves).unwrap_or(0);
        notes.write();
        if !makes_maze && report.stop != Stop::Impossible {
            notes.log.iter().for_each(Section::release);
        }
        Ok((report, maze))
    }
}

/// What a progress bar says.
pub(crate) fn state(leaves: u32, bound: u32) -> String {
    match leaves {
        0 => format!("bound {bound}"),
        _ => format!("{}, bound {bound}, gap {}", counted(leaves, "leaf", "leaves"), gap(leaves, bound)),
    }
}

/// Where the run stands, for the progress bar and the log.
struct Notes<'a> {
    progress: Progress,
    log: Option<Section<'a>>,
    name: Option<&'a str>,
    started: Instant,
    leaves: u32,
    bound: Option<u32>,
}

impl Notes<'_> {
    fn write(&self) {
        let Self { leaves, bound: Some(bound), name, .. } = *self else { return };
        self.progress.show(name.map_or(String::new(), |name| harmless(name) + ": ") + &state(leaves, bound));
        if let Some(log) = &self.log {
            let (seconds, garden) = (seconds_since(self.started), name.map(String::from));
            log.write(Row { seconds, leaves, bound, garden });
            if leaves > 0 {
                log.release();
            }
        }
    }
}

struct Watcher<'a, 'b> {
    notes: &'a mut Notes<'b>,
    /// Only if it has no thread of its own.
    saver: Option<&'a Saver<'b>>,
}

impl Observer for Watcher<'_, '_> {
    fn improved(&mut self, leaves: u32, _: &dyn Fn() -> Maze) {
        self.notes.leaves = leaves;
        self.notes.write();
        self.saver.into_iter().for_each(Saver::save_gain);
    }

    fn bounded(&mut self, bound: u32) {
        self.notes.bound = Some(bound);
        self.notes.write();
    }
}
