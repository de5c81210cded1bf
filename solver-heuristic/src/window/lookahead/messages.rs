//! One cell's turn in the backward sweep: two messages come in, and a table and two messages go out.
//!
//! A message has a value for each way to fill the five cells that two blocks share. It is a share of the most
//! that the sender can make of its other three cells, measured from the best of all.
//!
//! ```text
//!   the block      to the left    upwards
//!   -   N   NE     -   N   *      -   N   NE     *  takes its best value
//!   W   C   E      W   C   *      W   C   E
//!   SW  S   SE     SW  S   *      *   *   *
//! ```
//!
//! Say that the best block is worth 500, and the best with N, W, C, SW and S all shut is worth 340. With a
//! share of 18 in 32, the left neighbour hears -90 for those five cells. This cell's table then has
//! only the other -70 to charge. The tests have all of this in plain loops.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u8x64, u32x8, u64x4, u64x8};

use super::Table;
use super::scores::Scores;
use crate::tuning::WORST_FUTURE;
use crate::weights::WEIGHTS;

/// Its lanes are in the [order](super::order) of the cell that receives it.
pub(super) type Message<S> = i16x32<S>;

/// Four vectors whose lanes are numbered by SE, C, N and W. An index `south` numbers them by S and SW, and an
/// index `east` by E and NE.
type Four<S> = [i16x16<S>; 4];

/// An array of four by a loop that is sure to be unrolled, so that its vectors stay in registers.
macro_rules! four {
    (|$index:ident| $each:expr) => {
        unrolled(
            #[inline(always)]
            |$index| $each,
        )
    };
}

/// Takes the messages from the right and from below. Writes the cell's table, and returns its messages to the
/// left and upwards. `promise` counts only in those, and `loyalty` is added to the left one where C is open.
#[inline(always)]
pub(super) fn pass_on<S: Simd>(
    simd: S,
    [scores, promise]: [&Scores; 2],
    loyalty: i16,
    incoming: [Message<S>; 2],
    table: &mut Table,
) -> [Message<S>; 2] {
    let values = add_up(simd, scores, incoming);
    let futures = four!(|east| four!(|south| values[east][south] + part(simd, promise, east, south)));
    let left = four!(|south| best_of(four!(|east| futures[east][south])));
    let up = four!(|east| best_of(futures[east]));
    let best = best_of(left).reduce_max();
    let loyalty = i16x16::from_fn(simd, |lane| lane as i16 >> 1 & 1) * loyalty;
    let left = four!(|south| share(left[south], best, WEIGHTS.shares[0]) + loyalty);
    let up = four!(|east| share(up[east], best, WEIGHTS.shares[1]));
    four!(|east| four!(|south| {
        let kept = values[east][south] - left[south] - (up[east] + best);
        kept.bitcast::<u32x8<S>>().store_slice(&mut table.0[32 * east + 8 * south..][..8]);
    }));
    [for_left_neighbour(left), for_upper_neighbour(simd, up)]
}

/// Each block's score plus its two messages, by `east` and then by `south`.
#[inline(always)]
fn add_up<S: Simd>(simd: S, scores: &Scores, incoming: [Message<S>; 2]) -> [Four<S>; 4] {
    // No message depends on N or W, so one word of four values, for SE and C, repeats along a vector.
    let right = incoming[0].bitcast::<u64x8<S>>().to_array();
    let below = incoming[1].bitcast::<u64x8<S>>().to_array();
    four!(|east| four!(|south| {
        part(simd, scores, east, south)
            + u64x4::splat(simd, right[2 * east + south % 2]).bitcast::<i16x16<S>>()
            + u64x4::splat(simd, below[4 * (east % 2) + south]).bitcast::<i16x16<S>>()
    }))
}

#[inline(always)]
fn part<S: Simd>(simd: S, scores: &Scores, east: usize, south: usize) -> i16x16<S> {
    i16x16::from_slice(simd, &scores[64 * east + 16 * south..][..16])
}

/// `parts` thirty-seconds of the better future of the two values of SE, measured from the best of all.
#[inline(always)]
fn share<S: Simd>(future: i16x16<S>, best: i16, parts: i16) -> i16x16<S> {
    let pairs = future.bitcast::<u32x8<S>>();
    let either = future.max((pairs << 16 | pairs >> 16).bitcast::<i16x16<S>>());
    ((either - best).max(WORST_FUTURE) * parts) >> 5
}

/// Renumbers by S, W, SW, C and N, which to the left neighbour are SE, C, S, E and NE.
#[inline(always)]
fn for_left_neighbour<S: Simd>(by_south: Four<S>) -> Message<S> {
    let south_west_shut = west_before_centre(merged(by_south[0], by_south[1]));
    let south_west_open = west_before_centre(merged(by_south[2], by_south[3]));
    let (low, high) = south_west_shut.interleave(south_west_open);
    low.combine(high).bitcast()
}

/// From the order S, C, N, W to S, W, C, N. Each word of the result holds the four values for S and W.
#[inline(always)]
fn west_before_centre<S: Simd>(values: u32x8<S>) -> u64x4<S> {
    let (west_shut, west_open) = values.split();
    let (low, high) = west_shut.interleave(west_open);
    low.combine(high).bitcast()
}

/// Renumbers by E, N, C, W and NE, which to the upper neighbour are SE, C, S, SW and E.
#[inline(always)]
fn for_upper_neighbour<S: Simd>(simd: S, by_east: Four<S>) -> Message<S> {
    const SWAP_C_AND_N: [u8; 16] = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15];
    let values = merged(by_east[0], by_east[1]).combine(merged(by_east[2], by_east[3]));
    values.swizzle_dyn_within_blocks(u8x64::block_splat(SWAP_C_AND_N.simd_into(simd))).bitcast()
}

/// Merges two vectors that do not depend on SE, so that its place tells which is which.
#[inline(always)]
fn merged<S: Simd>(shut: i16x16<S>, open: i16x16<S>) -> u32x8<S> {
    shut.bitcast::<u32x8<S>>() & 0xffff | open.bitcast::<u32x8<S>>() & 0xffff_0000
}

#[inline(always)]
fn unrolled<T>(mut each: impl FnMut(usize) -> T) -> [T; 4] {
    [each(0), each(1), each(2), each(3)]
}

#[inline(always)]
fn best_of<S: Simd>([a, b, c, d]: Four<S>) -> i16x16<S> {
    a.max(b).max(c.max(d))
}
