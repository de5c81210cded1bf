//! What each choice of the beam is worth, counting an estimate of all that is still to come.
//!
//! Deciding a cell completes the block of its north-west neighbour, so each step has a table with a value for
//! each block. It starts as the block's [score](scores). Then, going backwards through the window, each cell
//! passes a share of its best future to the cells on its left and above it, and takes the same off its own
//! table.
//!
//! ```text
//!             above
//!               ^
//!   left  <-  cell  <-  right      table = scores + messages in - messages out
//!               ^
//!             below
//! ```
//!
//! The [messages] cancel in any whole filling. So the sum of the tables ranks whole fillings exactly, and on
//! the way it already charges a choice for the rocks and the fixed cells that lie ahead. They cancel whatever they
//! are, so they may also count what the blocks ahead [promise](crate::weights).

mod messages;
mod order;
mod scores;
#[cfg(test)]
mod tests;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use nowruz_common::block::{CENTRE, EAST, NORTH_EAST, SOUTH, SOUTH_EAST, SOUTH_WEST};

use self::messages::{Message, pass_on};
use self::order::{FROM_BELOW, FROM_RIGHT, place};
pub(super) use self::scores::FORBIDDEN;
use self::scores::PROMISE;
use super::subproblem::{Site, Subproblem};
use crate::weights::WEIGHTS;

/// Every entry of a table below this is forbidden, and none above.
pub(super) const FLOOR: i32 = FORBIDDEN as i32 / 2;

/// The values of one step. An entry holds two: the low half for shutting the new cell, the high for opening it.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Table(pub(super) [u32; 128]);

/// The entry of a table for each history: the cells of [`order::TABLE`], but for the new one.
///
/// ```text
///   -              stride + 1   1      the bits of a history
///   2 stride       stride       0      that make up the block
///   2 stride - 1   stride - 1   new
/// ```
#[inline(always)]
pub(super) fn entry<S: Simd>(history: S::u32s, stride: u32) -> S::u32s {
    let (last_column, column_before) = (history >> (stride - 1), history >> (2 * stride - 1));
    (last_column >> 1 & 3)
        | (column_before << 1 & 4)
        | (last_column << 3 & 8)
        | (column_before << 4 & 16)
        | (history << 5 & 96)
}

/// Fills one table for each step: for every cell but those of the ring's first row and column.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, problem: &Subproblem, tables: &mut Vec<Table>) {
    let (stride, steps) = (problem.stride, problem.stride - 1);
    if tables.len() < problem.columns.len() * steps {
        tables.resize(problem.columns.len() * steps, Table([0; 128]));
    }
    let (scores, promise) = (scores::by_role(problem.class_price, problem.prefers_shapes), &*PROMISE);
    let nothing = i16x32::splat(simd, 0);
    let (mut from_right, mut from_below, cols) = ([nothing; 16], [nothing; 16], problem.columns.len());
    // The cells of an anti-diagonal do not wait for each other.
    for diagonal in (0..cols + steps - 1).rev() {
        for row in (diagonal + 1).saturating_sub(cols)..steps.min(diagonal + 1) {
            let col = diagonal - row;
            let (here, right) = problem.sites[col * stride..][..2 * stride].split_at(stride);
            let north_east = if row > 0 { demand(right[row - 1]) } else { 0 };
            let south_west = if col > 0 { demand(problem.sites[(col - 1) * stride + row + 1]) } else { 0 };
            let demands = demand(right[row + 1]) << const { place(&FROM_RIGHT, SOUTH_EAST) }
                | demand(here[row]) << const { place(&FROM_RIGHT, CENTRE) }
                | demand(here[row + 1]) << const { place(&FROM_RIGHT, SOUTH) }
                | demand(right[row]) << const { place(&FROM_RIGHT, EAST) }
                | north_east << const { place(&FROM_RIGHT, NORTH_EAST) };
            let incoming = [
                restrict(simd, from_right[row] + if_centre_is_open(simd, here[row].bonus), demands),
                restrict(simd, from_below[row + 1], south_west << const { place(&FROM_BELOW, SOUTH_WEST) }),
            ];
            let table = &mut tables[col * steps + row];
            let (scores, loyalty) =
                (&scores[here[row].role as usize], i16::from(here[row].open) * WEIGHTS.loyalty);
            [from_right[row], from_below[row]] = pass_on(simd, [scores, promise], loyalty, incoming, table);
        }
    }
}

/// Bit 0 says that the cell is fixed, and bit 8 that it is open.
#[inline(always)]
fn demand(site: Site) -> i16 {
    i16::from(site.fixed) | i16::from(site.open) << 8
}

/// Forbids the lanes of a message that go against a fixed cell. Each demand is shifted to its cell's place.
#[inline(always)]
fn restrict<S: Simd>(simd: S, message: Message<S>, demands: i16) -> Message<S> {
    let (fixed, open) = (demands & 0xff, demands >> 8);
    let allowed = ((lane_numbers(simd) ^ open) & fixed).simd_eq(0);
    allowed.select(message, i16x32::splat(simd, FORBIDDEN))
}

#[inline(always)]
fn if_centre_is_open<S: Simd>(simd: S, bonus: i16) -> Message<S> {
    let is_open = (lane_numbers(simd) & const { 1i16 << place(&FROM_RIGHT, CENTRE) }).simd_ne(0);
    is_open.select(i16x32::splat(simd, bonus), i16x32::splat(simd, 0))
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> i16x32<S> {
    i16x32::from_fn(simd, |lane| lane as i16)
}
