//! A tier: strips whose prices are found together. It is a whole region, unless that is too big for memory.
//!
//! A round updates the odd strips and then the even ones, so that no two that share a border run at once. One *update*
//! takes up to 16 strips at once, and a round can stop after any update. The prices depend only on the number of updates: not
//! on the threads, nor on where the work was stopped. So prices that were dropped can be made again.

use std::ops::Range;

use fearless_simd::Level;
use nowruz_common::{Budget, Position};
use rayon::prelude::*;

use crate::diagonal::LANES;
use crate::equal;
use crate::messages::Round;
use crate::pattern::{ABOVE, BELOW, Direction, EdgePrices, Pattern};
use crate::schedule::{self, Start};
use crate::strip::{Border, Strip};
use crate::tally::Tally;
use crate::tuning::STRIPS_AT_ONCE;

pub(crate) struct Tier {
    pub(crate) level: Level,
    /// Its first row in the plot.
    top: usize,
    /// Whether memory is set aside for its prices.
    pub(crate) is_held: bool,
    strips: Vec<Strip>,
    /// The one above each strip, and the one under the last. Empty while the tier has no prices.
    borders: Vec<Border>,
    start: Start,
    /// The first strip of each update in a round.
    update_starts: Vec<usize>,
    /// The updates so far.
    updates: u64,
    root_price: i16,
    keeps_root_price: bool,
    /// The last tally, and the updates before it.
    tallied: Option<(u64, Tally)>,
}

impl Tier {
    pub(crate) fn new(top: usize, mut strips: Vec<Strip>, start: Start) -> Self {
        // Tiers are independent, since the borders between them keep the equal prices.
        strips[0].freeze(ABOVE);
        strips.last_mut().expect("a tier has strips").freeze(BELOW);
        let update_starts =
            [1, 0].into_iter().flat_map(|first| (first..strips.len()).step_by(2 * STRIPS_AT_ONCE)).collect();
        Self {
            level: Level::new(),
            top,
            is_held: false,
            strips,
            borders: Vec::new(),
            start,
            update_starts,
            updates: 0,
            root_price: start.root,
            keeps_root_price: false,
            tallied: None,
        }
    }

    /// The memory that its prices take.
    pub(crate) fn bytes(&self) -> usize {
        self.strips.iter().map(Strip::bytes).sum()
    }

    /// The rows that it covers. The last may lie under the plot.
    pub(crate) fn rows(&self) -> Range<usize> {
        self.top..self.top + LANES * self.strips.len()
    }

    pub(crate) fn updates(&self) -> u64 {
        self.updates
    }

    pub(crate) fn updates_in(&self, rounds: u32) -> u64 {
        u64::from(rounds) * self.update_starts.len() as u64
    }

    /// The rounds that are complete.
    pub(crate) fn rounds(&self) -> u32 {
        (self.updates / self.updates_in(1)) as u32
    }

    /// Before the first round: takes other first prices, with a root's price that stays.
    pub(crate) fn start_from(&mut self, start: Start) {
        (self.keeps_root_price, self.start, self.root_price) = (true, start, start.root);
    }

    /// Before the first round: leaves only these rows and columns of the plot to be priced. The edges out of them stay
    /// free of charge, but for the `doors`. The root's price stays too.
    pub(crate) fn enclose(
        &mut self,
        own: &[Range<usize>; 2],
        start: Start,
        doors: &[((Position, Direction), EdgePrices)],
    ) {
        self.start_from(start);
        for (strip, top) in self.strips.iter_mut().zip((0..).step_by(LANES)) {
            strip.enclose(top, own);
            strip.reserve();
            strip.fill(&start.edge);
        }
        for &((Position { row, col }, direction), ref prices) in doors {
            self.strips[row / LANES].set_prices(row % LANES, col, direction, prices);
        }
        self.borders =
            [Border::new()].into_iter().chain(self.strips.iter().map(Strip::lower_border)).collect();
    }

