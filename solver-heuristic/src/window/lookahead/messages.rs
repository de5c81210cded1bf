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
use fearless_simd::{i16x16, i16x32, u8x64, u32x8, u32x16, u64x4, u64x8};

use super::Table;
use super::scores::Scores;
use crate::tuning::WORST_FUTURE;
use crate::weights::WEIGHTS;

/// Its lanes are in the [order](super::order) of the cell that receives it.
pub(super) type Message<S> = i16x32<S>;

/// An eighth of a table, whose lanes are numbered by SE, C, N, W and S. An index `east` numbers the parts by E and NE,
/// and an index `west` by SW.
type Part<S> = i16x32<S>;

/// An array by a loop that is sure to be unrolled, so that its vectors stay in registers.
macro_rules! each {
    ($index:ident in [$($number:literal),+] => $value:expr) => {
        [$({ let $index = $number; $value }),+]
    };
}

/// Takes the messages from the right and from below. Writes the cell's table, and returns its messages to the
/// left and upwards. `promise` counts only in those, and `loyalty` is added to the left one where C is open.
#[inline(always)]
pub(super) fn pass_on<S: Simd>(
    simd: S,
    [scores, promise]: [&Scores; 2],
    loyalty: i16,
    [right, below]: [Message<S>; 2],
    table: &mut Table,
) -> [Message<S>; 2] {
    let values = each!(east in [0, 1, 2, 3] => each!(west in [0, 1] => {
        part(simd, scores, east, west) + spread(right, east) + spread(below, 2 * (east % 2) + west)
    }));
    let [a, b, c, d] = each!(east in [0, 1, 2, 3] => each!(west in [0, 1] => {
        values[east][west] + part(simd, promise, east, west)
    }));
    let left = each!(west in [0, 1] => a[west].max(b[west]).max(c[west].max(d[west])));
    let up = [best_by_south(a, b), best_by_south(c, d)];
    let best = left[0].max(left[1]).reduce_max();

    let loyalty = Part::from_fn(simd, |lane| lane as i16 >> 1 & 1) * loyalty;
    let left = each!(west in [0, 1] => share(left[west], best, WEIGHTS.shares[0]) + loyalty);
    let up = halves(each!(pair in [0, 1] => share(up[pair], best, WEIGHTS.shares[1])));
    each!(east in [0, 1, 2, 3] => each!(west in [0, 1] => {
        let kept = values[east][west] - (left[west] + best) - up[east].combine(up[east]);
        kept.bitcast::<u32x16<S>>().store_slice(&mut table.0[32 * east + 16 * west..][..16]);
    }));
    [for_left_neighbour(halves(left)), for_upper_neighbour(simd, up)]
}

/// The best over S and SW, for two values of `east` side by side.
#[inline(always)]
fn best_by_south<S: Simd>(one: [Part<S>; 2], other: [Part<S>; 2]) -> Part<S> {
    let [one_shut, one_open, other_shut, other_open] = halves([one[0].max(one[1]), other[0].max(other[1])]);
    one_shut.combine(other_shut).max(one_open.combine(other_open))
}

#[inline(always)]
fn halves<S: Simd>([one, other]: [Part<S>; 2]) -> [i16x16<S>; 4] {
    let ((a, b), (c, d)) = (one.split(), other.split());
    [a, b, c, d]
}

/// No message depends on N or W, so one word of four values, for SE and C, repeats along each half of a part.
#[inline(always)]
fn spread<S: Simd>(message: Message<S>, pair: usize) -> Part<S> {
    let words = message.bitcast::<u64x8<S>>().to_array();
    u64x8::from_fn(message.token(), |lane| words[2 * pair + lane / 4]).bitcast()
}

#[inline(always)]
fn part<S: Simd>(simd: S, scores: &Scores, east: usize, west: usize) -> Part<S> {
    Part::from_slice(simd, &scores[64 * east + 32 * west..][..32])
}

/// `parts` thirty-seconds of the better future of the two values of SE, measured from the best of all.
#[inline(always)]
fn share<S: Simd>(future: Part<S>, best: i16, parts: i16) -> Part<S> {
    let pairs = future.bitcast::<u32x16<S>>();
    let either = future.max((pairs << 16 | pairs >> 16).bitcast::<Part<S>>());
    ((either - best).max(WORST_FUTURE) * parts) >> 5
}

/// Renumbers by S, W, SW, C and N, which to the left neighbour are SE, C, S, E and NE.
#[inline(always)]
fn for_left_neighbour<S: Simd>(by_south: [i16x16<S>; 4]) -> Message<S> {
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
fn for_upper_neighbour<S: Simd>(simd: S, by_east: [i16x16<S>; 4]) -> Message<S> {
    const SWAP_C_AND_N: [u8; 16] = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15];
    let values = merged(by_east[0], by_east[1]).combine(merged(by_east[2], by_east[3]));
    values.swizzle_dyn_within_blocks(u8x64::block_splat(SWAP_C_AND_N.simd_into(simd))).bitcast()
}

/// Merges two vectors that do not depend on SE, so that its place tells which is which.
#[inline(always)]
fn merged<S: Simd>(shut: i16x16<S>, open: i16x16<S>) -> u32x8<S> {
    shut.bitcast::<u32x8<S>>() & 0xffff | open.bitcast::<u32x8<S>>() & 0xffff_0000
}
