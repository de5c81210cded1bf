//! `nowruz exact`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use nowruz_common::{Budget, Garden, Maze};
use nowruz_exact::{Backend, Method, Obstacle, Outcome};
use serde_json::json;

use crate::arguments::{Threads, seconds};
use crate::delivery::{Delivery, MazeArgs};
use crate::exit::Exit;
use crate::signals;
use crate::terminal::say;

/// The heuristic's run ends at this time, at this share of the budget, or when it stalls.
const WARM_UP: Duration = Duration::from_secs(2);
const WARM_UP_SHARE: f64 = 0.25;

/// The effort for a bound where there is no proof.
const FALLBACK_ROUNDS: u32 = 256;
/// That bound gets this long even past the limit.
const FALLBACK_GRACE: Duration = Duration::from_millis(200);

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
        let method = self.method()?;
        let (garden, start) = self.maze.read()?;
        let file = self.maze.open(&garden)?;
        let budget = budget.or_until(signals::interrupt());
        let mut delivery = Delivery::start(file, &budget);
        let outcome = self.threads.run(|| Ok(self.prove(&garden, method, start, &budget, &mut delivery)))?;

        let maze = delivery.finish(outcome.maze)?;
        let method = if outcome.method == Method::Frontier { "frontier" } else { "ilp" };
        self.maze.print(&garden, &maze, outcome.bound, started, json!({ "method": method }))?;
        match outcome.obstacle.filter(|_| maze.leaves() < outcome.bound) {
            None => return Ok(Exit::Done),
            Some(Obstacle::Budget) if signals::received() => say!("no proof: interrupted"),
            Some(obstacle) => say!("no proof: {obstacle} (method {method})"),
        }
        Ok(Exit::NoProof)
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

    fn prove(
        &self,
        garden: &Garden,
        method: Method,
        start: Option<Maze>,
        budget: &Budget,
        delivery: &mut Delivery,
    ) -> Outcome {
        let mut options = nowruz_exact::Options::new(method);
        options.memory = (self.memory as usize).saturating_mul(1 << 20);
        options.start = start;
        if !self.cold {
            let mut search = nowruz_heuristic::Options::default();
            (search.start, search.stop_when_stalled) = (options.start, true);
            options.start = Some(nowruz_heuristic::solve(
                garden,
                &search,
                &budget.share(WARM_UP_SHARE).at_most(WARM_UP),
                delivery,
            ));
        }
        let mut outcome = nowruz_exact::solve(garden, &options, budget, delivery);
        // A method that never got going has only counted cells. The priced bound is far lower, even in a moment.
        if outcome.obstacle.is_some() {
            let mut bounding = nowruz_bound::Options::default();
            bounding.rounds = Some(FALLBACK_ROUNDS);
            let time = budget.remaining().unwrap_or_default().clamp(FALLBACK_GRACE, WARM_UP);
            outcome.bound = outcome.bound.min(nowruz_bound::bound(
                garden,
                &bounding,
                &budget.without_deadline().at_most(time),
            ));
        }
        outcome
    }
}
