//! A proved upper bound on the leaves of any Nowruz garden.
//!
//! Each cell picks a pattern: the open cells around it, and its parent in the tree. Neighbours should agree on
//! what their patterns share, but here they only pay a price for it. Whatever the prices are, the sum of each
//! cell's best pattern is a bound. So the search for prices may be rough, and only that sum must be exact.

mod anytime;
mod block;
mod messages;
mod pattern;
mod prices;
mod stage;
mod strip;
mod tally;
#[cfg(test)]
mod tests;
mod torus;
mod tuning;

use nowruz_common::{Budget, Garden};
#[doc(hidden)]
pub use {pattern::Overlap, prices::Prices, strip::Direction};

/// When to stop before the budget is spent. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The most rounds of price updates in one attempt. If the budget lasts, the bound is then repeatable.
    pub rounds: Option<u32>,
    /// The leaves of a known maze. No bound can be lower, so the search stops there.
    pub reached: u32,
}

/// A number of leaves that no maze of the garden exceeds. More time makes it lower, and none still gives one.
///
/// The work runs on the current rayon pool.
pub fn bound(garden: &Garden, options: &Options, budget: &Budget) -> u32 {
    anytime::lowest_bound(garden, options, budget)
}
