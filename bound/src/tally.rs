//! The exact sum, which is sound for any prices.
//!
//! In a maze the patterns of two neighbours have the same overlap, so the price that one gains is the price
//! that the other pays. So over all cells the worths of the maze's patterns add up to its leaves. One of them
//! is the root. Each of the others is worth at most the best that its cell can do without being the root.

use std::iter::Sum;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use crate::diagonal::{Around, LANES};
use crate::family::{FAMILIES, Matrix, SLOTS, matrix};
use crate::pattern::{ABOVE, BELOW, COVERED, LEAF, LEFT, OPENS, OVERLAPS, RIGHT};

/// Far below any sum of four 16-bit prices, and four of them still add up without overflow.
pub(crate) const IMPOSSIBLE: i32 = -(1 << 24);

/// The sum over some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Of each cell's best pattern that is no root.
    pub(crate) worth: i64,
    /// The most that any one cell would gain by being the root.
    pub(crate) root_gain: i32,
}

impl Tally {
    pub(crate) fn total(self) -> i64 {
        self.worth + i64::from(self.root_gain)
    }

    /// The bound, if the cells are all those of a region.
    pub(crate) fn leaves(self) -> u32 {
        leaves(self.total())
    }
}

impl Sum for Tally {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(tiers: I) -> Self {
        tiers.fold(Self { worth: 0, root_gain: IMPOSSIBLE }, |sum, tier| Self {
            worth: sum.worth + tier.worth,
            root_gain: sum.root_gain.max(tier.root_gain),
        })
    }
}

/// The bound that a total proves. A tree of one cell, or none, has no pattern and no leaf.
pub(crate) fn leaves(total: i64) -> u32 {
    u32::try_from(total.max(0) / i64::from(LEAF)).unwrap_or(u32::MAX)
}

pub(crate) struct Teller<S: Simd> {
    simd: S,
    opens: [[i32; OVERLAPS]; 4],
    /// What each overlap adds to a pattern, by side.
    gains: [[i32x16<S>; SLOTS]; 4],
}

impl<S: Simd> Teller<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let opens = OPENS.map(|side| side.map(|open| open as i32));
        Self { simd, opens, gains: [[i32x16::splat(simd, IMPOSSIBLE); SLOTS]; 4] }
    }

    /// The sum over the cells of one diagonal, and each one's best pattern that is no root.
    #[inline(always)]
    pub(crate) fn tally(&mut self, around: &mut Around) -> (Tally, [i32; LANES]) {
        self.load(around, RIGHT);
        self.load(around, BELOW);
        self.load(around, LEFT);
        self.load(around, ABOVE);
        // In a region some pattern that is no root fits each cell, as `plain::fitting` explains.
        let mut best = [i32x16::splat(self.simd, IMPOSSIBLE); 2];
        for family in FAMILIES.iter() {
            let north_west = product(family.matrix(ABOVE, &self.gains), family.matrix(LEFT, &self.gains));
            let south_east = product(family.matrix(RIGHT, &self.gains), family.matrix(BELOW, &self.gains));
            let [[a, b], [c, d]] = matrix(
                #[inline(always)]
                |i, j| north_west[i][j] + south_east[i][j],
            );
            let best = &mut best[usize::from(family.is_root)];
            *best = best.max(a.max(b).max(c.max(d)) + i32::from(family.score));
        }
        let [plain, root] = best;
        (Tally { worth: plain.reduce_sum().into(), root_gain: (root - plain).reduce_max() }, plain.into())
    }

    #[inline(always)]
    fn load(&mut self, around: &mut Around, side: usize) {
        let kept = self.widened(&around.cells.kept);
        let fixed = (self.widened(&around.cells.flags) | kept) & COVERED[side] as i32;
        let impossible = i32x16::splat(self.simd, IMPOSSIBLE);
        for overlap in 0..OVERLAPS {
            let price = self.widened(around.prices(side, overlap));
            let gain = if side < LEFT { price } else { -price };
            self.gains[side][overlap] =
                ((kept ^ self.opens[side][overlap]) & fixed).simd_eq(0).select(gain, impossible);
        }
    }

    #[inline(always)]
    fn widened(&self, lanes: &[i16]) -> i32x16<S> {
        let (low, high) = fearless_simd::i16x16::from_slice(self.simd, &lanes[..LANES]).widen();
        low.combine(high)
    }
}

/// For each row of `one` and each row of `other`, the greater sum over their common column.
#[inline(always)]
fn product<S: Simd>(one: Matrix<i32x16<S>>, other: Matrix<i32x16<S>>) -> Matrix<i32x16<S>> {
    matrix(
        #[inline(always)]
        |i, j| (one[i][0] + other[j][0]).max(one[i][1] + other[j][1]),
    )
}
