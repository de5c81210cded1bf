//! What each choice of the beam is worth, counting an estimate of all that is still to come.
//!
//! A cell scores by its 3 x 3 neighbourhood: a leaf, less a price for each cell and plus that price for each
//! edge. The prices add up to the same for every tree, but they charge a partial filling for each class that
//! is still to be joined. Going backwards through the window, each cell passes a share of its best future to
//! the cells on its left and above it, and takes the same off its own table. The shares cancel in any whole
//! filling, so the sum of the tables is exact at the end, and a good rank on the way.
//!
//! The north-west cell never matters, so a neighbourhood has eight bits. A table is 16 vectors, numbered by
//! S, SW, E and NE. Their lanes are numbered by SE, C, N and W.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u32x8, u64x4, u64x8};

use super::subproblem::{Role, Site, Subproblem};
use crate::tuning::{CLASS_PRICE, LEAF, SHARE_LEFT, SHARE_UP, WORST_FUTURE};

const SE: usize = 1;
const C: usize = 2;
const N: usize = 4;
const W: usize = 8;
const S_: usize = 16;
const SW: usize = 32;
const E: usize = 64;
const NE: usize = 128;

/// Added to what is not allowed. Three of them still fit in 16 bits.
const FORBIDDEN: i16 = -10_000;

/// Every entry of a table below this is forbidden, and none above.
pub(super) const FLOOR: i32 = FORBIDDEN as i32 / 2;

/// The values of one step. An entry holds two: the low half for shutting the new cell, the high for opening it.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Table(pub(super) [u32; 128]);

/// The entry of a table for each history. Its bits are the cells decided last, the newest in the lowest.
#[inline(always)]
pub(super) fn entry<S: Simd>(history: S::u32s, stride: u32) -> S::u32s {
    let (last_column, column_before) = (history >> (stride - 1), history >> (2 * stride - 1));
    (last_column >> 1 & 3)
        | (column_before << 1 & 4)
        | (last_column << 3 & 8)
        | (column_before << 4 & 16)
        | (history << 5 & 96)
}

static SCORES: [[i16; 256]; 3] = [scores(Role::Ring), scores(Role::Plain), scores(Role::Sheltered)];

const fn scores(role: Role) -> [i16; 256] {
    const fn all(pattern: usize, cells: usize) -> bool {
        pattern & cells == cells
    }
    let mut scores = [0; 256];
    let mut pattern = 0;
    while pattern < scores.len() {
        let degree = (pattern & (N | E | S_ | W)).count_ones() as i16;
        let priced = CLASS_PRICE / 2 * (degree - 2);
        scores[pattern] = match role {
            _ if all(pattern, C | E | S_ | SE) => FORBIDDEN,
            _ if pattern & C == 0 => 0,
            Role::Ring => 0,
            _ if all(pattern, N | NE | E) || all(pattern, W | SW | S_) => FORBIDDEN,
            Role::Plain if degree == 0 => FORBIDDEN,
            Role::Plain if degree == 1 => LEAF + priced,
            _ => priced,
        };
        pattern += 1;
    }
    scores
}

/// Fills one table for each step: for every cell but those of the ring's first row and column.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, problem: &Subproblem, tables: &mut Vec<Table>) {
    let (stride, steps) = (problem.stride, problem.stride - 1);
    if tables.len() < problem.columns.len() * steps {
        tables.resize(problem.columns.len() * steps, Table([0; 128]));
    }
    let nothing = i16x32::splat(simd, 0);
    let mut from_right = [nothing; 16];
    for col in (0..problem.columns.len()).rev() {
        let mut from_below = nothing;
        let (here, right) = problem.sites[col * stride..][..2 * stride].split_at(stride);
        for row in (0..steps).rev() {
            let north_east = if row > 0 { demand(right[row - 1]) } else { 0 };
            let south_west = if col > 0 { demand(problem.sites[(col - 1) * stride + row + 1]) } else { 0 };
            // A message from the right is numbered by SE, C, S, E, NE; one from below by SE, C, S, SW, E.
            let demands = demand(right[row + 1])
                | demand(here[row]) << 1
                | demand(here[row + 1]) << 2
                | demand(right[row]) << 3
                | north_east << 4;
            let centre_is_open = (numbers(simd) & C as i16).simd_ne(0);
            let bonus = centre_is_open.select(i16x32::splat(simd, here[row].bonus), nothing);
            let incoming = [
                restrict(simd, from_right[row] + bonus, demands),
                restrict(simd, from_below, south_west << 3),
            ];
            let table = &mut tables[col * steps + row];
            [from_right[row], from_below] = pass_on(simd, &SCORES[here[row].role as usize], incoming, table);
        }
    }
}

