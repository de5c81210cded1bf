//! Getting a solver's maze to the user: saving as the search goes, and printing the result.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::Args;
use nowruz_common::{Budget, Garden, Maze, Observer, Score};
use serde::Serialize;

use crate::files::{MazeFile, Saved, Source};
use crate::progress::Progress;
use crate::terminal::{self, counted, say};

/// The arguments of every subcommand that makes a maze.
#[derive(Args)]
pub(crate) struct MazeArgs {
    /// The garden's file, or - for standard input
    pub(crate) garden: Source,
    /// Write the maze here, unless the file holds a better one [default: standard output]
    #[arg(short, long, value_name = "MAZE")]
    pub(crate) output: Option<PathBuf>,
    /// Start from this maze
    #[arg(long, value_name = "MAZE")]
    pub(crate) start: Option<Source>,
    /// Print one JSON object in place of the maze
    #[arg(long)]
    pub(crate) json: bool,
}

impl MazeArgs {
    /// The garden, and the maze to start from.
    pub(crate) fn read(&self) -> Result<(Garden, Option<Maze>)> {
        self.start.iter().try_for_each(|start| start.ensure_apart_from(&self.garden))?;
        let garden = self.garden.garden()?;
        let start = self.start.as_ref().map(|start| start.maze(&garden)).transpose()?;
        Ok((garden, start))
    }

    pub(crate) fn open<'a>(&self, garden: &'a Garden) -> Result<Option<MazeFile<'a>>> {
        self.output.as_ref().map(|path| MazeFile::open(path, garden, &self.garden)).transpose()
    }

    /// Prints the maze or the JSON object, which also gets the fields of `more`. The summary follows.
    pub(crate) fn print(
        &self,
        garden: &Garden,
        maze: &Maze,
        bound: u32,
        started: Instant,
        more: impl Serialize,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Report<'a, T> {
            leaves: u32,
            k: Option<NonZeroU32>,
            score: Option<f64>,
            bound: u32,
            optimal: bool,
            seconds: f64,
            #[serde(flatten)]
            more: T,
            #[serde(skip_serializing_if = "Option::is_none")]
            maze: Option<Vec<&'a str>>,
        }
        let (leaves, text) = (maze.leaves(), self.output.is_none().then(|| maze.to_string()));
        if self.json {
            terminal::print_json(&Report {
                leaves,
                k: garden.k(),
                score: garden.score(leaves).map(Score::points),
                bound,
                optimal: leaves == bound,
                seconds: seconds_since(started),
                more,
                maze: text.as_ref().map(|text| text.lines().collect()),
            })?;
        } else {
            terminal::print(text.unwrap_or_default())?;
        }
        let verdict =
            if leaves == bound { "gap 0, optimal".into() } else { format!("gap {}", gap(leaves, bound)) };
        say!("{}, bound {bound}, {verdict}, {:.2} s", describe(garden, leaves), seconds_since(started));
        Ok(())
    }
}

/// How far the leaves are under the bound, and that as a share of it.
pub(crate) fn gap(leaves: u32, bound: u32) -> String {
    let gap = bound - leaves;
    format!("{gap} ({:.2}%)", 100.0 * f64::from(gap) / f64::from(bound.max(1)))
}

/// To the millisecond.
pub(crate) fn seconds_since(started: Instant) -> f64 {
    started.elapsed().as_millis() as f64 / 1000.0
}

/// The leaves, with their points if the garden has a `k`.
pub(crate) fn describe(garden: &Garden, leaves: u32) -> String {
    let points =
        garden.k().zip(garden.score(leaves)).map(|(k, score)| format!(" ({score} points at k = {k})"));
    counted(leaves, "leaf", "leaves") + &points.unwrap_or_default()
}

/// Watches a search: it shows the progress, and saves a better maze now and then.
pub(crate) struct Delivery<'a> {
    file: Option<MazeFile<'a>>,
    progress: Progress,
    budget: Budget,
    next_save: Instant,
}

impl<'a> Delivery<'a> {
    const SAVE_EVERY: Duration = Duration::from_secs(1);
    /// Saving takes at most one part in so many of the time.
    const SAVE_SHARE: u32 = 100;

    pub(crate) fn start(file: Option<MazeFile<'a>>, budget: &Budget) -> Self {
        let progress = Progress::start(budget.remaining());
        Self { file, progress, budget: budget.clone(), next_save: Instant::now() + Self::SAVE_EVERY }
    }

    /// Saves the search's last word, and returns the maze that the user now has.
    pub(crate) fn finish(self, maze: Maze) -> Result<Maze> {
        drop(self.progress);
        let Some(mut file) = self.file else { return Ok(maze) };
        match file.offer(&maze).map_err(|error| rescue(&maze, error))? {
            Saved::Offered => Ok(maze),
            Saved::Kept(kept) => {
                let name = file.target().name().display();
                say!("kept {name}: it has {} leaves, and this run found {}", kept.leaves(), maze.leaves());
                Ok(kept)
            }
        }
    }
}

impl Observer for Delivery<'_> {
    fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze) {
        self.progress.show(counted(leaves, "leaf", "leaves"));
        let began = Instant::now();
        let due = began >= self.next_save && !self.budget.is_spent();
        if let Some(file) = self.file.as_mut().filter(|file| due && !file.target().is_stream()) {
            if let Err(error) = file.offer(&maze()) {
                self.progress.suspend(|| say!("warning: {error:#}"));
            }
            self.next_save = began + Self::SAVE_EVERY.max(began.elapsed() * Self::SAVE_SHARE);
        }
    }
}

/// Puts a maze that could not be saved where the user can still fetch it.
fn rescue(maze: &Maze, error: anyhow::Error) -> anyhow::Error {
    let put_aside = || -> Result<PathBuf> {
        let mut spare = tempfile::Builder::new().prefix("nowruz-").suffix(".out").tempfile()?;
        spare.write_all(maze.to_string().as_bytes())?;
        Ok(spare.keep()?.1)
    };
    match put_aside() {
        Ok(path) => anyhow!("{error:#}; the maze is in {} instead", path.display()),
        Err(_) if terminal::print(maze).is_ok() => {
            anyhow!("{error:#}; the maze went to standard output instead")
        }
        Err(_) => error,
    }
}
