//! `nowruz bound`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use nowruz::Budget;
use nowruz_driver::on_threads;
use serde_json::json;

use crate::arguments::{RunArgs, seconds};
use crate::exit::Exit;
use crate::files::{Kind, Source, Target};
use crate::signals;
use crate::summary::{at_most, seconds_since, warn_of_count};
use crate::watch::{Log, Progress, Watch};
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
    run: RunArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Bound {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, budget) = (Instant::now(), Budget::of(self.time));
        let garden = self.garden.garden()?;
        let target = self
            .certificate
            .as_deref()
            .map(|path| Target::new(path, [&self.garden], self.run.overwrite))
            .transpose()?;
        target.iter().try_for_each(|target| target.fate(|kind| kind == Kind::Zip).map(drop))?;
        let log = self.run.open_log([&self.garden], self.certificate.as_deref(), false)?;

        let budget = budget.or_until(&signals::interrupt());
        let watch = Watch {
            started,
            quiet: self.run.quiet,
            log: log.as_ref().map(Log::whole),
            file: None,
            name: None,
        };
        let mut run = self.run.start(&garden, None, 0)?;
        let (report, _) = on_threads(self.run.threads(), || {
            watch.over(&mut run, &budget, |run, observer| run.bound(&budget, observer))
        })?;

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
            let progress = Progress::start(started, None, self.run.quiet);
            progress.show("writing the certificate".into());
            let fate = target
                .fate(|kind| kind == Kind::Zip && certificate::is_no_better(target.name(), &garden, bound))?;
            on_threads(self.run.threads(), || {
                target.write(fate, |file| certificate::write(&garden, &mut run, file))
            })?;
        }
        log.map_or(Ok(()), Log::close)?;
        Ok(Exit::Done)
    }
}
