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

/// The numbers of a wave's gates: first those in the rows that panels share, and then those in the columns. The shared
/// rows are counted down the canvas, and the shared columns along each band in turn.
pub(super) struct Gates<'a> {
    canvas: &'a Canvas,
    bands: &'a [Band],
}

/// Where a panel's top left corner lies.
#[derive(Clone, Copy)]
struct Corner {
    shared_row: usize,
    shared_col: usize,
    canvas_col: usize,
}

/// Each band adds three shared rows: the one between the two parts of the slab above it, and its two rings.
const ROWS_PER_BAND: usize = 3;

impl<'a> Gates<'a> {
    pub(super) fn new(canvas: &'a Canvas, bands: &'a [Band]) -> Self {
        Self { canvas, bands }
    }

    /// More than the index of any gate.
    pub(super) fn len(&self) -> usize {
        self.in_column(2 * self.windows_before(self.bands.len()) + 1, 0).index()
    }

    /// The two parts of the slab above the band of this number.
    pub(super) fn slab(&self, number: usize, parts: [Strands; 2]) -> Vec<Panel> {
        let panel = |(strands, shared_row): (Strands, usize)| {
            let corner = Corner { shared_row, shared_col: 0, canvas_col: 0 };
            Panel { window: None, strands: strands.ends(|side| (self.gate(corner, side), Port::default())) }
        };
        parts.into_iter().zip(ROWS_PER_BAND * number..).map(panel).collect()
    }

    /// The panels of the band of this number, from the left. Every second one is a window.
    pub(super) fn band(&self, number: usize) -> Vec<Panel> {
        let (band, first_window) = (&self.bands[number], self.windows_before(number));
        let panel = |(place, (left, right)): (usize, (usize, usize))| {
            let (shared_row, shared_col) = (ROWS_PER_BAND * number + 2, 2 * first_window + place);
            let strands = self.strands(band, Corner { shared_row, shared_col, canvas_col: left }, right);
            Panel { window: (place % 2 == 1).then_some(first_window + place / 2), strands }
        };
        self.shared_columns(band).tuple_windows().enumerate().map(panel).collect()
    }

    /// The canvas's columns between a band's panels: its two sides, and the rings of its windows.
    fn shared_columns(&self, band: &Band) -> impl Iterator<Item = usize> {
        let rings = band.spans.iter().flat_map(|cols| [cols.start - 1, cols.end]);
        once(0).chain(rings).chain(once(self.canvas.row(0).len() - 1))
    }

    /// Those of the band's panel from this corner to the canvas's column `right`.
    fn strands(&self, band: &Band, corner: Corner, right: usize) -> Vec<[(Gate, Port); 2]> {
        let cells = Rect { rows: band.rows.start - 1..band.rows.end + 1, cols: corner.canvas_col..right + 1 };
        let ring = Ring { height: band.rows.len(), width: right - corner.canvas_col - 1 };
        Strands::of(self.canvas, &cells).ends(|side| (self.gate(corner, side), ring.port(side)))
    }

    /// The gate at a place on the side of the panel with this corner.
    #[inline(always)]
    fn gate(&self, Corner { shared_row, shared_col, canvas_col }: Corner, side: Side) -> Gate {
        match side {
            Side::Top(col) => self.in_row(shared_row, canvas_col + col),
            Side::Bottom(col) => self.in_row(shared_row + 1, canvas_col + col).other_face(),
            Side::Left(row) => self.in_column(shared_col, row),
            Side::Right(row) => self.in_column(shared_col + 1, row).other_face(),
        }
    }

    fn in_row(&self, shared_row: usize, col: usize) -> Gate {
        Gate(2 * (shared_row * self.canvas.row(0).len() + col) as u32)
    }

    /// These are numbered as if they lay in one more shared row.
    fn in_column(&self, shared_col: usize, row: usize) -> Gate {
        self.in_row(ROWS_PER_BAND * (self.bands.len() + 1), shared_col * MAX_ROWS + row)
    }

    fn windows_before(&self, band: usize) -> usize {
        self.bands[..band].iter().map(|band| band.spans.len()).sum()
    }
}
