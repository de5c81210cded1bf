//! A run's count: first the proof of the optimum, and then the diagrams of the regions that reach it.

use nowruz_common::{Budget, NoMaze, Observer};
use nowruz_exact::{Counter, Mazes, Method, Obstacle};

use crate::task::proof_memory;
use crate::{ExactOptions, Run};

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoCount {
    /// It is proved that no maze keeps the kept cells, so there is no optimum.
    #[error(transparent)]
    Impossible(NoMaze),
    /// It is out of reach. After [`Obstacle::Budget`], another call goes on.
    #[error("no count: {}", cause(.0))]
    Stopped(Obstacle),
}

/// A proof can be joined from rooms, and a count cannot.
fn cause(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::TooWide { width, limit, .. } => {
            format!("the garden is too big: a region is {width} cells wide, and the limit is {limit}")
        }
        _ => obstacle.to_string(),
    }
}

impl Run {
    /// All mazes with exactly these `leaves`, or by default all optimal ones.
    ///
    /// It proves the optimum first, as [`Self::exact`] does, and the observer hears of that. Each leaf under the optimum
    /// makes a count several times dearer. It may take all of [`Self::set_memory`], and by default what a proof may.
    ///
    /// # Errors
    /// If it is out of reach, or if the optimal mazes are wanted of a garden that has no maze.
    pub fn count(
        &mut self,
        leaves: Option<u32>,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<Mazes, NoCount> {
        let memory = proof_memory(self.work.memory.allowed);
        let needs_no_sweep =
            |run: &Self| leaves.is_some_and(|leaves| leaves < 2 || leaves > run.work.ledger.bound());
        if !needs_no_sweep(self) && !self.work.ledger.is_closed() {
            Counter::ensure_in_reach(&self.work.ledger).map_err(NoCount::Stopped)?;
            let report =
                self.exact(&ExactOptions { method: Method::Frontier, memory, cold: false }, budget, observer);
            if let Some(obstacle) = report.obstacle.filter(|_| !needs_no_sweep(self)) {
                return Err(NoCount::Stopped(obstacle));
            }
        }
        let leaves = match leaves {
            Some(leaves) => leaves,
            None => self.maze().map_err(NoCount::Impossible)?.leaves(),
        };
        self.on_own_threads(|work| {
            let (started, memory) = (budget.now(), work.memory_for_proof(memory));
            let mazes = work.counter.count(leaves, &work.ledger, memory, budget);
            work.proving += budget.now() - started;
            mazes.map_err(NoCount::Stopped)
        })
    }
}
