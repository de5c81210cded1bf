//! The search for the prices of a proof in a small garden. It goes a round at a time, so that the proof can pause in
//! between.

use nowruz_common::{Budget, Garden};

use crate::schedule::Start;
use crate::tier::Tier;
use crate::{Prices, region};

/// Prices under way, for a whole garden at once.
pub struct GuideSearch<'a> {
    garden: &'a Garden,
    tier: Tier,
}

impl<'a> GuideSearch<'a> {
    /// `None` if the search and its prices do not fit in the `memory`.
    pub fn new(garden: &'a Garden, memory: usize) -> Option<Self> {
        let mut tier = region::tiers(garden, usize::MAX).remove(0);
        if garden.free_cells() == garden.size().area() {
            tier.start_from(Start::on_empty_ground(garden));
        }
        Some(Self { garden, tier }).filter(|search| search.bytes() <= memory)
    }

    /// The most that it takes together with its prices.
    pub fn bytes(&self) -> usize {
        2 * self.tier.bytes() + self.garden.size().area() * Prices::BYTES_PER_CELL[0]
    }

    /// Makes this many more rounds.
    pub fn advance(&mut self, rounds: u32) -> &mut Self {
        self.tier.advance(self.tier.updates_in(self.tier.rounds() + rounds), &Budget::unlimited());
        self
    }

    /// The bound that the prices prove, in their unit.
    pub fn sum(&mut self) -> i64 {
        self.tier.tally().total()
    }

    /// The prices, at which no root gains anything.
    pub fn prices(&mut self) -> Prices {
        let root_price = self.tier.tally().root_gain;
        Prices::from_fn(self.garden, Some(root_price), |from, direction| self.tier.prices(from, direction))
    }
}
