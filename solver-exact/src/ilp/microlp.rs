//! microlp, run a node at a time so that it reports as it goes, notices an interrupt, and can pause.

use std::time::Duration;

use microlp::{Error, SolveOptions};

use super::program::Program;
use super::{failure, finding, infeasible};
use crate::finding::Finding;
use crate::slices::Slice;

/// The longest that a call of microlp takes at first. A node that the limit cuts short starts again, so then the limit
/// doubles. The first relaxation goes on where it stopped.
const FIRST_PATIENCE: Duration = Duration::from_millis(200);

/// With less, microlp might stop before it has done anything.
const SHORTEST_CALL: Duration = Duration::from_millis(5);

pub(super) async fn solve(program: Program, slice: &Slice) -> Finding {
    let (problem, reader) = program.using(good_lp::microlp);
    let limit = |patience| slice.budget().at_most(patience).remaining().max(Some(SHORTEST_CALL));
    let mut options = SolveOptions::default();
    (options.node_limit, options.time_limit) = (Some(1), limit(FIRST_PATIENCE));
    let mut result = problem.as_inner().solve_with(options);
    let (mut patience, mut last_node) = (FIRST_PATIENCE, None);
    loop {
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(Error::Infeasible) => return infeasible(),
            Err(error) => return failure(error),
        };
        let plan = outcome.solution().map(|solution| reader.plan(solution.iter().map(|(_, value)| value)));
        if let Some(solution) = outcome.solution().filter(|_| outcome.is_optimal()) {
            return finding(plan, Some(solution.objective()), true);
        }
        let (stats, mut options) = (outcome.stats(), outcome.last_resume_options());
        let node = stats.best_bound.map(|_| stats.nodes_solved);
        let was_cut_short = node.is_some() && std::mem::replace(&mut last_node, node) == node;
        let was_paused = slice.budget().is_spent();
        slice.report(finding(plan, stats.best_bound, false)).await;
        slice.pause_if_spent().await;
        if was_cut_short && options.time_limit == Some(patience) {
            patience *= 2;
        }
        // A node that is longer than every slice must end too.
        options.time_limit = if was_cut_short && was_paused { Some(patience) } else { limit(patience) };
        result = outcome.resume_with(options);
    }
}
