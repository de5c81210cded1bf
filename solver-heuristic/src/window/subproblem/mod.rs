//! The problem of a window: all that the outside means for the search, laid out column by column.
//!
//! The outside matters in two ways. Its cells beside the window decide what is a leaf, and that goes into the
//! [sites]. Its detours decide what is one tree, and that goes into the [ends] which each column meets.
//!
//! ```text
//!   0   4   8  12  16      The sites of a window of 2 x 3 cells, in brackets, and of its ring. The stride is 4.
//!   1  [5] [9][13] 17      The search steps through all but the first row and the first column, since a
//!   2  [6][10][14] 18      cell is scored only when the one to its south-east is decided.
//!   3   7  11  15  19
//! ```

mod ends;
mod sites;

use nowruz_common::Cell;

use self::ends::Ends;
pub(super) use self::ends::{Column, Outlet};
use self::sites::Sites;
pub(super) use self::sites::{Role, Site};
use super::Loose;
use super::links::Links;
use super::ring::{Port, Ring};
use crate::canvas::Canvas;

/// Each port that the outline passes, anticlockwise, with the port at the other end of its detour.
type Detours = [(Port, Port)];

/// How the outline may close its loop at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closing {
    /// The search has yet to meet some strand.
    Never,
    /// Behind the last open cell.
    ByShutting,
    /// At the window's last corner it may also close behind the last shut cell.
    EitherWay,
    /// In a draft, around any island.
    AtAPrice,
}

impl Closing {
    #[inline(always)]
    pub(super) fn may_end_outline(self) -> bool {
        matches!(self, Self::ByShutting | Self::EitherWay)
    }
}

pub(super) struct Subproblem {
    /// Cells in a column, ring included.
    pub(super) stride: usize,
    /// Column by column, ring included.
    pub(super) sites: Vec<Site>,
    /// What the rank charges for each class that is still to be joined.
    pub(super) class_price: i16,
    /// Whether the scores have the bonus for shapes.
    pub(super) prefers_shapes: bool,
    /// The ends that every state starts with.
    pub(super) start: Links<u32>,
    /// One for each column of the window, and one for the right side of the ring.
    pub(super) columns: Vec<Column>,
    /// The ends on the right side, from the bottom up.
    pub(super) right: Vec<Outlet>,
    /// Whether any forest will do, and the foot of the ring is free.
    pub(super) is_draft: bool,
}

impl Subproblem {
    /// `None` if the outside strands nest too deep for a state. `loose` are the leaves lifted from the ring.
    pub(super) fn of(patch: &Canvas, detours: &Detours, loose: &[Loose], class_price: i16) -> Option<Self> {
        let ring = Ring::around(&patch.inside());
        let Ends { start, columns, right } = Ends::of(ring, detours)?;
        let mut sites = Sites::of(patch, ring);
        sites.honour_kept();
        sites.price_ring(class_price);
        sites.fix_sole_contacts(detours);
        sites.shelter(loose);
        Some(Self {
            stride: ring.stride(),
            sites: sites.all,
            class_price,
            prefers_shapes: false,
            start,
            columns,
            right,
            is_draft: false,
        })
    }

    pub(super) fn make_draft(&mut self, patch: &Canvas) {
        self.is_draft = true;
        let foot = &patch.row(patch.inside().rows.end)[1..];
        for (sites, &cell) in self.sites.chunks_mut(self.stride).zip(foot) {
            sites[self.stride - 1].fixed = cell == Cell::Rock;
        }
    }

    /// How the loop may close at the step for this column and row of corners.
    pub(super) fn closing(&self, col: usize, row: usize) -> Closing {
        match self.columns[col].may_close {
            _ if self.is_draft => Closing::AtAPrice,
            false => Closing::Never,
            true if (col + 1, row + 2) == (self.columns.len(), self.stride) => Closing::EitherWay,
            true => Closing::ByShutting,
        }
    }
}
