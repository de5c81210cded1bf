//! Seams: shortcuts for all of the outline above a row, or all of it below.
//!
//! With a seam on either side, a walk around the whole tree costs only as much as the rows between them.
//!
//! ```text
//!   +-----------+
//!   | .   .   . |
//!   |   +---+   |
//!   ^ . v X ^ . v      The seam through this row: the outline that goes up at 0 comes back at 3,
//!   0   1   2   3      and that which goes up at 2 comes back at 1.
//! ```

use nowruz_common::Cell;

use crate::canvas::Canvas;
use crate::outline::{Edge, Heading};

/// For each edge that crosses a row of cells in one direction, the column where the outline comes back.
pub(super) struct Seam {
    /// The row of corners at which such an edge ends.
    beyond: usize,
    outwards: Heading,
    returns: Vec<u16>,
}

impl Seam {
    /// The seam in the frame above the garden, which nothing crosses.
    pub(super) fn top() -> Self {
        Self { beyond: 0, outwards: Heading::North, returns: Vec::new() }
    }

    /// The seam in the frame below the garden.
    pub(super) fn bottom(canvas: &Canvas) -> Self {
        Self { beyond: canvas.inside().rows.end + 2, outwards: Heading::South, returns: Vec::new() }
    }

    /// The seam through `row`, which must lie no further out than this one.
    pub(super) fn moved_to(&self, canvas: &Canvas, row: usize) -> Self {
        let heading = self.outwards;
        let north = heading == Heading::North;
        let (beyond, back) = if north { (row, row + 1) } else { (row + 1, row) };
        let cells = canvas.row(row);
        let mut returns = vec![0; cells.len()];
        for col in 1..cells.len() {
            let (left, right) = (cells[col - 1] == Cell::Open, cells[col] == Cell::Open);
            if (left != right) & (right == north) {
                let mut edge = self.skip(Edge { row: beyond, col, heading });
                while edge.row != back {
                    edge = self.skip(edge.next(canvas));
                }
                returns[col] = edge.col as u16;
            }
        }
        Self { beyond, outwards: heading, returns }
    }

    /// The edge that comes back, if this one leaves through the seam.
    #[inline(always)]
    pub(super) fn skip(&self, edge: Edge) -> Edge {
        if edge.row != self.beyond {
            return edge;
        }
        let col = usize::from(self.returns[edge.col]);
        match self.outwards {
            Heading::North => Edge { row: edge.row + 1, col, heading: Heading::South },
            _ => Edge { row: edge.row - 1, col, heading: Heading::North },
        }
    }
}
