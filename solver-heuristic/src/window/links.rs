//! Which loose ends of the outline belong to the same strand, for a whole vector of states at once.
//!
//! Strands never cross, so their ends pair up like brackets. Read them from the top of the window down, with
//! `|` for the cell corner being decided. They lie on two stacks, before and after it, with the nearest end
//! in the lowest bit. A bit is set when the end's mate lies deeper in the same stack. Equal pairings have
//! equal bits.
//!
//! ```text
//!                                    before      after
//!                  ( ( ) | ( ) )     1 001       001
//!   started    ( ( ) ( ) | ( ) )     1 00101     001
//!   advanced     ( ( ) ( | ) )       1 0010      00
//!   retreated        ( ( | ) ( ) )   1 00        0010
//!   joined           ( ( | ) )       1 00        00
//! ```
//!
//! Joining drops the two ends at the corner, and their mates become a pair. There are three cases:
//!
//! ```text
//!   ( ) | ( )   ->   ( | )     The mates already face each other.
//!   ( ( ) | )   ->   ( ) |     Both mates lie on one side, and the nearer one turns round.
//!       ( | )   ->     |       The ends are each other's mates: a loop closes.
//! ```

use fearless_simd::prelude::*;

/// The most ends on one stack.
pub(super) const MAX_ENDS: usize = 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Links<V> {
    /// Has one more set bit under its deepest end, until the loop is closed.
    pub(super) before: V,
    pub(super) after: V,
}

impl Links<u32> {
    /// No ends yet.
    pub(super) const EMPTY: Self = Self { before: 1, after: 0 };
}

/// The classes of a state at the foot of a column, give or take a number that is the same for all states there.
///
/// Ends go in and out of the tree by turns, so every other one has the tree above it. A class has one such end that
/// closes a bracket: its lowest.
#[inline(always)]
pub(super) fn classes(before: u32, foot_is_open: bool) -> i8 {
    (before & 0x5555_5555 << u32::from(foot_is_open)).count_ones() as i8
}

/// The operations on a vector of links.
pub(super) struct Lanes<S: Simd>(pub(super) Links<S::u32s>);

impl<S: Simd> Clone for Lanes<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simd> Copy for Lanes<S> {}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn new(before: S::u32s, after: S::u32s) -> Self {
        Self(Links { before, after })
    }

    /// `other` in the lanes of `mask`.
    #[inline(always)]
    pub(super) fn or_where(self, mask: S::mask32s, other: Self) -> Self {
        Self::new(mask.select(other.0.before, self.0.before), mask.select(other.0.after, self.0.after))
    }

    /// Whether the outline is complete, so that no more cells may open.
    #[inline(always)]
    pub(super) fn is_closed(self) -> S::mask32s {
        self.0.before.simd_eq(0)
    }

    /// Whether the ends on either side of the corner are mates, so that joining them closes a loop.
    #[inline(always)]
    pub(super) fn would_loop(self) -> S::mask32s {
        ((self.0.before | self.0.after) & 1).simd_eq(0)
    }

    /// Whether those two are all the ends there are.
    #[inline(always)]
    pub(super) fn is_last_strand(self) -> S::mask32s {
        self.0.before.simd_eq(0b10) & self.0.after.simd_eq(0)
    }

    /// Marks the outline as complete in the lanes of `mask`, which must be empty: their `after` is the zero.
    #[inline(always)]
    pub(super) fn closed_where(self, mask: S::mask32s) -> Self {
        Self::new(mask.select(self.0.after, self.0.before), self.0.after)
    }

    /// Starts a strand, with both its ends just before the corner.
    #[inline(always)]
    pub(super) fn started(self) -> Self {
        Self::new(self.0.before << 2 | 1, self.0.after)
    }

    /// Steps over the next end.
    #[inline(always)]
    pub(super) fn advanced(self) -> Self {
        Self::new(self.0.before << 1 | !self.0.after & 1, self.0.after >> 1)
    }

    /// Steps back over the last end.
    #[inline(always)]
    pub(super) fn retreated(self) -> Self {
        Self::new(self.0.before >> 1, self.0.after << 1 | !self.0.before & 1)
    }

    /// Steps back over `count` ends.
    #[inline(always)]
    pub(super) fn rewound(self, count: S::u32s) -> Self {
        // The top `count` bits, flipped and reversed. Two shifts, since one by 32 is not defined.
        let moved = ((!self.0.before).reverse_bits() >> 1) >> (count ^ 31);
        Self::new(self.0.before >> count, self.0.after << count | moved)
    }

    /// Joins the ends on either side of the corner.
    #[inline(always)]
    pub(super) fn joined(self) -> Self {
        let Links { before, after } = self.0;
        let (before_faces, after_faces) = ((before & 1).simd_eq(0), (after & 1).simd_eq(0));
        // If both mates lie on one side they become a pair there, and the nearer one's bit must be set.
        let mate = mate_of_top::<S>(before_faces.select(after, before));
        let none = S::u32s::splat(before.token(), 0);
        let before = before | (after_faces & !before_faces).select(mate, none);
        let after = after | (before_faces & !after_faces).select(mate, none);
        Self::new(before >> 1, after >> 1)
    }
}

/// The bit of the nearest end's mate, where the brackets first balance.
///
/// After `k` pairs of bits, call the set bits less `k + 1` the excess. The brackets balance where that first is
/// negative. One multiplication adds up the set bits to the end of each nibble, and the top bit of a nibble is the
/// sign of its excess. Nibbles past the first negative one are spoilt by its borrow, and do not matter.
///
/// ```text
///   stack                        0 0 1 0   0 1 1 1       nearest end on the right
///   excess after each nibble        -1        0
///   excess after its lower pair      0        0          so the mate is bit 7
/// ```
#[inline(always)]
fn mate_of_top<S: Simd>(stack: S::u32s) -> S::u32s {
    const EACH: u32 = 0x1111_1111;
    const PAIRS_AND_ONE: u32 = (2 * EACH).wrapping_mul(EACH).wrapping_add(EACH);
    let set_in_pairs = stack - (stack >> 1 & (5 * EACH));
    let (lower, upper) = (set_in_pairs & (3 * EACH), set_in_pairs >> 2 & (3 * EACH));
    let after_nibble = (lower + upper) * EACH - PAIRS_AND_ONE;
    let after_lower_pair = after_nibble - upper + EACH;
    let negative = after_nibble & (8 * EACH) | (after_lower_pair & (8 * EACH)) >> 2;
    negative & !(negative - 1)
}
