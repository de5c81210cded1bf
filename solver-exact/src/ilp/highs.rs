//! HiGHS. It stops when the budget is spent, but asks only between its steps, and one can take seconds. So it runs on a
//! thread of its own, and the caller waits only briefly for it. Where the system allows no thread, it runs on the caller's.

use std::ffi::{c_char, c_int, c_void};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use highs::{HighsModelStatus, HighsSolutionStatus};
use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut};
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
    stop_with(budget, &mut model);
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
        HighsModelStatus::ReachedTimeLimit | HighsModelStatus::ReachedInterrupt => {
            // Before the first relaxation is solved, HiGHS has only a placeholder of 0 or infinity.
            let dual_bound = solved.double_info_value(c"mip_dual_bound").ok().filter(|&bound| bound > 0.0);
            finding(plan, dual_bound, false)
        }
        status => failure(format!("{status:?}")),
    }
}

/// The budget must outlive the model's solve. The crate `highs` has no callbacks, so this uses the C API.
#[allow(unsafe_code)]
fn stop_with(budget: &Budget, model: &mut highs::Model) {
    /// `kHighsCallbackMipInterrupt`
    const MIP_INTERRUPT: highs_sys::HighsInt = 6;

    unsafe extern "C" fn ask(
        _: c_int,
        _: *const c_char,
        _: *const HighsCallbackDataOut,
        answer: *mut HighsCallbackDataIn,
        budget: *mut c_void,
    ) {
        // SAFETY: HiGHS passes on the budget that it was given, and an answer that is ours to write.
        if let (Some(answer), budget) = unsafe { (answer.as_mut(), &*budget.cast::<Budget>()) } {
            answer.user_interrupt = budget.is_spent().into();
        }
    }

    let (model, budget) = (model.as_mut_ptr(), std::ptr::from_ref(budget).cast_mut().cast());
    // SAFETY: the model is alive, and `ask` only reads the budget.
    unsafe {
        highs_sys::Highs_setCallback(model, Some(ask), budget);
        highs_sys::Highs_startCallback(model, MIP_INTERRUPT);
    }
}
