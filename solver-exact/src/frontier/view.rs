//! A region as it lies, or transposed. Sweeps go down the rows, so one view can be far quicker than the other.

use itertools::Itertools;
use nowruz_common::{Garden, Plan, Position, block};

pub(super) struct View {
    pub(super) garden: Garden,
    /// The most cells of a row that lie near free ones.
    pub(super) width: usize,
    pub(super) is_transposed: bool,
}

impl View {
    /// The narrower first. A region that is its own transpose has only one.
    pub(super) fn both(region: &Garden) -> Vec<Self> {
        let grounds = [region.ground().clone(), region.ground().transposed()].into_iter().dedup();
        let views = grounds.zip([false, true]).map(|(ground, is_transposed)| {
            let garden = Garden::new(ground, None);
            Self { width: width(&garden), garden, is_transposed }
        });
        views.sorted_by_key(|view| view.width).collect()
    }

    /// Turns a maze of this view back.
    pub(super) fn in_region(&self, plan: Plan) -> Plan {
        if self.is_transposed { plan.transposed() } else { plan }
    }

    /// Where a cell of this view lies in the region.
    pub(super) fn cell_in_region(&self, at: Position) -> Position {
        if self.is_transposed { Position { row: at.col, col: at.row } } else { at }
    }
}

fn width(garden: &Garden) -> usize {
    let near_free = garden.size().positions().filter(|&at| block::rocks(garden, at) != block::ALL);
    near_free
        .dedup_by_with_count(|one, other| one.row == other.row)
        .map(|(cells, _)| cells)
        .fold(0, usize::max)
}
