//! A partial maze, and what deciding one more cell does to it.

use nowruz_common::block::{self, Block};

use super::links::{Links, Loop};
use super::swath::Step;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    /// The open cells of the frontier, and those just behind it.
    pub(super) frontier: u64,
    pub(super) behind: u64,
    links: Links,
    /// The gains of the settled cells.
    pub(super) value: i32,
    /// The state that this one came from at the end of the last row.
    pub(super) ancestor: u32,
}

/// All that decides which ways of going on are legal, and what they gain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Future {
    links: Links,
    /// The degrees of the frontier's cells so far, in two bits: 1 for none, 2 for one, and 3 for more.
    degrees: [u64; 2],
    beside_seams: u64,
}

impl State {
    /// That of the cell that settles, with the new cell shut.
    #[inline(always)]
    pub(super) fn block(&self, &Step { bit, .. }: &Step) -> Block {
        let middle = self.behind >> (bit - 1) & 1 | self.frontier >> bit << 1;
        block_of([self.behind >> bit, middle, self.frontier >> (bit - 2) & 3])
    }

    #[inline(always)]
    pub(super) fn decided(&self, open: bool, gain: i32, step: &Step) -> Result<Self, Loop> {
        // The end that a cell of the left halo may add has no mate, and its bracket is already right.
        let links = if step.is_in_left_halo {
            self.links
        } else {
            self.links.decided(self.frontier, step.bit, open)?
        };
        let (frontier, behind) = self.words(open, step.bit);
        let next = Self { frontier, behind, links, value: self.value + gain, ancestor: self.ancestor };
        Ok(if step.ends_row { next.in_next_row(step.bit) } else { next })
    }

    /// The frontier and the cells behind it, with a new cell on this diagonal.
    #[inline(always)]
    pub(super) fn words(&self, open: bool, bit: u32) -> (u64, u64) {
        let others = !(1 << bit);
        (self.frontier & others | u64::from(open) << bit, self.behind & others | self.frontier & !others)
    }

    /// The cell above the row's `last` leaves the frontier, and the diagonals are numbered anew.
    #[inline(always)]
    fn in_next_row(self, last: u32) -> Self {
        let (frontier, behind) = self.words(false, last + 1);
        let links = self.links.in_next_row(frontier, last);
        Self { frontier: frontier << 1, behind: (behind & ((4 << last) - 1)) << 1, links, ..self }
    }

    /// For a state that this step has made.
    #[inline(always)]
    pub(super) fn future(&self, step: &Step) -> Future {
        let Self { frontier, behind, links, .. } = *self;
        let corner = u64::from(!step.ends_row) << step.bit;
        let neighbours = [frontier << 1, frontier >> 1, behind >> 1 & !corner, (behind & corner) << 1];
        let (one, two) =
            neighbours.into_iter().fold((0, 0), |(one, two), open| (one | open, two | one & open));
        let degrees = [frontier & (two | !one), frontier & one];
        Future { links, degrees, beside_seams: behind & step.beside_seams }
    }
}

/// The block whose rows are the lowest three bits of each word.
#[inline(always)]
pub(super) fn block_of([top, middle, bottom]: [u64; 3]) -> Block {
    // A word holds a row from its lowest bit, and a block from its highest.
    static REVERSED: [u16; block::COUNT] = {
        let (mut reversed, mut bits) = ([0; block::COUNT], 0);
        while bits < block::COUNT {
            reversed[bits] = (bits as u16).reverse_bits() >> 7;
            bits += 1;
        }
        reversed
    };
    REVERSED[(top & 7 | (middle & 7) << 3 | (bottom & 7) << 6) as usize].into()
}
