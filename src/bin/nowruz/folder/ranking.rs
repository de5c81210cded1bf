//! Several sources of mazes, from the best to the worst.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use anyhow::Result;
use clap::Args;
use itertools::{Itertools, chain};
use nowruz::{Garden, Maze, Score};
use serde::Serialize;

use super::Verdict;
use super::standings::{Grade, points};
use super::twins::twins;
use crate::exit::{self, Exit};
use crate::table::{Table, as_text, or_dash};
use crate::terminal::{self, say};

/// How a ranking is printed. By default it is a table.
#[derive(Args, Clone, Copy)]
pub(crate) struct Form {
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
pub(crate) struct Ranking {
    /// As they were given.
    sources: Vec<Source>,
    /// Of each garden's best maze.
    best: Total,
    gardens: Vec<Line>,
}

#[derive(Serialize)]
struct Source {
    name: String,
    /// One more than the sources that are better.
    rank: usize,
    #[serde(flatten)]
    total: Total,
}

/// Points go before leaves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Total {
    #[serde(serialize_with = "points")]
    score: Option<Score>,
    leaves: u64,
}

#[derive(Serialize)]
struct Line {
    name: String,
    k: Option<NonZeroU32>,
    /// The most leaves of a valid maze.
    best: Option<u32>,
    results: Vec<Grade>,
    /// Groups of sources with one maze, by their numbers.
    equal: Vec<Vec<usize>>,
}

impl Total {
    fn add(&mut self, grade: &Grade) {
        self.leaves += grade.leaves.map_or(0, u64::from);
        self.score = chain(self.score, grade.score).sum1();
    }
}

impl Ranking {
    pub(crate) fn of(names: impl Iterator<Item = String>) -> Self {
        let sources = names.map(|name| Source { name, rank: 1, total: Total::default() }).collect();
        Self { sources, best: Total::default(), gardens: Vec::new() }
    }

    /// Adds a garden with each source's verdict, or why it cannot be read. Returns its best valid maze, the first of equals.
    pub(crate) fn add(&mut self, name: &str, judged: Result<(&Garden, Vec<Verdict>)>) -> Option<Maze> {
        let mut line =
            Line { name: name.into(), k: None, best: None, results: Vec::new(), equal: Vec::new() };
        let mut best = None;
        match &judged {
            Ok((garden, verdicts)) => {
                verdicts.iter().for_each(tell_of_a_fault);
                let mazes = verdicts.iter().map(Verdict::maze).collect_vec();
                best = mazes.iter().flatten().min_by_key(|maze| Reverse(maze.leaves())).copied();
                (line.k, line.best, line.equal) = (garden.k(), best.map(Maze::leaves), twins(garden, &mazes));
                line.results.extend(verdicts.iter().map(|verdict| Grade::new(garden, verdict)));
            }
            Err(error) => {
                exit::report(error);
                line.results.resize_with(self.sources.len(), || Grade::failed(error));
            }
        }
        self.sources.iter_mut().zip(&line.results).for_each(|(source, grade)| source.total.add(grade));
        line.results
            .iter()
            .max_by_key(|grade| grade.leaves)
            .into_iter()
            .for_each(|grade| self.best.add(grade));
        self.gardens.push(line);
        best.cloned()
    }

    /// Prints it, and says how the worst result ends the command.
    pub(crate) fn print(mut self, form: Form) -> Result<Exit> {
        let totals = self.sources.iter().map(|source| source.total).collect_vec();
        for source in &mut self.sources {
            source.rank = 1 + totals.iter().filter(|&&other| other > source.total).count();
        }
        match form {
            Form { json: true, .. } => terminal::print_json(&self),
            Form { csv: true, .. } => terminal::print(self.csv()?),
            _ => terminal::print(self.table()),
        }?;
        let grades = self.gardens.iter().flat_map(|line| &line.results);
        Ok(grades.map(|grade| grade.exit).max().unwrap_or(Exit::Done))
    }

    fn ranked(&self) -> impl Iterator<Item = (usize, &Source)> {
        self.sources.iter().enumerate().sorted_by_key(|(_, source)| source.rank)
    }

