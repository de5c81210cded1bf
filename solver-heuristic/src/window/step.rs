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
//! A join that closes a loop is allowed only once: when no other strand is left, and none is still to come. A draft may
//! close any loop that runs around an island.

use fearless_simd::prelude::*;

use super::links::Lanes;
use super::lookahead::FORBIDDEN;
use super::states::{Batch, DEAD, RANK_SHIFT};
use super::subproblem::{Closing, Outlet};
use crate::tuning::ISLAND_PRICE;

/// The bits of a history for the three older cells at the corner: up, left and diagonal.
#[inline(always)]
fn corner(stride: u32) -> [u32; 3] {
    [1, 1 << (stride - 1), 1 << stride]
}

/// The keys with the cell shut and with it open. `values` are the states' entries in the lookahead's table.
#[inline(always)]
pub(super) fn keys<S: Simd>(
    Batch { history, links, key }: Batch<S>,
    values: S::i32s,
    stride: u32,
    closing: Closing,
) -> [S::i32s; 2] {
    let [up, left, diagonal] = corner(stride);
    let (cells, loops) = (history & (up | left | diagonal), links.would_loop());
    let (ends_island, makes_cycle) = (cells.simd_eq(diagonal) & loops, cells.simd_eq(up | left) & loops);

    let forbidden = i32::from(FORBIDDEN) << RANK_SHIFT;
    let island =
        if closing == Closing::AtAPrice { -i32::from(ISLAND_PRICE) << RANK_SHIFT } else { forbidden };
    let (plain_shut, plain_open) =
        (key + (values << 16 >> (16 - RANK_SHIFT)), key + (values >> 16 << RANK_SHIFT));
    let mut shut = ends_island.select(plain_shut + island, plain_shut);
    let mut open =
        ends_island.select(plain_open + island, makes_cycle.select(plain_open + forbidden, plain_open));
    if closing.may_end_outline() {
        shut = links.is_last_strand().select(plain_shut, shut);
        if closing == Closing::EitherWay {
            open = (makes_cycle & links.is_last_strand()).select(plain_open, open);
        }
        open = links.is_closed().select(plain_open + forbidden, open);
    }
    [shut, open]
}

/// The links with the cell shut and with it open.
#[inline(always)]
pub(super) fn links<S: Simd>(
    Batch { history, links, .. }: Batch<S>,
    stride: u32,
    closing: Closing,
) -> [Lanes<S>; 2] {
    let [up, left, diagonal] = corner(stride);
    let cells = history & (up | left | diagonal);
    let arrives_from_left = ((history ^ history >> 1) & left).simd_ne(0);
    let mut joined = links.joined();
    if closing.may_end_outline() {
        joined = joined.closed_where(links.would_loop());
    }
    let either =
        links.or_where(arrives_from_left, links.advanced()).or_where(cells.simd_eq(diagonal), joined);
    let shut = either.or_where(cells.simd_eq(up | left | diagonal), links.started());
    let open = either.or_where(cells.simd_eq(up | left), joined);
    [shut, open.or_where((history & (up | left)).simd_eq(0), either.started())]
}

/// Lets the last strand of the column run out of the window.
#[inline(always)]
pub(super) fn run_out<S: Simd>(simd: S, batch: Batch<S>, outlet: Outlet, may_close: bool) -> Batch<S> {
    if outlet == Outlet::Waits {
        return Batch { links: batch.links.retreated(), ..batch };
    }
    let (joined, loops) = (batch.links.joined(), batch.links.would_loop());
    let closes = batch.links.is_last_strand() & S::mask32s::splat(simd, may_close);
    let key = (loops & !closes).select(S::i32s::splat(simd, DEAD), batch.key);
    Batch { history: batch.history, links: joined.closed_where(closes), key }
}

/// At a free foot a strand runs out wherever the last two cells differ, and never comes back. No end waits there.
#[inline(always)]
pub(super) fn run_off<S: Simd>(batch: Batch<S>, stride: u32) -> Batch<S> {
    let strands = (batch.history ^ batch.history >> stride) & 1;
    let none = S::u32s::splat(strands.token(), 0);
    Batch { links: Lanes::new(batch.links.0.before >> strands, none), ..batch }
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
