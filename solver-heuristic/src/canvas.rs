//! The working copy of a maze: a flat array inside a frame of rocks, so that no step needs a border case.

use std::ops::{Index, IndexMut, Range};

use itertools::Itertools;
use nowruz_common::{Cell, Garden, Plan, Position, Size};

/// The frame's width. A window looks two cells past its edge.
pub(crate) const FRAME: usize = 2;

/// A cell of a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(u32);

impl Spot {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A cell's colour on a chessboard whose first cell is light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Light,
    Dark,
}

/// A rectangle of cells, counted from the outer corner of the frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
}

impl Rect {
    pub(crate) fn grown(&self, margin: usize) -> Self {
        let grow = |span: &Range<usize>| span.start - margin..span.end + margin;
        Self { rows: grow(&self.rows), cols: grow(&self.cols) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Canvas {
    stride: usize,
    cells: Vec<Cell>,
    /// Whether each cell is kept. It is empty if none is.
    kept: Vec<bool>,
    /// Clockwise quarter turns since the canvas was made.
    turns: u8,
}

impl Canvas {
    pub(crate) fn of(plan: &Plan) -> Self {
        let stride = plan.size().cols() + 2 * FRAME;
        let mut cells = vec![Cell::Rock; stride * (plan.size().rows() + 2 * FRAME)];
        for (framed, row) in cells.chunks_exact_mut(stride).skip(FRAME).zip(plan.rows()) {
            framed[FRAME..stride - FRAME].copy_from_slice(row);
        }
        Self { stride, cells, kept: Vec::new(), turns: 0 }
    }

    /// A plan for this garden, with its kept cells.
    pub(crate) fn in_garden(garden: &Garden, plan: &Plan) -> Self {
        let mut canvas = Self::of(plan);
        canvas.kept.resize(if garden.kept_cells() > 0 { canvas.len() } else { 0 }, false);
        garden.kept().for_each(|at| canvas.kept[(FRAME + at.row) * canvas.stride + FRAME + at.col] = true);
        canvas
    }

    /// The cells inside the frame, turned back to lie as they did at first.
    pub(crate) fn to_plan(&self) -> Plan {
        let Rect { rows, cols } = self.inside();
        let size = Size::new(rows.len(), cols.len()).expect("a canvas is made from a plan");
        let size = if self.turns.is_multiple_of(2) { size } else { size.transposed() };
        let mut plan = Plan::from_fn(size, |_| Cell::Rock);
        for row in rows {
            cols.clone().for_each(|col| plan[self.unturned(row, col)] = self[self.spot(row, col)]);
        }
        plan
    }

    /// Where a cell lay in the plan that the canvas was made of.
    #[inline]
    pub(crate) fn unturned(&self, row: usize, col: usize) -> Position {
        let Rect { rows, cols } = self.inside();
        let (down, up) = (row - rows.start, rows.end - 1 - row);
        let (right, left) = (col - cols.start, cols.end - 1 - col);
        let (row, col) = [(down, right), (left, down), (up, left), (right, up)][usize::from(self.turns)];
        Position { row, col }
    }

    /// Turns the canvas clockwise, so that the next pass crosses the last one.
    pub(crate) fn turn(&mut self) {
        let (cells, kept) = (turned(&self.cells, self.stride), turned(&self.kept, self.stride));
        *self = Self { stride: cells.len() / self.stride, cells, kept, turns: (self.turns + 1) % 4 };
    }

    /// A cell's colour, which turns with the canvas.
    pub(crate) fn colour(&self, row: usize, col: usize) -> Colour {
        let (last_row, last_col) = (self.cells.len() / self.stride - 1, self.stride - 1);
        let first_cell = [0, last_col, last_row + last_col, last_row][usize::from(self.turns)];
        if (row + col + first_cell).is_multiple_of(2) { Colour::Light } else { Colour::Dark }
    }

    /// All but the frame.
    pub(crate) fn inside(&self) -> Rect {
        Rect { rows: FRAME..self.cells.len() / self.stride - FRAME, cols: FRAME..self.stride - FRAME }
    }

    /// The number of cells, frame included.
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.cells.len() as u32).map(Spot)
    }

    /// The cells inside the frame that pass a test of their own value and their neighbours'. `values` has one for each
    /// spot. This is quick if few pass, and the test has no branch.
    #[inline]
    pub(crate) fn find<T: Copy>(&self, values: &[T], test: impl Fn(T, [T; 4]) -> bool) -> Vec<Spot> {
        let (Rect { rows, cols }, mut found) = (self.inside(), Vec::new());
        let mut passes = vec![false; cols.len()];
        for first in rows.map(|row| self.spot(row, cols.start)) {
            let from = |at: Spot| &values[at.index()..][..passes.len()];
            let (own, [up, left, right, down]) = (from(first), self.neighbours(first).map(from));
            for (col, passes) in passes.iter_mut().enumerate() {
                *passes = test(own[col], [up[col], left[col], right[col], down[col]]);
            }
            found.extend(passes.iter().positions(|&passes| passes).map(|col| Spot(first.0 + col as u32)));
        }
        found
    }

    /// One for each spot.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(crate) fn spot(&self, row: usize, col: usize) -> Spot {
        Spot((row * self.stride + col) as u32)
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn neighbours(&self, Spot(at): Spot) -> [Spot; 4] {
        let stride = self.stride as u32;
        [at - stride, at - 1, at + 1, at + stride].map(Spot)
    }

    #[inline]
    pub(crate) fn is_open(&self, at: Spot) -> bool {
        self[at] == Cell::Open
    }

    #[inline]
    pub(crate) fn is_kept(&self, at: Spot) -> bool {
        self.kept.get(at.index()) == Some(&true)
    }

    pub(crate) fn has_kept(&self) -> bool {
        !self.kept.is_empty()
    }

    /// The kept cells that are not open.
    pub(crate) fn shut_kept(&self) -> impl Iterator<Item = Spot> {
        self.spots().take(self.kept.len()).filter(|&at| self.is_kept(at) && !self.is_open(at))
    }

    /// Where those lay in the plan that the canvas was made of.
    pub(crate) fn shut_places(&self) -> impl Iterator<Item = Position> {
        self.shut_kept().map(|at| self.unturned(at.index() / self.stride, at.index() % self.stride))
    }

    /// The number of open neighbours.
    #[inline]
    pub(crate) fn degree(&self, at: Spot) -> u8 {
        self.neighbours(at).into_iter().map(|beside| u8::from(self.is_open(beside))).sum()
    }

    /// The leaves on all cells but the outermost, whose neighbours are unknown.
    pub(crate) fn leaves(&self) -> u32 {
        let open = |cell: Cell| u8::from(cell == Cell::Open);
        let in_row = |row: usize| -> u32 {
            let width = self.stride - 2;
            let span = |row: usize, col: usize| &self.row(row)[col..col + width];
            let (up, down) = (span(row - 1, 1), span(row + 1, 1));
            let (left, centre, right) = (span(row, 0), span(row, 1), span(row, 2));
            let degree = |col: usize| open(up[col]) + open(down[col]) + open(left[col]) + open(right[col]);
            (0..width)
                .map(|col| u16::from(open(centre[col]) & u8::from(degree(col) == 1)))
                .sum::<u16>()
                .into()
        };
        self.inside().grown(1).rows.map(in_row).sum()
    }

    /// A copy of `window`, framed by the cells that really surround it.
    pub(crate) fn cut(&self, window: &Rect) -> Self {
        let framed = window.grown(FRAME);
        let (cells, kept) = (cut(&self.cells, self.stride, &framed), cut(&self.kept, self.stride, &framed));
        Self { stride: framed.cols.len(), cells, kept, turns: 0 }
    }

    /// A copy with no cell open.
    pub(crate) fn bare(&self) -> Self {
        let cells =
            self.cells.iter().map(|&cell| if cell == Cell::Open { Cell::Bush } else { cell }).collect();
        Self { cells, kept: self.kept.clone(), ..*self }
    }

    /// A copy of `window` as a garden of its own, framed by rocks.
    pub(crate) fn cut_alone(&self, window: &Rect) -> Self {
        let mut alone = self.cut(window);
        alone.cells.fill(Cell::Rock);
        alone.copy(&alone.inside(), self, window);
        alone
    }

    /// Puts back a cut without its frame.
    pub(crate) fn paste_inside(&mut self, window: &Rect, patch: &Self) {
        self.copy(window, patch, &patch.inside());
    }

    /// Puts a cut back, with the inner ring of its frame.
    pub(crate) fn paste(&mut self, window: &Rect, patch: &Self) {
        self.copy(&window.grown(1), patch, &patch.inside().grown(1));
    }

    fn copy(&mut self, to: &Rect, source: &Self, from: &Rect) {
        for (row, source_row) in to.rows.clone().zip(from.rows.clone()) {
            self.cells[row * self.stride..][to.cols.clone()]
                .copy_from_slice(&source.row(source_row)[from.cols.clone()]);
        }
    }
}

/// Rows of this length, turned clockwise.
fn turned<T: Copy>(values: &[T], stride: usize) -> Vec<T> {
    const CACHE_LINE: usize = 64;
    let (height, mut turned) = (values.len() / stride, values.to_vec());
    for (block, rows) in values.rchunks(CACHE_LINE * stride).enumerate() {
        for (col, line) in turned.chunks_exact_mut(height).enumerate() {
            for (value, row) in line[block * CACHE_LINE..].iter_mut().zip(rows.rchunks_exact(stride)) {
                *value = row[col];
            }
        }
    }
    turned
}

/// A part of some rows of this length.
fn cut<T: Copy>(values: &[T], stride: usize, Rect { rows, cols }: &Rect) -> Vec<T> {
    let lines = values.chunks_exact(stride).skip(rows.start).take(rows.len());
    lines.map(|line| &line[cols.clone()]).collect::<Vec<_>>().concat()
}

impl Index<Spot> for Canvas {
    type Output = Cell;

    #[inline]
    fn index(&self, at: Spot) -> &Cell {
        &self.cells[at.index()]
    }
}

impl IndexMut<Spot> for Canvas {
    #[inline]
    fn index_mut(&mut self, at: Spot) -> &mut Cell {
        &mut self.cells[at.index()]
    }
}
