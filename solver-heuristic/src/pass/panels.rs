//! The whole outline in panels: slabs, windows, and the cells between two windows.
//!
//! Each panel is reduced to its strands on its own, so threads share that work. Neighbouring panels have a row or
//! a column of cells in common, and a strand goes on in the neighbour through a gate between two of those cells.
//!
//! ```text
//!   s s s s s s s s s s      a slab's upper part
//!   s s s s s s s s s s      and its lower part
//!   b w w w b w w w w b      a band: its windows, and the panels beside them
//!   s s s s s s s s s s
//!   s s s s s s s s s s
//! ```

use std::iter::once;

use itertools::Itertools;

use super::layout::Band;
use crate::canvas::{Canvas, Rect};
use crate::outline::{MAX_ROWS, Side, Strands};
use crate::window::{Port, Ring};

/// One face of a gate. The two faces differ in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gate(u32);

impl Gate {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn other_face(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The ends of a panel's strands. A port means something only in a window.
pub(super) struct Panel {
    /// Its number, in reading order.
    pub(super) window: Option<usize>,
    pub(super) strands: Vec<[(Gate, Port); 2]>,
}

/// The numbers of a wave's gates: first those in the rows that panels share, and then those in the columns.
pub(super) struct Gates<'a> {
    canvas: &'a Canvas,
    bands: &'a [Band],
}

impl<'a> Gates<'a> {
    /// Shared rows for each band: its two rings, and the row between the two parts of a slab.
    const ROWS: usize = 3;

    pub(super) fn new(canvas: &'a Canvas, bands: &'a [Band]) -> Self {
        Self { canvas, bands }
    }

    /// More than the index of any gate.
    pub(super) fn len(&self) -> usize {
        self.in_column(2 * self.windows_before(self.bands.len()) + 1, 0).index()
    }

    /// The two parts of the slab above the band of this number.
    pub(super) fn slab(&self, number: usize, parts: [Strands; 2]) -> Vec<Panel> {
        let panel = |(strands, row): (Strands, usize)| Panel {
            window: None,
            strands: strands.ends(|side| (self.gate(row, 0, 0, side), Port::default())),
        };
        parts.into_iter().zip(Self::ROWS * number..).map(panel).collect()
    }

    pub(super) fn band(&self, number: usize) -> Vec<Panel> {
        let (band, first_window) = (&self.bands[number], self.windows_before(number));
        let rings = band.spans.iter().flat_map(|cols| [cols.start - 1, cols.end]);
        let shared = once(0).chain(rings).chain(once(self.canvas.row(0).len() - 1));
        let panel = |(place, (left, right)): (usize, (usize, usize))| {
            let cells = Rect { rows: band.rows.start - 1..band.rows.end + 1, cols: left..right + 1 };
            let ring = Ring { height: band.rows.len(), width: right - left - 1 };
            let gate = |side| self.gate(Self::ROWS * number + 2, 2 * first_window + place, left, side);
            Panel {
                window: (place % 2 == 1).then_some(first_window + place / 2),
                strands: Strands::of(self.canvas, &cells).ends(|side| (gate(side), ring.port(side))),
            }
        };
        shared.tuple_windows().enumerate().map(panel).collect()
    }

    /// For a panel that begins at the shared row and column of these numbers, and at column `left` of the canvas.
    #[inline(always)]
    fn gate(&self, row: usize, column: usize, left: usize, side: Side) -> Gate {
        match side {
            Side::Top(col) => self.in_row(row, left + col),
            Side::Bottom(col) => self.in_row(row + 1, left + col).other_face(),
            Side::Left(row) => self.in_column(column, row),
            Side::Right(row) => self.in_column(column + 1, row).other_face(),
        }
    }

    fn in_row(&self, shared: usize, col: usize) -> Gate {
        Gate(2 * (shared * self.canvas.row(0).len() + col) as u32)
    }

    fn in_column(&self, shared: usize, row: usize) -> Gate {
        self.in_row(Self::ROWS * (self.bands.len() + 1), shared * MAX_ROWS + row)
    }

    fn windows_before(&self, band: usize) -> usize {
        self.bands[..band].iter().map(|band| band.spans.len()).sum()
    }
}
