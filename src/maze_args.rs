//! What `solve` and `exact` share: the garden, the start and the output, and the report at the end.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use nowruz_common::{Garden, Maze, Score};
use serde::Serialize;

use crate::arguments::RunArgs;
use crate::files::{MazeFile, Source, Target};
use crate::summary::{describe, seconds_since, standing};
use crate::terminal::{self, say};
use crate::watch::Log;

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
    /// Go on from the maze in the file of -o, if there is one
    #[arg(long, requires = "output")]
    resume: bool,
    /// Print one JSON object in place of the maze
    #[arg(long)]
    pub(crate) json: bool,
}

impl MazeArgs {
    pub(crate) fn garden(&self) -> Result<Garden> {
        self.start.iter().try_for_each(|start| start.ensure_apart_from(&self.garden))?;
        self.garden.garden()
    }

    /// The maze to start from, the file for the result, and the log. Of two starts the better is taken.
    pub(crate) fn open<'a>(
        &self,
        garden: &'a Garden,
        run: &RunArgs,
    ) -> Result<(Option<Maze>, Option<MazeFile<'a>>, Option<Log>)> {
        let given = self.start.as_ref().map(|start| start.maze(garden)).transpose()?;
        let open = |path: &PathBuf| MazeFile::open(Target::new(path, [&self.garden], run.overwrite)?, garden);
        let file = self.output.as_ref().map(open).transpose()?;
        let held = file.as_ref().filter(|_| self.resume).map_or(Ok(None), MazeFile::resumed)?;
        let log =
            run.open_log([&self.garden].into_iter().chain(&self.start), self.output.as_deref(), self.resume)?;
        Ok((given.into_iter().chain(held).max_by_key(Maze::leaves), file, log))
    }

    /// Prints the maze or the JSON object, which also gets the fields of `more`. The summary follows.
    pub(crate) fn print(
        &self,
        garden: &Garden,
        maze: &Maze,
        report: &nowruz::Report,
        started: Instant,
        more: impl Serialize,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Report<'a, T> {
            leaves: u32,
            /// The leaves of this run's own maze, where the file kept a better one.
            found: u32,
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
        let bound = report.bound;
        let (leaves, text) = (maze.leaves(), self.output.is_none().then(|| maze.to_string()));
        if self.json {
            terminal::print_json(&Report {
                leaves,
                found: report.leaves,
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
        let verdict = standing(leaves, bound);
        say!("{}, bound {bound}, {verdict}, {:.2} s", describe(garden, leaves), seconds_since(started));
        Ok(())
    }
}
