//! The solvers under test. None is given another's result.

use nowruz_bound::{Limits, Pricing};
use nowruz_common::{Budget, Garden, Ledger, Maze, NoMaze, Plan};
use nowruz_driver::{ExactOptions, Resources};
use nowruz_exact::{Backend, Means, Method, Obstacle, Prover, SumStage, SumStanding, may_be_thin};

pub(super) const HEURISTIC: &str = "heuristic";

/// Enough for the bound to be tight on small gardens, where a fault in it would show.
const BOUND_ROUNDS: u32 = 256;

/// Rough prices leave the parts much to gain, and so much to get wrong. Their work is in rounds too.
const ROUNDS_BEFORE_PARTS: u32 = 32;
const MOST_WORK_OF_PARTS: u32 = 4096;

/// What a solver says about a garden. It claims a proof when its maze reaches its bound.
#[derive(Default)]
pub(super) struct Claim {
    pub(super) plan: Option<Plan>,
    pub(super) bound: Option<u32>,
    /// It has proved that there is no maze.
    pub(super) is_impossible: bool,
    /// What went wrong inside the solver.
    pub(super) failure: Option<String>,
}

impl Claim {
    fn at_most(bound: u32, garden: &Garden) -> Self {
        // A maze with two kept cells would have two leaves.
        Self { bound: Some(bound), is_impossible: bound == 0 && garden.kept_cells() > 1, ..Self::default() }
    }

    fn of(maze: Result<Maze, NoMaze>, bound: Option<u32>) -> Self {
        let is_impossible = maze.as_ref().is_err_and(NoMaze::is_proved);
        Self { plan: maze.ok().map(|maze| maze.plan().clone()), bound, is_impossible, failure: None }
    }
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
    let for_sums = memory.min(nowruz_bound::DEFAULT_MEMORY);
    solvers.extend([bound(memory), tiles(for_sums), parts(for_sums)]);
    solvers
}

fn heuristic(seed: u64) -> Solver {
    let mut options = nowruz_heuristic::Options::default();
    (options.seed, options.stop_when_stalled) = (seed, true);
    let solve = move |garden: &Garden, budget: &Budget| {
        Claim::of(nowruz_heuristic::solve(garden, &options, budget, &mut ()), None)
    };
    Solver { name: HEURISTIC, solve: Box::new(solve) }
}

fn bound(memory: usize) -> Solver {
    let limits = Limits::rounds(BOUND_ROUNDS);
    let limits = Limits { memory: limits.memory.min(memory), ..limits };
    let solve = move |garden: &Garden, budget: &Budget| {
        Claim::at_most(nowruz_bound::bound(garden, limits, budget), garden)
    };
    Solver { name: "bound", solve: Box::new(solve) }
}

/// A garden that is not worth cutting gets no answer.
fn tiles(memory: usize) -> Solver {
    let solve = move |garden: &Garden, budget: &Budget| {
        let (mut ledger, mut prover, mut pricing) =
            (Ledger::new(garden), Prover::default(), Pricing::default());
        let is_due = |prover: &Prover, region| {
            prover.standing(region).stage == SumStage::Tiles && !may_be_thin(region)
        };
        while let Some(region) = ledger.highest_open().filter(|&it| is_due(&prover, it) && !budget.is_spent())
        {
            prover.sum(region, (&mut pricing, memory), &mut ledger, budget, &mut ());
        }
        if prover.has_lowered_any() { Claim::at_most(ledger.bound(), garden) } else { Claim::default() }
    };
    Solver { name: "tiles", solve: Box::new(solve) }
}

fn parts(memory: usize) -> Solver {
    let limits = Limits { memory, ..Limits::rounds(ROUNDS_BEFORE_PARTS) };
    let solve = move |garden: &Garden, budget: &Budget| {
        let (mut ledger, mut prover, mut pricing) =
            (Ledger::new(garden), Prover::default(), Pricing::default());
        while let Some(region) = ledger.highest_open().filter(|_| !budget.is_spent()) {
            prover.skip_tiles(region);
            if pricing.step(&mut ledger, limits, budget, &mut ()).is_some() {
                let SumStanding { stage, rounds, .. } = prover.standing(region);
                if pricing.rounds_of(region) < ROUNDS_BEFORE_PARTS
                    || stage == SumStage::Ended
                    || rounds > MOST_WORK_OF_PARTS
                {
                    break;
                }
                prover.sum(region, (&mut pricing, memory), &mut ledger, budget, &mut ());
            }
        }
        Claim::at_most(ledger.bound(), garden)
    };
    Solver { name: "parts", solve: Box::new(solve) }
}

fn exact(name: &'static str, method: Method, memory: usize) -> Solver {
    let means = Means { method, memory: memory.min(ExactOptions::default().memory) };
    let solve = move |garden: &Garden, budget: &Budget| {
        let mut ledger = Ledger::new(garden);
        match Prover::default().prove(means, &mut ledger, budget, &mut ()) {
            Some(Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }) => Claim::default(),
            Some(Obstacle::Backend(cause)) => Claim { failure: Some(cause), ..Claim::default() },
            _ => Claim::of(ledger.maze(), Some(ledger.bound())),
        }
    };
    Solver { name, solve: Box::new(solve) }
}
