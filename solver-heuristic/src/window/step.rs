//! The moves of a vector of states: deciding one cell, and turning to the next column.
//!
//! The new cell `?` completes the corner at its top left. The three older cells say which strands of the
//! outline arrive there, from above and from the left, and the new cell says what becomes of them. `.` is
//! open.
//!
//! ```text
//!   cells    strands   if ? is shut        if ? is open
//!
//!   X X      none      nothing             a strand starts
//!   X ?
//!
//!   . .      none      a strand starts     an open square, which the table forbids
//!   . ?
//!
//!   X .      two       both pass           they join
//!   . ?
//!
//!   . X      two       they join           they join, and a strand starts
//!   X ?
//!
//!   others   one       it passes           it passes
//! ```
//!
//! A join that closes a loop is allowed only once: when no other strand is left, and none is still to come.

use fearless_simd::prelude::*;

use super::gather::gather;
use super::links::Lanes;
use super::lookahead::{self, FLOOR, Table};
use super::states::{Batch, INCUMBENT, RANK_SHIFT, VACANT};
use super::subproblem::Exit;
use super::twins::without_twins;

/// One cell to decide.
pub(super) struct Step<'a> {
    pub(super) table: &'a Table,
    /// Cells in a column, ring included.
    pub(super) stride: u32,
    /// Whether the cell is open in the current filling.
    pub(super) open_now: bool,
    /// Whether the search has met every strand, so that the loop may close.
    pub(super) may_close: bool,
}

/// What the three older cells at a corner say, lane by lane.
struct Corner<S: Simd> {
    diagonal_is_open: S::mask32s,
    from_left: S::mask32s,
    two_arrive: S::mask32s,
    none_arrives: S::mask32s,
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn of(history: S::u32s, stride: u32) -> Self {
        let up = (history & 1).simd_ne(0);
        let left = (history & (1 << (stride - 1))).simd_ne(0);
        let diagonal = (history & (1 << stride)).simd_ne(0);
        let (from_left, from_above) = (left ^ diagonal, up ^ diagonal);
        let (two_arrive, none_arrives) = (from_left & from_above, !(from_left | from_above));
        Self { diagonal_is_open: diagonal, from_left, two_arrive, none_arrives }
    }
}

/// The successors with the cell shut and with it open. One that is not allowed is vacant. `around` holds the
/// parents in the middle, and on either side the same vector shifted by one slot.
#[inline(always)]
pub(super) fn successors<S: Simd>(simd: S, around: [Batch<S>; 3], step: &Step) -> [Batch<S>; 2] {
    let Batch { history, links, key } = around[1];
    let Corner { diagonal_is_open, from_left, two_arrive, none_arrives } =
        Corner::<S>::of(history, step.stride);

    // The links, by the table above.
    let (joined, loops) = links.joined(two_arrive & key.simd_ne(VACANT));
    let passed = links.or_where(from_left, links.advanced());
    let joins_anyway = two_arrive & diagonal_is_open;
    let closes = joins_anyway & loops & joined.is_empty() & S::mask32s::splat(simd, step.may_close);
    let shut =
        passed.or_where(joins_anyway, joined).or_where(none_arrives & diagonal_is_open, links.started());
    let open = passed.or_where(two_arrive, joined);
    let open = open.or_where(joins_anyway | none_arrives, open.started());

    // The keys, by the lookahead.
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

/// A successor's key. Only the one that follows the current filling keeps the mark of the incumbent.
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
    // An end lies between each two cells of the finished column that differ.
    let ends = ((batch.history ^ batch.history >> 1) & ((1 << (stride - 1)) - 1)).count_ones();
    let links: Lanes<S> = batch.links.rewound(ends);
    let links = if starts_strand { links.started() } else { links };
    Batch { history: batch.history << 1 | u32::from(ring_is_open), links, key: batch.key }
}
