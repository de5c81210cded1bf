//! Which cells of the frontier are joined, in terms of the outline: the line between open and shut cells.
//!
//! The open cells are one tree exactly when no 2 x 2 square is open and the outline is a single loop. It has a
//! loose end between each two cells of the frontier that differ. Its strands never cross, so the ends pair up like
//! brackets. End `i` lies between the cells with bits `i` and `i + 1`.
//!
//! ```text
//!   X . . . X . X
//!   X . X . X . X      the frontier
//!    ( ( ) ) ( )
//! ```
//!
//! In a swath, a strand may run out through a halo. Its end then has no mate, and points to that side.
//! One that comes in from above points left.

use super::classes::Classes;
use super::columns::Renumbering;

/// A set bit for each end whose mate is a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Links(u64);

/// The outline has closed a loop.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Loop {
    /// Around a tree, and there is nothing else.
    Whole,
    /// Inside a cycle, or around one piece of several.
    Early,
}

impl Links {
    /// After the `last` cell of a row. An end on its right leads out of the swath, and so opens.
    #[inline]
    pub(super) fn in_next_row(self, frontier: u64, last: u32, renumbering: &Renumbering) -> Self {
        Self(renumbering.apply(self.0 & ((1 << last) - 1) | frontier & 1 << last))
    }

    /// After a new cell takes the place of the frontier's cell with this bit, which is diagonally behind it.
    #[inline]
    pub(super) fn decided(self, frontier: u64, bit: u32, open: bool) -> Result<Self, Loop> {
        let (ends, low) = (frontier ^ frontier >> 1, bit - 1);
        let diagonal_is_open = frontier >> bit & 1 == 1;
        let (old, brackets) = (ends >> low & 3, self.0 >> low & 3);
        let new = if open == diagonal_is_open { old } else { old ^ 3 };
        let others = self.0 & !(3 << low);
        // Where open cells touch only diagonally, the outline stays with the same cell.
        if old == 3 && (open || diagonal_is_open) {
            let joined = match brackets {
                0b01 if !open && ends == 3 << low => return Err(Loop::Whole),
                0b01 => return Err(Loop::Early),
                0b10 => others,
                0b11 => others | self.mate(ends, bit),
                _ => others & !self.mate(ends, low),
            };
            return Ok(Self(joined | (new & 1) << low));
        }
        let brackets = match old {
            0 => new & 1,
            3 => brackets,
            _ => new * u64::from(brackets != 0),
        };
        Ok(Self(others | brackets << low))
    }

    /// The bit of an end's mate, if it has one.
    fn mate(self, ends: u64, end: u32) -> u64 {
        Classes::of_brackets(self.0).of(1 << end, ends) ^ 1 << end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pictured frontier, with its left cell in the lowest bit.
    const FRONTIER: u64 = 0b0101010;
    const LINKS: Links = Links(0b010011);

    #[test]
    fn joining_the_pictured_arms_is_a_cycle_and_joining_the_two_pieces_is_not() {
        assert_eq!(LINKS.decided(FRONTIER, 2, true), Err(Loop::Early));
        assert_eq!(LINKS.decided(FRONTIER, 4, true), Ok(Links(0b000011)));
    }

    #[test]
    fn two_strands_that_came_in_through_a_halo_may_meet() {
        let (from_the_left, from_the_right) = (Links(0), Links(0b110));
        assert_eq!(from_the_left.decided(0b0100, 2, false), Ok(Links(0)));
        assert_eq!(from_the_right.decided(0b0100, 2, false), Ok(Links(0)));
    }

    #[test]
    fn a_piece_may_end_only_if_it_goes_on_elsewhere_or_is_the_whole_tree() {
        assert_eq!(LINKS.decided(FRONTIER, 1, false), Ok(Links(0b010100)));
        assert_eq!(LINKS.decided(FRONTIER, 3, false), Ok(Links(0b010001)));
        assert_eq!(LINKS.decided(FRONTIER, 5, false), Err(Loop::Early));
        assert_eq!(Links(0b01).decided(0b010, 1, false), Err(Loop::Whole));
    }
}
