//! The scores of a folder's mazes.

use std::fmt;
use std::num::NonZeroU32;

use anyhow::Result;
use nowruz_common::{Garden, Maze, Score, check};
use serde::Serialize;

use super::Task;
use crate::exit::Exit;
use crate::files::Source;
use crate::summary::{gap, warn_of_count};
use crate::table::{Table, or_dash};
use crate::terminal;

/// What the official checker makes of a task's maze.
pub(crate) enum Verdict {
    Valid(Maze),
    Missing,
    Invalid(String),
}

impl Verdict {
    pub(crate) fn of(task: &Task, garden: &Garden) -> Self {
        if !task.maze.exists() {
            return Self::Missing;
        }
        let judged = Source::File(task.maze.clone()).bytes().and_then(|bytes| Ok(check(garden, &bytes)?));
        judged.map_or_else(|error| Self::Invalid(format!("{}: {error:#}", task.maze.display())), Self::Valid)
    }
}

#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    rows: Option<usize>,
    cols: Option<usize>,
    k: Option<NonZeroU32>,
    valid: bool,
    leaves: u32,
    #[serde(serialize_with = "points")]
    score: Option<Score>,
    #[serde(flatten)]
    run: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    exit: Exit,
}

/// What a solver's run adds to a row.
#[derive(Serialize)]
pub(crate) struct Outcome {
    pub(crate) gain: u32,
    pub(crate) bound: u32,
    pub(crate) optimal: bool,
    #[serde(skip)]
    pub(crate) has_only_counted: bool,
}

fn points<S: serde::Serializer>(score: &Option<Score>, serializer: S) -> Result<S::Ok, S::Error> {
    score.map(Score::points).serialize(serializer)
}

impl Row {
    /// Judges the maze that is there.
    pub(crate) fn judged(task: &Task) -> Self {
        match task.garden() {
            Ok(garden) => Self::new(task, garden, Verdict::of(task, garden), None),
            Err(error) => Self::failed(task, &error),
        }
    }

    pub(crate) fn new(task: &Task, garden: &Garden, verdict: Verdict, run: Option<Outcome>) -> Self {
        let (leaves, reason, exit) = match verdict {
            Verdict::Valid(maze) => (maze.leaves(), None, Exit::Done),
            Verdict::Missing => (0, Some(format!("{} is missing", task.maze.display())), Exit::Done),
            Verdict::Invalid(reason) => (0, Some(reason), Exit::Invalid),
        };
        let (rows, cols) = (Some(garden.size().rows()), Some(garden.size().cols()));
        let (name, valid) = (task.name.clone(), reason.is_none());
        Self {
            name,
            rows,
            cols,
            k: garden.k(),
            valid,
            leaves,
            score: garden.score(leaves),
            run,
            reason,
            exit,
        }
    }

    pub(crate) fn failed(task: &Task, error: &anyhow::Error) -> Self {
        let (name, reason, score) = (task.name.clone(), Some(format!("{error:#}")), Some(Score::default()));
        Self {
            name,
            rows: None,
            cols: None,
            k: None,
            valid: false,
            leaves: 0,
            score,
            run: None,
            reason,
            exit: Exit::Unusable,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Standings {
    #[serde(serialize_with = "points")]
    score: Option<Score>,
    gardens: Vec<Row>,
}

impl Standings {
    pub(crate) fn new(gardens: Vec<Row>) -> Self {
        Self { score: Some(gardens.iter().filter_map(|row| row.score).sum()), gardens }
    }

    /// Prints them, and says how the worst row ends the command.
    pub(crate) fn print(&self, json: bool) -> Result<Exit> {
        if json { terminal::print_json(self) } else { terminal::print(self) }?;
        if self.gardens.iter().flat_map(|row| &row.run).any(|run| run.has_only_counted) {
            warn_of_count();
        }
        Ok(self.gardens.iter().map(|row| row.exit).max().unwrap_or(Exit::Done))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let columns = if self.gardens.iter().any(|row| row.run.is_some()) { 8 } else { 5 };
        let mut table = Table::new(
            ["garden", "size", "k", "leaves", "points", "gain", "bound", "gap"].into_iter().take(columns),
        );
        for row in &self.gardens {
            let run = row.run.as_ref();
            let cells = [
                row.name.clone(),
                or_dash(row.rows.zip(row.cols).map(|(rows, cols)| format!("{rows} x {cols}"))),
                or_dash(row.k),
                row.leaves.to_string(),
                or_dash(row.score),
                or_dash(run.map(|run| format!("+{}", run.gain))),
                or_dash(run.map(|run| run.bound)),
                or_dash(run.map(|run| gap(row.leaves, run.bound))),
            ];
            let remark = match run {
                Some(Outcome { optimal: true, .. }) => "optimal",
                Some(Outcome { has_only_counted: true, .. }) => "the bound only counts cells",
                _ => "",
            };
            table.push(cells.into_iter().take(columns), row.reason.as_deref().unwrap_or(remark));
        }
        let total = ["total", "", "", "", &or_dash(self.score), "", "", ""].map(String::from);
        table.push(total.into_iter().take(columns), "");
        table.fmt(f)
    }
}
