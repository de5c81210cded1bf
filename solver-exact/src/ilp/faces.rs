//! The faces of the graph of free cells, drawn in the plane.

use std::collections::BTreeMap;

use itertools::iproduct;
use nowruz_common::{Garden, Position};
use petgraph::unionfind::UnionFind;

/// Each corner of a cell lies in one face. Two corners share it unless an edge of the graph runs between them.
pub(super) struct Faces {
    corners_in_row: usize,
    of_corner: Vec<usize>,
    count: usize,
}

impl Faces {
    /// The unbounded face.
    pub(super) const OUTER: usize = 0;

    pub(super) fn of(garden: &Garden) -> Self {
        let (rows, cols) = (garden.size().rows(), garden.size().cols());
        let corner = |row, col| row * (cols + 1) + col;
        let free = |row, col| garden.is_free(Position { row, col });
        let mut sets = UnionFind::new(corner(rows, cols) + 1);
        for (row, col) in iproduct!(0..=rows, 0..=cols) {
            if col < cols && !(row > 0 && free(row - 1, col) && free(row, col)) {
                sets.union(corner(row, col), corner(row, col + 1));
            }
            if row < rows && !(col > 0 && free(row, col - 1) && free(row, col)) {
                sets.union(corner(row, col), corner(row + 1, col));
            }
        }
        let mut numbers = BTreeMap::new();
        let number = |root: usize| {
            let fresh = numbers.len();
            *numbers.entry(root).or_insert(fresh)
        };
        let of_corner = sets.into_labeling().into_iter().map(number).collect();
        Self { corners_in_row: cols + 1, of_corner, count: numbers.len() }
    }

    /// The outer face included.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The faces on either side of the edge from a cell to the one on its right, or the one below it.
    pub(super) fn beside(&self, from: Position, to: Position) -> [usize; 2] {
        [(to.row, to.col), (from.row + 1, from.col + 1)]
            .map(|(row, col)| self.of_corner[row * self.corners_in_row + col])
    }
}
