//! The methods of proof, and the choice between them.

use nowruz_common::{Ledger, Size};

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
        let regions = ledger.regions();
        self.for_region(regions.by_rank().first().map_or(regions.garden().size(), |first| first.size()))
    }

    /// Wherever the frontier search fits, it is far faster. The ILP's chance is a wide region with few cells.
    pub(crate) fn for_region(self, size: Size) -> Self {
        match self {
            Self::Auto(_) if frontier::width(size) <= frontier::MAX_WIDTH => Self::Frontier,
            Self::Auto(backend) => Self::Ilp(backend),
            named => named,
        }
    }
}