/// Bit 0 says that the cell is fixed, and bit 8 that it is open.
#[inline(always)]
fn demand(site: Site) -> i16 {
    i16::from(site.fixed) | i16::from(site.open) << 8
}

#[inline(always)]
fn numbers<S: Simd>(simd: S) -> i16x32<S> {
    i16x32::from_fn(simd, |lane| lane as i16)
}

#[inline(always)]
fn restrict<S: Simd>(simd: S, message: i16x32<S>, demands: i16) -> i16x32<S> {
    let allowed = ((numbers(simd) ^ (demands >> 8)) & (demands & 0xff)).simd_eq(0);
    allowed.select(message, i16x32::splat(simd, FORBIDDEN))
}

/// Writes a cell's table, and returns its messages to the left and upwards.
#[inline(always)]
fn pass_on<S: Simd>(
    simd: S,
    scores: &[i16; 256],
    incoming: [i16x32<S>; 2],
    table: &mut Table,
) -> [i16x32<S>; 2] {
    // Four entries that differ in SE and C repeat along a vector, since no message depends on N or W.
    let right = incoming[0].bitcast::<u64x8<S>>().to_array();
    let below = incoming[1].bitcast::<u64x8<S>>().to_array();
    let values = four(
        #[inline(always)]
        |east| {
            four(
                #[inline(always)]
                |south| {
                    i16x16::from_slice(simd, &scores[64 * east + 16 * south..][..16])
                        + u64x4::splat(simd, right[2 * east + south % 2]).bitcast::<i16x16<S>>()
                        + u64x4::splat(simd, below[4 * (east % 2) + south]).bitcast::<i16x16<S>>()
                },
            )
        },
    );
    let left = four(
        #[inline(always)]
        |south| {
            best_of(four(
                #[inline(always)]
                |east| values[east][south],
            ))
        },
    );
    let up = four(
        #[inline(always)]
        |east| best_of(values[east]),
    );
    let best = best_of(left).reduce_max();
    let left = four(
        #[inline(always)]
        |south| share(left[south], best, SHARE_LEFT),
    );
    let up = four(
        #[inline(always)]
        |east| share(up[east], best, SHARE_UP),
    );
    four(
        #[inline(always)]
        |east| {
            four(
                #[inline(always)]
                |south| {
                    let kept = values[east][south] - left[south] - (up[east] + best);
                    kept.bitcast::<u32x8<S>>().store_slice(&mut table.0[32 * east + 8 * south..][..8]);
                },
            )
        },
    );
    // To the left neighbour my S, W, SW, C, N are its SE, C, S, E, NE.
    let (west_shut, west_open) = by_new_cell(left[0], left[1]).split();
    let (other_shut, other_open) = by_new_cell(left[2], left[3]).split();
    let (first, second) = west_shut.interleave(west_open);
    let (third, fourth) = other_shut.interleave(other_open);
    let (first, third) = (first.combine(second), third.combine(fourth));
    let (low, high) = first.bitcast::<u64x4<S>>().interleave(third.bitcast::<u64x4<S>>());
    // To the upper neighbour my E, N, C, W, NE are its SE, C, S, SW, E.
    let upwards = by_new_cell(up[0], up[1]).combine(by_new_cell(up[2], up[3]));
    const SWAP_C_AND_N: [u8; 16] = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15];
    let order = fearless_simd::u8x64::block_splat(SWAP_C_AND_N.simd_into(simd));
    [low.combine(high).bitcast(), upwards.swizzle_dyn_within_blocks(order).bitcast()]
}

/// So many sixteenths of the better future of the two values of SE, measured from the best of all.
#[inline(always)]
fn share<S: Simd>(future: i16x16<S>, best: i16, sixteenths: i16) -> i16x16<S> {
    let pairs = future.bitcast::<u32x8<S>>();
    let either = future.max((pairs << 16 | pairs >> 16).bitcast::<i16x16<S>>());
    ((either - best).max(WORST_FUTURE) * sixteenths) >> 4
}

/// Merges two vectors that do not depend on SE, so that its place tells which is which.
#[inline(always)]
fn by_new_cell<S: Simd>(shut: i16x16<S>, open: i16x16<S>) -> u32x8<S> {
    shut.bitcast::<u32x8<S>>() & 0xffff | open.bitcast::<u32x8<S>>() & 0xffff_0000
}

/// A loop that is sure to be unrolled, so that its vectors stay in registers.
#[inline(always)]
fn four<T>(mut each: impl FnMut(usize) -> T) -> [T; 4] {
    [each(0), each(1), each(2), each(3)]
}

#[inline(always)]
fn best_of<S: Simd>([a, b, c, d]: [i16x16<S>; 4]) -> i16x16<S> {
    a.max(b).max(c.max(d))
}
