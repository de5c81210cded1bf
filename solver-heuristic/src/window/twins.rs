//! Merging twins: states with the same future, of which only the best is worth keeping.
//!
//! A step makes twins of only about 3% of the beam, so once a column is often enough. Each state puts its rank
//! into a table by hash, and then looks whether a twin has done better. A stranger in its slot just hides its twins.

use std::hint::select_unpredictable;

use super::states::{ANCESTOR, CAPACITY, DEAD, States};

const SLOT_BITS: u32 = 11;

pub(super) struct Twins {
    /// The best rank in each slot, above the number of its state. All are dead between calls.
    best: [i32; 1 << SLOT_BITS],
    hashes: [u32; CAPACITY],
}

impl Twins {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { best: [DEAD; _], hashes: [0; _] })
    }

    /// Kills each state that has a better twin. Such a twin of the incumbent takes its place.
    #[inline(always)]
    pub(super) fn merge(&mut self, states: &mut States, stride: u32) {
        let States { history, before, after, key, len } = states;
        let future = |state: usize| [relevant_cells(history[state], stride), before[state], after[state]];
        let hashes = &mut self.hashes[..*len];
        hashes.iter_mut().enumerate().for_each(|(state, hash)| *hash = mixed(future(state)));
        let slot = |hash: u32| (hash >> (32 - SLOT_BITS)) as usize;
        for (&hash, (&key, state)) in hashes.iter().zip(key.iter().zip(0..)) {
            self.best[slot(hash)] = self.best[slot(hash)].max(key & !ANCESTOR | state);
        }
        let winner = |hash: u32| (self.best[slot(hash)] & ANCESTOR) as usize;
        for (state, (key, &hash)) in key.iter_mut().zip(&self.hashes[..*len]).enumerate().skip(1) {
            let has_lost = (winner(hash) != state) & (self.hashes[winner(hash)] == hash);
            *key = select_unpredictable(has_lost, DEAD, *key);
        }
        // Equal hashes are enough to drop a state, but the incumbent's future must be sure.
        let heir = winner(self.hashes[0]);
        if heir != 0 && future(heir) == future(0) {
            (history[0], key[0], key[heir]) = (history[heir], key[heir], DEAD);
        }
        self.hashes[..*len].iter().for_each(|&hash| self.best[slot(hash)] = DEAD);
    }
}

/// The bits of a history that can still change a score. A cell behind the frontier matters only to the degree
/// of an open neighbour.
#[inline(always)]
fn relevant_cells(history: u32, stride: u32) -> u32 {
    let (left_of_open, above_open) = (history << stride, (history & (1 << stride)) << 1);
    let (frontier, two_columns) = ((2 << stride) - 1, u32::MAX >> (31 - 2 * stride));
    history & (left_of_open | above_open | frontier) & two_columns
}

#[inline(always)]
fn mixed(words: [u32; 3]) -> u32 {
    words.into_iter().fold(0, |hash, word| (hash ^ hash >> 15 ^ word).wrapping_mul(0x9e37_79b1))
}
