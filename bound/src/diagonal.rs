//! Diagonals: 16 cells that are the lanes of one vector.
//!
//! A cell waits for its left and upper neighbours only, so the cells of an anti-diagonal are independent. A
//! strip of rows is stored by its diagonals, here with three lanes:
//!
//! ```text
//!   lane 0    0 1 2 3 4 5      the number of each cell's diagonal
//!   lane 1    1 2 3 4 5 6
//!   lane 2    2 3 4 5 6 7
//! ```
//!
//! An edge has prices if both its cells lie in the plot and its overlap has a free cell. Any other is free of
//! charge, and its prices stay 0. So a diagonal that is far from every free cell is worth 0 and can be left out:
//! the diagonals before and after it then meet at edges whose prices are 0 on both sides.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use nowruz_common::block::{self, Block};
use nowruz_common::{Garden, Ground, Position};

use crate::pattern::{ABOVE, BELOW, COVERED, EdgePrices, LEFT, OVERLAPS, RIGHT};

pub(crate) const LANES: usize = 16;

/// The bits above a cell's rocks say on which sides its prices may change.
const LIVE: i16 = block::COUNT as i16;

const ALL_ROCK: Block = block::ALL;

/// The cells of a diagonal.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    /// For each lane, the block of rocks, and [`live`] for each side.
    pub(crate) flags: [i16; LANES],
    /// For each lane, the block of kept cells.
    pub(crate) kept: [i16; LANES],
    /// The column of lane 0.
    pub(crate) number: usize,
    /// Whether the edge above the first lane has prices, and the one under the last.
    pub(crate) crosses_border: [bool; 2],
}

/// The prices on the edges from one diagonal to the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Edges {
    pub(crate) right: [[i16; LANES]; OVERLAPS],
    /// One lane more, in front: the edge that comes down into the first lane of the next diagonal.
    pub(crate) down: [[i16; LANES + 1]; OVERLAPS],
    padding: [i16; LANES - OVERLAPS % LANES],
}

#[inline(always)]
pub(crate) const fn live(side: usize) -> i16 {
    LIVE << side
}

impl Cells {
    /// Those whose block has a free cell. Each one's row is its lane.
    pub(crate) fn near_free(&self) -> impl Iterator<Item = Position> {
        let lanes = (0..LANES).filter(|&lane| self.flags[lane] != ALL_ROCK as i16);
        lanes.map(|lane| Position { row: lane, col: self.number - lane })
    }

    /// Silences the cells outside these rows and columns, and freezes the edges that lead to them.
    pub(crate) fn enclose(&mut self, top: usize, [rows, cols]: &[Range<usize>; 2]) {
        for lane in 0..LANES {
            let (row, col) = (top + lane, self.number.wrapping_sub(lane));
            if rows.contains(&row) && cols.contains(&col) {
                let is_outermost =
                    [col + 1 == cols.end, row + 1 == rows.end, col == cols.start, row == rows.start];
                (0..4).filter(|&side| is_outermost[side]).for_each(|side| self.flags[lane] &= !live(side));
            } else {
                (self.flags[lane], self.kept[lane]) = (ALL_ROCK as i16, 0);
            }
        }
    }
}

/// The diagonals of the strip from row `top` that come near a free cell.
pub(crate) fn lay_out(plot: &Garden, top: usize) -> Vec<Cells> {
    let (rows, cols) = (plot.size().rows(), plot.size().cols());
    let mut flags = vec![[ALL_ROCK as i16; LANES]; cols + LANES - 1];
    for (lane, row) in (top..rows).take(LANES).enumerate() {
        for (col, rocks) in blocks_of_rocks(plot, row).enumerate().filter(|&(_, rocks)| rocks != ALL_ROCK) {
            let is_inside = [col + 1 < cols, row + 1 < rows, col > 0, row > 0];
            let has_prices = |side: usize| is_inside[side] && !rocks & COVERED[side] != 0;
            flags[col + lane][lane] =
                (0..4).fold(rocks as i16, |flags, side| flags | (live(side) * i16::from(has_prices(side))));
        }
    }
    let mut kept = vec![[0; LANES]; flags.len()];
    if plot.kept_cells() > 0 {
        for ((lane, row), col) in (top..rows).take(LANES).enumerate().cartesian_product(0..cols) {
            kept[col + lane][lane] = block::kept(plot, Position { row, col }) as i16;
        }
    }
    let cells = |(number, flags): (usize, [i16; LANES])| {
        let crosses_border = [flags[0] & live(ABOVE) != 0, flags[LANES - 1] & live(BELOW) != 0];
        Cells { flags, kept: kept[number], number, crosses_border }
    };
    flags.into_iter().enumerate().filter(|(_, flags)| *flags != [ALL_ROCK as i16; LANES]).map(cells).collect()
}

/// [`block::rocks`] for each cell of a row, by sliding the block along.
fn blocks_of_rocks(plot: &Garden, row: usize) -> impl Iterator<Item = Block> {
    let lines =
        [row.wrapping_sub(1), row, row + 1].map(|row| plot.ground().rows().nth(row).unwrap_or_default());
    let slide = move |rocks: &mut Block, col: usize| {
        let is_rock = |line: &[Ground]| Block::from(matches!(line.get(col), None | Some(Ground::Rock)));
        *rocks = *rocks << 1 & 0b110_110_110 | lines.iter().fold(0, |new, line| new << 3 | is_rock(line));
        Some(*rocks)
    };
    (0..=plot.size().cols()).scan(ALL_ROCK, slide).skip(1)
}

impl Edges {
    /// The prices in one lane of `down`.
    #[inline(always)]
    pub(crate) fn down_lane(&self, lane: usize) -> EdgePrices {
        std::array::from_fn(|overlap| self.down[overlap][lane])
    }

    #[inline(always)]
    pub(crate) fn set_down_lane(&mut self, lane: usize, prices: &EdgePrices) {
        self.down.iter_mut().zip(prices).for_each(|(lanes, &price)| lanes[lane] = price);
    }
}

/// The prices around the cells of one diagonal.
pub(crate) struct Around<'a> {
    pub(crate) cells: &'a Cells,
    pub(crate) before: &'a mut Edges,
    pub(crate) after: &'a mut Edges,
}

impl Around<'_> {
    /// The price of an overlap on one side of each cell.
    #[inline(always)]
    pub(crate) fn prices(&mut self, side: usize, overlap: usize) -> &mut [i16] {
        match side {
            RIGHT => &mut self.after.right[overlap],
            BELOW => &mut self.after.down[overlap][1..],
            LEFT => &mut self.before.right[overlap],
            _ => &mut self.before.down[overlap][..LANES],
        }
    }
}
