//! The mazes of several sources side by side.

use std::fmt;
use std::num::NonZeroU32;

use anyhow::Result;
use itertools::{Itertools, chain};
use nowruz::{Garden, Maze, Score};
use serde::Serialize;

use super::standings::{Grade, points};
use super::{Match, Mazes, Task, Verdict};
use crate::exit::{self, Exit};
use crate::table::{Table, or_dash};
use crate::terminal::{self, say};

#[derive(Serialize)]
pub(crate) struct Ranking {
    sources: Vec<Total>,
    /// Of each garden's best maze.
    best: Total,
    gardens: Vec<Line>,
}

#[derive(Default, Serialize)]
struct Total {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    leaves: u64,
    #[serde(serialize_with = "points")]
    score: Option<Score>,
}

#[derive(Serialize)]
struct Line {
    name: String,
    k: Option<NonZeroU32>,
    /// The most leaves of a valid maze.
    best: Option<u32>,
    results: Vec<Grade>,
}

impl Total {
    fn add(&mut self, grade: &Grade) {
        self.leaves += grade.leaves.map_or(0, u64::from);
        self.score = chain(self.score, grade.score).sum1();
    }
}

impl Ranking {
    pub(crate) fn of(sources: impl Iterator<Item = String>) -> Self {
        let sources = sources.map(|name| Total { name: Some(name), ..Total::default() }).collect();
        Self { sources, best: Total::default(), gardens: Vec::new() }
    }

    /// Adds a garden's line, and gives its best valid maze. Of equals, that is the first. Each source gets its match.
    pub(crate) fn judge<'a>(
        &mut self,
        task: &'a Task,
        sources: &mut [(Mazes, Vec<Match>)],
    ) -> Option<(&'a Garden, Maze)> {
        let (mut results, mut best) = (Vec::new(), None::<(&Garden, Maze)>);
        for (mazes, matches) in sources {
            let found = mazes.find(task);
            let judged = Verdict::of(task, mazes, &found);
            matches.push(found);
            results.push(judged.as_ref().map_or_else(Grade::failed, |(garden, it)| Grade::new(garden, it)));
            match judged {
                Ok((garden, Verdict::Valid(maze))) => {
                    best = best.filter(|(_, best)| best.leaves() >= maze.leaves()).or(Some((garden, maze)));
                }
                Ok((_, Verdict::Invalid(reason))) => say!("invalid: {reason}"),
                Ok((_, Verdict::Unclear(reason))) => say!("error: {reason}"),
                Ok((_, Verdict::Missing(_))) | Err(_) => {}
            }
        }
        self.sources.iter_mut().zip(&results).for_each(|(total, grade)| total.add(grade));
        results.iter().max_by_key(|grade| grade.leaves).into_iter().for_each(|grade| self.best.add(grade));
        let k = task.garden().map_err(|error| exit::report(&error)).ok().and_then(Garden::k);
        let leaves = best.as_ref().map(|(_, maze)| maze.leaves());
        self.gardens.push(Line { name: task.name.clone(), k, best: leaves, results });
        best
    }

    /// Prints it, and says how the worst result ends the command.
    pub(crate) fn print(&self, json: bool) -> Result<Exit> {
        if json { terminal::print_json(self) } else { terminal::print(self) }?;
        let grades = self.gardens.iter().flat_map(|line| &line.results);
        Ok(grades.map(|grade| grade.exit).max().unwrap_or(Exit::Done))
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = self.sources.iter().filter_map(|source| source.name.as_deref());
        let mut table = Table::new(chain!(["garden", "k"], names, ["best"]));
        for line in &self.gardens {
            let cell = |grade: &Grade| match grade.exit {
                _ if grade.valid => starred(or_dash(grade.leaves), grade.leaves == line.best),
                Exit::Done => "-".into(),
                Exit::Invalid => "invalid".into(),
                _ => "error".into(),
            };
            let cells = line.results.iter().map(cell);
            table.push(chain!([line.name.clone(), or_dash(line.k)], cells, [or_dash(line.best)]), "");
        }
        let most_leaves = self.sources.iter().map(|source| source.leaves).max();
        let most_points = self.sources.iter().map(|source| source.score).max().flatten();
        let leaves = self.sources.iter().map(|it| starred(it.leaves, Some(it.leaves) == most_leaves));
        let points = self
            .sources
            .iter()
            .map(|it| starred(or_dash(it.score), it.score.is_some() && it.score == most_points));
        table.push(chain!(["leaves".into(), String::new()], leaves, [self.best.leaves.to_string()]), "");
        table.push(chain!(["points".into(), String::new()], points, [or_dash(self.best.score)]), "");
        table.fmt(f)
    }
}

/// The star goes in front, so that the digits stay aligned.
fn starred(figure: impl fmt::Display, is_best: bool) -> String {
    format!("{}{figure}", if is_best { "*" } else { "" })
}
