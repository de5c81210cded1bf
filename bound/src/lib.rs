//! A proved upper bound on the leaves of any Nowruz garden.
//!
//! Each cell picks a pattern: the open cells around it, and its parent in the tree. Neighbours should agree on
//! what their patterns share, but here they only pay a price for it. Whatever the prices are, the sum of each
//! cell's best pattern is a bound. So the search for prices may be rough, and only that sum must be exact.

mod diagonal;
mod equal;
mod family;
mod losses;
mod messages;
mod part;
mod pattern;
mod plain;
mod prices;
mod pricing;
mod region;
mod schedule;
mod seams;
mod store;
mod strip;
mod tally;
#[cfg(test)]
mod tests;
mod tuning;
mod witness;

use nowruz_common::{Budget, Garden, Ledger};
#[doc(hidden)]
pub use {
    equal::equal_prices,
    losses::Losses,
    pattern::{Direction, EdgePrices, Overlap},
    prices::Prices,
    pricing::{Pricing, apply_equal_prices, instant_bound, price_bytes},
    seams::SeamPrices,
    tuning::DEFAULT_MEMORY,
    witness::PricesOf,
};

/// When to stop before the budget is spent. Start from `Options::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most rounds of price updates for a region. If the budget lasts, the bound is then repeatable.
    pub rounds: Option<u32>,
    /// The leaves of a known maze. No bound can be lower, so the search stops there.
    pub reached: u32,
    /// The most bytes that prices may take.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { rounds: None, reached: 0, memory: DEFAULT_MEMORY }
    }
}

/// A number of leaves that no maze of the garden exceeds. More time makes it lower, and none still gives one.
///
/// The work runs on the current rayon pool.
pub fn bound(garden: &Garden, options: &Options, budget: &Budget) -> u32 {
    let (mut ledger, mut pricing) = (Ledger::new(garden), Pricing::default());
    while pricing.step(&mut ledger, options, budget, &mut ()).is_none() {}
    ledger.bound()
}
