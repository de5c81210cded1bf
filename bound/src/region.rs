//! The prices of one region, in one tier or in several.

use nowruz_common::{Budget, Garden};
use rayon::prelude::*;

use crate::copy::PriceCopy;
use crate::diagonal::{self, LANES};
use crate::pattern::LEAF;
use crate::schedule::{self, Start};
use crate::strip::Strip;
use crate::tally::Tally;
use crate::tier::Tier;
use crate::tuning::{
    CONVERGED_PART, FEWEST_ROUNDS_TO_CONVERGE, FEWEST_ROUNDS_TO_STALL, RESTART_GROWTH, STALL_PART,
    TIERS_IN_MEMORY,
};

/// Cuts a plot into tiers. It is one tier if its prices fit in the memory.
pub(crate) fn tiers(plot: &Garden, memory: usize) -> Vec<Tier> {
    let tops = (0..plot.size().rows()).into_par_iter().step_by(LANES);
    let mut strips: Vec<Strip> = tops.map(|top| Strip::new(diagonal::lay_out(plot, top))).collect();
    let fits = strips.iter().map(Strip::bytes).sum::<usize>() <= memory;
    let (most, start) = (if fits { memory } else { memory / TIERS_IN_MEMORY }, Start::of(plot));
    let mut tiers: Vec<Tier> = Vec::new();
    while !strips.is_empty() {
        let mut bytes = 0;
        let fitting = strips.iter().take_while(|strip| {
            bytes += strip.bytes();
            bytes <= most
        });
        let count = fitting.count().max(1);
        let top = tiers.last().map_or(0, |last| last.rows().end);
        tiers.push(Tier::new(top, strips.drain(..count).collect(), start));
    }
    tiers.shrink_to_fit();
    tiers
}

/// A tier's tally, and the updates that lead to it.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) updates: u64,
    pub(crate) tally: Tally,
}

pub(crate) struct PricedRegion {
    /// Empty while none has prices, since a garden can have very many regions.
    pub(crate) tiers: Vec<Tier>,
    /// The memory that the tiers are cut for.
    pub(crate) memory: usize,
    /// For each tier, the most rounds that it has had.
    rounds: Vec<u32>,
    /// For each of several tiers, its lowest tally. For an only tier, its last.
    records: Vec<Option<Record>>,
    /// The records that gave the lowest bound. Empty until every tier has one.
    pub(crate) proof: Vec<Record>,
    /// The unrounded bound at each of the last two times that its rounds doubled, with their logarithm. The later is last.
    doublings: [Option<(u32, i64)>; 2],
    /// One that a budget has stopped.
    pub(crate) copy: Option<PriceCopy>,
}

impl PricedRegion {
    pub(crate) fn new(memory: usize) -> Self {
        Self {
            tiers: Vec::new(),
            memory,
            rounds: Vec::new(),
            records: Vec::new(),
            proof: Vec::new(),
            doublings: [None; 2],
            copy: None,
        }
    }

    /// Cuts the plot into tiers, unless that is done. Returns whether each of them fits in the memory.
    pub(crate) fn lay_out(&mut self, plot: impl FnOnce() -> Garden) -> bool {
        if self.tiers.is_empty() {
            let tiers = tiers(&plot(), self.memory);
            if tiers.iter().all(|tier| tier.bytes() <= self.memory) {
                if self.rounds.is_empty() {
                    (self.rounds, self.records) = (vec![0; tiers.len()], vec![None; tiers.len()]);
                }
                self.tiers = tiers;
            }
        }
        !self.tiers.is_empty()
    }

    /// Whether laying it out has failed.
    pub(crate) fn lacks_memory(&self) -> bool {
        self.rounds.is_empty()
    }

    /// Whether it has a bound, or laying it out has failed.
    pub(crate) fn was_tried(&self) -> bool {
        !self.proof.is_empty() || self.lacks_memory()
    }

    /// The rounds that every tier has had.
    pub(crate) fn rounds_done(&self) -> u32 {
        self.rounds.iter().copied().min().unwrap_or(0)
    }

