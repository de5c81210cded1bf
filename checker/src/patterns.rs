//! Patterns, overlaps and worths, straight from their definitions.
//!
//! A set of cells around a centre is nine bits, in reading order from the highest.

/// One leaf, in the unit of prices.
pub(crate) const LEAF: i64 = 4096;

pub(crate) const OVERLAPS: usize = 66;

pub(crate) type EdgePrices = [i16; OVERLAPS];

pub(crate) const FREE_OF_CHARGE: EdgePrices = [0; OVERLAPS];

const CENTRE: u16 = 0b000_010_000;

/// The neighbours: right, below, left and above.
const SIDES: [u16; 4] = [0b000_001_000, 0b000_000_010, 0b000_100_000, 0b010_000_000];

/// The cells that come after the centre in reading order.
const LATER: u16 = 0b000_001_111;

/// The four squares, and the ring.
const CYCLES: [u16; 5] = [0b110_110_000, 0b011_011_000, 0b000_110_110, 0b000_011_011, 0b111_101_111];

/// Lower than any worth by more than any sum. Sums saturate, so that many of these stay as low.
const IMPOSSIBLE: i64 = -(1 << 50);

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

#[derive(Clone, Copy)]
struct Pattern {
    open: u16,
    is_leaf: bool,
    is_root: bool,
    /// The number of the overlap on each side.
    overlaps: [usize; 4],
}

pub(crate) struct Patterns {
    pub(crate) overlaps: Vec<Overlap>,
    /// For each set of rocks, the patterns that open none of them.
    fitting: Vec<Vec<Pattern>>,
}

/// Over some cells.
#[derive(Clone, Copy)]
pub(crate) struct Sum {
    /// Of each cell's best pattern that is no root.
    pub(crate) worth: i64,
    /// The most that one of the cells would gain by being the root.
    pub(crate) root_gain: i64,
}

impl Sum {
    pub(crate) const NOTHING: Self = Self { worth: 0, root_gain: IMPOSSIBLE };

    pub(crate) fn and(self, other: Self) -> Self {
        Self { worth: self.worth.saturating_add(other.worth), root_gain: self.root_gain.max(other.root_gain) }
    }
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
                let overlaps = [0, 1, 2, 3].map(|side| number(side).expect("a pattern holds no square"));
                let is_root = open & CENTRE != 0 && parent.is_none();
                patterns.push(Pattern { open, is_leaf: degree == 1, is_root, overlaps });
            }
        }
        let fitting =
            |rocks: u16| patterns.iter().filter(|pattern| pattern.open & rocks == 0).copied().collect();
        Self { fitting: (0..512).map(fitting).collect(), overlaps }
    }

    /// One cell's sum, from the prices on its sides. Where a root fits, so does a pattern that is none.
    pub(crate) fn best(&self, rocks: u16, kept: u16, prices: [&EdgePrices; 4]) -> Sum {
        let mut best = [IMPOSSIBLE; 2];
        for pattern in self.fitting[usize::from(rocks)].iter().filter(|pattern| pattern.open & kept == kept) {
            let price = |side: usize| i64::from(prices[side][pattern.overlaps[side]]);
            let worth = LEAF * i64::from(pattern.is_leaf) + price(0) + price(1) - price(2) - price(3);
            let best = &mut best[usize::from(pattern.is_root)];
            *best = worth.max(*best);
        }
        Sum { worth: best[0], root_gain: best[1] - best[0] }
    }
}
