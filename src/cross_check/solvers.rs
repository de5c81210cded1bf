//! The solvers under test. None is given another's result.

use nowruz_common::{Budget, Garden};
use nowruz_exact::{Backend, Method, Obstacle};

use super::{Claim, Solver};

pub(crate) const HEURISTIC: &str = "heuristic";

/// Enough for the bound to be tight on small gardens, where a fault in it would show.
const BOUND_ROUNDS: u32 = 256;

pub(crate) fn all_solvers(seed: u64) -> Vec<Solver> {
    let mut options = nowruz_heuristic::Options::default();
    (options.seed, options.stop_when_stalled) = (seed, true);
    let heuristic = move |garden: &Garden, budget: &Budget| {
        let maze = nowruz_heuristic::solve(garden, &options, budget, &mut ());
        Claim { plan: Some(maze.plan().clone()), ..Claim::default() }
    };
    let mut solvers = vec![
        Solver { name: HEURISTIC, run: Box::new(heuristic) },
        exact("enumeration", Method::Enumeration),
        exact("frontier", Method::Frontier),
        exact("ilp", Method::Ilp(Backend::Microlp)),
    ];
    solvers
        .extend(Backend::Highs.ensure_built().ok().map(|()| exact("ilp-highs", Method::Ilp(Backend::Highs))));
    solvers.push(Solver { name: "bound", run: Box::new(bound) });
    solvers
}

fn bound(garden: &Garden, budget: &Budget) -> Claim {
    let mut options = nowruz_bound::Options::default();
    options.rounds = Some(BOUND_ROUNDS);
    Claim { bound: Some(nowruz_bound::bound(garden, &options, budget)), ..Claim::default() }
}

fn exact(name: &'static str, method: Method) -> Solver {
    let run = move |garden: &Garden, budget: &Budget| {
        let outcome = nowruz_exact::solve(garden, &nowruz_exact::Options::new(method), budget, &mut ());
        match outcome.obstacle {
            Some(Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }) => Claim::default(),
            Some(Obstacle::Backend(cause)) => Claim { failure: Some(cause), ..Claim::default() },
            _ => Claim { plan: Some(outcome.maze.plan().clone()), bound: Some(outcome.bound), failure: None },
        }
    };
    Solver { name, run: Box::new(run) }
}