    /// The rounds after which the next sum is taken, which are at most `most`, and the tiers that lack them.
    pub(crate) fn next_turn(&self, most: u32) -> (u32, Vec<usize>) {
        let (done, next) = (self.rounds_done(), schedule::next_checkpoint(self.rounds_done()));
        // Prices that were dropped start afresh, which pays only with many more rounds.
        let were_dropped = self.tiers.iter().zip(&self.rounds).any(|(tier, &had)| tier.rounds() < had);
        let rounds = most.min(if were_dropped { next.max(RESTART_GROWTH * done) } else { next });
        (rounds, (0..self.tiers.len()).filter(|&number| self.rounds[number] < rounds).collect())
    }

    /// Takes a tier towards `rounds` rounds within its `share` of the budget. Without a first round in every tier there
    /// is no bound at all, so that may take the `whole` budget.
    pub(crate) fn advance(&mut self, number: usize, rounds: u32, share: &Budget, whole: &Budget) {
        let tier = &mut self.tiers[number];
        let before = tier.rounds();
        // Each turn makes an update, or turns that are shorter than one would make none.
        tier.advance(tier.updates_in(rounds).min(tier.updates() + 1), &Budget::unlimited());
        if self.rounds[number] == 0 {
            tier.advance(tier.updates_in(1), whole);
        }
        tier.advance(tier.updates_in(rounds), share);
        // A sum costs half a round, so a short call that ends no round takes none.
        if tier.rounds() > before || tier.rounds() >= rounds {
            self.record(number);
        }
    }

    /// Drops a tier's prices, and returns the bytes that they took.
    pub(crate) fn release(&mut self, number: usize) -> usize {
        let tier = &mut self.tiers[number];
        tier.is_held = false;
        tier.clear();
        tier.bytes()
    }

    pub(crate) fn drop_idle_layout(&mut self) {
        if !self.tiers.iter().any(|tier| tier.is_held) {
            self.tiers = Vec::new();
        }
    }

    /// The bound that the prices prove, once they do.
    pub(crate) fn bound(&self) -> Option<u32> {
        (!self.proof.is_empty()).then(|| sum(&self.proof).leaves())
    }

    /// Whether the last doubling of its rounds hardly lowered the bound.
    pub(crate) fn has_stalled(&self) -> bool {
        self.rounds_done() >= FEWEST_ROUNDS_TO_STALL && self.has_gained_at_most(STALL_PART, LEAF.into())
    }

    /// Whether the last doubling gained next to nothing.
    pub(crate) fn has_converged(&self) -> bool {
        self.rounds_done() >= FEWEST_ROUNDS_TO_CONVERGE
            && self.has_gained_at_most(CONVERGED_PART, i64::from(LEAF) / 4)
    }

    fn has_gained_at_most(&self, part: i64, besides: i64) -> bool {
        matches!(self.doublings, [Some((_, before)), Some((_, after))] if before - after <= after / part + besides)
    }

    /// Takes note of a tier's prices as they are now.
    fn record(&mut self, number: usize) {
        let tier = &mut self.tiers[number];
        self.rounds[number] = self.rounds[number].max(tier.rounds());
        let new = Record { updates: tier.updates(), tally: tier.tally() };
        let only_tier = self.records.len() == 1;
        let record = self.records[number].get_or_insert(new);
        if only_tier || new.tally.total() <= record.tally.total() {
            *record = new;
        }
        // Of equal bounds the later counts, since its prices are still at hand.
        let records: Option<Vec<Record>> = self.records.iter().copied().collect();
        if let Some(records) =
            records.filter(|records| self.bound().is_none_or(|old| sum(records).leaves() <= old))
        {
            self.proof = records;
        }
        if let Some(doubling @ (log, _)) =
            self.rounds_done().checked_ilog2().zip(Some(sum(&self.proof).total()))
            && self.doublings[1].is_none_or(|(last, _)| last < log)
        {
            self.doublings = [self.doublings[1], Some(doubling)];
        }
    }
}

fn sum(records: &[Record]) -> Tally {
    records.iter().map(|record| record.tally).sum()
}
