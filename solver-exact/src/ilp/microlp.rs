//! microlp, run in slices so that it reports as it goes and notices an interrupt.
//!
//! A slice is a count of nodes. A node that a time limit cuts short starts again, and a long one would never end.

use microlp::{Error, ResumeOptions, SolveOptions};
use nowruz_common::Budget;

use super::model::Model;
use super::{failure, finding, infeasible};
use crate::finding::Finding;

const SLICE: u64 = 4;

pub(super) fn solve(model: Model, budget: &Budget, report: impl Fn(Finding)) {
    let (problem, reader) = model.using(good_lp::microlp);
    let mut options = SolveOptions::default();
    (options.node_limit, options.time_limit) = (Some(SLICE), budget.remaining());
    let mut result = problem.as_inner().solve_with(options);
    loop {
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(Error::Infeasible) => return report(infeasible()),
            Err(error) => return report(failure(error)),
        };
        let plan = outcome.solution().map(|solution| reader.plan(solution.iter().map(|(_, value)| value)));
        let optimum =
            outcome.solution().filter(|_| outcome.is_optimal()).map(|solution| solution.objective());
        report(finding(plan, optimum.or(outcome.stats().best_bound), outcome.is_optimal()));
        if outcome.is_optimal() || budget.is_spent() {
            return;
        }
        let mut options: ResumeOptions = outcome.last_resume_options();
        options.time_limit = budget.remaining();
        result = outcome.resume_with(options);
    }
}
