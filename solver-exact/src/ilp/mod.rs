//! The ILP method.
//!
//! Neither backend can be interrupted, and both can overshoot a time limit. So the backend runs on a thread of
//! its own and sends what it knows, and the caller stops listening when the budget is spent.

mod export;
#[cfg(feature = "highs")]
mod highs;
mod microlp;
mod model;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use nowruz_common::{Budget, Garden, Plan};

pub use self::export::ModelFile;
use self::model::Model;
use crate::finding::{Finding, Obstacle};

/// How long a backend may take to report after the budget is spent.
const GRACE: Duration = Duration::from_millis(400);

/// A solver of integer programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// microlp, which is always built in.
    #[default]
    Microlp,
    /// HiGHS, which needs the cargo feature `highs`. It takes as many threads as the current rayon pool has.
    Highs,
}

impl Backend {
    /// Whether this build has the backend. The error names the cargo feature that adds it.
    pub fn ensure_built(self) -> Result<(), Obstacle> {
        match self {
            Self::Highs if !cfg!(feature = "highs") => Err(Obstacle::Backend(
                "this build has no HiGHS: build with the cargo feature `highs` (--features highs)".into(),
            )),
            _ => Ok(()),
        }
    }

    /// Well past what the backend can prove, and small enough that the model is built at once.
    pub(crate) fn max_cells(self) -> usize {
        match self {
            Self::Microlp => 400,
            Self::Highs => 1024,
        }
    }
}

pub(crate) fn prove(region: &Garden, backend: Backend, to_beat: u32, budget: &Budget) -> Finding {
    if let Err(missing) = backend.ensure_built() {
        return Finding::nothing(missing);
    }
    let model = Model::build(region, to_beat + 1);
    let (sender, findings) = mpsc::channel();
    let backend_budget = budget.clone();
    // The backend's own thread is in no pool.
    #[cfg(feature = "highs")]
    let threads = rayon::current_num_threads();
    let worker = std::thread::Builder::new().spawn(move || {
        let report = |finding| drop(sender.send(finding));
        match backend {
            #[cfg(feature = "highs")]
            Backend::Highs => report(highs::solve(model, threads, &backend_budget)),
            _ => microlp::solve(model, &backend_budget, report),
        }
    });
    let Ok(worker) = worker else { return failure("the system allows no thread for it") };
    let mut latest = Finding::nothing(Obstacle::Budget);
    let mut last_in_budget = Instant::now();
    while last_in_budget.elapsed() < GRACE {
        match findings.recv_timeout(Duration::from_millis(20)) {
            Ok(finding) => latest = Finding { plan: finding.plan.or(latest.plan), ..finding },
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return if worker.join().is_ok() {
                    latest
                } else {
                    Finding { plan: latest.plan, ..failure("it crashed") }
                };
            }
        }
        if !budget.is_spent() {
            last_in_budget = Instant::now();
        }
    }
    latest
}

/// What a backend's dual bound proves. The slack covers its rounding errors, on the safe side.
fn finding(plan: Option<Plan>, dual_bound: Option<f64>, finished: bool) -> Finding {
    const SLACK: f64 = 1e-4;
    let bound = dual_bound.filter(|bound| bound.is_finite()).map_or(u32::MAX, |bound| (bound + SLACK) as u32);
    Finding { plan, bound, obstacle: (!finished).then_some(Obstacle::Budget) }
}

/// No maze beats the one in hand.
fn infeasible() -> Finding {
    Finding { plan: None, bound: 0, obstacle: None }
}

fn failure(cause: impl std::fmt::Display) -> Finding {
    Finding::nothing(Obstacle::Backend(format!("the ILP backend failed: {cause}")))
}
