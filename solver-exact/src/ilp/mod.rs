//! The ILP method.

mod export;
#[cfg(feature = "highs")]
mod highs;
mod microlp;
mod program;

use nowruz_common::{Garden, Plan};

pub use self::export::{Model, ModelFormat, TooManyCells};
use self::program::Program;
use crate::finding::{Finding, Obstacle};
use crate::slices::Slice;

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

pub(crate) async fn prove(region: &Garden, backend: Backend, to_beat: u32, slice: &Slice) -> Finding {
    if let Err(missing) = backend.ensure_built() {
        return Finding::nothing(missing);
    }
    let program = Program::build(region, to_beat + 1);
    match backend {
        #[cfg(feature = "highs")]
        Backend::Highs => highs::solve(program, &slice.budget()),
        _ => microlp::solve(program, slice).await,
    }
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
