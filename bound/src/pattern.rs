//! Patterns: all that one cell of a maze can see.
//!
//! Take the tree's last cell in reading order as its root. Then every other open cell has one open neighbour
//! as its parent. A pattern is the 3 x 3 block around a cell, together with that choice. It shares an *overlap*
//! of six cells with each neighbour's pattern:
//!
//! ```text
//!   pattern      right    below      left     above
//!    . X X        X X                . X      . X X       .  open
//!    . > .        > .     . > .      . >      . > .       X  shut
//!    X . X        . X     X . X      X .                  >  open, and its parent is on its right
//! ```
//!
//! The right overlap and the left one point *forwards*, from a cell to a parent that comes later. The one below
//! points backwards, since that neighbour is a child.

use std::sync::LazyLock;

use itertools::Itertools;
use nowruz_common::Position;
use nowruz_common::block::{self, Block, CENTRE, EAST, NORTH, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};

/// The cells after the centre in reading order.
pub(crate) const LATER: Block = EAST | SOUTH_WEST | SOUTH | SOUTH_EAST;

/// The first side of a cell, in the order of [`Pattern::overlaps`].
pub const RIGHT: usize = 0;
/// The second.
pub const BELOW: usize = 1;
/// The third.
pub const LEFT: usize = 2;
/// The fourth.
pub const ABOVE: usize = 3;

/// The cells of a block that the overlap on each side covers.
pub(crate) const COVERED: [Block; 4] = [0b011_011_011, 0b000_111_111, 0b110_110_110, 0b111_111_000];

/// Which of a cell's edges is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

impl Direction {
    /// The cell that such an edge leads to.
    pub fn after(self, Position { row, col }: Position) -> Position {
        match self {
            Self::Right => Position { row, col: col + 1 },
            Self::Down => Position { row: row + 1, col },
        }
    }
}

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
pub const OVERLAPS: usize = 66;

/// A price for each overlap of one edge.
pub type EdgePrices = [i16; OVERLAPS];

/// One leaf, in the unit of prices.
pub(crate) const LEAF: i16 = 1 << 12;

static ALL_OVERLAPS: LazyLock<Vec<Overlap>> = LazyLock::new(|| {
    let all = itertools::iproduct!([false, true], 0..8, 0..8).map(|(forwards, first, second)| Overlap {
        first,
        second,
        forwards,
    });
    let is_possible = |overlap: &Overlap| {
        let both = overlap.first & overlap.second;
        both & both >> 1 == 0 && (!overlap.forwards || overlap.is_edge())
    };
    all.filter(is_possible).collect()
});

impl Overlap {
    /// All of them, in the order of [`EdgePrices`].
    pub fn all() -> &'static [Self] {
        &ALL_OVERLAPS
    }

    /// Whether both cells are open, so that their edge is in the tree.
    pub(crate) fn is_edge(self) -> bool {
        self.first & self.second & 0b010 != 0
    }
}

/// What one cell of a maze sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// The open cells of its block.
    pub open: Block,
    /// The number of the overlap on each side.
    pub overlaps: [u8; 4],
    /// The side of its parent, unless it is shut or the root.
    pub parent: Option<Block>,
}

impl Pattern {
    /// That of a cell in a maze.
    pub(crate) fn with(open: Block, parent: Option<Block>) -> &'static Self {
        static FIRST: LazyLock<[usize; block::COUNT]> = LazyLock::new(|| {
            std::array::from_fn(|open| PATTERNS.partition_point(|pattern| pattern.open < open))
        });
        let patterns = &PATTERNS[FIRST[open]..];
        let mut alike = patterns.iter().take_while(|pattern| pattern.open == open);
        alike.find(|pattern| pattern.parent == parent).expect("each cell of a tree has a pattern")
    }

    /// Whether it opens the kept cells, and none of the rocks.
    #[inline]
    pub(crate) fn fits(&self, rocks: Block, kept: Block) -> bool {
        self.open & (rocks | kept) == kept
    }

    /// Whether it is open, and has no parent.
    #[inline]
    pub fn is_root(&self) -> bool {
        self.open & CENTRE != 0 && self.parent.is_none()
    }

    /// With the price of its overlap on each side, but without the root's.
    #[inline]
    pub(crate) fn worth(&self, mut price: impl FnMut(usize, usize) -> i16) -> i32 {
        let mut price = |side: usize| i32::from(price(side, self.overlaps[side].into()));
        i32::from(self.score()) + price(RIGHT) + price(BELOW) - price(LEFT) - price(ABOVE)
    }

    /// What it is worth before any prices.
    #[inline]
    pub(crate) fn score(&self) -> i16 {
        LEAF * i16::from(block::is_leaf(self.open))
    }
}

/// Every pattern that occurs in a tree of two or more cells.
pub static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let blocks = (0..block::COUNT).filter(|&open| !block::holds_cycle(open));
    blocks.flat_map(|open| parents(open).into_iter().map(move |parent| pattern(open, parent))).collect()
});

/// For each side and overlap, the cells of the block that it opens.
pub(crate) static OPENS: LazyLock<[[Block; OVERLAPS]; 4]> = LazyLock::new(|| {
    let mut opens = [[0; OVERLAPS]; 4];
    for (pattern, side) in PATTERNS.iter().cartesian_product(0..4) {
        opens[side][usize::from(pattern.overlaps[side])] = pattern.open & COVERED[side];
    }
    opens
});

fn parents(open: Block) -> Vec<Option<Block>> {
    if open & CENTRE == 0 {
        return vec![None];
    }
    let mut parents =
        [EAST, SOUTH, WEST, NORTH].into_iter().filter(|side| open & side != 0).map(Some).collect_vec();
    if open & LATER == 0 && !block::is_alone(open) {
        parents.push(None);
    }
    parents
}

fn pattern(open: Block, parent: Option<Block>) -> Pattern {
    let (row, column) = (|row| block::row(open, row) as u8, |col| block::column(open, col) as u8);
    let has_child = |side: Block| open & CENTRE != 0 && open & side != 0 && parent != Some(side);
    let overlaps = [
        Overlap { first: column(1), second: column(2), forwards: parent == Some(EAST) },
        Overlap { first: row(1), second: row(2), forwards: parent == Some(SOUTH) },
        Overlap { first: column(0), second: column(1), forwards: has_child(WEST) },
        Overlap { first: row(0), second: row(1), forwards: has_child(NORTH) },
    ];
    let number = |overlap| ALL_OVERLAPS.iter().position(|&known| known == overlap);
    let overlaps = overlaps.map(|overlap| number(overlap).expect("a pattern holds no open square") as u8);
    Pattern { open, overlaps, parent }
}
