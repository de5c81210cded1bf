//! The faces of a graph of cells, drawn in the plane.

use itertools::iproduct;
use petgraph::unionfind::UnionFind;

use crate::{Position, Size};

/// Each corner of a cell lies in one face. Two corners share it unless an edge of the graph runs between them.
pub struct Faces {
    corners_in_row: usize,
    of_corner: Vec<u32>,
    count: usize,
}

impl Faces {
    /// The number of the unbounded face.
    pub const OUTER: usize = 0;

    /// The graph joins the cells for which `is_in` holds, wherever they share a side.
    pub fn of(size: Size, is_in: impl Fn(Position) -> bool) -> Self {
        let (rows, cols) = (size.rows(), size.cols());
        let corner = |row, col| (row * (cols + 1) + col) as u32;
        let has = |row, col| size.contains(Position { row, col }) && is_in(Position { row, col });
        let mut sets = UnionFind::new((rows + 1) * (cols + 1));
        for (row, col) in iproduct!(0..=rows, 0..=cols) {
            if col < cols && !(row > 0 && has(row - 1, col) && has(row, col)) {
                sets.union(corner(row, col), corner(row, col + 1));
            }
            if row < rows && !(col > 0 && has(row, col - 1) && has(row, col)) {
                sets.union(corner(row, col), corner(row + 1, col));
            }
        }
        let mut of_corner = sets.into_labeling();
        let (mut numbers, mut count) = (vec![None; of_corner.len()], 0);
        for face in &mut of_corner {
            *face = *numbers[*face as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            });
        }
        Self { corners_in_row: cols + 1, of_corner, count: count as usize }
    }

    /// The outer face included.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The faces on either side of the edge from a cell to the one on its right, or the one below it.
    pub fn beside(&self, from: Position, to: Position) -> [usize; 2] {
        [(to.row, to.col), (from.row + 1, from.col + 1)]
            .map(|(row, col)| self.of_corner[row * self.corners_in_row + col] as usize)
    }
}
