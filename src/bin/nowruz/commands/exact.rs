//! `nowruz exact`

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use nowruz::exact::{Backend, MAX_WIDTH, Method, Obstacle};
use nowruz::{Budget, ExactOptions, Garden, Observer, Report, Resources, Run};

use crate::arguments::seconds;
use crate::exit::Exit;
use crate::runs::{self, MazeArgs, Outcome, RunArgs, Solver};
use crate::terminal::say;

const EXAMPLES: &str = "Examples:
  nowruz exact garden.in -o garden.out --time 30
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
    /// Wall time for each garden, reading and writing included
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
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
        self.backend().map(Backend::ensure_built).transpose()?;
        ensure!(
            self.backend.is_none() || self.method != MethodName::Frontier,
            "--backend is for the ILP, and not for --method frontier"
        );
        runs::run(&self, &self.run)
    }

    fn backend(&self) -> Option<Backend> {
        self.backend.map(|name| match name {
            BackendName::Microlp => Backend::Microlp,
            BackendName::Highs => Backend::Highs,
        })
    }

    fn options(&self) -> ExactOptions {
        let mut options = ExactOptions::default();
        options.method = match (self.method, self.backend()) {
            (MethodName::Frontier, _) => Method::Frontier,
            (MethodName::Auto, None) => Method::Auto(Backend::default()),
            (MethodName::Auto | MethodName::Ilp, backend) => Method::Ilp(backend.unwrap_or_default()),
        };
        (options.cold, options.memory) = (self.cold, self.run.memory.unwrap_or(options.memory));
        options
    }
}

impl Solver for Exact {
    fn maze_args(&self) -> Option<&MazeArgs> {
        Some(&self.maze)
    }

    fn time(&self) -> Option<Duration> {
        Some(self.time)
    }

    fn useful_resources(&self, garden: &Garden) -> Resources {
        Resources { memory: self.options().memory, ..Resources::useful_for(garden.size()) }
    }

    fn call(&self, run: &mut Run, budget: &Budget, observer: &mut dyn Observer) -> Report {
        run.exact(&self.options(), budget, observer)
    }

    fn explain(&self, outcome: &Outcome) {
        let is_too_big =
            matches!(outcome.report.obstacle, Some(Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }));
        if is_too_big && outcome.no_proof().is_some() {
            if matches!(self.options().method, Method::Auto(_)) {
                say!(
                    "note: it is too big for the frontier search too, which takes regions up to {MAX_WIDTH} cells wide"
                );
            }
            say!("note: for a big garden, `nowruz solve` gives a maze and a close bound");
        }
    }
}
