//! The best maze of a run, which other threads can fetch while the run goes on.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Maze, Plan, Region, Regions};

/// The best maze. It stays on its region's plot, so that a small region costs little in a big garden.
pub struct Incumbent {
    /// Where its tree lies.
    pub region: Region,
    /// Its cells, on the region's [plot](Regions::plot).
    pub plan: Plan,
    /// As the solver counted them. The judge counts again before the maze leaves the run.
    pub leaves: u32,
}

/// A handle on a run's best maze. It follows the run, and works from any thread.
#[derive(Clone)]
pub struct BestMaze {
    regions: Arc<Regions>,
    incumbent: Arc<Mutex<Option<Arc<Incumbent>>>>,
}

impl BestMaze {
    pub(crate) fn new(regions: Arc<Regions>) -> Self {
        Self { regions, incumbent: Arc::default() }
    }

    pub(crate) fn set(&self, incumbent: Arc<Incumbent>) {
        *self.incumbent.lock().unwrap_or_else(PoisonError::into_inner) = Some(incumbent);
    }

    fn get(&self) -> Option<Arc<Incumbent>> {
        self.incumbent.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Its leaves now. `None` while no maze keeps all the kept cells.
    pub fn leaves(&self) -> Option<u32> {
        self.get().map(|best| best.leaves).or(self.allows_no_leaves().then_some(0))
    }

    /// Up to one open cell is a maze without leaves.
    fn allows_no_leaves(&self) -> bool {
        self.regions.garden().kept_cells() <= 1
    }

    /// The maze now, if there is one. Each call judges it anew, in time linear in the area, and does not hold up the run.
    pub fn maze(&self) -> Option<Maze> {
        let Some(best) = self.get() else {
            return self.allows_no_leaves().then(|| Maze::overgrown(self.regions.garden()))?;
        };
        let maze = self.regions.embed(best.region, &best.plan).expect("solvers offer only trees");
        assert_eq!(maze.leaves(), best.leaves, "a solver miscounted, which is a fault in this program");
        Some(maze)
    }
}

impl fmt::Debug for BestMaze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("BestMaze").field("leaves", &self.leaves()).finish_non_exhaustive()
    }
}
