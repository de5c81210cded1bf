//! All that is known of a shape, for any prices at its doors.
//!
//! A sweep under some prices finds every filling down to some value. The table lists the best of those for each
//! signature, with its leaves, which no price changes. Any other filling is under the *floor* at those prices. At other
//! prices it has gained at most, at each door, the most that any passage has.

use nowruz_bound::{Prices, TileTally};

use super::door::{CROSSED, Passage, Signature};
use super::tiling::Shape;
use crate::value::value_of;

/// What a tile gets for each passage of each of its doors.
pub(super) type Earnings = [[i32; 4]];

pub(super) struct Table {
    pub(super) entries: Vec<Entry>,
    /// Each entry with each choice of exits.
    pub(super) fillings: Vec<Filling>,
    /// No filling that is not listed has more value at the `swept` earnings.
    pub(super) floor: i64,
    pub(super) swept: Vec<[i32; 4]>,
    /// No maze within the tile has more leaves, in the unit of prices.
    pub(super) within: i64,
}

pub(super) struct Entry {
    pub(super) signature: Signature,
    pub(super) leaves: u32,
    pub(super) open: Vec<[u8; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Filling {
    /// Two bits for each door.
    passages: u32,
    leaves: u32,
}

impl Table {
    /// The floor of a table that lists every filling. It is far under any value, and many of them still add up.
    pub(super) const COMPLETE: i64 = -(1 << 38);

    /// With no entry yet, from the patterns of the cells at these earnings.
    pub(super) fn by_prices(swept: Vec<[i32; 4]>, TileTally { worth, root_gain, rebate }: TileTally) -> Self {
        let unused =
            swept.iter().map(|&[first_shut, second_shut, ..]| i64::from(first_shut.min(second_shut)));
        let within = worth + root_gain - unused.sum::<i64>();
        let mut table = Self { entries: Vec::new(), fillings: Vec::new(), floor: worth, swept, within };
        table.lower_floor(worth, rebate);
        table
    }

    /// Every filling that is not listed has at most this `worth` in its patterns. They count a `rebate` too much for each
    /// exit, and only an empty filling has none. Under the lowest value there is nothing left to find.
    pub(super) fn lower_floor(&mut self, worth: i64, rebate: i64) {
        let floor = self.at_most(self.best_empty().clamp(worth - rebate, worth));
        self.floor = if floor < self.lowest_value() { Self::COMPLETE } else { floor.min(self.floor) };
    }

    pub(super) fn fill(&mut self, shape: &Shape, entries: Vec<Entry>) {
        self.fillings = entries.iter().flat_map(|entry| entry.fillings(shape)).collect();
        self.fillings.sort_unstable_by(|one, other| other.cmp(one));
        self.fillings.dedup_by_key(|filling| filling.passages);
        self.entries = entries;
    }

    /// At the swept earnings every value is a multiple of this.
    pub(super) fn unit(&self) -> i64 {
        1 << self
            .swept
            .as_flattened()
            .iter()
            .fold(Prices::LEAF, |bits, earning| bits | earning)
            .trailing_zeros()
    }

    /// The highest such multiple up to this value.
    pub(super) fn at_most(&self, value: i64) -> i64 {
        value - value.rem_euclid(self.unit())
    }

    /// At the swept earnings, no filling that shuts all own cells has more value.
    pub(super) fn best_empty(&self) -> i64 {
        self.swept.iter().map(|&[first_shut, second_shut, ..]| i64::from(first_shut.max(second_shut))).sum()
    }

    /// At the swept earnings, no filling has less value.
    pub(super) fn lowest_value(&self) -> i64 {
        self.swept.iter().map(|earnings| i64::from(earnings.iter().copied().fold(0, i32::min))).sum()
    }

    /// No filling has more value.
    pub(super) fn best(&self, earnings: &Earnings) -> i64 {
        self.best_listed(earnings).unwrap_or(i64::MIN).max(self.unlisted(earnings))
    }

    pub(super) fn best_listed(&self, earnings: &Earnings) -> Option<i64> {
        self.fillings.iter().map(|filling| filling.value(earnings)).max()
    }

    /// No filling that is not listed has more value.
    pub(super) fn unlisted(&self, earnings: &Earnings) -> i64 {
        self.floor + most_gain(&self.swept, earnings)
    }

    pub(super) fn bytes(&self) -> usize {
        let cells: usize = self.entries.iter().map(|entry| 2 * entry.open.capacity()).sum();
        cells + size_of_val(&self.entries[..]) + size_of_val(&self.fillings[..])
    }
}

/// The most that any filling gains from a change of earnings.
pub(super) fn most_gain(old: &Earnings, new: &Earnings) -> i64 {
    old.iter()
        .zip(new)
        .map(|(old, new)| i64::from(gains(old, new).into_iter().fold(i32::MIN, i32::max)))
        .sum()
}

pub(super) fn gains(old: &[i32; 4], new: &[i32; 4]) -> [i32; 4] {
    std::array::from_fn(|passage| new[passage] - old[passage])
}

impl Entry {
    pub(super) fn fillings(&self, shape: &Shape) -> impl Iterator<Item = Filling> {
        orientations(shape, self.signature)
            .into_iter()
            .map(|passages| Filling { passages, leaves: self.leaves })
    }
}

impl Filling {
    #[inline]
    pub(super) fn passage(self, door: usize) -> usize {
        (self.passages >> (2 * door) & 0b11) as usize
    }

    #[inline]
    pub(super) fn value(self, earnings: &Earnings) -> i64 {
        let at_doors: i32 =
            earnings.iter().enumerate().map(|(door, earning)| earning[self.passage(door)]).sum();
        value_of(self.leaves) + i64::from(at_doors)
    }
}

/// The passages of each way to give each piece one exit.
fn orientations(shape: &Shape, signature: Signature) -> Vec<u32> {
    let doors = || shape.doors.iter().enumerate();
    let entering = doors()
        .map(|(slot, door)| (Passage::of(signature.mark(slot), door.side.entering()) as u32) << (2 * slot));
    let mut ways = vec![entering.sum()];
    for piece in CROSSED..CROSSED + signature.pieces(shape.doors.len()) {
        // The two directions differ in the lowest bit.
        let exits =
            doors().filter(|&(slot, _)| signature.mark(slot) == piece).map(|(slot, _)| 1 << (2 * slot));
        ways = exits.flat_map(|exit: u32| ways.iter().map(move |way| way ^ exit)).collect();
    }
    ways
}
