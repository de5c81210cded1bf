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

use super::links::Lanes;
use super::states::{Batch, DEAD, RANK_SHIFT};
use super::subproblem::{Closing, Outlet};

/// The successors with the cell shut and with it open. `values` are the states' entries in the lookahead's table.
#[inline(always)]
pub(super) fn successors<S: Simd>(
    Batch { history, links, key }: Batch<S>,
    values: S::i32s,
    stride: u32,
    closing: Closing,
) -> [Batch<S>; 2] {
    let up_is_shut = (history & 1).simd_eq(0);
    let left_is_shut = (history & (1 << (stride - 1))).simd_eq(0);
    let diagonal_is_shut = (history & (1 << stride)).simd_eq(0);
    let (from_left, from_above) = (left_is_shut ^ diagonal_is_shut, up_is_shut ^ diagonal_is_shut);
    let (two_arrive, any_arrives) = (from_left & from_above, from_left | from_above);
    let joins_anyway = two_arrive & !diagonal_is_shut;

    let (joined, loops) = links.joined();
    let passed = links.or_where(from_left, links.advanced());
    let mut shut =
        links.started().or_where(any_arrives | diagonal_is_shut, passed.or_where(joins_anyway, joined));
    let mut open = passed.or_where(two_arrive, joined);
    open = open.started().or_where(any_arrives & !joins_anyway, open);

    let (mut shut_dies, mut open_dies) = (joins_anyway & loops, two_arrive & loops);
    if closing != Closing::Never {
        let closes = shut_dies & joined.is_empty();
        (shut, shut_dies) = (shut.closed_where(closes), shut_dies & !closes);
        if closing == Closing::EitherWay {
            let closes = open_dies & diagonal_is_shut & joined.is_empty();
            (open, open_dies) = (open.closed_where(closes), open_dies & !closes);
        }
        open_dies |= links.is_closed();
    }

    let dead = S::i32s::splat(key.token(), DEAD);
    let shut_key = shut_dies.select(dead, key + (values << 16 >> (16 - RANK_SHIFT)));
    let open_key = open_dies.select(dead, key + (values >> 16 << RANK_SHIFT));
    [
        Batch { history: history << 1, links: shut, key: shut_key },
        Batch { history: history << 1 | 1, links: open, key: open_key },
    ]
}

/// Lets the last strand of the column run out of the window.
#[inline(always)]
pub(super) fn run_out<S: Simd>(simd: S, batch: Batch<S>, outlet: Outlet, may_close: bool) -> Batch<S> {
    if outlet == Outlet::Waits {
        return Batch { links: batch.links.retreated(), ..batch };
    }
    let (joined, loops) = batch.links.joined();
    let closes = loops & joined.is_empty() & S::mask32s::splat(simd, may_close);
    let key = (loops & !closes).select(S::i32s::splat(simd, DEAD), batch.key);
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
