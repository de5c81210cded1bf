//! `nowruz exact`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use nowruz::Task;
use nowruz::exact::{Backend, Method};

use crate::arguments::seconds;
use crate::exit::Exit;
use crate::runs::{self, MazeArgs, RunArgs};

const EXAMPLES: &str = "Examples:
  nowruz exact garden.in -o garden.out --time 30
  nowruz exact garden.in -o garden.out --certificate proof.zip
  nowruz exact small-gardens --json";

/// Find the best maze of a small garden, and prove it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Exact {
    #[command(flatten)]
    maze: MazeArgs,
    /// How to prove
    #[arg(long, value_enum, default_value_t = MethodName::Auto)]
    method: MethodName,
    /// The ILP's solver. Naming one makes `auto` use the ILP [default: microlp]
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    /// Do not get a maze from the heuristic first
    #[arg(long)]
    cold: bool,
    /// Wall time for each garden, reading and writing included [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// The method likeliest to finish
    Auto,
    /// Dynamic programming along the garden, pruned by the bound
    Frontier,
    /// An integer program
    Ilp,
}

#[derive(Clone, Copy, ValueEnum)]
enum BackendName {
    /// Built in
    Microlp,
    /// Needs the cargo feature `highs`
    Highs,
}

impl Exact {
    pub(super) fn run(self) -> Result<Exit> {
        let task = Task::exact(self.time, self.method()?, self.cold);
        runs::run(task, Some(&self.maze), None, &self.run)
    }

    fn method(&self) -> Result<Method> {
        let method = match self.method {
            MethodName::Auto => Method::Auto(Backend::default()),
            MethodName::Frontier => Method::Frontier,
            MethodName::Ilp => Method::Ilp(Backend::default()),
        };
        let backend = match self.backend {
            None => return Ok(method),
            Some(BackendName::Microlp) => Backend::Microlp,
            Some(BackendName::Highs) => Backend::Highs,
        };
        method.with_backend(backend).context("--backend")
    }
}
