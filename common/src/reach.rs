//! The free cells that a maze cannot reach, since it lies within one region.

use std::fmt;

use crate::{Region, Regions};

/// A region is a mere pocket if it has fewer cells than this, and under a quarter of those of the maze's region.
const POCKET_CELLS: usize = 64;

/// Regions that are no pockets are worth a word once they hold one free cell in this many.
const FREE_CELLS_FOR_ONE: usize = 20;

/// Much of a garden that its maze cannot reach. It displays as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfReach {
    /// The free cells outside the maze's region.
    pub cells: usize,
    /// All free cells.
    pub free: usize,
    /// Whether kept cells tie the maze to its region.
    pub is_by_kept: bool,
}

impl OutOfReach {
    #[doc(hidden)]
    pub fn of(regions: &Regions, home: Option<Region>) -> Option<Self> {
        let (free, is_by_kept) = (regions.garden().free_cells(), regions.garden().kept_cells() > 0);
        // Without any region that can hold a leaf, the maze is a lone cell.
        let home = home.or(regions.by_rank().first().copied()).map_or(1, Region::cells);
        let least = POCKET_CELLS.min(home.div_ceil(4)).max(4);
        let sizable: usize = regions.sizes.range(least..).map(|(cells, count)| cells * count).sum();
        let elsewhere = sizable - if home >= least { home } else { 0 };
        let matters = regions.conflict().is_none() && elsewhere > 0 && elsewhere * FREE_CELLS_FOR_ONE >= free;
        matters.then(|| Self { cells: free - home, free, is_by_kept })
    }
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from = if self.is_by_kept { "the kept cells" } else { "the rest, and a maze is one tree" };
        write!(
            f,
            "{} of {} free cells are out of reach, since rocks cut them off from {from}",
            self.cells, self.free
        )
    }
}
