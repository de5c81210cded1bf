//! Running every method on one garden, each alone, and finding where they contradict each other.
//!
//! ```
//! use nowruz::cross_check::{Options, compare};
//!
//! let comparison = compare(&"...\n...\n...".parse()?, None, &Options::default());
//! assert_eq!((comparison.optimum, comparison.faults.len()), (Some(4), 0));
//! # Ok::<(), nowruz::ReadError>(())
//! ```

mod random;
mod solvers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use nowruz_common::{Budget, Garden, Interrupt, Plan, judge};
use nowruz_driver::{Resources, on_threads};

pub use self::random::{Sampling, random_gardens};
use self::solvers::{Claim, HEURISTIC, Solver};

/// The method that stands for a maze which was handed in.
pub const STORED: &str = "stored";

/// How to cross-check. Start from `Options::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The seed of the heuristic.
    pub seed: u64,
    /// Wall time for each method. It is 10 s at first.
    pub time: Duration,
    /// Stops all methods.
    pub interrupt: Interrupt,
    /// As for [`Run::set_threads`](crate::Run::set_threads). At first there is one for each core.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        let threads = Resources::available().threads;
        Self { seed: 0, time: Duration::from_secs(10), interrupt: Interrupt::default(), threads }
    }
}

/// One method's answer, after the judge has seen it. A garden that is too big for the method gives neither figure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// `heuristic`, `enumeration`, `frontier`, `ilp`, `ilp-highs`, `bound`, `tiles`, `parts`, or [`STORED`].
    pub method: &'static str,
    /// The leaves of its maze, if it has a valid one.
    pub leaves: Option<u32>,
    /// What it claims that no maze exceeds.
    pub bound: Option<u32>,
    /// Whether it claims that no maze keeps the kept cells.
    pub is_impossible: bool,
}

/// What all methods say about one garden.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each method, always in the same order. The stored maze's comes last.
    pub answers: Vec<Answer>,
    /// Some maze reached some bound, and nothing contradicts that.
    pub optimum: Option<u32>,
    /// Some method proved that there is no maze, and nothing contradicts that.
    pub is_impossible: bool,
    /// Each invalid maze, crash, or maze that some proof rules out. Two proofs that differ show as the last.
    pub faults: Vec<String>,
}

/// Runs every method. A `stored` maze is judged too, and held against every bound.
pub fn compare(garden: &Garden, stored: Option<&Plan>, options: &Options) -> Comparison {
    let budget = || Budget::of(options.time).or_until(&options.interrupt);
    on_threads(options.threads, || {
        let mut solvers = solvers::all(options.seed);
        solvers.extend(stored.cloned().map(|plan| Solver {
            name: STORED,
            solve: Box::new(move |_, _| Claim { plan: Some(plan.clone()), ..Claim::default() }),
        }));
        Comparison::of(garden, &solvers, budget)
    })
}

impl Comparison {
    fn of(garden: &Garden, solvers: &[Solver], budget: impl Fn() -> Budget) -> Self {
        let mut faults = Vec::new();
        let answers =
            Vec::from_iter(solvers.iter().map(|solver| answer(solver, garden, &budget(), &mut faults)));
        let best = answers.iter().filter_map(|answer| Some((answer.leaves?, answer.method))).max();
        let contradiction = |&Answer { method, bound, is_impossible, .. }: &Answer| {
            let (leaves, finder) = best?;
            let proof = match is_impossible {
                true => "that there is no maze".into(),
                false => format!("at most {}", bound.filter(|&bound| leaves > bound)?),
            };
            Some(format!("{finder} found {leaves} leaves, but {method} proved {proof}"))
        };
        faults.extend(answers.iter().filter_map(contradiction));
        let reaches_a_bound = |leaves: &u32| answers.iter().any(|answer| answer.bound == Some(*leaves));
        let optimum = best.map(|(leaves, _)| leaves).filter(reaches_a_bound).filter(|_| faults.is_empty());
        let is_impossible = faults.is_empty() && answers.iter().any(|answer| answer.is_impossible);
        Self { answers, optimum, is_impossible, faults }
    }

