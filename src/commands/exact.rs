//! `nowruz exact`

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use nowruz_common::Budget;
use nowruz_exact::{Backend, Method};
use serde::Serialize;

use crate::arguments::seconds;
use crate::delivery::{Delivery, MazeArgs, describe};
use crate::exit::Exit;
use crate::signals;
use crate::terminal::say;

/// The heuristic's run ends at this time, at this share of the budget, or when it stalls.
const WARM_UP: Duration = Duration::from_secs(2);
const WARM_UP_SHARE: f64 = 0.25;

/// Find the best maze of a small garden, and prove it
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz exact garden.in -o garden.out --time 30")]
pub(super) struct Exact {
    #[command(flatten)]
    maze: MazeArgs,
    /// How to prove
    #[arg(long, value_enum, default_value_t = MethodName::Ilp)]
    method: MethodName,
    /// The ILP's solver
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    /// Do not get a maze from the heuristic first
    #[arg(long, conflicts_with = "start")]
    cold: bool,
    /// Wall time for the whole command
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum MethodName {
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
        let backend = match self.backend {
            None | Some(BackendName::Microlp) => Backend::Microlp,
            Some(BackendName::Highs) => Backend::Highs,
        };
        backend.ensure_built()?;
        let (garden, start) = self.maze.read()?;
        let file = self.maze.open(&garden)?;
        let budget = budget.or_until(signals::interrupt());
        let mut delivery = Delivery::start(file, &budget);

        let mut options = nowruz_exact::Options::new(Method::Ilp(backend));
        if !self.cold {
            let mut search = nowruz_heuristic::Options::default();
            (search.start, search.stop_when_stalled) = (start, true);
            let warm_up = budget.share(WARM_UP_SHARE).at_most(WARM_UP);
            options.start = Some(nowruz_heuristic::solve(&garden, &search, &warm_up, &mut delivery));
        }
        let outcome = nowruz_exact::solve(&garden, &options, &budget, &mut delivery);
        let maze = delivery.finish(outcome.maze)?;
        let optimal = maze.leaves() == outcome.bound;
        self.maze.print(
            &garden,
            &maze,
            started,
            serde_json::json!({"bound": outcome.bound, "optimal": optimal, "method": self.method}),
        )?;
        say!("{}, bound {}", describe(&garden, maze.leaves()), outcome.bound);
        if let Some(obstacle) = outcome.obstacle.filter(|_| !optimal) {
            say!("no proof: {obstacle}");
        }
        Ok(if optimal { Exit::Done } else { Exit::NoProof })
    }
}