    /// Drops the prices.
    pub(crate) fn clear(&mut self) {
        self.strips.iter_mut().for_each(Strip::clear);
        (self.borders, self.updates, self.tallied) = (Vec::new(), 0, None);
        self.root_price = self.start.root;
    }

    /// Goes on until it has made `updates` updates in all, or until the budget is spent.
    pub(crate) fn advance(&mut self, updates: u64, budget: &Budget) {
        while self.updates < updates && !budget.is_spent() {
            let (round, place) = (self.rounds(), (self.updates % self.updates_in(1)) as usize);
            if place == 0 && !self.keeps_root_price && schedule::is_checkpoint(round) {
                self.root_price = schedule::next_root_price(self.root_price, self.tally().root_gain, round);
            }
            self.update(self.update_starts[place], STRIPS_AT_ONCE, schedule::softness(round));
            self.updates += 1;
        }
    }

    /// Updates every other strip from `first`, and at most `most` of them.
    fn update(&mut self, first: usize, most: usize, softness: i16) {
        if self.borders.is_empty() {
            self.lay_borders();
            self.strips.iter_mut().for_each(Strip::reserve);
        }
        let round = Round { root_price: self.root_price, softness };
        let strips = self.strips[first..].par_iter_mut().step_by(2).take(most);
        strips.zip(self.borders[first..].as_chunks_mut().0).with_max_len(1).for_each(|(strip, borders)| {
            strip.fill(&self.start.edge);
            strip.update(borders, round, self.level);
        });
    }

    fn lay_borders(&mut self) {
        let outer = |length| vec![equal::equal_prices(Direction::Down); length];
        let (last, others) = self.strips.split_last().expect("a tier has strips");
        self.borders.push(outer(self.strips[0].border_lengths()[0]));
        self.borders.extend(others.iter().map(|strip| vec![self.start.edge; strip.border_lengths()[1]]));
        self.borders.push(outer(last.border_lengths()[1]));
    }

    /// The exact sum. Each strip must have been updated.
    pub(crate) fn tally(&mut self) -> Tally {
        if let Some((_, tally)) = self.tallied.filter(|&(updates, _)| updates == self.updates) {
            return tally;
        }
        let tally = |(strip, borders): (&mut Strip, &[Border])| {
            strip.tally(borders.try_into().expect("a strip has two borders"), self.level)
        };
        let tally =
            self.strips.par_iter_mut().zip(self.borders.par_windows(2)).with_max_len(1).map(tally).sum();
        self.tallied = Some((self.updates, tally));
        tally
    }

    /// Gives `note` the loss of each cell that can have one, if it has this pattern and is no root. Returns the tally.
    pub(crate) fn losses(
        &mut self,
        pattern: impl Fn(Position) -> &'static Pattern + Sync,
        mut note: impl FnMut(Position, i32),
    ) -> Tally {
        let in_plot = |strip: usize, at: Position| Position { row: self.top + strip * LANES + at.row, ..at };
        let of_strip = |(number, (strip, borders)): (usize, (&mut Strip, &[Border]))| {
            let borders = borders.try_into().expect("a strip has two borders");
            strip.losses(borders, self.level, |at| pattern(in_plot(number, at)))
        };
        let strips = self.strips.par_iter_mut().zip(self.borders.par_windows(2)).enumerate();
        let (tallies, losses): (Vec<_>, Vec<_>) = strips.map(of_strip).unzip();
        for (number, losses) in losses.into_iter().enumerate() {
            losses.into_iter().for_each(|(at, loss)| note(in_plot(number, at), loss));
        }
        tallies.into_iter().sum()
    }

    /// The prices on an edge from one of its cells, as of the last tally.
    pub(crate) fn prices(&self, from: Position, direction: Direction) -> EdgePrices {
        let row = from.row - self.top;
        self.strips[row / LANES].prices(row % LANES, from.col, direction)
    }
}
