//! Running every solver on one garden, and finding where they contradict each other.

mod random;
mod solvers;

use std::panic::{AssertUnwindSafe, catch_unwind};

use nowruz_common::{Budget, Garden, Plan, judge};
use serde::Serialize;

pub(crate) use self::random::random_gardens;
pub(crate) use self::solvers::{HEURISTIC, all_solvers};

/// What a solver says about a garden. It claims a proof when its maze reaches its bound.
#[derive(Default)]
pub(crate) struct Claim {
    plan: Option<Plan>,
    bound: Option<u32>,
    /// What went wrong inside the solver.
    failure: Option<String>,
}

type Run = dyn Fn(&Garden, &Budget) -> Claim + Sync;

pub(crate) struct Solver {
    pub(crate) name: &'static str,
    run: Box<Run>,
}

/// A claim after the judge has seen it.
#[derive(Serialize)]
pub(crate) struct Entry {
    pub(crate) method: &'static str,
    pub(crate) leaves: Option<u32>,
    pub(crate) bound: Option<u32>,
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    /// One for each solver, in order.
    pub(crate) results: Vec<Entry>,
    /// Some maze reached some bound, and nothing contradicts that.
    pub(crate) optimum: Option<u32>,
    pub(crate) faults: Vec<String>,
}

impl Comparison {
    /// Two proofs that differ show as a maze above a bound.
    pub(crate) fn of(garden: &Garden, solvers: &[Solver], budget: impl Fn() -> Budget) -> Self {
        let mut faults = Vec::new();
        let mut enter = |solver: &Solver| {
            let method = solver.name;
            let claim = catch_unwind(AssertUnwindSafe(|| (solver.run)(garden, &budget())));
            let claim =
                claim.unwrap_or_else(|_| Claim { failure: Some("it crashed".into()), ..Claim::default() });
            faults.extend(claim.failure.map(|cause| format!("{method}: {cause}")));
            let verdict = claim.plan.map(|plan| judge(garden, plan)).transpose();
            let maze =
                verdict.inspect_err(|fault| faults.push(format!("{method} gave an invalid maze: {fault}")));
            Entry { method, leaves: maze.ok().flatten().map(|maze| maze.leaves()), bound: claim.bound }
        };
        let results: Vec<Entry> = solvers.iter().map(&mut enter).collect();
        let best = results.iter().filter_map(|entry| Some((entry.leaves?, entry.method))).max();
        for entry in &results {
            if let Some(((leaves, finder), bound)) =
                best.zip(entry.bound).filter(|&((leaves, _), bound)| leaves > bound)
            {
                faults.push(format!(
                    "{finder} found {leaves} leaves, but {} proved at most {bound}",
                    entry.method
                ));
            }
        }
        let reaches_a_bound = |leaves: &u32| results.iter().any(|entry| entry.bound == Some(*leaves));
        let optimum = best.map(|(leaves, _)| leaves).filter(reaches_a_bound).filter(|_| faults.is_empty());
        Self { results, optimum, faults }
    }

    /// Whether this solver's maze is under a proved optimum.
    pub(crate) fn falls_short(&self, method: &str) -> bool {
        self.results.iter().any(|entry| entry.method == method && entry.leaves < self.optimum)
    }
}

#[cfg(test)]
impl Solver {
    pub(crate) fn claiming_no_leaves() -> Self {
        Self { name: "wrong", run: Box::new(|_, _| Claim { bound: Some(0), ..Claim::default() }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The true solvers and one more, on a garden whose optimum is 4.
    fn with_solver(run: impl Fn(&Garden, &Budget) -> Claim + Sync + 'static) -> Comparison {
        let mut solvers = all_solvers(0);
        solvers.push(Solver { name: "extra", run: Box::new(run) });
        Comparison::of(&"...\n...\n...".parse().unwrap(), &solvers, Budget::unlimited)
    }

    fn top_row(garden: &Garden) -> Option<Plan> {
        Some(Plan::planted(garden, |at| at.row == 0))
    }

    #[test]
    fn a_weak_maze_is_counted_and_is_no_fault() {
        let comparison = with_solver(|garden, _| Claim { plan: top_row(garden), bound: None, failure: None });
        assert_eq!((comparison.optimum, comparison.faults.len()), (Some(4), 0));
        assert!(comparison.falls_short("extra") && !comparison.falls_short(HEURISTIC));
    }

    #[test]
    fn a_false_proof_is_a_fault() {
        let comparison =
            with_solver(|garden, _| Claim { plan: top_row(garden), bound: Some(2), failure: None });
        assert!(comparison.faults[0].ends_with("found 4 leaves, but extra proved at most 2"));
        assert_eq!(comparison.optimum, None);
    }

    #[test]
    fn a_bound_under_the_optimum_is_a_fault() {
        assert_eq!(with_solver(|_, _| Claim { plan: None, bound: Some(3), failure: None }).faults.len(), 1);
    }

    #[test]
    fn an_invalid_maze_is_a_fault() {
        let comparison = with_solver(|garden, _| Claim {
            plan: Some(Plan::planted(garden, |_| true)),
            bound: None,
            failure: None,
        });
        assert!(comparison.faults[0].starts_with("extra gave an invalid maze"));
    }

    #[test]
    fn a_crash_is_a_fault() {
        assert_eq!(with_solver(|_, _| panic!("on purpose")).faults, ["extra: it crashed"]);
    }
}
