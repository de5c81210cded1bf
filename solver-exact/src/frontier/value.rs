//! What a maze is worth to a swath.
//!
//! Its *value* there is its leaves, less the piece price for each of its pieces, plus the prices on the seams to
//! the right and below, less those on the other two. An edge across a seam joins two pieces, and earns one piece price
//! back. So the values in two halves add up to the value in both:
//!
//! ```text
//!   . . | . .      left: one piece     right: two pieces     across: two edges
//!   . X | X X
//!   . . | . X      1 + 2 - 2 = 1 piece
//! ```
//!
//! A forest has a piece for each cell less one for each edge. So each cell knows what it adds, from its block alone.

use std::array::from_fn;
use std::borrow::Cow;

use nowruz_bound::{Direction, Prices};
use nowruz_common::Position;
use nowruz_common::block::{self, Block, CENTRE, EAST, SOUTH};

use super::overlap::{by_lines, columns, is_edge, rows};
use super::swath::Swath;

pub(super) const LEAF: i64 = Prices::LEAF as i64;

/// What a cell adds to the value as it settles, by its block.
#[derive(Clone)]
pub(super) struct Gains([Option<i32>; block::COUNT]);

impl Gains {
    /// For a cell that is not the swath's own.
    pub(super) const NONE: Self = Self([Some(0); block::COUNT]);

    /// For a cell that is not beside a seam.
    pub(super) fn plain(piece_price: i32) -> Self {
        Self(from_fn(|block| {
            let pieces =
                if block & CENTRE == 0 { 0 } else { 1 - (block & (EAST | SOUTH)).count_ones() as i32 };
            let gain = Prices::LEAF * i32::from(block::is_leaf(block)) - piece_price * pieces;
            (!block::is_alone(block) && !block::holds_cycle(block)).then_some(gain)
        }))
    }

    /// Each edge across a seam is priced as if it pointed into the swath. For one to the right or down, the count of
    /// pieces has given a piece price back, although the edge joins nothing here.
    pub(super) fn with_seams(&self, swath: &Swath, own: Position) -> Cow<'_, Self> {
        let mut gains = Cow::Borrowed(self);
        for edge in swath.seam_edges(own).filter(|&edge| swath.counts(edge)) {
            let [backwards, forwards] = by_lines(&swath.prices.of_edge(edge.first, edge.direction));
            let lines = if edge.direction == Direction::Right { columns } else { rows };
            let price = |block| match (lines(block, 0), lines(block, 1)) {
                (_, after) if edge.first == own => {
                    backwards[after] - swath.piece_price * i32::from(is_edge(after))
                }
                (before, _) => -forwards[before],
            };
            for (block, gain) in gains.to_mut().0.iter_mut().enumerate() {
                *gain = gain.map(|gain| gain + price(block));
            }
        }
        gains
    }

    /// `None` if no maze holds the block.
    #[inline(always)]
    pub(super) fn of(&self, block: Block) -> Option<i32> {
        self.0[block]
    }
}

pub(super) fn value_of(leaves: u32) -> i64 {
    i64::from(leaves) * LEAF
}

/// Rounded down.
pub(super) fn leaves_of(value: i64) -> u32 {
    (value / LEAF).clamp(0, u32::MAX.into()) as u32
}
