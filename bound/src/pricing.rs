//! The search for prices in a whole garden. Each step goes to the region with the highest bound.

use std::collections::BTreeMap;

use nowruz_common::{Budget, Ledger, Observer, Region, Size, Stop};

use crate::equal;
use crate::region::PricedRegion;
use crate::strip::Strip;
use crate::tier::Tier;
use crate::tuning::{DEFAULT_MEMORY, LEAST_MEMORY, MOST_ROUNDS};

/// What each region keeps of its prices when they are dropped, with its place in the ledger.
const RECORD_BYTES: usize = 512;

/// When to stop before the budget is spent.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most rounds for a region. If the budget lasts, the bound is then repeatable.
    pub rounds: Option<u32>,
    /// A bound that is low enough, such as the leaves of a known maze.
    pub reached: u32,
    /// The most bytes that prices may take.
    pub memory: usize,
}

impl Limits {
    /// This many rounds, in the default memory.
    pub fn rounds(rounds: u32) -> Self {
        Self { rounds: Some(rounds), reached: 0, memory: DEFAULT_MEMORY }
    }
}

/// The state of the search. It can stop within any round, and go on from there.
#[derive(Default)]
pub struct Pricing {
    /// By rank.
    pub(crate) regions: BTreeMap<usize, PricedRegion>,
    /// The tiers that have prices, as rank and number, in the order in which they got them.
    held: Vec<(usize, usize)>,
    held_bytes: usize,
}

/// The lower of the two bounds that take no time: from counting, and from equal prices.
pub fn instant_bound(region: Region) -> u32 {
    region.count_bound().min(equal::bound(region.size()))
}

/// The most bytes of prices that a garden of this size uses, given that much `memory`.
pub fn price_bytes(size: Size, memory: usize) -> usize {
    memory.min(Strip::bytes_for(size).max(LEAST_MEMORY))
}

impl Pricing {
    /// Goes on to the highest region's next sum, or says why it cannot.
    pub fn step(
        &mut self,
        ledger: &mut Ledger,
        limits: Limits,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        let Some(region) = ledger.highest_open() else { return Some(Stop::Optimal) };
        let most = limits.rounds.unwrap_or(MOST_ROUNDS);
        // Any two cells are two leaves, unless others are kept.
        let least = if ledger.regions().garden().kept_cells() <= 1 { 2 } else { 0 };
        let is_low_enough = ledger.bound_of(region) <= limits.reached.max(least);
        if is_low_enough {
            return Some(Stop::Stalled);
        }
        if self.rounds_of(region) >= most {
            return Some(if limits.rounds.is_some() { Stop::Passes } else { Stop::Stalled });
        }
        if let Some(stop) = budget.stop() {
            return Some(stop);
        }
        let priced = self.regions.entry(region.rank()).or_insert_with(|| PricedRegion::new(limits.memory));
        if !priced.lay_out(|| ledger.regions().plot(region)) {
            return Some(Stop::Stalled);
        }
        self.take_turn(region, most, ledger, budget);
        if let Some(bound) = self.regions[&region.rank()].bound() {
            ledger.lower(region, bound, observer);
        }
        None
    }

    /// Takes each tier of the region to its next sum. The tiers share the budget evenly, and the first has a turn
    /// however short that is.
    fn take_turn(&mut self, region: Region, most: u32, ledger: &Ledger, budget: &Budget) {
        let (rounds, due) = self.regions[&region.rank()].next_turn(most);
        for (done, &number) in due.iter().enumerate().take_while(|&(done, _)| done == 0 || !budget.is_spent())
        {
            let share = budget.share(1.0 / (due.len() - done) as f64);
            self.hold(region, number, ledger).advance(number, rounds, &share, budget);
        }
    }

    /// Makes room for the prices of a tier of a region that is laid out.
    pub(crate) fn hold(&mut self, region: Region, number: usize, ledger: &Ledger) -> &mut PricedRegion {
        let (rank, priced) = (region.rank(), &self.regions[&region.rank()]);
        if !priced.tiers[number].is_held {
            self.held_bytes += priced.tiers[number].bytes();
            self.shrink_to(
                room_for(priced, ledger).saturating_sub(self.regions.len().saturating_sub(1) * RECORD_BYTES),
                rank,
            );
            self.held.push((rank, number));
        }
        let priced = self.regions.get_mut(&rank).expect("it was laid out");
        priced.tiers[number].is_held = true;
        priced
    }

    /// The latest tier to come is the first to go, so that when tiers take turns, most of those that fit stay for good.
    fn shrink_to(&mut self, bytes: usize, current_rank: usize) {
        while let Some((rank, number)) = self.held.pop_if(|_| self.held_bytes > bytes) {
            let priced = self.regions.get_mut(&rank).expect("it has prices");
            self.held_bytes -= priced.release(number);
            if rank != current_rank {
                priced.drop_idle_layout();
            }
        }
    }

    /// The bytes that prices take now.
    pub fn bytes(&self) -> usize {
        self.held_bytes
    }

    /// Whether the region has had its first turn, which ends with a bound unless the memory is too small.
    pub fn has_tried(&self, region: Region) -> bool {
        self.regions.get(&region.rank()).is_some_and(PricedRegion::was_tried)
    }

    /// Whether the memory was too small for any prices in the region.
    pub fn lacks_memory(&self, region: Region) -> bool {
        self.regions.get(&region.rank()).is_some_and(PricedRegion::lacks_memory)
    }

    /// The rounds that all of the region has had.
    pub fn rounds_of(&self, region: Region) -> u32 {
        self.regions.get(&region.rank()).map_or(0, PricedRegion::rounds_done)
    }

    /// Whether more rounds would hardly lower the region's bound. It goes by counts.
    pub fn has_stalled(&self, region: Region) -> bool {
        self.regions.get(&region.rank()).is_some_and(PricedRegion::has_stalled)
    }

    /// Whether more rounds would gain less than exact parts do. It goes by counts.
    pub fn has_converged(&self, region: Region) -> bool {
        self.regions.get(&region.rank()).is_some_and(PricedRegion::has_converged)
    }

    /// Whether any region has had a turn.
    pub fn has_had_a_turn(&self) -> bool {
        self.regions.values().any(PricedRegion::was_tried)
    }

    /// Enters each region's priced bound in a ledger.
    pub fn enter_bounds(&self, ledger: &mut Ledger) {
        for (&rank, bound) in self.regions.iter().filter_map(|(rank, priced)| Some((rank, priced.bound()?))) {
            ledger.lower(ledger.regions().by_rank()[rank], bound, &mut ());
        }
    }
}

/// The most bytes that all prices may take during a region's turn.
///
/// A small region wastes most of its vectors' lanes, and a garden of such regions could fill any memory. With their
/// layouts they are to take no more than the garden would as one region.
fn room_for(priced: &PricedRegion, ledger: &Ledger) -> usize {
    let own = priced.tiers.iter().map(Tier::bytes).sum();
    let shared = price_bytes(ledger.regions().garden().size(), usize::MAX) / 4 * 3;
    priced.memory.min(shared.max(own))
}
