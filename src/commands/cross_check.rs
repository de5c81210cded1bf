//! `nowruz cross-check`

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use nowruz_common::{Budget, Garden};
use nowruz_driver::on_threads;
use serde::Serialize;

use crate::arguments::{cores, seconds};
use crate::cross_check::{Comparison, Entry, HEURISTIC, Solver, all_solvers, random_gardens};
use crate::exit::Exit;
use crate::files::Source;
use crate::signals;
use crate::table::Table;
use crate::terminal::{self, counted, harmless};
use crate::watch::Progress;

/// Run every method on the same gardens, and compare their answers
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz cross-check garden.in --random 100 --seed 3")]
pub(super) struct CrossCheck {
    /// Gardens' files, or - for standard input
    #[arg(value_name = "GARDEN", required_unless_present = "random")]
    gardens: Vec<Source>,
    /// Also make so many small gardens, up to a million
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,
    /// The seed of those gardens, and of the heuristic
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Wall time for each method on each garden
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    rows: usize,
    cols: usize,
    #[serde(flatten)]
    comparison: Comparison,
    /// The garden's file, if it shows a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    garden: Option<String>,
}

#[derive(Serialize)]
struct Report {
    checked: usize,
    proved: usize,
    heuristic_short: usize,
    faults: usize,
    gardens: Vec<Row>,
}

impl CrossCheck {
    pub(super) fn run(self) -> Result<Exit> {
        self.gardens.iter().array_combinations().try_for_each(|[one, other]| one.ensure_apart_from(other))?;
        let named: Vec<_> = self
            .gardens
            .iter()
            .map(|source| source.garden().map(|garden| (source.to_string(), garden)))
            .try_collect()?;
        let random = (1..=self.random.unwrap_or(0))
            .map(|number| format!("random {number}"))
            .zip(random_gardens(self.seed));
        let solvers = all_solvers(self.seed);
        let report = on_threads(cores(), || {
            Report::of(named.into_iter().chain(random), &solvers, self.time, self.quiet)
        });
        if self.json {
            terminal::print_json(&report)?;
        } else {
            terminal::print(report.text(&solvers))?;
        }
        Ok(report.exit())
    }
}

impl Report {
    fn of(
        gardens: impl Iterator<Item = (String, Garden)>,
        solvers: &[Solver],
        time: Duration,
        quiet: bool,
    ) -> Self {
        let (progress, interrupt) = (Progress::start(Instant::now(), None, quiet), signals::interrupt());
        let compare = |(name, garden): (String, Garden)| {
            progress.show(harmless(&name));
            let comparison = Comparison::of(&garden, solvers, || Budget::of(time).or_until(&interrupt));
            let (rows, cols) = (garden.size().rows(), garden.size().cols());
            let garden = (!comparison.faults.is_empty()).then(|| garden.to_string());
            Row { name, rows, cols, comparison, garden }
        };
        let gardens = gardens.map(compare).take_while(|_| !interrupt.is_raised()).collect_vec();
        let count =
            |test: fn(&Comparison) -> bool| gardens.iter().filter(|row| test(&row.comparison)).count();
        Self {
            checked: gardens.len(),
            proved: count(|comparison| comparison.optimum.is_some()),
            heuristic_short: count(|comparison| comparison.falls_short(HEURISTIC)),
            faults: count(|comparison| !comparison.faults.is_empty()),
            gardens,
        }
    }

    fn exit(&self) -> Exit {
        if self.faults == 0 { Exit::Done } else { Exit::Invalid }
    }

    fn text(&self, solvers: &[Solver]) -> String {
        let mut table =
            Table::new(["garden", "size"].into_iter().chain(solvers.iter().map(|solver| solver.name)));
        let mut faults = String::new();
        for Row { name, rows, cols, comparison, garden } in &self.gardens {
            let remark = match comparison.optimum {
                _ if garden.is_some() => "FAULT",
                None => "no proof",
                Some(_) if comparison.falls_short(HEURISTIC) => "heuristic short",
                Some(_) => "",
            };
            table.push(
                [name.clone(), format!("{rows} x {cols}")]
                    .into_iter()
                    .chain(comparison.results.iter().map(cell)),
                remark,
            );
            if let Some(garden) = garden {
                faults += &format!("\n{}: {}\n{garden}", harmless(name), comparison.faults.join("; "));
            }
        }
        let Self { proved, heuristic_short, .. } = self;
        let (checked, faulty) = (
            counted(self.checked as u64, "garden", "gardens"),
            counted(self.faults as u64, "fault", "faults"),
        );
        format!(
            "{table}{faults}\n{checked}, {proved} proved, the heuristic short on {heuristic_short}, {faulty}\n"
        )
    }
}

fn cell(entry: &Entry) -> String {
    match (entry.leaves, entry.bound) {
        (Some(leaves), Some(bound)) if leaves != bound => format!("{leaves}..{bound}"),
        (Some(leaves), _) => leaves.to_string(),
        (None, Some(bound)) => format!("<= {bound}"),
        (None, None) => "-".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_solver_fails_the_run_and_its_garden_is_printed() {
        let mut solvers = all_solvers(0);
        solvers.push(Solver::claiming_no_leaves());
        let report = Report::of(
            [("tee".into(), "...\n#.#".parse().unwrap())].into_iter(),
            &solvers,
            Duration::MAX,
            true,
        );
        assert_eq!(report.exit(), Exit::Invalid);
        assert!(report.text(&solvers).contains("proved at most 0\n2 3\n...\n#.#\n"));
    }
}
