//! The two ways to ask for the best maze with at least some number of leaves.

use nowruz_bound::{Prices, SeamPrices};
use nowruz_common::Garden;

use super::ceiling::Ceiling;
use super::halves::Halves;
use super::swath::Swath;
use super::sweep::Allowance;
use super::trail::{Swept, best_maze};
use crate::finding::Obstacle;

/// One sweep of the whole garden, guided by prices.
pub(super) async fn by_prices(
    garden: &Garden,
    prices: &Prices,
    target: u32,
    allowance: Allowance<'_>,
) -> Result<Swept, Obstacle> {
    let (whole, slack) = (Swath::whole(garden, prices), prices.sum() - value_of(target));
    best_maze(&whole, Ceiling::new(&whole, slack), target, allowance).await
}

/// Sweeps guided by the garden's halves. They find only mazes that cross the middle seam. What one target shows of
/// the halves serves the next.
pub(super) struct ByHalves<'a> {
    whole: Swath<'a>,
    halves: Halves<'a>,
    piece_price: i64,
}

impl<'a> ByHalves<'a> {
    /// The prices must have a seam.
    pub(super) fn new(garden: &'a Garden, prices: &'a SeamPrices) -> Self {
        let whole = Swath::whole(garden, prices.prices());
        let halves = Halves::new(garden, prices, whole.cols.clone()).expect("the prices have a seam");
        Self { whole, halves, piece_price: prices.piece_price().into() }
    }

    /// No such maze has more leaves.
    pub(super) fn bound(&self) -> u32 {
        let leaves = (self.halves.bound() + self.piece_price) / value_of(1);
        leaves.clamp(0, u32::MAX.into()) as u32
    }

    /// No maze on one side of the middle seam may reach the target. For a state can give way to a twin whose
    /// completion stays on one side, and the halves need not hold that maze.
    pub(super) async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        // A tree is one piece.
        let least = value_of(target) - self.piece_price;
        self.halves.prepare(least, allowance).await?;
        let Some(guide) = self.halves.guide(least) else { return Ok(Swept::default()) };
        best_maze(&self.whole, guide, target, allowance.less(self.halves.bytes())).await
    }
}

fn value_of(leaves: u32) -> i64 {
    i64::from(leaves) * i64::from(Prices::LEAF)
}

/// The way that suits a garden: by prices if it has no seam, and else by halves.
pub(super) enum Sweeper<'a> {
    ByPrices(&'a Garden, &'a Prices),
    ByHalves(Box<ByHalves<'a>>),
}

impl Sweeper<'_> {
    pub(super) async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        match self {
            Self::ByPrices(garden, prices) => by_prices(garden, prices, target, allowance).await,
            Self::ByHalves(halves) => halves.sweep(target, allowance).await,
        }
    }
}
