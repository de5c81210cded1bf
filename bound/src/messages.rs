//! Passing messages, for 16 cells at once.
//!
//! A cell works out what each overlap is worth to it at best. It moves half of that onto the next cell along
//! its row, and half onto the next along its column, by changing the prices between them (Kolmogorov's TRW-S).
//! Say that an overlap is 0.6 leaves worse than the cell's best. Then its price moves by 0.3: this cell minds it
//! less, and the next cell learns to avoid it.
//!
//! All is in 16 bits, with sums that saturate. That can only make the prices worse, and any prices are sound.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use crate::diagonal::{Around, Edges, LANES, live};
use crate::family::{FAMILIES, FAMILY_COUNT, Family, Matrix, SLOTS, matrix};
use crate::pattern::{ABOVE, BELOW, COVERED, LEFT, OPENS, OVERLAPS, RIGHT};
use crate::tuning::{DEAREST, WORST_MESSAGE};

const IMPOSSIBLE: i16 = i16::MIN;

/// The bytes of the next diagonal that are asked for behind each family.
const FETCHED_PER_FAMILY: usize = size_of::<Edges>().div_ceil(FAMILY_COUNT);

/// How one round runs.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(crate) root_price: i16,
    /// What two equal patterns are worth above one. Softened maxima do not get stuck at ties.
    pub(crate) softness: i16,
}

pub(crate) struct Messenger<S: Simd, const SOFT: bool> {
    simd: S,
    softness: i16x16<S>,
    /// What a message gains before it is halved. It is never positive, so 1 rounds it towards 0, which lets the prices
    /// settle lower. Among kept cells they have far to go, and get there three times as soon with 0.
    rounding: i16x16<S>,
    /// Each with its score, less what a root pays.
    families: Vec<(&'static Family, i16)>,
    opens: [[i16; OVERLAPS]; 4],
    /// What each overlap adds to a pattern, by side.
    gains: [[i16x16<S>; SLOTS]; 4],
    /// The best pattern with each overlap, without that overlap's gain, on the two sides that get a message.
    rests: [[i16x16<S>; SLOTS]; 2],
}

impl<S: Simd, const SOFT: bool> Messenger<S, SOFT> {
    #[inline(always)]
    pub(crate) fn new(simd: S, Round { root_price, softness }: Round, among_kept: bool) -> Self {
        let scored =
            |family: &'static Family| (family, family.score - root_price * i16::from(family.is_root));
        let impossible = [i16x16::splat(simd, IMPOSSIBLE); SLOTS];
        Self {
            simd,
            softness: i16x16::splat(simd, softness),
            rounding: i16x16::splat(simd, i16::from(!among_kept)),
            families: FAMILIES.iter().map(scored).collect(),
            opens: OPENS.map(|side| side.map(|open| open as i16)),
            gains: [impossible; 4],
            rests: [impossible; 2],
        }
    }

    /// Sends right and down if `FORWARDS`, and else left and up. `next` is what the next visit will need.
    #[inline(always)]
    pub(crate) fn visit<const FORWARDS: bool>(&mut self, around: &mut Around, next: *const Edges) {
        self.load(around, RIGHT);
        self.load(around, BELOW);
        self.load(around, LEFT);
        self.load(around, ABOVE);
        if around.cells.kept != [0; LANES] {
            self.keep(&around.cells.kept);
        }
        // The first of each pair has the corner NE, and the second SW.
        let (ahead, behind) =
            if FORWARDS { ([RIGHT, BELOW], [ABOVE, LEFT]) } else { ([ABOVE, LEFT], [RIGHT, BELOW]) };
        self.weigh(ahead, behind, next);
        self.send(around, ahead[0], 0);
        self.send(around, ahead[1], 1);
    }

    #[inline(always)]
    fn load(&mut self, around: &mut Around, side: usize) {
        let rocks = i16x16::from_slice(self.simd, &around.cells.flags);
        let impossible = i16x16::splat(self.simd, IMPOSSIBLE);
        for overlap in 0..OVERLAPS {
            let price = i16x16::from_slice(self.simd, around.prices(side, overlap));
            let gain = if side < LEFT { price } else { -price };
            self.gains[side][overlap] =
                (rocks & self.opens[side][overlap]).simd_eq(0).select(gain, impossible);
        }
    }

