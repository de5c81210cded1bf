//! What a maze is worth to a swath.
//!
//! Its *value* there is its leaves, less the piece price for each of its pieces, plus the prices on the seam to
//! the right, less those on the seam to the left. An edge across a seam joins two pieces, and earns one piece price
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

use nowruz_bound::{Direction, Prices};
use nowruz_common::Position;
use nowruz_common::block::{self, Block, CENTRE, EAST, SOUTH, WEST};

use super::overlap::{by_lines, columns};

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

    /// An edge across a seam has earned its piece price from its left cell, so both swaths count it as forwards.
    pub(super) fn with_seams(&self, prices: &Prices, at: Position, seams: Block) -> Self {
        let mut gains = self.clone();
        for (side, first, sign) in [(WEST, 0, -1), (EAST, 1, 1)] {
            if seams & side != 0 {
                let from = Position { col: at.col + first - 1, ..at };
                let [_, forwards] = by_lines(&prices.of_edge(from, Direction::Right));
                for (block, gain) in gains.0.iter_mut().enumerate() {
                    *gain = gain.map(|gain| gain + sign * forwards[columns(block, first)]);
                }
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
