//! The solvers under test. None is given another's result.

use nowruz_bound::Limits;
use nowruz_common::{Budget, Garden, Ledger, Plan};
use nowruz_driver::{ExactOptions, Resources};
use nowruz_exact::{Backend, Means, Method, Obstacle, Prover};

pub(super) const HEURISTIC: &str = "heuristic";

/// Enough for the bound to be tight on small gardens, where a fault in it would show.
const BOUND_ROUNDS: u32 = 256;

/// What a solver says about a garden. It claims a proof when its maze reaches its bound.
#[derive(Default)]
pub(super) struct Claim {
    pub(super) plan: Option<Plan>,
    pub(super) bound: Option<u32>,
    /// What went wrong inside the solver.
    pub(super) failure: Option<String>,
}

type Solve = dyn Fn(&Garden, &Budget) -> Claim + Sync;

pub(super) struct Solver {
    pub(super) name: &'static str,
    pub(super) solve: Box<Solve>,
}

pub(super) fn all(seed: u64) -> Vec<Solver> {
    let memory = Resources::available().memory;
    let has_highs = Backend::Highs.ensure_built().is_ok();
    let mut solvers = vec![
        heuristic(seed),
        exact("enumeration", Method::Enumeration, memory),
        exact("frontier", Method::Frontier, memory),
        exact("ilp", Method::Ilp(Backend::Microlp), memory),
    ];
    solvers.extend(has_highs.then(|| exact("ilp-highs", Method::Ilp(Backend::Highs), memory)));
    solvers.push(bound(memory));
    solvers
}

fn heuristic(seed: u64) -> Solver {
    let mut options = nowruz_heuristic::Options::default();
    (options.seed, options.stop_when_stalled) = (seed, true);
    let solve = move |garden: &Garden, budget: &Budget| {
        let maze = nowruz_heuristic::solve(garden, &options, budget, &mut ());
        Claim { plan: Some(maze.plan().clone()), ..Claim::default() }
    };
    Solver { name: HEURISTIC, solve: Box::new(solve) }
}

fn bound(memory: usize) -> Solver {
    let limits = Limits::rounds(BOUND_ROUNDS);
    let limits = Limits { memory: limits.memory.min(memory), ..limits };
    let solve = move |garden: &Garden, budget: &Budget| Claim {
        bound: Some(nowruz_bound::bound(garden, limits, budget)),
        ..Claim::default()
    };
    Solver { name: "bound", solve: Box::new(solve) }
}

fn exact(name: &'static str, method: Method, memory: usize) -> Solver {
    let means = Means { method, memory: memory.min(ExactOptions::default().memory) };
    let solve = move |garden: &Garden, budget: &Budget| {
        let mut ledger = Ledger::new(garden);
        match Prover::default().prove(means, &mut ledger, budget, &mut ()) {
            Some(Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }) => Claim::default(),
            Some(Obstacle::Backend(cause)) => Claim { failure: Some(cause), ..Claim::default() },
            _ => {
                Claim { plan: Some(ledger.maze().plan().clone()), bound: Some(ledger.bound()), failure: None }
            }
        }
    };
    Solver { name, solve: Box::new(solve) }
}
