//! The prices of one region, in one part or in several.

use nowruz_common::{Budget, Garden};
use rayon::prelude::*;

use crate::diagonal::{self, LANES};
use crate::part::Part;
use crate::schedule::{self, Start};
use crate::strip::Strip;
use crate::tally::Tally;
use crate::tuning::{FEWEST_ROUNDS_TO_STALL, PARTS_IN_MEMORY, RESTART_GROWTH, STALL_PART};

/// Cuts a plot into parts. It is one part if its prices fit in the memory.
pub(crate) fn parts(plot: &Garden, memory: usize) -> Vec<Part> {
    let tops = (0..plot.size().rows()).into_par_iter().step_by(LANES);
    let mut strips: Vec<Strip> = tops.map(|top| Strip::new(diagonal::lay_out(plot, top))).collect();
    let fits = strips.iter().map(Strip::bytes).sum::<usize>() <= memory;
    let (most, start) = (if fits { memory } else { memory / PARTS_IN_MEMORY }, Start::of(plot));
    let mut parts: Vec<Part> = Vec::new();
    while !strips.is_empty() {
        let mut bytes = 0;
        let fitting = strips.iter().take_while(|strip| {
            bytes += strip.bytes();
            bytes <= most
        });
        let count = fitting.count().max(1);
        let top = parts.last().map_or(0, |last| last.rows().end);
        parts.push(Part::new(top, strips.drain(..count).collect(), start));
    }
    parts.shrink_to_fit();
    parts
}

/// A part's tally, and the updates that lead to it.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) updates: u64,
    pub(crate) tally: Tally,
}

pub(crate) struct PricedRegion {
    /// Empty while none has prices, since a garden can have very many regions.
    pub(crate) parts: Vec<Part>,
    /// The memory that the parts are cut for.
    pub(crate) memory: usize,
    /// For each part, the most rounds that it has had.
    rounds: Vec<u32>,
    /// For each of several parts, its lowest tally. For an only part, its last.
    records: Vec<Option<Record>>,
    /// The records that gave the lowest bound. Empty until every part has one.
    pub(crate) proof: Vec<Record>,
    /// The bound at each of the last two times that its rounds doubled, with their logarithm. The later is last.
    doublings: [Option<(u32, u32)>; 2],
}

impl PricedRegion {
    pub(crate) fn new(memory: usize) -> Self {
        Self {
            parts: Vec::new(),
            memory,
            rounds: Vec::new(),
            records: Vec::new(),
            proof: Vec::new(),
            doublings: [None; 2],
        }
    }

    /// Cuts the plot into parts, unless that is done. Returns whether each of them fits in the memory.
    pub(crate) fn lay_out(&mut self, plot: impl FnOnce() -> Garden) -> bool {
        if self.parts.is_empty() {
            let parts = parts(&plot(), self.memory);
            if parts.iter().all(|part| part.bytes() <= self.memory) {
                if self.rounds.is_empty() {
                    (self.rounds, self.records) = (vec![0; parts.len()], vec![None; parts.len()]);
                }
                self.parts = parts;
            }
        }
        !self.parts.is_empty()
    }

    /// Whether laying it out has failed.
    pub(crate) fn lacks_memory(&self) -> bool {
        self.rounds.is_empty()
    }

    /// Whether it has a bound, or laying it out has failed.
    pub(crate) fn was_tried(&self) -> bool {
        !self.proof.is_empty() || self.lacks_memory()
    }

    /// The rounds that every part has had.
    pub(crate) fn rounds_done(&self) -> u32 {
        self.rounds.iter().copied().min().unwrap_or(0)
    }

    /// The rounds after which the next sum is taken, which are at most `most`, and the parts that lack them.
    pub(crate) fn next_turn(&self, most: u32) -> (u32, Vec<usize>) {
        let (done, next) = (self.rounds_done(), schedule::next_checkpoint(self.rounds_done()));
        // Prices that were dropped start afresh, which pays only with many more rounds.
        let were_dropped = self.parts.iter().zip(&self.rounds).any(|(part, &had)| part.rounds() < had);
        let rounds = most.min(if were_dropped { next.max(RESTART_GROWTH * done) } else { next });
        (rounds, (0..self.parts.len()).filter(|&number| self.rounds[number] < rounds).collect())
    }

    /// Takes a part towards `rounds` rounds within its `share` of the budget. Without a first round in every part there
    /// is no bound at all, so that may take the `whole` budget.
    pub(crate) fn advance(&mut self, number: usize, rounds: u32, share: &Budget, whole: &Budget) {
        let part = &mut self.parts[number];
        let before = part.rounds();
        // Each turn makes an update, or turns that are shorter than one would make none.
        part.advance(part.updates_in(rounds).min(part.updates() + 1), &Budget::unlimited());
        if self.rounds[number] == 0 {
            part.advance(part.updates_in(1), whole);
        }
        part.advance(part.updates_in(rounds), share);
        // A sum costs half a round, so a short call that ends no round takes none.
        if part.rounds() > before || part.rounds() >= rounds {
            self.record(number);
        }
    }

    /// Drops a part's prices, and returns the bytes that they took.
    pub(crate) fn release(&mut self, number: usize) -> usize {
        let part = &mut self.parts[number];
        part.is_held = false;
        part.clear();
        part.bytes()
    }

    pub(crate) fn drop_idle_layout(&mut self) {
        if !self.parts.iter().any(|part| part.is_held) {
            self.parts = Vec::new();
        }
    }

    /// The bound that the prices prove, once they do.
    pub(crate) fn bound(&self) -> Option<u32> {
        (!self.proof.is_empty()).then(|| bound(&self.proof))
    }

    /// Whether the last doubling of its rounds hardly lowered the bound.
    pub(crate) fn has_stalled(&self) -> bool {
        let [Some((_, before)), Some((_, after))] = self.doublings else { return false };
        self.rounds_done() >= FEWEST_ROUNDS_TO_STALL && before - after <= after / STALL_PART + 1
    }

    /// Takes note of a part's prices as they are now.
    fn record(&mut self, number: usize) {
        let part = &mut self.parts[number];
        self.rounds[number] = self.rounds[number].max(part.rounds());
        let new = Record { updates: part.updates(), tally: part.tally() };
        let only_part = self.records.len() == 1;
        let record = self.records[number].get_or_insert(new);
        if only_part || new.tally.total() <= record.tally.total() {
            *record = new;
        }
        // Of equal bounds the later counts, since its prices are still at hand.
        let records: Option<Vec<Record>> = self.records.iter().copied().collect();
        if let Some(records) = records.filter(|records| self.bound().is_none_or(|old| bound(records) <= old))
        {
            self.proof = records;
        }
        if let Some(doubling @ (log, _)) = self.rounds_done().checked_ilog2().zip(self.bound())
            && self.doublings[1].is_none_or(|(last, _)| last < log)
        {
            self.doublings = [self.doublings[1], Some(doubling)];
        }
    }
}

fn bound(records: &[Record]) -> u32 {
    records.iter().map(|record| record.tally).sum::<Tally>().leaves()
}
