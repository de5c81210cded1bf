//! The states of a beam, stored field by field so that a vector holds the same field of many states.

use fearless_simd::prelude::*;

use super::links::Lanes;

/// The most states in a beam.
pub(super) const CAPACITY: usize = 2048;

/// The low bits of a key say which state this one came from at the start of the column.
pub(super) const ANCESTOR: i32 = CAPACITY as i32 - 1;

/// The rank stands above those bits.
pub(super) const RANK_SHIFT: u32 = CAPACITY.trailing_zeros();

/// The best key at the start of a column. It is 2048 leaves above that of a state that has died.
pub(super) const ORIGIN: i32 = 1 << 30;
pub(super) const DEAD: i32 = 0;

/// Room for the successors of a full beam, and for vectors that reach past them.
const SLOTS: usize = 2 * CAPACITY + 48;

/// The first state is the incumbent: the one that the current filling passes through, or a better twin of it.
#[repr(C, align(64))]
pub(super) struct States {
    pub(super) history: [u32; SLOTS],
    pub(super) before: [u32; SLOTS],
    pub(super) after: [u32; SLOTS],
    pub(super) key: [i32; SLOTS],
    pub(super) len: usize,
}

/// One vector of states.
pub(super) struct Batch<S: Simd> {
    /// Whether each of the cells decided last is open, with the newest in the lowest bit.
    pub(super) history: S::u32s,
    pub(super) links: Lanes<S>,
    pub(super) key: S::i32s,
}

/// The first slot of each vector that holds any of the first `len` states.
#[inline(always)]
pub(super) fn vectors<S: Simd>(len: usize) -> impl Iterator<Item = usize> + use<S> {
    // The limit is never reached, but it spares the loops their checks of bounds.
    (0..len.min(CAPACITY).div_ceil(S::u32s::LEN)).map(|vector| vector * S::u32s::LEN)
}

impl States {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            history: [0; SLOTS],
            before: [0; SLOTS],
            after: [0; SLOTS],
            key: [DEAD; SLOTS],
            len: 0,
        })
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, slot: usize) -> Batch<S> {
        let slots = slot..slot + S::u32s::LEN;
        let before = S::u32s::from_slice(simd, &self.before[slots.clone()]);
        let after = S::u32s::from_slice(simd, &self.after[slots.clone()]);
        let history = S::u32s::from_slice(simd, &self.history[slots.clone()]);
        Batch { history, links: Lanes::new(before, after), key: S::i32s::from_slice(simd, &self.key[slots]) }
    }

    #[inline(always)]
    pub(super) fn store_links<S: Simd>(&mut self, slot: usize, Lanes(links): Lanes<S>) {
        links.before.store_slice(&mut self.before[slot..slot + S::u32s::LEN]);
        links.after.store_slice(&mut self.after[slot..slot + S::u32s::LEN]);
    }

    #[inline(always)]
    pub(super) fn store_keys<S: Simd>(&mut self, slot: usize, keys: S::i32s) {
        keys.store_slice(&mut self.key[slot..slot + S::i32s::LEN]);
    }

    /// Stores the lanes of `kept` from slot `end` on, and returns the slot after them.
    #[inline(always)]
    pub(super) fn append<S: Simd>(&mut self, end: usize, batch: Batch<S>, kept: S::mask32s) -> usize {
        let Batch { history, links: Lanes(links), key } = batch;
        let slot = end.min(2 * CAPACITY);
        history.compress(kept).store_slice(&mut self.history[slot..slot + S::u32s::LEN]);
        self.store_links(slot, Lanes::<S>::new(links.before.compress(kept), links.after.compress(kept)));
        self.store_keys::<S>(slot, key.compress(kept));
        end + kept.to_bitmask().count_ones() as usize
    }

    /// Ends the states at `slot`.
    #[inline(always)]
    pub(super) fn seal<S: Simd>(&mut self, simd: S, slot: usize) {
        self.len = slot;
        self.store_keys::<S>(slot, S::i32s::splat(simd, DEAD));
    }
}
