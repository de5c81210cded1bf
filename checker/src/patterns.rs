//! Patterns, overlaps and worths, straight from their definitions.
//!
//! A set of cells around a centre is nine bits, in reading order from the highest.

use nowruz_common::Position;

/// One leaf, in the unit of prices.
pub(crate) const LEAF: i64 = 4096;

pub(crate) const OVERLAPS: usize = 66;

pub(crate) type EdgePrices = [i16; OVERLAPS];

type Sides<'a> = [&'a EdgePrices; 4];

pub(crate) const FREE_OF_CHARGE: EdgePrices = [0; OVERLAPS];

const CENTRE: u16 = 0b000_010_000;

/// The neighbours: right, below, left and above.
const SIDES: [u16; 4] = [0b000_001_000, 0b000_000_010, 0b000_100_000, 0b010_000_000];

pub(crate) const RIGHT: usize = 0;
pub(crate) const BELOW: usize = 1;
pub(crate) const ABOVE: usize = 3;

/// The cells that come after the centre in reading order.
const LATER: u16 = 0b000_001_111;

/// The four squares, and the ring.
const CYCLES: [u16; 5] = [0b110_110_000, 0b011_011_000, 0b000_110_110, 0b000_011_011, 0b111_101_111];

/// Six cells across an edge: the line of three through its first cell, and that through its second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overlap {
    /// The second cell is the parent of the first.
    forwards: bool,
    /// The first line is the upper three bits.
    pub(crate) lines: u16,
}

/// The two lines across the edge on one side of the centre.
pub(crate) fn lines(cells: u16, side: usize) -> u16 {
    let row = |row: u16| cells >> (6 - 3 * row) & 7;
    let column = |col: u16| (0..3).fold(0, |line, above| line << 1 | row(above) >> (2 - col) & 1);
    let (first, second) =
        [(column(1), column(2)), (row(1), row(2)), (column(0), column(1)), (row(0), row(1))][side];
    first << 3 | second
}

/// Of the nine cells around one, those that pass a test. Some may lie outside the garden.
pub(crate) fn around(Position { row, col }: Position, test: impl Fn(Position) -> bool) -> u16 {
    let line = |middle: usize, by: usize| (middle + by).wrapping_sub(1);
    let place = |cell: usize| Position { row: line(row, cell / 3), col: line(col, cell % 3) };
    (0..9).fold(0, |cells, cell| cells << 1 | u16::from(test(place(cell))))
}

#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    open: u16,
    is_leaf: bool,
    /// The number of the overlap on each side.
    pub(crate) overlaps: [u8; 4],
    pub(crate) label: Label,
}

/// What a part of several columns needs to know of a pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label {
    pub(crate) role: Role,
    /// On the right, and below.
    pub(crate) has_child: [bool; 2],
    /// The overlaps on those sides.
    pub(crate) left: u8,
    pub(crate) right: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Shut,
    Root,
    /// With the side of its parent.
    Child(u8),
}

impl Role {
    /// Whether the root has come once this cell is decided. `None` for an open cell after the root.
    pub(crate) fn after_root(self, has_root: bool) -> Option<bool> {
        (!has_root || self == Self::Shut).then_some(has_root || self == Self::Root)
    }
}

pub(crate) struct Patterns {
    pub(crate) overlaps: Vec<Overlap>,
    /// For each set of rocks, the patterns that open none of them.
    fitting: Vec<Vec<Pattern>>,
}

impl Patterns {
    pub(crate) fn all() -> Self {
        let overlaps = (0..128).map(|code| Overlap { forwards: code >= 64, lines: code % 64 });
        let is_possible = |&Overlap { forwards, lines }: &Overlap| {
            let both = lines >> 3 & lines;
            both & both >> 1 == 0 && (!forwards || both & 0b010 != 0)
        };
        let overlaps: Vec<Overlap> = overlaps.filter(is_possible).collect();
        let mut patterns = Vec::new();
        for open in (0..512).filter(|open| CYCLES.iter().all(|cycle| open & cycle != *cycle)) {
            let joined = SIDES.map(|side| open & CENTRE != 0 && open & side != 0);
            let degree = joined.iter().filter(|&&joined| joined).count();
            let mut parents: Vec<Option<usize>> = (0..4).filter(|&side| joined[side]).map(Some).collect();
            if open & CENTRE == 0 || degree > 0 && open & LATER == 0 {
                parents.push(None);
            }
            for parent in parents {
                // To the left and above, the centre is the second cell of the edge.
                let forwards = |side: usize| joined[side] && (parent == Some(side)) == (side < 2);
                let overlap = |side| Overlap { forwards: forwards(side), lines: lines(open, side) };
                let number = |side| overlaps.iter().position(|&known| known == overlap(side));
                let overlaps = [0, 1, 2, 3].map(|side| number(side).expect("it has no square") as u8);
                let alone = if open & CENTRE == 0 { Role::Shut } else { Role::Root };
                let role = parent.map_or(alone, |side| Role::Child(side as u8));
                let has_child = [RIGHT, BELOW].map(|side| joined[side] && parent != Some(side));
                let label = Label { role, has_child, left: overlaps[2], right: overlaps[RIGHT] };
                patterns.push(Pattern { open, is_leaf: degree == 1, overlaps, label });
            }
        }
        let fitting = |rocks: u16| patterns.iter().filter(|it| it.open & rocks == 0).copied().collect();
        Self { fitting: (0..512).map(fitting).collect(), overlaps }
    }

    /// Each pattern that fits a cell with these rocks and kept cells, with its worth at the prices on its sides.
    pub(crate) fn worths(&self, ground: [u16; 2], prices: Sides) -> impl Iterator<Item = (&Pattern, i64)> {
        let [rocks, kept] = ground;
        self.fitting[usize::from(rocks)].iter().filter(move |it| it.open & kept == kept).map(move |pattern| {
            let price = |side: usize| i64::from(prices[side][usize::from(pattern.overlaps[side])]);
            (pattern, LEAF * i64::from(pattern.is_leaf) + price(0) + price(1) - price(2) - price(3))
        })
    }
}
