//! `nowruz exact`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use nowruz::exact::{Backend, MAX_WIDTH, Method, Obstacle};
use nowruz::{Budget, ExactOptions, Stop};
use nowruz_driver::on_threads;
use serde_json::json;

use crate::arguments::{RunArgs, seconds};
use crate::exit::Exit;
use crate::maze_args::MazeArgs;
use crate::signals;
use crate::terminal::say;
use crate::watch::{Log, Watch};

/// Find the best maze of a small garden, and prove it
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz exact garden.in -o garden.out --time 30")]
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
    /// Wall time for the whole command
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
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
        let (started, budget) = (Instant::now(), Budget::of(self.time));
        let mut options = ExactOptions::default();
        (options.method, options.cold) = (self.method()?, self.cold);
        options.memory = self.run.memory.unwrap_or(options.memory);
        let garden = self.maze.garden()?;
        let (start, file, log) = self.maze.open(&garden, &self.run)?;

        let budget = budget.or_until(&signals::interrupt());
        let watch =
            Watch { started, quiet: self.run.quiet, log: log.as_ref().map(Log::whole), file, name: None };
        let mut run = self.run.start(&garden, start.as_ref(), 0)?;
        let (report, maze) = on_threads(self.run.threads(), || {
            watch.over(&mut run, &budget, |run, observer| run.exact(&options, &budget, observer))
        })?;

        let method = if run.method(options.method) == Method::Frontier { "frontier" } else { "ilp" };
        self.maze.print(&garden, &maze, &report, started, json!({ "method": method }))?;
        let obstacle = report.obstacle.filter(|_| maze.leaves() < report.bound);
        match &obstacle {
            None => {}
            Some(_) if report.stop == Stop::Interrupted => say!("no proof: interrupted"),
            Some(obstacle) => explain(obstacle, options.method, method),
        }
        log.map_or(Ok(()), Log::close)?;
        Ok(if obstacle.is_some() { Exit::NoProof } else { Exit::Done })
    }

    fn method(&self) -> Result<Method> {
        let backend = self.backend.map(|name| match name {
            BackendName::Microlp => Backend::Microlp,
            BackendName::Highs => Backend::Highs,
        });
        backend.map(Backend::ensure_built).transpose()?;
        Ok(match (self.method, backend) {
            (MethodName::Frontier, Some(_)) => {
                bail!("--backend is for the ILP, and not for --method frontier")
            }
            (MethodName::Frontier, None) => Method::Frontier,
            (MethodName::Auto, None) => Method::Auto(Backend::default()),
            (MethodName::Auto | MethodName::Ilp, _) => Method::Ilp(backend.unwrap_or_default()),
        })
    }
}

fn explain(obstacle: &Obstacle, asked: Method, used: &str) {
    say!("no proof: {obstacle} (method {used})");
    if matches!(obstacle, Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }) {
        if matches!(asked, Method::Auto(_)) {
            say!(
                "note: it is too big for the frontier search too, which takes regions up to {MAX_WIDTH} cells wide"
            );
        }
        say!("note: for a big garden, `nowruz solve` gives a maze and a close bound");
    }
}
