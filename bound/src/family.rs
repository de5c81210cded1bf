//! Families: the patterns that differ only in their corners. A round weighs 52 families in place of 509 patterns.
//!
//! Within a family each side's overlap depends on two corners only, so its prices are a 2 x 2 matrix. The best
//! choice of a corner is then a product of two matrices, with "max" for the sum and "+" for the product:
//!
//! ```text
//!   NW --above-- NE       behind[SW][NE] = max over NW of left[SW][NW] + above[NE][NW]
//!   |             |
//!  left         right     best[NE][SE]   = max over SW of behind[SW][NE] + below[SW][SE], and right[NE][SE]
//!   |             |
//!   SW --below-- SE
//! ```
//!
//! That is eight additions for a product, where the 16 patterns one by one would take 48 in all.

use std::sync::LazyLock;

use itertools::Itertools;
use nowruz_common::block::{Block, CENTRE, NORTH_EAST, NORTH_WEST, SIDES, SOUTH_EAST, SOUTH_WEST};

use crate::pattern::{OVERLAPS, PATTERNS, Pattern};

/// The slot of an overlap that no pattern of the family has. It holds a price that nothing can pay.
const BARRED: usize = OVERLAPS;

/// The length of an array by slots. Any byte is an index into it, so none needs a check. The few more keep such
/// arrays out of each other's cache sets.
pub(crate) const SLOTS: usize = (1 << u8::BITS) + 22;

/// The two corners of each side. The first is NE or SW, and the second NW or SE.
const CORNERS: [[Block; 2]; 4] =
    [[NORTH_EAST, SOUTH_EAST], [SOUTH_WEST, SOUTH_EAST], [SOUTH_WEST, NORTH_WEST], [NORTH_EAST, NORTH_WEST]];

pub(crate) type Matrix<T> = [[T; 2]; 2];

#[derive(Debug)]
pub(crate) struct Family {
    /// For each side, the slot of its overlap by whether each of its [`CORNERS`] is open.
    slots: [Matrix<u8>; 4],
    pub(crate) score: i16,
    pub(crate) is_root: bool,
}

pub(crate) const FAMILY_COUNT: usize = 52;

pub(crate) static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    // The ring is the one cycle that no overlap shows. Two families hold the other 15 choices of its corners.
    let is_half_ring = |open: Block| open | NORTH_EAST | SOUTH_EAST == 0b111_101_111;
    let key =
        |pattern: &&Pattern| (pattern.open & (SIDES | CENTRE), pattern.parent, is_half_ring(pattern.open));
    PATTERNS.iter().sorted_by_key(key).chunk_by(key).into_iter().map(|(_, kin)| Family::of(kin)).collect()
});

impl Family {
    fn of<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Self {
        let mut family = Self { slots: [[[BARRED as u8; 2]; 2]; 4], score: 0, is_root: false };
        for pattern in patterns {
            (family.score, family.is_root) = (pattern.score(), pattern.is_root());
            for (side, corners) in CORNERS.iter().enumerate() {
                let [one, other] = corners.map(|corner| usize::from(pattern.open & corner != 0));
                family.slots[side][one][other] = pattern.overlaps[side];
            }
        }
        family
    }

    #[inline(always)]
    pub(crate) fn slot(&self, side: usize, one: usize, other: usize) -> usize {
        usize::from(self.slots[side][one][other])
    }

    /// One side's matrix, from that side's values by slot.
    #[inline(always)]
    pub(crate) fn matrix<T: Copy>(&self, side: usize, values: &[[T; SLOTS]; 4]) -> Matrix<T> {
        matrix(
            #[inline(always)]
            |one, other| values[side][self.slot(side, one, other)],
        )
    }
}

/// A loop over a matrix that is sure to be unrolled, so that its vectors stay in registers.
#[inline(always)]
pub(crate) fn matrix<T>(mut each: impl FnMut(usize, usize) -> T) -> Matrix<T> {
    [[each(0, 0), each(0, 1)], [each(1, 0), each(1, 1)]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_families_hold_each_pattern_once_and_nothing_else() {
        let members =
            FAMILIES.iter().cartesian_product(0..1 << 9).filter_map(|(family, open): (_, Block)| {
                let is_open = |side: usize, corner: usize| usize::from(open & CORNERS[side][corner] != 0);
                let slots = [0, 1, 2, 3].map(|side| family.slot(side, is_open(side, 0), is_open(side, 1)));
                (open & (SIDES | CENTRE) == 0 && !slots.contains(&BARRED)).then_some((
                    slots,
                    family.score,
                    family.is_root,
                ))
            });
        let patterns = PATTERNS.iter().map(|it| (it.overlaps.map(usize::from), it.score(), it.is_root()));
        assert_eq!(members.sorted().collect_vec(), patterns.sorted().collect_vec());
        assert_eq!((FAMILIES.len(), PATTERNS.len()), (FAMILY_COUNT, 509));
    }
}
