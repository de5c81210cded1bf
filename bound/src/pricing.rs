//! The search for prices in a whole garden. Each step goes to the region with the highest bound.

use std::collections::{BTreeMap, VecDeque};

use nowruz_common::{Budget, Ledger, Observer, Region, Stop};

use crate::region::PricedRegion;
use crate::tuning::{MEMORY, MOST_ROUNDS, RESTART_GROWTH};
use crate::{Options, equal, schedule};

/// The state of the search. It can stop within any round, and go on from there.
pub struct Pricing {
    /// By rank.
    pub(crate) regions: BTreeMap<usize, PricedRegion>,
    /// The parts that have prices, as rank and number, in the order in which they got them.
    held: Vec<(usize, usize)>,
    held_bytes: usize,
    /// The most bytes that prices may take.
    pub(crate) memory: usize,
}

impl Default for Pricing {
    fn default() -> Self {
        Self { regions: BTreeMap::new(), held: Vec::new(), held_bytes: 0, memory: MEMORY }
    }
}

/// The lower of the two bounds that take no time: from counting, and from equal prices.
pub fn instant_bound(region: Region) -> u32 {
    region.count_bound().min(equal::bound(region.size()))
}

/// Gives the highest regions their [`instant_bound`]. The others get it when they become the highest.
pub fn apply_equal_prices(ledger: &mut Ledger) {
    while let Some(region) =
        ledger.highest().filter(|&region| instant_bound(region) < ledger.bound_of(region))
    {
        ledger.lower(region, instant_bound(region));
    }
}

impl Pricing {
    /// Goes on to the highest region's next sum, or says why it cannot.
    pub fn step(
        &mut self,
        ledger: &mut Ledger,
        options: &Options,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        apply_equal_prices(ledger);
        ledger.tell(observer);
        let Some(region) = ledger.highest_open() else {
            return Some(Stop::Optimal);
        };
        let done = self.regions.get(&region.rank()).and_then(|priced| priced.rounds.iter().copied().min());
        let most = options.rounds.unwrap_or(MOST_ROUNDS);
        // Any two cells are two leaves.
        if ledger.bound_of(region) <= options.reached.max(2) || done.unwrap_or(0) >= most {
            return Some(Stop::Stalled);
        }
        if let Some(stop) = budget.stop() {
            return Some(stop);
        }
        self.regions
            .entry(region.rank())
            .or_insert_with(|| PricedRegion::new(&ledger.regions().plot(region), self.memory));
        if let Some(bound) = self.advance(region, done.unwrap_or(0), most, budget) {
            ledger.lower(region, bound);
            apply_equal_prices(ledger);
            ledger.tell(observer);
        }
        None
    }

    /// Takes each part of a region that has had `done` rounds a step further.
    fn advance(&mut self, region: Region, done: u32, most: u32, budget: &Budget) -> Option<u32> {
        let PricedRegion { parts, rounds: had, .. } = &self.regions[&region.rank()];
        // Prices that were dropped start afresh, which pays only with many more rounds.
        let were_dropped = parts.iter().zip(had).any(|(part, &had)| part.rounds() < had);
        let next = schedule::next_checkpoint(done);
        let rounds = most.min(if were_dropped { next.max(RESTART_GROWTH * done) } else { next });
        let mut due: VecDeque<usize> = (0..parts.len()).filter(|&number| had[number] < rounds).collect();
        while let Some(number) = due.pop_front().filter(|_| !budget.is_spent()) {
            let share = budget.share(1.0 / (1 + due.len()) as f64);
            let priced = self.hold(region.rank(), number);
            let part = &mut priced.parts[number];
            // Without a first round in every part there is no bound at all, so that may take more than its share.
            if priced.rounds[number] == 0 {
                part.advance(part.batches_in(1), budget);
            }
            part.advance(part.batches_in(rounds), &share);
            priced.record(number);
        }
        self.regions[&region.rank()].bound()
    }

    /// Makes room for a part's prices. The latest to come is the first to go, so that when parts take turns,
    /// most of those that fit stay for good.
    pub(crate) fn hold(&mut self, rank: usize, number: usize) -> &mut PricedRegion {
        let part = &self.regions[&rank].parts[number];
        if !part.is_held {
            self.held_bytes += part.bytes();
            while let Some((rank, number)) = self.held.pop_if(|_| self.held_bytes > self.memory) {
                let part = &mut self.regions.get_mut(&rank).expect("it has prices").parts[number];
                self.held_bytes -= part.bytes();
                part.is_held = false;
                part.clear();
            }
            self.held.push((rank, number));
        }
        let priced = self.regions.get_mut(&rank).expect("it was laid out");
        priced.parts[number].is_held = true;
        priced
    }
}
