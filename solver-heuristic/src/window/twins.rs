//! Dropping twins: states with the same future, of which only the best is worth keeping.
//!
//! The beam is sorted by history, so a state looks for its twins only in the slots on either side.

use fearless_simd::prelude::*;

use super::states::{Batch, INCUMBENT, VACANT};

/// The keys of `this`, vacant where a neighbour in the beam is equal and better. Twins have the same future,
/// so the winner takes over the mark of the incumbent.
#[inline(always)]
pub(super) fn without_twins<S: Simd>([last, this, next]: &[Batch<S>; 3], stride: u32) -> S::i32s {
    let relevant = relevant_cells::<S>(this.history, stride);
    let (last_is_twin, next_is_twin) = (is_twin(this, last, relevant), is_twin(this, next, relevant));
    let (beats_last, beats_next) = (this.key.simd_gt(last.key), this.key.simd_ge(next.key));
    let nothing = S::i32s::splat(this.key.token(), 0);
    let inherited = ((last_is_twin & beats_last).select(last.key, nothing)
        | (next_is_twin & beats_next).select(next.key, nothing))
        & INCUMBENT;
    // An heir stays even if it loses on its other side, or the mark could be lost along a chain.
    let beaten = (last_is_twin & !beats_last | next_is_twin & !beats_next) & inherited.simd_eq(0);
    beaten.select(nothing | VACANT, this.key | inherited)
}

/// The bits of a history that can still change a score. A cell behind the frontier matters only to the degree
/// of an open neighbour.
#[inline(always)]
fn relevant_cells<S: Simd>(history: S::u32s, stride: u32) -> S::u32s {
    let (left_of_open, above_open) = (history << stride, (history & (1 << stride)) << 1);
    let (frontier, two_columns) = ((2 << stride) - 1, u32::MAX >> (31 - 2 * stride));
    (left_of_open | above_open | frontier) & two_columns
}

#[inline(always)]
fn is_twin<S: Simd>(one: &Batch<S>, other: &Batch<S>, relevant: S::u32s) -> S::mask32s {
    let (ours, theirs) = (one.links.0, other.links.0);
    ((one.history ^ other.history) & relevant | ours.before ^ theirs.before | ours.after ^ theirs.after)
        .simd_eq(0)
}
