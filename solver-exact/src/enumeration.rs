//! Every induced tree, one by one. It is slow and plain, so that the other methods can be checked by it.
//!
//! A tree grows from its first cell by cells with exactly one neighbour in it. Once a cell has been tried, it
//! is barred from the later branches, so each tree comes up once.

use itertools::Itertools;
use nowruz_common::{Garden, Plan, Position};

use crate::finding::Finding;

/// An empty 5 x 6 garden has three million trees, and takes a tenth of a second.
pub(crate) const MAX_CELLS: usize = 30;

/// Sets of cells are bits, numbered as in `cells`.
struct Graph {
    cells: Vec<Position>,
    neighbours: Vec<u32>,
    kept: u32,
}

/// The number of induced trees that hold a garden's kept cells. `None` if it has more than 30 free cells.
pub fn count_induced_trees(garden: &Garden) -> Option<u64> {
    let mut count = 0;
    Graph::of(garden)?.each_tree(&mut |_| count += 1);
    Some(count)
}

pub(crate) fn prove(region: &Garden) -> Finding {
    let graph = Graph::of(region).expect("the caller checks the size");
    let mut best = (0, 0);
    graph.each_tree(&mut |tree| best = best.max((graph.leaves(tree), tree)));
    let (leaves, tree) = best;
    let plan = Plan::planted(region, |at| members(tree).any(|cell| graph.cells[cell as usize] == at));
    Finding { plan: (leaves > 0).then_some(plan), bound: leaves, obstacle: None }
}

impl Graph {
    fn of(garden: &Garden) -> Option<Self> {
        let cells =
            garden.size().positions().filter(|&at| garden.is_free(at)).take(MAX_CELLS + 1).collect_vec();
        let set = |&at| {
            cells
                .iter()
                .positions(|cell| garden.free_neighbours(at).contains(cell))
                .map(|cell| 1 << cell)
                .sum()
        };
        let neighbours = cells.iter().map(set).collect();
        let kept = cells.iter().positions(|&at| garden.is_kept(at)).map(|cell| 1 << cell).sum();
        (cells.len() <= MAX_CELLS).then_some(Self { cells, neighbours, kept })
    }

    fn each_tree(&self, visit: &mut impl FnMut(u32)) {
        for first in 0..self.cells.len() {
            self.grow(1 << first, self.neighbours[first], (2 << first) - 1, visit);
        }
    }

    /// `touched` are the cells beside the tree. The depth is at most [`MAX_CELLS`].
    fn grow(&self, tree: u32, touched: u32, mut barred: u32, visit: &mut impl FnMut(u32)) {
        if self.kept & !tree == 0 {
            visit(tree);
        }
        for cell in members(touched & !barred) {
            barred |= 1 << cell;
            let beside = self.neighbours[cell as usize];
            // A cell that is touched a second time would close a cycle.
            self.grow(tree | 1 << cell, touched | beside, barred | touched & beside, visit);
        }
    }

    fn leaves(&self, tree: u32) -> u32 {
        members(tree).filter(|&cell| (self.neighbours[cell as usize] & tree).is_power_of_two()).count() as u32
    }
}

/// The places of the set bits, from the lowest.
#[inline]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}
