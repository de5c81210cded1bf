//! Where a maze falls short of the bound, in leaves.

use nowruz_bound::Prices;
use nowruz_common::{Budget, Grid, Ledger};

/// The gap between a maze and the bound of its region, split over the cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Losses {
    /// The leaves that each cell of the garden loses. None is negative.
    pub cells: Grid<f32>,
    /// What the choice of a root loses, which says nothing of the maze around it.
    pub root: f32,
    /// No maze in the region has more leaves. It is the maze's leaves plus all losses.
    pub bound: f64,
    /// Whether another region may hold more.
    pub has_rival: bool,
}

impl Losses {
    pub(crate) fn of(ledger: &Ledger, memory: usize, budget: &Budget) -> Option<Self> {
        let exact = nowruz_bound::Losses::of(ledger.regions(), ledger.incumbent()?, memory, budget);
        let mut cells = exact.cells.map(|&loss| loss as f32 / Prices::LEAF as f32);
        let root = std::mem::take(&mut cells[exact.root]);
        Some(Self {
            cells,
            root,
            bound: exact.bound as f64 / f64::from(Prices::LEAF),
            has_rival: exact.has_rival,
        })
    }
}
