//! Patterns: all that one cell of a maze can see.
//!
//! Take the tree's last cell in reading order as its root. Then every other open cell has one open neighbour
//! as its parent. A pattern is the 3 x 3 block around a cell, together with that choice.

use std::sync::LazyLock;

use itertools::Itertools;

/// A block has a bit for each cell, in reading order from the highest.
pub(crate) type Block = i32;

const NORTH: Block = 0b010_000_000;
const WEST: Block = 0b000_100_000;
const CENTRE: Block = 0b000_010_000;
const EAST: Block = 0b000_001_000;
const SOUTH: Block = 0b000_000_010;
const LATER: Block = 0b000_001_111;

/// The four 2 x 2 squares, and the ring.
const CYCLES: [Block; 5] = [0b110_110_000, 0b011_011_000, 0b000_110_110, 0b000_011_011, 0b111_101_111];

/// The sides of a cell, in the order of [`Pattern::overlaps`].
pub(crate) const RIGHT: usize = 0;
pub(crate) const BELOW: usize = 1;
pub(crate) const LEFT: usize = 2;
pub(crate) const ABOVE: usize = 3;

/// What the patterns of two neighbours share: the line of three cells through each, across their edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    /// The line through the cell that comes first in reading order, with its own first cell highest.
    pub first: u8,
    /// The line through the other cell.
    pub second: u8,
    /// Both cells are open, and the second is the parent of the first.
    pub forwards: bool,
}

/// The overlaps that hold no open 2 x 2 square.
pub(crate) const OVERLAPS: usize = 66;

static ALL_OVERLAPS: LazyLock<Vec<Overlap>> = LazyLock::new(|| {
    let all = itertools::iproduct!([false, true], 0..8, 0..8).map(|(forwards, first, second)| Overlap {
        first,
        second,
        forwards,
    });
    let is_possible = |overlap: &Overlap| {
        let both = overlap.first & overlap.second;
        both & both >> 1 == 0 && (!overlap.forwards || both & 0b010 != 0)
    };
    all.filter(is_possible).collect()
});

impl Overlap {
    /// Its place in an array of prices. `None` if no maze holds it.
    pub(crate) fn number(self) -> Option<usize> {
        ALL_OVERLAPS.iter().position(|&overlap| overlap == self)
    }

    /// All of them, by number.
    pub fn all() -> &'static [Self] {
        &ALL_OVERLAPS
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    pub(crate) open: Block,
    /// The number of the overlap on each side.
    pub(crate) overlaps: [u8; 4],
    pub(crate) is_leaf: bool,
    pub(crate) is_root: bool,
}

/// Every pattern that occurs in a tree of two or more cells.
pub(crate) static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let blocks = (0..1 << 9).filter(|open| CYCLES.iter().all(|cycle| open & cycle != *cycle));
    let patterns = blocks.flat_map(|open| parents(open).into_iter().map(move |parent| pattern(open, parent)));
    // Scattered, since patterns in a row with the same overlap would wait for each other's update.
    let scattered = patterns.zip(0u32..).sorted_by_key(|(_, number)| number.wrapping_mul(0x9e37_79b9));
    scattered.map(|(pattern, _)| pattern).collect()
});

fn parents(open: Block) -> Vec<Option<Block>> {
    if open & CENTRE == 0 {
        return vec![None];
    }
    let mut parents =
        [EAST, SOUTH, WEST, NORTH].into_iter().filter(|side| open & side != 0).map(Some).collect_vec();
    if open & LATER == 0 && !parents.is_empty() {
        parents.push(None);
    }
    parents
}

fn pattern(open: Block, parent: Option<Block>) -> Pattern {
    let row = |row: u8| (open >> (6 - 3 * row) & 7) as u8;
    let column = |col: u8| (0..3).fold(0, |line, above| line << 1 | row(above) >> (2 - col) & 1);
    let is_open = open & CENTRE != 0;
    let has_child = |side: Block| is_open && open & side != 0 && parent != Some(side);
    let overlaps = [
        Overlap { first: column(1), second: column(2), forwards: parent == Some(EAST) },
        Overlap { first: row(1), second: row(2), forwards: parent == Some(SOUTH) },
        Overlap { first: column(0), second: column(1), forwards: has_child(WEST) },
        Overlap { first: row(0), second: row(1), forwards: has_child(NORTH) },
    ];
    Pattern {
        open,
        overlaps: overlaps.map(|overlap| overlap.number().expect("a pattern holds no open square") as u8),
        is_leaf: is_open && (open & (NORTH | WEST | EAST | SOUTH)).count_ones() == 1,
        is_root: is_open && parent.is_none(),
    }
}
