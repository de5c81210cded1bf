//! The ring of cells around a window, and the ports between them, where the outline can pass.
//!
//! Both are numbered anticlockwise from the top right corner. Ring cell `n` lies between ports `n` and `n + 1`.
//!
//! ```text
//!       3   2   1   0
//!     r | r | r | r | r
//!   4 --+---+---+---+-- 13
//!     r | w   w   w | r        w  the window
//!   5 --+           +-- 12     r  its ring
//!     r | w   w   w | r
//!   6 --+---+---+---+-- 11
//!     r | r | r | r | r
//!       7   8   9   10
//! ```

use crate::canvas::{FRAME, Rect};
use crate::outline::{Edge, Heading};

/// A gap between two cells of the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Port(pub(super) usize);

/// The shape of a ring. It gives cells as row and column of the window's own cut of the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub(super) height: usize,
    pub(super) width: usize,
}

/// The side of the window that a port is on, and how many cells it lies from the left or the top.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Top(usize),
    Left(usize),
    Bottom(usize),
    Right(usize),
}

impl Ring {
    pub(crate) fn around(window: &Rect) -> Self {
        Self { height: window.rows.len(), width: window.cols.len() }
    }

    pub(super) fn len(self) -> usize {
        2 * (self.height + self.width + 2)
    }

    /// Cells in a column, ring included.
    pub(super) fn stride(self) -> usize {
        self.height + 2
    }

    pub(super) fn is_on_top(self, port: Port) -> bool {
        port < self.port(Side::Left(0))
    }

    /// On the bottom or the right: the sides where the search lets strands run out.
    pub(super) fn is_underneath(self, port: Port) -> bool {
        port >= self.port(Side::Bottom(0))
    }

    pub(super) fn port(self, side: Side) -> Port {
        let Self { height, width } = self;
        Port(match side {
            Side::Top(col) => width - col,
            Side::Left(row) => width + 1 + row,
            Side::Bottom(col) => width + height + 2 + col,
            Side::Right(row) => self.len() - 1 - row,
        })
    }

    #[inline]
    pub(super) fn side(self, Port(number): Port) -> Side {
        let Self { height, width } = self;
        if number <= width {
            Side::Top(width - number)
        } else if number <= width + height + 1 {
            Side::Left(number - width - 1)
        } else if number <= 2 * width + height + 2 {
            Side::Bottom(number - width - height - 2)
        } else {
            Side::Right(self.len() - 1 - number)
        }
    }

    /// The ring cell that follows a port, and the cell further in from it. That is in the window, except
    /// at the ring's corners.
    #[inline]
    pub(super) fn cell_after(self, port: Port) -> ((usize, usize), Option<(usize, usize)>) {
        let (bottom, right) = (FRAME + self.height, FRAME + self.width);
        let (cell, inward, is_corner) = match self.side(port) {
            Side::Top(col) => ((FRAME - 1, FRAME + col - 1), (FRAME, FRAME + col - 1), col == 0),
            Side::Left(row) => ((FRAME + row, FRAME - 1), (FRAME + row, FRAME), row == self.height),
            Side::Bottom(col) => ((bottom, FRAME + col), (bottom - 1, FRAME + col), col == self.width),
            Side::Right(row) => ((FRAME + row - 1, right), (FRAME + row - 1, right - 1), row == 0),
        };
        (cell, (!is_corner).then_some(inward))
    }

    /// The edge by which the outline enters at a port.
    pub(super) fn entering(self, port: Port) -> Edge {
        let (row, col, heading) = match self.side(port) {
            Side::Top(col) => (0, col, Heading::South),
            Side::Left(row) => (row, 0, Heading::East),
            Side::Bottom(col) => (self.height, col, Heading::North),
            Side::Right(row) => (row, self.width, Heading::West),
        };
        Edge { row: FRAME + row, col: FRAME + col, heading }
    }
}

impl Port {
    /// Where an edge that ends in the window has entered it.
    pub(crate) fn of_entry(edge: Edge, window: &Rect) -> Self {
        let (row, col) = (edge.row - window.rows.start, edge.col - window.cols.start);
        Ring::around(window).port(match edge.heading {
            Heading::South => Side::Top(col),
            Heading::East => Side::Left(row),
            Heading::North => Side::Bottom(col),
            Heading::West => Side::Right(row),
        })
    }

    /// Where an edge that starts in the window leaves it.
    pub(crate) fn of_exit(edge: Edge, window: &Rect) -> Self {
        Ring::around(window).port(match edge.heading {
            Heading::North => Side::Top(edge.col - window.cols.start),
            Heading::West => Side::Left(edge.row - window.rows.start),
            Heading::South => Side::Bottom(edge.col - window.cols.start),
            Heading::East => Side::Right(edge.row - window.rows.start),
        })
    }
}
