//! The moves of a vector of states: deciding one cell, and turning to the next column.

use fearless_simd::prelude::*;

use super::gather::gather;
use super::links::Lanes;
use super::lookahead::{self, FLOOR, Table};
use super::states::{Batch, INCUMBENT, RANK_SHIFT, VACANT};
use super::subproblem::Exit;

/// One cell to decide.
pub(super) struct Step<'a> {
    pub(super) table: &'a Table,
    /// Cells in a column, ring included.
    pub(super) stride: u32,
    /// Whether the cell is open in the current filling.
    pub(super) open_now: bool,
    pub(super) may_close: bool,
}

/// The keys of `this`, vacant where a neighbour in the beam is equal and better. Twins have the same future,
/// so the winner takes over the mark of the incumbent.
#[inline(always)]
fn without_twins<S: Simd>([last, this, next]: &[Batch<S>; 3], stride: u32) -> S::i32s {
    // A cell behind the frontier matters only to the degree of an open neighbour.
    let history = this.history;
    let relevant = (history << stride | (history & (1 << stride)) << 1 | ((2 << stride) - 1))
        & (u32::MAX >> (31 - 2 * stride));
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

#[inline(always)]
fn is_twin<S: Simd>(one: &Batch<S>, other: &Batch<S>, relevant: S::u32s) -> S::mask32s {
    let (ours, theirs) = (one.links.0, other.links.0);
    ((one.history ^ other.history) & relevant | ours.before ^ theirs.before | ours.after ^ theirs.after)
        .simd_eq(0)
}

/// The successors with the cell shut and with it open. One that is not allowed is vacant. `around` holds the
/// parents in the middle, and on either side the same vector shifted by one slot.
#[inline(always)]
pub(super) fn successors<S: Simd>(simd: S, around: [Batch<S>; 3], step: &Step) -> [Batch<S>; 2] {
    let Batch { history, links, key } = around[1];
    // The new cell completes the corner at its top left.
    let up = (history & 1).simd_ne(0);
    let left = (history & (1 << (step.stride - 1))).simd_ne(0);
    let diagonal = (history & (1 << step.stride)).simd_ne(0);
    let (from_left, from_above) = (left ^ diagonal, up ^ diagonal);
    let (two_arrive, none_arrives) = (from_left & from_above, !(from_left | from_above));

    let (joined, loops) = links.joined(two_arrive & key.simd_ne(VACANT));
    let passed = links.or_where(from_left, links.advanced());
    // Strands always turn around an open diagonal cell. Around a shut one, they join if the new cell opens.
    let joins_anyway = two_arrive & diagonal;
    let closes = joins_anyway & loops & joined.is_empty() & S::mask32s::splat(simd, step.may_close);
    let shut = passed.or_where(joins_anyway, joined).or_where(none_arrives & diagonal, links.started());
    let open = passed.or_where(two_arrive, joined);
    let open = open.or_where(joins_anyway | none_arrives, open.started());

    let key = without_twins(&around, step.stride);
    let alive = key.simd_ne(VACANT);
    let values = gather(simd, step.table, lookahead::entry::<S>(history, step.stride)).cast_signed();
    let may_shut = alive & (!(joins_anyway & loops) | closes);
    let may_open = alive & !(two_arrive & loops) & !links.is_closed();
    let shut_key = ranked::<S>(key, values << 16 >> 16, may_shut, !step.open_now);
    let open_key = ranked::<S>(key, values >> 16, may_open, step.open_now);
    [
        Batch { history: history << 1, links: shut.closed_where(closes), key: shut_key },
        Batch { history: history << 1 | 1, links: open, key: open_key },
    ]
}

#[inline(always)]
fn ranked<S: Simd>(key: S::i32s, value: S::i32s, allowed: S::mask32s, keeps_mark: bool) -> S::i32s {
    let key = (key & if keeps_mark { !0 } else { !INCUMBENT }) + (value << RANK_SHIFT);
    (allowed & value.simd_gt(FLOOR)).select(key, S::i32s::splat(key.token(), VACANT))
}

/// Lets the last strand of the column run out of the window.
#[inline(always)]
pub(super) fn run_out<S: Simd>(simd: S, batch: Batch<S>, exit: Exit, may_close: bool) -> Batch<S> {
    if exit == Exit::Waits {
        return Batch { links: batch.links.retreated(), ..batch };
    }
    let (joined, loops) = batch.links.joined(batch.key.simd_ne(VACANT));
    let closes = loops & joined.is_empty() & S::mask32s::splat(simd, may_close);
    let key = (loops & !closes).select(S::i32s::splat(simd, VACANT), batch.key);
    Batch { history: batch.history, links: joined.closed_where(closes), key }
}

/// Goes back to the top of the window, and takes in the ring cell above the next column.
#[inline(always)]
pub(super) fn start_column<S: Simd>(
    batch: Batch<S>,
    stride: u32,
    ring_is_open: bool,
    starts_strand: bool,
) -> Batch<S> {
    let ends = ((batch.history ^ batch.history >> 1) & ((1 << (stride - 1)) - 1)).count_ones();
    let links: Lanes<S> = batch.links.rewound(ends);
    let links = if starts_strand { links.started() } else { links };
    Batch { history: batch.history << 1 | u32::from(ring_is_open), links, key: batch.key }
}
