//! When the search meets each end of a detour.
//!
//! The search moves from left to right. The ends that it has yet to meet on the top wait deep in the stack
//! `before`, and those on the bottom and the right deep in the stack `after`. But a detour with both ends on
//! the top, or both underneath, stays out of the state until its first end is met. That keeps the stacks
//! short.
//!
//! ```text
//!               +---+
//!           3   2   1   0        The detours 5-9 and 6-8 are there from the start, as  | ( ( ) )
//!         4 +---+---+---+ 13
//!   +---- 5 +           + 12     Column 1 of the corners starts the strand 2-1 at its top.
//!   |  +- 6 +---+---+---+ 11     Columns 1 and 2 each join a strand at their bottom.
//!   |  |    7   8   9   10       The loop must not close before column 1, or it would miss 2-1.
//!   |  +--------+   |
//!   +---------------+
//! ```

use super::Detours;
use crate::outline::Side;
use crate::window::links::{Links, MAX_ENDS};
use crate::window::ring::Ring;

/// What becomes of a strand that runs out at the bottom or the right of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlet {
    /// It comes back in further on.
    Waits,
    /// It meets the strand that has waited the shortest.
    Joins,
}

/// The ends of the outline that the search meets along one column of cell corners.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    /// A strand comes in at the top whose other end is further on.
    pub(crate) starts_strand: bool,
    pub(crate) bottom: Option<Outlet>,
    /// No strand is new to the search after this column, so the loop may close.
    pub(crate) may_close: bool,
}

/// The fields of [`Subproblem`](super::Subproblem) that come from the detours.
pub(super) struct Ends {
    pub(super) start: Links<u32>,
    pub(super) columns: Vec<Column>,
    pub(super) right: Vec<Outlet>,
}

impl Ends {
    /// `None` if a stack could overflow: a column of cells can add an end for each of them.
    pub(super) fn of(ring: Ring, detours: &Detours) -> Option<Self> {
        let columns = vec![Column::default(); ring.width + 1];
        let mut ends = Self { start: Links::EMPTY, columns, right: Vec::new() };
        let (mut above, mut below) = (Depth::default(), Depth::default());
        ends.stack_first_ends(ring, detours, &mut above, &mut below);
        ends.meet_top(ring, detours, &mut above);
        ends.meet_bottom_and_right(ring, detours, &mut below);
        ends.allow_closing();
        (above.most.max(below.most) + ring.stride() <= MAX_ENDS).then_some(ends)
    }

    fn stack_first_ends(&mut self, ring: Ring, detours: &Detours, above: &mut Depth, below: &mut Depth) {
        let comes_later = |port, mate| {
            ring.is_on_top(port) && ring.is_on_top(mate)
                || ring.is_underneath(port) && ring.is_underneath(mate)
        };
        for &(port, mate) in detours.iter().rev().filter(|&&(port, mate)| !comes_later(port, mate)) {
            if ring.is_on_top(port) {
                self.start.before <<= 1;
                above.step(true);
            } else {
                self.start.after = self.start.after << 1 | u32::from(mate > port);
                if ring.is_underneath(port) {
                    below.step(true);
                }
            }
        }
    }

    fn meet_top(&mut self, ring: Ring, detours: &Detours, above: &mut Depth) {
        for &(port, mate) in detours.iter().rev() {
            if let Side::Top(col) = ring.side(port) {
                self.columns[col].starts_strand = mate < port;
                above.step(mate < port);
            }
        }
    }

    fn meet_bottom_and_right(&mut self, ring: Ring, detours: &Detours, below: &mut Depth) {
        for &(port, mate) in detours {
            let outlet = if mate > port { Outlet::Waits } else { Outlet::Joins };
            match ring.side(port) {
                Side::Bottom(col) => {
                    self.columns[col].bottom = Some(outlet);
                    below.step(outlet == Outlet::Waits);
                }
                Side::Right(_) => self.right.push(outlet),
                Side::Top(_) | Side::Left(_) => {}
            }
        }
    }

    /// A state does not know of the strands that come later, so it must not close its loop without them.
    fn allow_closing(&mut self) {
        let mut strand_comes = self.right.contains(&Outlet::Waits);
        for column in self.columns.iter_mut().rev() {
            strand_comes |= column.bottom == Some(Outlet::Waits);
            column.may_close = !strand_comes;
            strand_comes |= column.starts_strand;
        }
    }
}

/// The height of a stack of waiting ends.
#[derive(Default)]
struct Depth {
    now: usize,
    most: usize,
}

impl Depth {
    fn step(&mut self, pushes: bool) {
        self.now = if pushes { self.now + 1 } else { self.now - 1 };
        self.most = self.most.max(self.now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::{Mates, Port};

    #[test]
    fn the_pictured_detours_are_met_as_described() {
        let ring = Ring { height: 2, width: 3 };
        let detours = Mates::of(ring, [[1, 2], [5, 9], [6, 8]].map(|ports| ports.map(Port::new)));
        let Ends { start, columns, right } = Ends::of(ring, &detours.pairs()).unwrap();
        assert_eq!((start.before, start.after, right), (1, 0b0011, vec![]));
        let met: Vec<_> = columns.iter().map(|col| (col.starts_strand, col.bottom, col.may_close)).collect();
        let joins = Some(Outlet::Joins);
        assert_eq!(
            met,
            [(false, None, false), (true, joins, true), (false, joins, true), (false, None, true)]
        );
    }
}
