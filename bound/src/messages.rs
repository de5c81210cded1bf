//! Passing messages, for 16 cells at once.
//!
//! A cell moves half of what each overlap is worth to it onto the next cell along its row, and half onto the
//! next along its column (Kolmogorov's TRW-S). It waits for its left and upper neighbours only, so the cells of
//! an anti-diagonal are independent. They are the lanes of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16};

use crate::pattern::{ABOVE, BELOW, LEFT, OVERLAPS, PATTERNS, RIGHT};
use crate::tally::{self, DEAREST, LEAF};

pub(crate) const LANES: usize = 16;

/// In a cell's flags, the bits above its rocks say on which sides the price may change.
pub(crate) const LIVE: i32 = 1 << 9;

/// Far below any worth, and a few of them still add up without overflow.
const IMPOSSIBLE: i32 = -(1 << 28);

/// The most that one message says against an overlap.
const WORST: i32 = -16 * LEAF;

/// A power of two, so that a mask stands in for a bounds check.
const SLOTS: usize = OVERLAPS.next_power_of_two();

/// The edges from one anti-diagonal to the next.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Step {
    pub(crate) flags: [i32; LANES],
    pub(crate) right: [[i32; LANES]; OVERLAPS],
    /// One lane more, in front: the edge that comes down into the first row at the next step.
    pub(crate) down: [[i32; LANES + 1]; OVERLAPS],
}

impl Step {
    pub(crate) const EMPTY: Self =
        Self { flags: [0; LANES], right: [[0; LANES]; OVERLAPS], down: [[0; LANES + 1]; OVERLAPS] };
}

/// How one sweep runs.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub(crate) level: Level,
    pub(crate) root_price: i32,
    /// What two equal patterns are worth above one. Softened maxima do not get stuck at ties.
    pub(crate) softness: i32,
}

/// Sweeps through all steps but the first, and back.
pub(crate) fn sweep(steps: &mut [Step], sweep: Sweep) {
    match sweep.softness {
        0 => dispatch!(sweep.level, simd => Sweeper::<_, false>::new(simd, sweep).there_and_back(steps)),
        _ => dispatch!(sweep.level, simd => Sweeper::<_, true>::new(simd, sweep).there_and_back(steps)),
    }
}

struct Sweeper<S: Simd, const SOFT: bool> {
    simd: S,
    softness: i32,
    /// The overlaps and the score of each.
    patterns: Vec<([u8; 4], i32)>,
    /// The cells that each overlap opens, on the right and on the left. Together these cover the block.
    opens: [[i32; 2]; OVERLAPS],
    /// What each overlap adds to a pattern, by side.
    gains: [[i32x16<S>; SLOTS]; 4],
    /// The best pattern with each overlap, on the two sides that get a message.
    worths: [[i32x16<S>; SLOTS]; 2],
}

impl<S: Simd, const SOFT: bool> Sweeper<S, SOFT> {
    #[inline(always)]
    fn new(simd: S, sweep: Sweep) -> Self {
        let mut opens = [[0; 2]; OVERLAPS];
        for pattern in PATTERNS.iter() {
            opens[usize::from(pattern.overlaps[RIGHT])][0] = pattern.open & 0b011_011_011;
            opens[usize::from(pattern.overlaps[LEFT])][1] = pattern.open & 0b110_110_110;
        }
        let patterns = PATTERNS
            .iter()
            .map(|pattern| (pattern.overlaps, tally::score(pattern, sweep.root_price)))
            .collect();
        let unset = [i32x16::splat(simd, 0); SLOTS];
        Self { simd, softness: sweep.softness, patterns, opens, gains: [unset; 4], worths: [unset; 2] }
    }

    #[inline(always)]
    fn there_and_back(&mut self, steps: &mut [Step]) {
        for step in 1..steps.len() {
            self.visit::<RIGHT>(steps, step, step + 1);
        }
        for step in (1..steps.len()).rev() {
            self.visit::<LEFT>(steps, step, step.saturating_sub(2));
        }
    }

