//! The states of a beam, stored field by field so that a vector holds the same field of many states.

use fearless_simd::prelude::*;

use super::links::Lanes;

/// The low bits of a key say which state this one came from at the start of the column.
pub(super) const ANCESTOR: i32 = CAPACITY as i32 - 1;

/// Marks the state that the current filling passes through, or a better twin of it. It is never dropped.
pub(super) const INCUMBENT: i32 = CAPACITY as i32;

/// The rank stands above those bits.
pub(super) const RANK_SHIFT: u32 = INCUMBENT.trailing_zeros() + 1;

/// The key of a lane that holds no state.
pub(super) const VACANT: i32 = i32::MIN;

/// The most states in a beam.
pub(super) const CAPACITY: usize = 2048;

/// Room for a vector of the widest kind on either side of the states.
pub(super) const PADDING: usize = 16;

const SLOTS: usize = CAPACITY + 3 * PADDING;

/// The states lie from slot [`PADDING`] on, with vacant slots on either side.
#[repr(C, align(64))]
pub(super) struct States {
    pub(super) history: [u32; SLOTS],
    pub(super) before: [u32; SLOTS],
    pub(super) after: [u32; SLOTS],
    pub(super) key: [i32; SLOTS],
}

/// One vector of states.
pub(super) struct Batch<S: Simd> {
    /// Whether each of the cells decided last is open, with the newest in the lowest bit.
    pub(super) history: S::u32s,
    pub(super) links: Lanes<S>,
    pub(super) key: S::i32s,
}

impl States {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { history: [0; SLOTS], before: [0; SLOTS], after: [0; SLOTS], key: [VACANT; SLOTS] })
    }

    #[inline(always)]
    pub(super) fn keys<S: Simd>(&self, simd: S, slot: usize) -> S::i32s {
        S::i32s::from_slice(simd, &self.key[slot..slot + S::i32s::LEN])
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, slot: usize) -> Batch<S> {
        let slots = slot..slot + S::u32s::LEN;
        let before = S::u32s::from_slice(simd, &self.before[slots.clone()]);
        let after = S::u32s::from_slice(simd, &self.after[slots.clone()]);
        let history = S::u32s::from_slice(simd, &self.history[slots]);
        Batch { history, links: Lanes::new(before, after), key: self.keys(simd, slot) }
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, slot: usize, batch: Batch<S>) {
        let slots = slot..slot + S::u32s::LEN;
        batch.history.store_slice(&mut self.history[slots.clone()]);
        batch.links.0.before.store_slice(&mut self.before[slots.clone()]);
        batch.links.0.after.store_slice(&mut self.after[slots.clone()]);
        batch.key.store_slice(&mut self.key[slots]);
    }

    /// Ends the states at `slot`.
    #[inline(always)]
    pub(super) fn seal<S: Simd>(&mut self, simd: S, slot: usize) {
        S::i32s::splat(simd, VACANT).store_slice(&mut self.key[slot..slot + S::i32s::LEN]);
    }
}

impl<S: Simd> Batch<S> {
    /// Moves the lanes of `mask` to the front, in order.
    #[inline(always)]
    pub(super) fn compress(self, mask: S::mask32s) -> Self {
        let links = Lanes::new(self.links.0.before.compress(mask), self.links.0.after.compress(mask));
        Self { history: self.history.compress(mask), links, key: self.key.compress(mask) }
    }
}
