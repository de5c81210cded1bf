//! `nowruz bound`

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use nowruz_common::Budget;
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::delivery::seconds_since;
use crate::exit::Exit;
use crate::files::Source;
use crate::progress::Progress;
use crate::signals;
use crate::terminal::{self, counted};

/// Prove a number of leaves that no maze can exceed
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz bound garden.in --time 3")]
pub(super) struct Bound {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The most wall time for the whole command
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, budget) = (Instant::now(), Budget::of(self.time));
        let garden = self.garden.garden()?;
        let budget = budget.or_until(signals::interrupt());
        let progress = Progress::start(budget.remaining());
        let bound = self.threads.run(|| Ok(nowruz::bound(&garden, &budget)))?;
        drop(progress);
        if self.json {
            terminal::print_json(&json!({"bound": bound, "seconds": seconds_since(started)}))?;
        } else {
            terminal::print(format_args!("at most {}\n", counted(bound, "leaf", "leaves")))?;
        }
        Ok(Exit::Done)
    }
}