    /// Updates the prices on side `ALONG` of a step's cells, and on the side after it.
    #[inline(always)]
    fn visit<const ALONG: usize>(&mut self, steps: &mut [Step], step: usize, needed_next: usize) {
        self.load(&steps[step - 1], &steps[step]);
        self.weigh::<ALONG>(&steps[needed_next.min(steps.len() - 1)]);
        let [last, this] = &mut steps[step - 1..=step] else { unreachable!("the range has two steps") };
        self.send::<ALONG>(last, this);
    }

    #[inline(always)]
    fn load(&mut self, last: &Step, this: &Step) {
        let simd = self.simd;
        let (flags, impossible) = (i32x16::from_slice(simd, &this.flags), i32x16::splat(simd, IMPOSSIBLE));
        for (overlap, &[on_right, on_left]) in self.opens.iter().enumerate() {
            let (right, left) = (
                i32x16::from_slice(simd, &this.right[overlap]),
                i32x16::from_slice(simd, &last.right[overlap]),
            );
            self.gains[RIGHT][overlap] = (flags & on_right).simd_eq(0).select(right, impossible);
            self.gains[BELOW][overlap] = i32x16::from_slice(simd, &this.down[overlap][1..]);
            self.gains[LEFT][overlap] = (flags & on_left).simd_eq(0).select(-left, impossible);
            self.gains[ABOVE][overlap] = -i32x16::from_slice(simd, &last.down[overlap][..LANES]);
            (self.worths[0][overlap], self.worths[1][overlap]) = (impossible, impossible);
        }
    }

    /// This loop reads only the first cache, so the next step is fetched behind it.
    #[inline(always)]
    fn weigh<const ALONG: usize>(&mut self, next: &Step) {
        for (patterns, line) in self.patterns.chunks(4).zip(0..) {
            prefetch(next, line);
            for &(overlaps, score) in patterns {
                let slots = overlaps.map(|overlap| usize::from(overlap) % SLOTS);
                let across = self.gains[RIGHT][slots[RIGHT]] + self.gains[LEFT][slots[LEFT]];
                let worth =
                    across + (self.gains[BELOW][slots[BELOW]] + self.gains[ABOVE][slots[ABOVE]]) + score;
                for (turn, worths) in self.worths.iter_mut().enumerate() {
                    let best = &mut worths[slots[ALONG + turn]];
                    *best = if SOFT {
                        best.max(worth).max(((*best + worth) >> 1) + self.softness)
                    } else {
                        best.max(worth)
                    };
                }
            }
        }
    }

    #[inline(always)]
    fn send<const ALONG: usize>(&self, last: &mut Step, this: &mut Step) {
        for (side, worths) in (ALONG..).zip(&self.worths) {
            let is_live = (i32x16::from_slice(self.simd, &this.flags) & (LIVE << side)).simd_ne(0);
            let mut best = worths[0];
            for &worth in &worths[1..OVERLAPS] {
                best = best.max(worth);
            }
            for (overlap, &worth) in worths[..OVERLAPS].iter().enumerate() {
                let lanes = match side {
                    RIGHT => &mut this.right[overlap][..],
                    BELOW => &mut this.down[overlap][1..],
                    LEFT => &mut last.right[overlap][..],
                    _ => &mut last.down[overlap][..LANES],
                };
                let (price, half) = (i32x16::from_slice(self.simd, lanes), (worth - best).max(WORST) >> 1);
                let moved =
                    if ALONG == RIGHT { (price - half).min(DEAREST) } else { (price + half).max(-DEAREST) };
                is_live.select(moved, price).store_slice(lanes);
            }
        }
    }
}

/// Asks for one cache line of a step.
#[inline(always)]
fn prefetch(step: &Step, line: usize) {
    let address = std::ptr::from_ref(step).cast::<i8>().wrapping_add(64 * line);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has SSE, and a prefetch is only a hint, which faults at no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
