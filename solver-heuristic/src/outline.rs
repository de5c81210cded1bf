//! The outline: the line between open and shut cells, walked with the open cells on the right hand.
//!
//! Open cells form one tree exactly when no 2 x 2 square is open and their outline is a single loop. A second
//! loop would run around a second component or inside a cycle. All connectivity in this crate is kept in
//! those terms, because a strand of the outline has just two ends, and strands never cross.
//!
//! So the ends on any line across the garden pair up like brackets, by how the strands above it run:
//!
//! ```text
//!   +-----------+      +---+   +---+
//!   | .   .   . |      | . | X | . |
//!   |   +---+   |      |   |   |   |
//!   | . | X | . |      | . | X | . |
//!   (   (   )   )      (   )   (   )
//! ```
//!
//! Opening the three cells under the left shape joins the two inner ends. They are mates, so a loop closes: a
//! cycle. Under the right shape the same cells make two pieces one.

use crate::canvas::{Canvas, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    North,
    East,
    South,
    West,
}

impl Heading {
    const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// One side of a cell on the outline. It ends at the top left corner of the cell at `row` and `col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) row: usize,
    pub(crate) col: usize,
    pub(crate) heading: Heading,
}

impl Edge {
    /// The edge that follows. Where open cells touch only diagonally, it stays with the same cell.
    #[inline(always)]
    pub(crate) fn next(self, canvas: &Canvas) -> Self {
        const ROWS_UP: [usize; 4] = [1, 1, 0, 0];
        const COLS_LEFT: [usize; 4] = [1, 0, 0, 1];
        const ROW_STEP: [isize; 4] = [-1, 0, 1, 0];
        const COL_STEP: [isize; 4] = [0, 1, 0, -1];
        let open = |quadrant: usize| {
            let spot = canvas.spot(self.row - ROWS_UP[quadrant % 4], self.col - COLS_LEFT[quadrant % 4]);
            usize::from(canvas.is_open(spot))
        };
        // Arithmetic, since a branch here would be mispredicted half the time.
        let ahead = self.heading as usize;
        let (left, right) = (open(ahead), open(ahead + 1));
        let turned = (ahead + 5 - right - (left & right)) % 4;
        Self {
            row: self.row.wrapping_add_signed(ROW_STEP[turned]),
            col: self.col.wrapping_add_signed(COL_STEP[turned]),
            heading: Heading::CLOCKWISE[turned],
        }
    }

    /// Whether the edge ends at a corner of one of the rectangle's cells.
    #[inline(always)]
    pub(crate) fn ends_in(self, rect: &Rect) -> bool {
        (self.row.wrapping_sub(rect.rows.start) <= rect.rows.len())
            & (self.col.wrapping_sub(rect.cols.start) <= rect.cols.len())
    }
}
