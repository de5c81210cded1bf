//! The prices of one region, in one part or in several.

use nowruz_common::Garden;
use rayon::prelude::*;

use crate::diagonal::{self, LANES};
use crate::part::Part;
use crate::schedule::Start;
use crate::strip::Strip;
use crate::tally::Tally;
use crate::tuning::PARTS_IN_MEMORY;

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

/// A part's tally, and the batches that lead to it.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) batches: u64,
    pub(crate) tally: Tally,
}

pub(crate) struct PricedRegion {
    /// Empty while none has prices, since a garden can have very many regions.
    pub(crate) parts: Vec<Part>,
    /// The memory that the parts are cut for.
    pub(crate) memory: usize,
    /// For each part, the most rounds that it has had.
    pub(crate) rounds: Vec<u32>,
    /// For each of several parts, its lowest tally. For an only part, its last.
    records: Vec<Option<Record>>,
    /// The records that gave the lowest bound. Empty until every part has one.
    pub(crate) proof: Vec<Record>,
}

impl PricedRegion {
    pub(crate) fn new(memory: usize) -> Self {
        Self { parts: Vec::new(), memory, rounds: Vec::new(), records: Vec::new(), proof: Vec::new() }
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

    /// Takes note of a part's prices as they are now.
    pub(crate) fn record(&mut self, number: usize) {
        let part = &mut self.parts[number];
        if part.rounds() == 0 {
            return;
        }
        self.rounds[number] = self.rounds[number].max(part.rounds());
        let new = Record { batches: part.batches(), tally: part.tally() };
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
    }
}

fn bound(records: &[Record]) -> u32 {
    records.iter().map(|record| record.tally).sum::<Tally>().leaves()
}
