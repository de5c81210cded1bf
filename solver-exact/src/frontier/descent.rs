//! Falling targets.
//!
//! A sweep keeps only the partial mazes that could still reach a target, and a higher target makes it far cheaper. So
//! the target starts at the bound and falls. Each sweep that finds nothing lowers the bound, and the first that finds a
//! maze has found the best.

use nowruz_common::{Ledger, Plan, Region};

use crate::finding::{Finding, Obstacle};
use crate::hints::Hints;
use crate::slices::{Allowance, Slice};

/// The leaves that are still in question: more than `to_beat`, and at most `bound`.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) to_beat: u32,
    pub(crate) bound: u32,
}

/// What a search reports before its end. The bounds of a part of a garden say nothing of the whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Telling {
    Bounds,
    Nothing,
}

/// What a sweep found.
#[derive(Default)]
pub(super) struct Swept {
    /// The best maze, if any reaches the target.
    pub(super) best: Option<(u32, Plan)>,
    /// The states that it took.
    pub(super) work: usize,
}

/// A way to ask for the best maze with at least some number of leaves.
pub(super) trait Sweeper {
    fn sweep(
        &mut self,
        target: u32,
        allowance: Allowance<'_>,
    ) -> impl Future<Output = Result<Swept, Obstacle>> + Send;

    /// For the bound that its sweeps have shown, if a checker could follow them.
    fn hints(&self) -> Option<Hints> {
        None
    }
}

impl Question {
    pub(crate) fn about(region: Region, ledger: &Ledger) -> Self {
        Self { to_beat: ledger.leaves(), bound: ledger.bound_of(region) }
    }

    pub(super) fn at_most(self, bound: u32) -> Self {
        Self { bound: self.bound.min(bound), ..self }
    }
}

impl Telling {
    pub(super) fn show(self, hints: Option<Hints>, slice: &Slice) {
        hints.filter(|_| self == Self::Bounds).into_iter().for_each(|hints| slice.show(hints));
    }

    pub(super) async fn tell(self, bound: u32, slice: &Slice) {
        if self == Self::Bounds {
            slice.report(Finding::at_most(bound)).await;
        }
    }
}

pub(super) async fn descend(
    mut sweeper: impl Sweeper,
    Question { to_beat, mut bound }: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let (mut fall, mut last_work) = (1, 0);
    telling.show(sweeper.hints(), allowance.slice);
    while bound > to_beat {
        telling.tell(bound, allowance.slice).await;
        let target = (bound + 1).saturating_sub(fall).max(to_beat + 1);
        let swept = sweeper.sweep(target, allowance).await;
        telling.show(sweeper.hints(), allowance.slice);
        let swept = match swept {
            Ok(swept) => swept,
            Err(obstacle) => return Finding { plan: None, bound, obstacle: Some(obstacle) },
        };
        if let Some((leaves, plan)) = swept.best {
            return Finding::optimum(leaves, plan);
        }
        // Where the work grows only with the fall, as in a long and narrow garden, the target falls ever faster.
        fall = if swept.work < 3 * last_work { 2 * fall } else { 1 };
        (bound, last_work) = (target - 1, swept.work);
    }
    Finding::at_most(bound)
}
