//! `nowruz exact`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use nowruz::exact::{Backend, MAX_WIDTH, Method, Obstacle};
use nowruz::{Budget, ExactOptions, Run, Stop};
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::exit::Exit;
use crate::maze_args::MazeArgs;
use crate::signals;
use crate::terminal::say;
use crate::watch::{Log, WatchArgs};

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
    /// The most memory for the frontier search
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    watch: WatchArgs,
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
        options.memory = (self.memory as usize).saturating_mul(1 << 20);
        let garden = self.maze.garden()?;
        let (start, file) = self.maze.open(&garden)?;
        let log = self.watch.open_log(self.maze.output.as_deref())?;

        let budget = budget.or_until(signals::interrupt());
        let mut watch =
            self.watch.start(started, &budget, log.as_ref().map(Log::whole)).saving_to(file, &budget);
        let mut run = Run::with_start(&garden, start.as_ref(), 0)?;
        let report = self.threads.run(|| Ok(run.exact(&options, &budget, &mut watch)))?;
        let maze = watch.deliver(run.maze())?;

        let method = if run.method(options.method) == Method::Frontier { "frontier" } else { "ilp" };
        self.maze.print(&garden, &maze, report.bound, started, json!({ "method": method }))?;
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
