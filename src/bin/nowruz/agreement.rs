//! What `cross-check` found, as a table and as JSON.

use std::fmt;

use anyhow::Result;
use itertools::{Itertools, chain};
use nowruz::Garden;
use nowruz::cross_check::{Comparison, STORED};
use serde::Serialize;

use crate::exit::Exit;
use crate::table::{Table, or_dash};
use crate::terminal::{self, counted, harmless};

/// For one garden.
#[derive(Default, Serialize)]
pub(crate) struct Checked {
    name: String,
    rows: Option<usize>,
    cols: Option<usize>,
    results: Vec<Answer>,
    optimum: Option<u32>,
    impossible: bool,
    faults: Vec<String>,
    /// Only for a garden with a stored maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    stored_optimal: Option<bool>,
    /// The garden's file, if it shows a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    garden: Option<String>,
    /// Why the garden or its maze could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    heuristic_falls_short: bool,
}

#[derive(Serialize)]
struct Answer {
    method: &'static str,
    leaves: Option<u32>,
    bound: Option<u32>,
    impossible: bool,
}

#[derive(Serialize)]
pub(crate) struct Agreement {
    checked: usize,
    proved: usize,
    heuristic_short: usize,
    faults: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    stored_optimal: Option<usize>,
    gardens: Vec<Checked>,
}

/// A larger garden with a fault is not printed in the table, since it has a file.
const LARGEST_PRINTED: usize = 10_000;

impl Checked {
    pub(crate) fn new(name: String, garden: &Garden, comparison: &Comparison) -> Self {
        let answers = comparison.answers.iter().map(|it| Answer {
            method: it.method,
            leaves: it.leaves,
            bound: it.bound.filter(|_| !it.is_impossible),
            impossible: it.is_impossible,
        });
        let has_stored = comparison.answers.iter().any(|answer| answer.method == STORED);
        Self {
            name,
            rows: Some(garden.size().rows()),
            cols: Some(garden.size().cols()),
            results: answers.collect(),
            optimum: comparison.optimum,
            impossible: comparison.is_impossible,
            faults: comparison.faults.clone(),
            stored_optimal: has_stored.then(|| comparison.stored_is_optimal()),
            garden: (!comparison.faults.is_empty()).then(|| garden.to_string()),
            reason: None,
            heuristic_falls_short: comparison.heuristic_falls_short(),
        }
    }

    pub(crate) fn failed(name: String, error: &anyhow::Error) -> Self {
        Self { name, reason: Some(format!("{error:#}")), ..Self::default() }
    }

    fn exit(&self) -> Exit {
        match (&self.reason, &self.faults[..]) {
            (Some(_), _) => Exit::Unusable,
            (None, []) => Exit::Done,
            (None, _) => Exit::Invalid,
        }
    }

    fn cell(&self, method: &str) -> String {
        let answer = self.results.iter().find(|answer| answer.method == method);
        match answer.map_or((None, None), |it| (it.leaves, it.bound)) {
            _ if answer.is_some_and(|it| it.impossible) => "none".into(),
            (Some(leaves), Some(bound)) if leaves != bound => format!("{leaves}..{bound}"),
            (None, Some(bound)) => format!("<= {bound}"),
            (leaves, _) => or_dash(leaves),
        }
    }

    fn remark(&self, expects_stored: bool) -> String {
        let is_missing =
            expects_stored && !self.impossible && self.reason.is_none() && self.stored_optimal.is_none();
        let remarks = match (&self.reason, self.optimum) {
            (Some(reason), _) => [Some(reason.as_str()), None],
            _ if !self.faults.is_empty() => [Some("FAULT"), None],
            (None, None) if self.impossible => [Some("no maze is possible"), None],
            (None, None) => [Some("no proof"), None],
            (None, Some(_)) => [
                self.stored_optimal
                    .map(|is_optimal| if is_optimal { "stored maze optimal" } else { "stored maze short" }),
                self.heuristic_falls_short.then_some("heuristic short"),
            ],
        };
        chain(remarks, [is_missing.then_some("no stored maze")]).flatten().join("; ")
    }
}

impl Agreement {
    pub(crate) fn new(gardens: Vec<Checked>, has_stored: bool) -> Self {
        let count = |test: fn(&Checked) -> bool| gardens.iter().filter(|checked| test(checked)).count();
        Self {
            checked: count(|checked| checked.reason.is_none()),
            proved: count(|checked| checked.optimum.is_some() || checked.impossible),
            heuristic_short: count(|checked| checked.heuristic_falls_short),
            faults: count(|checked| !checked.faults.is_empty()),
            stored_optimal: has_stored.then(|| count(|checked| checked.stored_optimal == Some(true))),
            gardens,
        }
    }

    /// Prints them, and says how the worst garden ends the command.
    pub(crate) fn print(&self, json: bool) -> Result<Exit> {
        if json { terminal::print_json(self) } else { terminal::print(self) }?;
        Ok(self.gardens.iter().map(Checked::exit).max().unwrap_or(Exit::Done))
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fullest = self.gardens.iter().map(|checked| &checked.results).max_by_key(|results| results.len());
        let methods = Vec::from_iter(fullest.into_iter().flatten().map(|answer| answer.method));
        let mut table = Table::new(chain(["garden", "size"], methods.iter().copied()));
        for checked in &self.gardens {
            let size = or_dash(checked.rows.zip(checked.cols).map(|(rows, cols)| format!("{rows} x {cols}")));
            let cells = methods.iter().map(|method| checked.cell(method));
            table.push(
                chain([checked.name.clone(), size], cells),
                &checked.remark(self.stored_optimal.is_some()),
            );
        }
        table.fmt(f)?;
        for Checked { name, faults, garden, .. } in self.gardens.iter().filter(|it| !it.faults.is_empty()) {
            let garden = garden.as_deref().filter(|text| text.len() <= LARGEST_PRINTED).unwrap_or_default();
            write!(f, "\n{}: {}\n{garden}", harmless(name), faults.join("; "))?;
        }
        let Self { proved, heuristic_short, .. } = self;
        let (checked, faults) = (
            counted(self.checked as u64, "garden", "gardens"),
            counted(self.faults as u64, "fault", "faults"),
        );
        let stored = self.stored_optimal.map(|count| {
            format!(", {} proved optimal", counted(count as u64, "stored maze", "stored mazes"))
        });
        writeln!(
            f,
            "\n{checked}, {proved} proved{}, the heuristic short on {heuristic_short}, {faults}",
            stored.unwrap_or_default()
        )
    }
}
