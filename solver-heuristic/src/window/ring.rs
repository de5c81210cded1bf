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
use crate::outline::Side;

/// A gap between two cells of the ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Port(u16);

impl Port {
    pub(super) fn new(number: usize) -> Self {
        Self(number as u16)
    }

    pub(super) fn number(self) -> usize {
        usize::from(self.0)
    }
}

/// Ports in pairs: the ends of the strands inside a window, or of the detours outside it.
#[derive(Clone, Debug)]
pub(crate) struct Mates(Vec<Option<Port>>);

impl Mates {
    pub(crate) fn of(ring: Ring, pairs: impl IntoIterator<Item = [Port; 2]>) -> Self {
        let mut mates = vec![None; ring.len()];
        for [one, other] in pairs {
            (mates[one.number()], mates[other.number()]) = (Some(other), Some(one));
        }
        Self(mates)
    }

    pub(crate) fn mate(&self, port: Port) -> Option<Port> {
        self.0[port.number()]
    }

    /// Each port that has a mate, with that, anticlockwise.
    pub(super) fn pairs(&self) -> Vec<(Port, Port)> {
        self.0.iter().enumerate().filter_map(|(number, &mate)| Some((Port::new(number), mate?))).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

/// The shape of a ring. It gives cells as row and column of the window's own cut of the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub(crate) height: usize,
    pub(crate) width: usize,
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

    pub(crate) fn port(self, side: Side) -> Port {
        let Self { height, width } = self;
        Port::new(match side {
            Side::Top(col) => width - col,
            Side::Left(row) => width + 1 + row,
            Side::Bottom(col) => width + height + 2 + col,
            Side::Right(row) => self.len() - 1 - row,
        })
    }

    #[inline]
    pub(super) fn side(self, port: Port) -> Side {
        let (Self { height, width }, number) = (self, port.number());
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
}
