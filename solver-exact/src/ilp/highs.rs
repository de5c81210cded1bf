//! HiGHS. It cannot be interrupted, and can overshoot its time limit. So it runs on a thread of its own, and the caller
//! stops waiting when the budget is spent. Only where the system allows no thread does it run on the caller's.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use highs::{HighsModelStatus, HighsSolutionStatus};
use nowruz_common::Budget;

use super::program::Program;
use super::{failure, finding, infeasible};
use crate::finding::{Finding, Obstacle};

/// How long HiGHS may take to report after the budget is spent.
const GRACE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(20);

pub(super) fn solve(program: Program, budget: &Budget) -> Finding {
    let ((order, orders), (sender, result)) = (mpsc::channel(), mpsc::channel());
    let (threads, its_budget) = (rayon::current_num_threads(), budget.clone());
    let job =
        move || orders.recv().map(|program| sender.send(solve_here(program, threads, &its_budget)).is_ok());
    if std::thread::Builder::new().spawn(job).is_err() {
        return solve_here(program, 1, budget);
    }
    // If the thread has died, the loop says so.
    drop(order.send(program));
    loop {
        let is_last_wait = budget.is_spent();
        match result.recv_timeout(if is_last_wait { GRACE } else { POLL }) {
            Ok(finding) => return finding,
            Err(RecvTimeoutError::Disconnected) => return failure("it crashed"),
            Err(RecvTimeoutError::Timeout) if is_last_wait => return Finding::nothing(Obstacle::Budget),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

fn solve_here(program: Program, threads: usize, budget: &Budget) -> Finding {
    let (problem, reader) = program.using(good_lp::highs);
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
