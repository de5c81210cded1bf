//! The methods of proof, and the choice between them.

use nowruz_common::{Garden, Ledger};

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
            Some(&first) => self.for_plot(&regions.plot(first)),
            None => self.for_plot(regions.garden()),
        }
    }

    /// Wherever the frontier search fits, it is far faster. The ILP's chance is a wide region with few cells.
    pub(crate) fn for_plot(self, plot: &Garden) -> Self {
        let Self::Auto(backend) = self else { return self };
        let suits_ilp = plot.free_cells() <= backend.max_cells();
        let widest = if suits_ilp { WIDEST_LANE } else { frontier::MAX_WIDTH };
        if frontier::width(plot.size()) <= widest { Self::Frontier } else { Self::Ilp(backend) }
    }
}