    /// Forbids the overlaps that shut a kept cell. As a part of `load`, it would slow down gardens that have none.
    #[inline(always)]
    fn keep(&mut self, kept: &[i16; LANES]) {
        let (kept, impossible) = (i16x16::from_slice(self.simd, kept), i16x16::splat(self.simd, IMPOSSIBLE));
        for ((gains, opens), covered) in self.gains.iter_mut().zip(&self.opens).zip(COVERED) {
            for (gain, open) in gains.iter_mut().zip(opens) {
                *gain = (kept & (covered as i16 & !open)).simd_eq(0).select(*gain, impossible);
            }
        }
    }

    /// This loop reads only the first cache, so the next diagonal is fetched behind it.
    #[inline(always)]
    fn weigh(&mut self, ahead: [usize; 2], behind: [usize; 2], next: *const Edges) {
        let Self { softness, gains, rests, .. } = self;
        let softness = *softness;
        for (number, &(family, score)) in self.families.iter().enumerate() {
            prefetch(next, number * FETCHED_PER_FAMILY);
            prefetch(next, number * FETCHED_PER_FAMILY + FETCHED_PER_FAMILY / 2);
            let far = product::<S, SOFT>(
                family.matrix(behind[0], gains),
                family.matrix(behind[1], gains),
                softness,
            );
            let score = i16x16::splat(self.simd, score);
            let far = matrix(
                #[inline(always)]
                |north_east, south_west| far[north_east][south_west].saturating_add(score),
            );
            let found = [
                product::<S, SOFT>(far, transposed(family.matrix(ahead[1], gains)), softness),
                product::<S, SOFT>(transposed(far), transposed(family.matrix(ahead[0], gains)), softness),
            ];
            for turn in [0, 1] {
                matrix(
                    #[inline(always)]
                    |one, other| {
                        let rest = &mut rests[turn][family.slot(ahead[turn], one, other)];
                        *rest = better::<S, SOFT>(*rest, found[turn][one][other], softness);
                    },
                );
            }
        }
    }

    /// Leaves the rests ready for the next visit.
    #[inline(always)]
    fn send(&mut self, around: &mut Around, side: usize, turn: usize) {
        let simd = self.simd;
        let flags = i16x16::from_slice(simd, &around.cells.flags);
        let is_live = (flags & live(side)).simd_ne(0);
        let mut best = i16x16::splat(simd, IMPOSSIBLE);
        let worths = &mut self.rests[turn][..OVERLAPS];
        for (worth, &gain) in worths.iter_mut().zip(&self.gains[side]) {
            *worth = worth.saturating_add(gain);
            best = best.max(*worth);
        }
        // Where the price must stay, the message is 0.
        let floor = is_live.select(i16x16::splat(simd, WORST_MESSAGE), i16x16::splat(simd, 0));
        for (overlap, worth) in worths.iter_mut().enumerate() {
            let lanes = around.prices(side, overlap);
            let price = i16x16::from_slice(simd, lanes);
            let message = std::mem::replace(worth, i16x16::splat(simd, IMPOSSIBLE)).saturating_sub(best);
            let half = (message.max(floor) + self.rounding) >> 1;
            let moved = if side < LEFT { (price - half).min(DEAREST) } else { (price + half).max(-DEAREST) };
            moved.store_slice(lanes);
        }
    }
}

/// For each row of `one` and each row of `other`, the better sum over their common column.
#[inline(always)]
fn product<S: Simd, const SOFT: bool>(
    one: Matrix<i16x16<S>>,
    other: Matrix<i16x16<S>>,
    softness: i16x16<S>,
) -> Matrix<i16x16<S>> {
    matrix(
        #[inline(always)]
        |i, j| {
            better::<S, SOFT>(
                one[i][0].saturating_add(other[j][0]),
                one[i][1].saturating_add(other[j][1]),
                softness,
            )
        },
    )
}

#[inline(always)]
fn transposed<T: Copy>([[a, b], [c, d]]: Matrix<T>) -> Matrix<T> {
    [[a, c], [b, d]]
}

/// The maximum, or three straight lines that stand in for a log-sum-exp.
#[inline(always)]
fn better<S: Simd, const SOFT: bool>(one: i16x16<S>, other: i16x16<S>, softness: i16x16<S>) -> i16x16<S> {
    let hard = one.max(other);
    if SOFT { hard.max(((one >> 1) + (other >> 1)).saturating_add(softness)) } else { hard }
}

/// Asks for one cache line of a diagonal's prices.
#[inline(always)]
fn prefetch(edges: *const Edges, byte: usize) {
    let address = edges.cast::<i8>().wrapping_add(byte);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has SSE, and a prefetch is only a hint, which faults at no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
