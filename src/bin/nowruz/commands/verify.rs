//! `nowruz verify`

use std::io::BufReader;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;
use nowruz::certificate::{self, Limit, Verified};
use nowruz::{Budget, Garden};
use serde_json::json;

use crate::arguments::{mebibytes, seconds};
use crate::exit::{Exit, InvalidMaze};
use crate::files::Source;
use crate::runs::Progress;
use crate::signals;
use crate::summary::{at_most, standing};
use crate::terminal::{self, counted, say};

const EXAMPLES: &str = "Examples:
  nowruz exact garden.in -o garden.out --certificate proof.zip
  nowruz verify garden.in proof.zip garden.out";

/// Work out the bound that a certificate proves, with none of the solvers' code
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    /// The garden's file, or - for standard input
    garden: Source,
    /// A file from --certificate of `exact`, `solve` or `bound`, or - for standard input
    certificate: Source,
    /// A maze to measure against the bound
    maze: Option<Source>,
    /// The most wall time [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The most memory for prices and sweeps. The limits of the process and its cgroup also hold [default: 4096]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, sources) =
            (Instant::now(), [&self.garden, &self.certificate].into_iter().chain(&self.maze));
        sources.array_combinations().try_for_each(|[one, other]| one.ensure_apart_from(other))?;
        let garden = self.garden.garden()?;
        let leaves = self.maze.as_ref().map(|maze| maze.maze(&garden)).transpose()?.map(|maze| maze.leaves());
        let verified = self.check(&garden, started)?;
        leaves.map(|leaves| ensure_within(leaves, verified.bound)).transpose()?;
        self.print(&verified, leaves)?;
        Ok(match verified.limit {
            _ if verified.is_impossible() => Exit::Impossible,
            Some(limit) if leaves != Some(verified.bound) => {
                let (cause, cure) = match limit {
                    _ if signals::received() => ("it was interrupted".into(), "a whole check"),
                    Limit::Time => (format!("the {limit} limit was reached"), "more --time"),
                    _ => (
                        format!("the {limit} limit was reached"),
                        "more --memory, or a higher limit of the process,",
                    ),
                };
                say!("{cause}, so with {cure} the file may prove a lower bound");
                Exit::Unfinished
            }
            _ => Exit::Done,
        })
    }

    fn check(&self, garden: &Garden, started: Instant) -> Result<Verified> {
        let file = BufReader::new(self.certificate.seekable()?);
        let budget = Budget::of(self.time.unwrap_or(certificate::TIME).saturating_sub(started.elapsed()));
        let budget = budget.or_until(&signals::interrupt());
        let (bar, mut shown) = (Progress::start(started, None, self.quiet), None);
        let mut show = |certificate::Progress { parts_left, states, .. }| {
            let millions = states / 1_000_000;
            if shown.replace((parts_left, millions)) != Some((parts_left, millions)) {
                let left = if parts_left > 1 { format!(", {parts_left} parts to go") } else { String::new() };
                bar.show(format!("checked {millions} million states{left}"));
            }
        };
        certificate::verify_within(garden, file, &budget, self.memory, &mut show)
            .with_context(|| self.certificate.to_string())
    }

    fn print(&self, verified: &Verified, leaves: Option<u32>) -> Result<()> {
        let (bound, impossible) = (verified.bound, verified.is_impossible());
        let mut report = json!({ "bound": bound, "impossible": impossible, "limit": verified.limit.map(|it| it.to_string()) });
        let mut text = if impossible { "no maze is possible\n".into() } else { at_most(bound) };
        if let Some(leaves) = leaves {
            (report["leaves"], report["gap"], report["optimal"]) =
                (json!(leaves), json!(bound - leaves), json!(leaves == bound));
            text +=
                &format!("the maze has {}, {}\n", counted(leaves, "leaf", "leaves"), standing(leaves, bound));
        }
        if self.json { terminal::print_json(&report) } else { terminal::print(text) }
    }
}

/// Only a fault in the judge or the checker can fail this.
fn ensure_within(leaves: u32, bound: u32) -> Result<()> {
    let cause = format!("the maze has {leaves} leaves, but the certificate proves at most {bound}");
    ensure!(leaves <= bound, InvalidMaze(format!("{cause}; this is a fault in nowruz, so please report it")));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_above_the_bound_exits_with_1_and_gives_both_figures() {
        let error = ensure_within(6, 5).unwrap_err();
        assert!(error.to_string().starts_with("the maze has 6 leaves, but the certificate proves at most 5"));
        assert_eq!((crate::exit::report(&error), ensure_within(5, 5).is_ok()), (Exit::Invalid, true));
    }
}
