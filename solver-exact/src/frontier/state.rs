//! A partial maze, and what deciding one more cell does to it.
//!
//! A state has two words, with a bit for each diagonal: one for its cell on the frontier, and one for the cell just
//! behind that. Here the step's bit is 5, and the cell that settles is `c`:
//!
//! ```text
//!   . B C D E .      bit        2 3 4 5 6 7 8
//!   a b c d e f      frontier   x y z c d e f
//!   x y z ?          behind       a b B C D E
//! ```

use nowruz_common::block::{self, Block};

use super::columns::Renumbering;
use super::links::{Links, Loop};
use super::step::Step;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub(super) cells: Cells,
    links: Links,
    /// The gains of the settled cells.
    pub(super) value: i32,
    /// The state that this one came from at the end of the last row.
    pub(super) ancestor: u32,
}

/// The open cells that later steps can see.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    pub(super) frontier: u64,
    pub(super) behind: u64,
}

/// All that decides which ways of going on are legal, and what they gain. Twins have the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Future {
    links: Links,
    degrees: [u64; 2],
    beside_seams: u64,
}

impl State {
    #[inline(always)]
    pub(super) fn decided(&self, open: bool, gain: i32, step: &Step) -> Result<Self, Loop> {
        // An end that an early halo adds has no mate, and its bracket is already right.
        let links = match step.is_in_early_halo {
            true => self.links,
            false => self.links.decided(self.cells.frontier, step.bit, open)?,
        };
        let next = Self { cells: self.cells.with(step.bit, open), links, value: self.value + gain, ..*self };
        Ok(step.next_row.as_ref().map_or(next, |renumbering| next.in_next_row(step.bit, renumbering)))
    }

    /// The cell above the row's `last` leaves the frontier, as if a rock were decided beside that.
    #[inline(always)]
    fn in_next_row(self, last: u32, renumbering: &Renumbering) -> Self {
        let Cells { frontier, behind } = self.cells.with(last + 1, false);
        let cells = Cells {
            frontier: renumbering.apply(frontier),
            behind: renumbering.apply(behind & ((4 << last) - 1)),
        };
        Self { cells, links: self.links.in_next_row(frontier, last, renumbering), ..self }
    }

    /// For a state that this step has made.
    #[inline(always)]
    pub(super) fn future(&self, step: &Step) -> Future {
        let (links, beside_seams) = (self.links, self.cells.behind & step.beside_seams);
        Future { links, degrees: self.cells.degrees(step), beside_seams }
    }
}

impl Cells {
    /// With a new cell on this diagonal, which pushes the last one behind the frontier.
    #[inline(always)]
    pub(super) fn with(self, bit: u32, open: bool) -> Self {
        let (Self { frontier, behind }, others) = (self, !(1 << bit));
        Self {
            frontier: frontier & others | u64::from(open) << bit,
            behind: behind & others | frontier & !others,
        }
    }

    /// That of the cell that settles in this step, with the new cell shut.
    #[inline(always)]
    pub(super) fn block(self, &Step { bit, .. }: &Step) -> Block {
        let top = self.behind >> bit;
        let middle = self.behind >> (bit - 1) & 1 | self.frontier >> bit << 1;
        let bottom = self.frontier >> (bit - 2) & 0b11;
        block_of([top, middle, bottom])
    }

    /// After the step, the open neighbours that each open cell of the frontier has so far. Its two bits are 1 for none,
    /// 2 for one, and 3 for more.
    #[inline(always)]
    fn degrees(self, step: &Step) -> [u64; 2] {
        let Self { frontier, behind } = self;
        // The frontier turns at the new cell, so the one above that has no settled cell over it, but one on its left.
        let corner = u64::from(step.next_row.is_none()) << step.bit;
        let neighbours = [frontier << 1, frontier >> 1, behind >> 1 & !corner, (behind & corner) << 1];
        let (one, two) =
            neighbours.into_iter().fold((0, 0), |(one, two), open| (one | open, two | one & open));
        [frontier & (two | !one), frontier & one]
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
