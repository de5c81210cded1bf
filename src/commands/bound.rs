//! `nowruz bound`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use nowruz::{Budget, Run};
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::exit::Exit;
use crate::files::{Source, Target};
use crate::signals;
use crate::summary::{at_most, seconds_since, warn_of_count};
use crate::watch::{Log, Progress, WatchArgs};
use crate::{certificate, terminal};

/// Prove a number of leaves that no maze can exceed
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz bound garden.in --time 3 --certificate prices.zip")]
pub(super) struct Bound {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The most wall time for the whole command
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    /// Also write the prices that prove the bound, as a zip for `nowruz verify`. This comes on top of --time
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    watch: WatchArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, budget) = (Instant::now(), Budget::of(self.time));
        let garden = self.garden.garden()?;
        let target = self.certificate.as_deref().map(|path| Target::for_extra(path, None)).transpose()?;
        let log = self.watch.open_log(self.certificate.as_deref())?;

        let budget = budget.or_until(signals::interrupt());
        let mut watch = self.watch.start(started, &budget, log.as_ref().map(Log::whole));
        let mut run = Run::new(&garden, 0);
        let report = self.threads.run(|| Ok(run.bound(&budget, &mut watch)))?;
        watch.finish();

        let bound = report.bound;
        if self.json {
            terminal::print_json(&json!({"bound": bound, "seconds": seconds_since(started)}))?;
        } else {
            terminal::print(at_most(bound))?;
        }
        if run.has_only_counted() {
            warn_of_count();
        }
        if let Some(target) = target {
            let progress = Progress::start(started, None, self.watch.quiet);
            progress.show("writing the certificate".into());
            self.threads.run(|| target.write_with(|file| certificate::write(&garden, &mut run, file)))?;
        }
        log.map_or(Ok(()), Log::close)?;
        Ok(Exit::Done)
    }
}
