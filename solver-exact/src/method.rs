//! The methods of proof, and the choice between them.

use nowruz_common::{Ledger, Size};

use crate::frontier;
use crate::ilp::Backend;

/// A lane along a row gives the frontier search a state for nearly each set of its cells, and is easy for the ILP.
const WIDEST_LANE: usize = 26;

/// A way to prove an optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// For each region, whichever of the frontier search and the ILP is likelier to finish.
    Auto(Backend),
    /// Dynamic programming along the garden, pruned by the bound. It runs on the current rayon pool.
    Frontier,
    /// An integer program whose tree constraint is a flow.
    Ilp(Backend),
    /// A visit to every induced tree. It is for the smallest gardens, as a check on the other methods.
    Enumeration,
}

impl Method {
    /// The method for the most promising region.
    #[doc(hidden)]
    pub fn for_garden(self, ledger: &Ledger) -> Self {
        let regions = ledger.regions();
        match regions.by_rank().first() {
            Some(&first) => self.for_region(first.size(), || regions.plot(first).free_cells()),
            None => self.for_region(regions.garden().size(), || regions.garden().free_cells()),
        }
    }

    /// Wherever the frontier search fits, it is far faster. The ILP's chance is a wide region with few cells.
    pub(crate) fn for_region(self, size: Size, cells: impl FnOnce() -> usize) -> Self {
        let Self::Auto(backend) = self else { return self };
        match frontier::width(size) {
            ..=WIDEST_LANE => Self::Frontier,
            ..=frontier::MAX_WIDTH if cells() > backend.max_cells() => Self::Frontier,
            _ => Self::Ilp(backend),
        }
    }
}
