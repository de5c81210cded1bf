//! The methods of proof, and the choice between them.

use nowruz_common::{Ledger, Region, Regions};

use crate::finding::Obstacle;
use crate::frontier;
use crate::ilp::Backend;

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
    /// The method of a user who names a backend. That makes [`Self::Auto`] use the ILP.
    ///
    /// # Errors
    /// If the method has no backend, or this build lacks that one.
    pub fn with_backend(self, backend: Backend) -> Result<Self, Obstacle> {
        backend.ensure_built()?;
        match self {
            Self::Auto(_) | Self::Ilp(_) => Ok(Self::Ilp(backend)),
            _ => Err(Obstacle::Backend("a backend is for the ILP, and not for another method".into())),
        }
    }

    /// The method for the most promising region.
    #[doc(hidden)]
    pub fn for_garden(self, ledger: &Ledger) -> Self {
        self.for_region(ledger.regions(), ledger.regions().by_rank().first().copied())
    }

    /// Wherever the frontier search fits, it is far faster. The ILP's chance is a wide region with few cells.
    pub(crate) fn for_region(self, regions: &Regions, region: Option<Region>) -> Self {
        let Self::Auto(backend) = self else { return self };
        let suits_ilp = |region: Region| {
            region.cells() <= backend.max_cells() && frontier::is_too_wide(&regions.plot(region))
        };
        if region.is_some_and(suits_ilp) { Self::Ilp(backend) } else { Self::Frontier }
    }
}
