//! microlp, run in slices so that it reports as it goes and notices an interrupt.

use std::time::Duration;

use microlp::{Error, ResumeOptions, SolveOptions};
use nowruz_common::Budget;

use super::model::Model;
use super::{failure, finding, infeasible};
use crate::finding::Finding;

const SLICE: Duration = Duration::from_millis(200);

pub(super) fn solve(model: Model, budget: &Budget, report: impl Fn(Finding)) {
    let (problem, reader) = model.using(good_lp::microlp);
    let slice = || budget.at_most(SLICE).remaining();
    let mut options = SolveOptions::default();
    options.time_limit = slice();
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
        options.time_limit = slice();
        result = outcome.resume_with(options);
    }
}