    fn headings(&self) -> impl Iterator<Item = &str> {
        chain(["source", "rank", "points", "leaves"], self.gardens.iter().map(|line| line.name.as_str()))
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.headings());
        for (number, Source { name, rank, total }) in self.ranked() {
            // The star goes in front, so that the digits stay aligned.
            let star = |line: &Line| {
                if line.results[number].valid && line.results[number].leaves == line.best { "*" } else { "" }
            };
            let cells = self
                .gardens
                .iter()
                .map(|line| format!("{}{}", star(line), or_dash(cell(&line.results[number]))));
            table.push(
                chain(
                    [name.clone(), rank.to_string(), or_dash(total.score), total.leaves.to_string()],
                    cells,
                ),
                &self.remark(number),
            );
        }
        let best = ["best".into(), String::new(), or_dash(self.best.score), self.best.leaves.to_string()];
        table.push(chain(best, self.gardens.iter().map(|line| or_dash(line.best))), "");
        table.push(
            chain(["k", "", "", ""].map(String::from), self.gardens.iter().map(|line| or_dash(line.k))),
            "",
        );
        table
    }

    fn csv(&self) -> Result<String> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(chain(self.headings(), ["remark"]).map(as_name))?;
        for (number, Source { name, rank, total }) in self.ranked() {
            let own =
                [as_name(name), rank.to_string(), total.score.iter().join(""), total.leaves.to_string()];
            let cells = self.gardens.iter().map(|line| cell(&line.results[number]).unwrap_or_default());
            csv.write_record(chain!(own, cells, [as_text(&self.remark(number))]))?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }

    /// The other sources that have one of its mazes, each with those gardens unless there is only one.
    fn remark(&self, source: usize) -> String {
        let groups =
            self.gardens.iter().flat_map(|line| line.equal.iter().map(move |group| (group, &line.name)));
        let shared = groups.filter(|(group, _)| group.contains(&source)).flat_map(|(group, garden)| {
            // In a large group each names only the first of the others.
            group.iter().find(|&&other| other != source).map(|&other| (other, garden))
        });
        let remark = |(other, gardens): (usize, Vec<&String>)| {
            let place = if self.gardens.len() > 1 {
                format!(" in {}", gardens.iter().format(", "))
            } else {
                String::new()
            };
            format!("the same maze as {}{place}", self.sources[other].name)
        };
        shared.into_group_map().into_iter().sorted().map(remark).join("; ")
    }
}

/// `None` for a maze that is missing.
fn cell(grade: &Grade) -> Option<String> {
    match grade.exit {
        _ if grade.valid => grade.leaves.map(|leaves| leaves.to_string()),
        Exit::Done => None,
        Exit::Invalid => Some("invalid".into()),
        _ => Some("error".into()),
    }
}

/// As [`as_text`], and an English spreadsheet does not take it for a number, a date or a truth value either.
fn as_name(name: &str) -> String {
    const IN_VALUES: &str =
        "january february march april may june july august september october november december am pm e";
    let (text, small) = (as_text(name), name.to_lowercase());
    let mut words = small.split(|it: char| !it.is_alphabetic());
    let is_in_a_value =
        |word: &str| IN_VALUES.split(' ').any(|it| it == word || word.len() != 1 && it.starts_with(word));
    let is_value = small.contains(|it: char| it.is_ascii_digit()) && words.all(is_in_a_value)
        || ["true", "false"].contains(&small.trim());
    if is_value && !text.starts_with('\'') { format!("'{text}") } else { text }
}

fn tell_of_a_fault(verdict: &Verdict) {
    match verdict {
        Verdict::Invalid(reason) => say!("invalid: {reason}"),
        Verdict::Unclear(reason) => say!("error: {reason}"),
        Verdict::Valid(_) | Verdict::Missing(_) => {}
    }
}

#[test]
fn only_a_name_that_looks_like_a_value_is_guarded() {
    assert!(
        ["007", "1e5", "3/4", "Mar 1", "TRUE", "=A1", "-2"]
            .iter()
            .all(|name| as_name(name) == format!("'{name}"))
    );
    assert!(["May", "Ada 2", "a1", "01.in", "answers/7.txt"].iter().all(|name| as_name(name) == *name));
}
