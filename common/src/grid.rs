//! Rectangular grids, and places in them.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::iproduct;

/// A cell's place, counted from 0. It displays counted from 1, as an editor does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

/// The sides of a grid, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The most rows, and the most columns, that a grid may have.
    pub const MAX_SIDE: usize = 4096;

    /// `None` if a side is 0 or above [`Size::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE;
        (sides.contains(&rows) && sides.contains(&cols)).then_some(Self { rows, cols })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The size with rows and columns swapped.
    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Whether `at` lies in the grid.
    pub fn contains(self, at: Position) -> bool {
        at.row < self.rows && at.col < self.cols
    }

    /// Every place, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        iproduct!(0..self.rows, 0..self.cols).map(|(row, col)| Position { row, col })
    }

    /// The up to four places that share a side with `at`.
    #[inline]
    pub fn neighbours(self, at: Position) -> impl Iterator<Item = Position> + Clone {
        let Position { row, col } = at;
        [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
            .into_iter()
            .map(|(row, col)| Position { row, col })
            .filter(move |&beside| self.contains(beside))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.cols)
    }
}

/// One value for each cell of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Asks `value` for each cell, row by row.
    pub fn from_fn(size: Size, mut value: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        for row in 0..size.rows {
            cells.extend((0..size.cols).map(|col| value(Position { row, col })));
        }
        Self { size, cells }
    }

    #[doc(hidden)]
    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.area());
        Self { size, cells }
    }

    /// The grid's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks_exact(self.size.cols)
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.size.cols..][..self.size.cols]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.size.cols..][..self.size.cols]
    }

    /// Every value, row by row.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    /// A grid of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    /// The grid mirrored in its main diagonal.
    pub fn transposed(&self) -> Self
    where
        T: Copy,
    {
        Self::from_fn(self.size.transposed(), |at| self[Position { row: at.col, col: at.row }])
    }

    #[inline]
    fn offset(&self, at: Position) -> usize {
        assert!(at.col < self.size.cols, "a position lies outside its grid");
        at.row * self.size.cols + at.col
    }
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Position) -> &T {
        &self.cells[self.offset(at)]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Position) -> &mut T {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}
