//! A short list of class labels, packed in one word.

/// Four bits for each label, the first in the lowest. The bits past the end are clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Labels(u64);

pub(super) const MAX_LEN: usize = 15;

const ONES: u64 = u64::MAX / 15;

impl Labels {
    pub(super) fn get(self, place: u32) -> u8 {
        (self.0 >> (4 * place) & 15) as u8
    }

    pub(super) fn truncated(self, len: u32) -> Self {
        Self(self.0 & first(len))
    }

    pub(super) fn with_front(self, label: u8) -> Self {
        Self(self.0 << 4 | u64::from(label))
    }

    pub(super) fn with_back(self, len: u32, label: u8) -> Self {
        Self(self.0 | u64::from(label) << (4 * len))
    }

    pub(super) fn contains(self, len: u32, label: u8) -> bool {
        self.places_of(len, label) != 0
    }

    pub(super) fn replaced(self, len: u32, old: u8, new: u8) -> Self {
        Self(self.0 ^ (self.places_of(len, old) * u64::from(old ^ new)))
    }

    pub(super) fn unused(self, len: u32) -> u8 {
        (0..len).fold(0u32, |used, place| used | 1 << self.get(place)).trailing_ones() as u8
    }

    /// The same classes, each labelled by its first place, so that equal partitions are equal words.
    pub(super) fn canonical(self, len: u32) -> Self {
        let first_place = |place| u64::from(self.places_of(len, self.get(place)).trailing_zeros() / 4);
        Self((0..len).map(|place| first_place(place) << (4 * place)).sum())
    }

    /// The lowest bit of each place that holds the label.
    fn places_of(self, len: u32, label: u8) -> u64 {
        let differences = self.0 ^ (ONES * u64::from(label));
        let folded = differences | differences >> 2;
        !(folded | folded >> 1) & ONES & first(len)
    }
}

fn first(len: u32) -> u64 {
    (1 << (4 * len)) - 1
}
