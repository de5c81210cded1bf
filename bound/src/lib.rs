//! A proved upper bound on the leaves of any Nowruz garden.
//!
//! Each cell picks a pattern: the open cells around it, and its parent in the tree. Neighbours should agree on
//! what their patterns share, but here they only pay a price for it. Whatever the prices are, the sum of each
//! cell's best pattern is a bound. So the search for prices may be rough, and only that sum must be exact.

mod copy;
mod diagonal;
mod equal;
mod family;
mod guiding;
mod losses;
mod messages;
mod pattern;
mod plain;
mod prices;
mod pricing;
mod region;
mod schedule;
mod showing;
mod store;
mod strip;
mod tally;
#[cfg(test)]
mod tests;
mod tier;
mod tile;
mod tuning;

use nowruz_common::{Budget, Garden, Ledger};

pub use self::copy::PriceCopy;
pub use self::equal::equal_prices;
pub use self::guiding::GuideSearch;
pub use self::losses::Comparison;
pub use self::pattern::{
    ABOVE, BELOW, Direction, EdgePrices, LEFT, OVERLAPS, Overlap, PATTERNS, Pattern, RIGHT,
};
pub use self::prices::Prices;
pub use self::pricing::{Limits, Pricing, instant_bound, price_bytes};
pub use self::showing::PricesOf;
pub use self::tile::{DoorPrices, TileSearch, TileTally};
pub use self::tuning::DEFAULT_MEMORY;

/// A number of leaves that no maze of the garden exceeds, by prices alone. The work runs on the current rayon pool.
pub fn bound(garden: &Garden, limits: Limits, budget: &Budget) -> u32 {
    let (mut ledger, mut pricing) = (Ledger::new(garden).refined_by(instant_bound), Pricing::default());
    while pricing.step(&mut ledger, limits, budget, &mut ()).is_none() {}
    ledger.bound()
}
