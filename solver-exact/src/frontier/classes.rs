//! Which crossings are joined through settled cells.
//!
//! A crossing is an edge of the tree from a settled cell to the frontier. Crossing `i` lies between the diagonals
//! with bits `i` and `i + 1`. Classes nest and never interleave, so the first and the last of each tell them all.
//!
//! ```text
//!   class   a b b a c a
//!   first   1 1 0 0 1 0
//!   last    0 0 1 0 1 1
//! ```

use super::columns::Renumbering;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Classes {
    first: u64,
    last: u64,
}

impl Classes {
    /// Brackets nest too, as classes of two. A set bit opens one.
    #[inline]
    pub(super) fn of_brackets(opening: u64) -> Self {
        Self { first: opening, last: !opening }
    }

    #[inline(always)]
    pub(super) fn in_next_row(self, renumbering: &Renumbering) -> Self {
        Self { first: renumbering.apply(self.first), last: renumbering.apply(self.last) }
    }

    /// The class of one of the `crossings`. Each is a bit.
    #[inline]
    pub(super) fn of(self, member: u64, crossings: u64) -> u64 {
        let lowest = |bits: u64| bits & bits.wrapping_neg();
        let highest = |bits: u64| 1 << bits.ilog2();
        let below = member - 1;
        member
            | walk(member, crossings & !(below | member), lowest, self.first, self.last)
            | walk(member, crossings & below, highest, self.last, self.first)
    }

    /// With one class in place of the whole classes `old`. It may be empty.
    #[inline]
    pub(super) fn replaced(self, old: u64, new: u64) -> Self {
        let highest = new.checked_ilog2().map_or(0, |bit| 1 << bit);
        Self { first: self.first & !old | new & new.wrapping_neg(), last: self.last & !old | highest }
    }
}

/// The members of a class on one side of `from`. Going that way, a class begins at `begins` and ends at `ends`.
#[inline]
fn walk(from: u64, mut rest: u64, nearest: impl Fn(u64) -> u64, begins: u64, ends: u64) -> u64 {
    let (mut members, mut depth) = (0, u32::from(from & ends == 0));
    while depth > 0 && rest != 0 {
        let next = nearest(rest);
        depth += u32::from(next & begins != 0);
        members |= if depth == 1 { next } else { 0 };
        depth -= u32::from(next & ends != 0);
        rest ^= next;
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pictured_crossing_finds_its_class() {
        let (a, b, c) = (0b101001, 0b000110, 0b010000);
        let classes = [a, b, c].into_iter().fold(Classes::default(), |classes, new| classes.replaced(0, new));
        assert_eq!((classes.first, classes.last), (0b010011, 0b110100));
        assert_eq!([0, 1, 2, 3, 4, 5].map(|bit| classes.of(1 << bit, a | b | c)), [a, b, b, a, c, a]);
    }
}
