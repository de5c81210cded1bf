//! HiGHS.

use highs::{HighsModelStatus, HighsSolutionStatus};
use nowruz_common::Budget;

use super::model::Model;
use super::{failure, finding, infeasible};
use crate::finding::Finding;

pub(super) fn solve(model: Model, threads: usize, budget: &Budget) -> Finding {
    let (problem, reader) = model.using(good_lp::highs);
    let mut model = match problem.try_into_inner() {
        Ok(model) => model,
        Err(error) => return failure(error),
    };
    model.set_option("threads", threads as i32);
    model.set_option("mip_rel_gap", 0.0);
    if let Some(left) = budget.remaining() {
        model.set_option("time_limit", left.as_secs_f64());
    }
    let solved = match model.try_solve() {
        Ok(solved) => solved,
        Err(status) => return failure(format!("{status:?}")),
    };
    let has_maze = solved.primal_solution_status() == HighsSolutionStatus::Feasible;
    let plan = has_maze.then(|| reader.plan(solved.get_solution().columns().iter().copied()));
    match solved.status() {
        // Every variable has bounds, so the model cannot be unbounded.
        HighsModelStatus::Infeasible | HighsModelStatus::UnboundedOrInfeasible => infeasible(),
        HighsModelStatus::Optimal => finding(plan, Some(solved.objective_value()), true),
        HighsModelStatus::ReachedTimeLimit => {
            // Before the first relaxation is solved, HiGHS has only a placeholder of 0 or infinity.
            let dual_bound = solved.double_info_value(c"mip_dual_bound").ok().filter(|&bound| bound > 0.0);
            finding(plan, dual_bound, false)
        }
        status => failure(format!("{status:?}")),
    }
}
