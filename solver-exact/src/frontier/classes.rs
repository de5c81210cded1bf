//! What a sweep must remember to rule out cycles.
//!
//! A *crossing* is an edge of the tree from a decided cell to an undecided one. They are numbered from the left, and those
//! that are joined through decided cells form a *class*. A cell closes a cycle if both its arrivals are of one class.
//!
//! Classes nest and never interleave, so two bits for each crossing tell them all:
//!
//! ```text
//!   class         a b b a c a
//!   has earlier   0 0 1 1 0 1
//!   has later     1 1 0 1 0 0
//! ```
//!
//! Each cell has one parent, so a cycle would follow its parents all the way round. A class whose way to the root has
//! left the part can therefore be on no cycle. It is split into lone crossings, which lets more states merge.

use super::moves::{Move, Parent};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Classes {
    has_earlier: u32,
    has_later: u32,
}

impl Classes {
    /// Two crossings side by side would make an open square, so a row has at most half as many as it has cells, and two.
    pub(super) const MOST_COLUMNS: usize = 2 * (u32::BITS as usize - 3);

    /// After a cell whose first arrival has the number `at`. Its departures take their place. `None` if it closes a cycle.
    #[inline(always)]
    pub(super) fn after(self, at: u8, step: &Move) -> Option<Self> {
        let arrivals = ((1 << step.arrivals) - 1) << at;
        let (first, second) = (self.class_of(arrivals & 1 << at), self.class_of(arrivals & 2 << at));
        if first & second != 0 {
            return None;
        }
        // An arrival from a parent is alone in its class just if the way to the root has left the part.
        let to_parent = if step.parent == Parent::FirstArrival { first } else { second };
        let root_lies_ahead = (step.parent == Parent::Departure)
            | (step.parent != Parent::Outside) & (to_parent != lowest(to_parent));
        let renumbered =
            |bits: u32| bits & ((1 << at) - 1) | bits >> (at + step.arrivals) << (at + step.departures);
        let merged = first | second;
        let class = if root_lies_ahead { renumbered(merged) | ((1 << step.departures) - 1) << at } else { 0 };
        Some(Self {
            has_earlier: renumbered(self.has_earlier & !merged) | class & !lowest(class),
            has_later: renumbered(self.has_later & !merged) | class & !highest(class | 1),
        })
    }

    /// Each crossing is a bit. Without one the class is empty.
    #[inline(always)]
    fn class_of(self, member: u32) -> u32 {
        let Self { has_earlier, has_later } = self;
        let (joined, earlier) = (has_earlier | has_later, member.wrapping_sub(1));
        if member & joined == 0 {
            return member;
        }
        member
            | walk(member, joined & !(earlier | member), lowest, has_earlier, has_later)
            | walk(member, joined & earlier, highest, has_later, has_earlier)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        u64::from(self.has_earlier) << 32 | u64::from(self.has_later)
    }
}

/// The members of a class on one side of `from`. It passes over the classes that are nested in between.
#[inline(always)]
fn walk(from: u32, mut rest: u32, nearest: impl Fn(u32) -> u32, has_behind: u32, has_ahead: u32) -> u32 {
    let (mut members, mut depth) = (0, u32::from(from & has_ahead != 0));
    while depth > 0 {
        let next = nearest(rest);
        depth += u32::from(next & has_behind == 0);
        members |= if depth == 1 { next } else { 0 };
        depth -= u32::from(next & has_ahead == 0);
        rest ^= next;
    }
    members
}

#[inline(always)]
fn lowest(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}

#[inline(always)]
fn highest(bits: u32) -> u32 {
    1 << bits.ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pictured_crossing_finds_its_class_and_joining_the_two_of_b_is_a_cycle() {
        let (classes, [a, b, c]) =
            (Classes { has_earlier: 0b101100, has_later: 0b001011 }, [0b101001, 0b110, 0b10000]);
        assert_eq!([0, 1, 2, 3, 4, 5].map(|it| classes.class_of(1 << it)), [a, b, b, a, c, a]);
        let join = Move { arrivals: 2, ..Move::default() };
        assert_eq!([0, 1, 2].map(|at| classes.after(at, &join).is_some()), [true, false, true]);
    }
}