    /// Whether the heuristic's maze is missing, or under a proved optimum.
    pub fn heuristic_falls_short(&self) -> bool {
        self.leaves_of(HEURISTIC) < self.optimum
    }

    /// Whether the stored maze is proved optimal.
    pub fn stored_is_optimal(&self) -> bool {
        self.optimum.is_some() && self.leaves_of(STORED) == self.optimum
    }

    fn leaves_of(&self, method: &str) -> Option<u32> {
        self.answers.iter().find(|answer| answer.method == method)?.leaves
    }
}

fn answer(solver: &Solver, garden: &Garden, budget: &Budget, faults: &mut Vec<String>) -> Answer {
    let (method, claim) = (solver.name, catch_unwind(AssertUnwindSafe(|| (solver.solve)(garden, budget))));
    let claim = claim.unwrap_or_else(|_| Claim { failure: Some("it crashed".into()), ..Claim::default() });
    faults.extend(claim.failure.map(|cause| format!("{method}: {cause}")));
    let verdict = claim.plan.map(|plan| judge(garden, plan)).transpose();
    let maze = verdict.inspect_err(|fault| faults.push(format!("{method} gave an invalid maze: {fault}")));
    Answer {
        method,
        leaves: maze.ok().flatten().map(|maze| maze.leaves()),
        bound: claim.bound,
        is_impossible: claim.is_impossible,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The true solvers and one more, on a garden whose optimum is 4.
    fn with_solver(run: impl Fn(&Garden, &Budget) -> Claim + Sync + 'static) -> Comparison {
        let mut solvers = solvers::all(0);
        solvers.push(Solver { name: "extra", solve: Box::new(run) });
        Comparison::of(&"...\n...\n...".parse().unwrap(), &solvers, Budget::unlimited)
    }

    fn top_row(garden: &Garden) -> Option<Plan> {
        Some(Plan::planted(garden, |at| at.row == 0))
    }

    #[test]
    fn a_weak_maze_is_no_fault() {
        let comparison =
            with_solver(|garden, _| Claim { plan: top_row(garden), bound: None, ..Claim::default() });
        assert_eq!((comparison.optimum, comparison.faults.len()), (Some(4), 0));
        assert!(comparison.leaves_of("extra") == Some(2) && !comparison.heuristic_falls_short());
    }

    #[test]
    fn a_false_proof_is_a_fault() {
        let comparison =
            with_solver(|garden, _| Claim { plan: top_row(garden), bound: Some(2), ..Claim::default() });
        assert!(comparison.faults[0].ends_with("found 4 leaves, but extra proved at most 2"));
        assert_eq!(comparison.optimum, None);
    }

    #[test]
    fn a_bound_under_the_optimum_is_a_fault() {
        assert_eq!(
            with_solver(|_, _| Claim { plan: None, bound: Some(3), ..Claim::default() }).faults.len(),
            1
        );
    }

    #[test]
    fn an_invalid_maze_is_a_fault() {
        let comparison = with_solver(|garden, _| Claim {
            plan: Some(Plan::planted(garden, |_| true)),
            ..Claim::default()
        });
        assert!(comparison.faults[0].starts_with("extra gave an invalid maze"));
    }

    #[test]
    fn calling_a_garden_with_a_maze_impossible_is_a_fault() {
        let comparison = with_solver(|_, _| Claim { is_impossible: true, ..Claim::default() });
        assert!(
            comparison.faults[0].ends_with("extra proved that there is no maze") && !comparison.is_impossible
        );
    }

    #[test]
    fn a_crash_is_a_fault() {
        assert_eq!(with_solver(|_, _| panic!("on purpose")).faults, ["extra: it crashed"]);
    }
}
