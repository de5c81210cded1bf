//! Prices for a garden that is cut into swaths, between columns.
//!
//! A swath alone cannot know which way an edge across a *seam* points. So there the two directions of an overlap
//! differ by one constant, the piece price, and the rounds move both as one. It takes the place of the root's price:
//! a maze that crosses a seam is as good as rooted there.

use nowruz_common::{Garden, Position};

use crate::pattern::{Direction, EdgePrices, TURNS};
use crate::prices::{DEAREST_ROOT, Prices, shifted};

/// Prices that hold only for a maze that crosses a seam.
pub struct SeamPrices {
    prices: Prices,
    seams: Vec<usize>,
    piece_price: i16,
    rebate: i16,
}

impl SeamPrices {
    /// As [`Prices::from_fn`]. On a seam the prices for pointing forwards are replaced.
    pub fn from_fn(
        garden: &Garden,
        seams: &[usize],
        piece_price: i16,
        prices: impl Fn(Position, Direction) -> EdgePrices,
    ) -> Self {
        let undirected = |from: Position, direction| {
            let mut prices = shifted(prices(from, direction));
            if direction == Direction::Right && seams.contains(&(from.col + 1)) {
                for &[backwards, forwards] in TURNS.iter() {
                    prices[forwards] = prices[backwards].saturating_sub(piece_price);
                    prices[backwards] = prices[forwards] + piece_price;
                }
            }
            prices
        };
        Self {
            prices: Prices::from_fn(garden, DEAREST_ROOT, undirected),
            seams: seams.into(),
            piece_price,
            rebate: 0,
        }
    }

    pub(crate) fn around_tile(prices: Prices, piece_price: i16, rebate: i16) -> Self {
        Self { prices, seams: Vec::new(), piece_price, rebate }
    }

    /// The tables of each cell and edge.
    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    /// The column on the right of each seam between swaths. A tile has none.
    pub fn seams(&self) -> &[usize] {
        &self.seams
    }

    /// The part of the piece price that the cells' patterns do not pay for an exit across a seam.
    pub fn rebate(&self) -> i32 {
        self.rebate.into()
    }

    /// What an edge across a seam pays for pointing out of a swath.
    pub fn piece_price(&self) -> i32 {
        self.piece_price.into()
    }
}
