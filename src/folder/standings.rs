//! The scores of a folder's mazes.

use std::fmt;
use std::num::NonZeroU32;

use anyhow::Result;
use nowruz_common::{Garden, Maze, Score};
use serde::Serialize;

use super::{Match, Mazes, Task, Verdict};
use crate::exit::Exit;
use crate::summary::{gap, warn_of_count};
use crate::table::{Table, or_dash};
use crate::terminal;

/// What a maze earns.
#[derive(Serialize)]
pub(super) struct Mark {
    pub(super) valid: bool,
    pub(super) leaves: u32,
    #[serde(serialize_with = "points")]
    pub(super) score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(skip)]
    pub(super) exit: Exit,
}

#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    rows: Option<usize>,
    cols: Option<usize>,
    k: Option<NonZeroU32>,
    #[serde(flatten)]
    mark: Mark,
    #[serde(flatten)]
    run: Option<Outcome>,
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

pub(super) fn points<S: serde::Serializer>(score: &Option<Score>, serializer: S) -> Result<S::Ok, S::Error> {
    score.map(Score::points).serialize(serializer)
}

impl Mark {
    pub(super) fn new(garden: &Garden, verdict: &Verdict) -> Self {
        let (leaves, reason) = (verdict.maze().map_or(0, Maze::leaves), verdict.reason().map(String::from));
        Self { valid: reason.is_none(), leaves, score: garden.score(leaves), reason, exit: verdict.exit() }
    }

    pub(super) fn failed(error: &anyhow::Error) -> Self {
        let (reason, score) = (Some(format!("{error:#}")), Some(Score::default()));
        Self { valid: false, leaves: 0, score, reason, exit: Exit::Unusable }
    }
}

impl Row {
    /// Judges the maze that is there.
    pub(crate) fn judged(task: &Task, mazes: &Mazes, found: &Match) -> Self {
        match Verdict::of(task, mazes, found) {
            Ok((garden, verdict)) => Self::new(task, garden, &verdict, None),
            Err(error) => Self::failed(task, &error),
        }
    }

    pub(crate) fn new(task: &Task, garden: &Garden, verdict: &Verdict, run: Option<Outcome>) -> Self {
        let (rows, cols) = (Some(garden.size().rows()), Some(garden.size().cols()));
        Self { name: task.name.clone(), rows, cols, k: garden.k(), mark: Mark::new(garden, verdict), run }
    }

    pub(crate) fn failed(task: &Task, error: &anyhow::Error) -> Self {
        Self {
            name: task.name.clone(),
            rows: None,
            cols: None,
            k: None,
            mark: Mark::failed(error),
            run: None,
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
        Self { score: Some(gardens.iter().filter_map(|row| row.mark.score).sum()), gardens }
    }

    /// Prints them, and says how the worst row ends the command.
    pub(crate) fn print(&self, json: bool) -> Result<Exit> {
        if json { terminal::print_json(self) } else { terminal::print(self) }?;
        if self.gardens.iter().flat_map(|row| &row.run).any(|run| run.has_only_counted) {
            warn_of_count();
        }
        Ok(self.gardens.iter().map(|row| row.mark.exit).max().unwrap_or(Exit::Done))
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
                row.mark.leaves.to_string(),
                or_dash(row.mark.score),
                or_dash(run.map(|run| format!("+{}", run.gain))),
                or_dash(run.map(|run| run.bound)),
                or_dash(run.map(|run| gap(row.mark.leaves, run.bound))),
            ];
            let remark = match run {
                Some(Outcome { optimal: true, .. }) => "optimal",
                Some(Outcome { has_only_counted: true, .. }) => "the bound only counts cells",
                _ => "",
            };
            table.push(cells.into_iter().take(columns), row.mark.reason.as_deref().unwrap_or(remark));
        }
        let total = ["total", "", "", "", &or_dash(self.score), "", "", ""].map(String::from);
        table.push(total.into_iter().take(columns), "");
        table.fmt(f)
    }
}
