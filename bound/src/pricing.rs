//! The search for prices in a whole garden. Each step goes to the region with the highest bound.

use std::collections::{BTreeMap, VecDeque};

use nowruz_common::{Budget, Ledger, Observer, Region, Size, Stop};

use crate::part::Part;
use crate::region::PricedRegion;
use crate::strip::Strip;
use crate::tuning::{LEAST_MEMORY, MOST_ROUNDS, RESTART_GROWTH};
use crate::{Options, equal, schedule};

/// The state of the search. It can stop within any round, and go on from there.
#[derive(Default)]
pub struct Pricing {
    /// By rank.
    pub(crate) regions: BTreeMap<usize, PricedRegion>,
    /// The parts that have prices, as rank and number, in the order in which they got them.
    held: Vec<(usize, usize)>,
    held_bytes: usize,
}

/// The most bytes of prices that a garden of this size uses, given that much `memory`.
pub fn price_bytes(size: Size, memory: usize) -> usize {
    memory.min(Strip::bytes_for(size).max(LEAST_MEMORY))
}

/// The most bytes that all prices may take during a region's turn.
///
/// A small region wastes most of its vectors' lanes, so many of them could fill any memory. With their layouts and
/// records they are to take no more than the garden would as one region.
pub(crate) fn room_for(priced: &PricedRegion, ledger: &Ledger) -> usize {
    let own = priced.parts.iter().map(Part::bytes).sum();
    let shared = price_bytes(ledger.regions().garden().size(), usize::MAX) / 4 * 3;
    priced.memory.min(shared.max(own))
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
        let priced = self.regions.entry(region.rank()).or_insert_with(|| PricedRegion::new(options.memory));
        if !priced.lay_out(|| ledger.regions().plot(region)) {
            return Some(Stop::Stalled);
        }
        let memory = room_for(priced, ledger);
        if let Some(bound) = self.advance(region, done.unwrap_or(0), most, memory, budget) {
            ledger.lower(region, bound);
            apply_equal_prices(ledger);
            ledger.tell(observer);
        }
        None
    }

    /// Takes each part of a region that has had `done` rounds a step further.
    fn advance(
        &mut self,
        region: Region,
        done: u32,
        most: u32,
        memory: usize,
        budget: &Budget,
    ) -> Option<u32> {
        let PricedRegion { parts, rounds: had, .. } = &self.regions[&region.rank()];
        // Prices that were dropped start afresh, which pays only with many more rounds.
        let were_dropped = parts.iter().zip(had).any(|(part, &had)| part.rounds() < had);
        let next = schedule::next_checkpoint(done);
        let rounds = most.min(if were_dropped { next.max(RESTART_GROWTH * done) } else { next });
        let mut due: VecDeque<usize> = (0..parts.len()).filter(|&number| had[number] < rounds).collect();
        while let Some(number) = due.pop_front().filter(|_| !budget.is_spent()) {
            let share = budget.share(1.0 / (1 + due.len()) as f64);
            let priced = self.hold(region.rank(), number, memory);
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
    pub(crate) fn hold(&mut self, rank: usize, number: usize, memory: usize) -> &mut PricedRegion {
        let part = &self.regions[&rank].parts[number];
        if !part.is_held {
            self.held_bytes += part.bytes();
            while let Some((loser, number)) = self.held.pop_if(|_| self.held_bytes > memory) {
                let priced = self.regions.get_mut(&loser).expect("it has prices");
                self.held_bytes -= priced.release(number);
                if loser != rank {
                    priced.drop_idle_layout();
                }
            }
            self.held.push((rank, number));
        }
        let priced = self.regions.get_mut(&rank).expect("it was laid out");
        priced.parts[number].is_held = true;
        priced
    }

    /// The bytes that prices take now.
    pub fn bytes(&self) -> usize {
        self.held_bytes
    }

    /// Whether the region has had its first turn, which ends with a bound unless the memory is too small.
    pub fn has_tried(&self, region: Region) -> bool {
        self.regions
            .get(&region.rank())
            .is_some_and(|priced| priced.bound().is_some() || priced.rounds.is_empty())
    }
}
