//! The outline: the line between open and shut cells.
//!
//! Open cells form one tree exactly when no 2 x 2 square is open and their outline is a single loop. A second
//! loop would run around a second component or inside a cycle. All connectivity in this crate is kept in
//! those terms, because a strand of the outline has just two ends, and strands never cross.
//!
//! So the ends on any line across the garden pair up like brackets, by how the strands above it run:
//!
//! ```text
//!   +-----------+      +---+   +---+
//!   | .   .   . |      | . | X | . |
//!   |   +---+   |      |   |   |   |
//!   | . | X | . |      | . | X | . |
//!   (   (   )   )      (   )   (   )
//! ```
//!
//! Opening the three cells under the left shape joins the two inner ends. They are mates, so a loop closes: a
//! cycle. Under the right shape the same cells make two pieces one.
//!
//! To find the mates, sweep row by row. List the edges that touch the line between two rows, from left to right.
//! The outline runs along that line from the first to the second, from the third to the fourth, and so on:
//!
//! ```text
//!   a   b       c   d
//!   | . | X   X | . |      the old row
//!   |   +---+   +---+      a joins e, b joins f, and c joins d
//!   | .   . | X   X        the new row
//!   e       f
//! ```

use std::ops::Range;

use nowruz_common::Cell;

use crate::canvas::{Canvas, Rect};

/// The most rows of a rectangle whose left and right sides the outline may cross.
pub(crate) const MAX_ROWS: usize = 16;

const NO_EDGE: u16 = u16::MAX;

/// Where the outline leaves a rectangle of cells: after the cell of this number, counted from the left or the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top(usize),
    Left(usize),
    Bottom(usize),
    Right(usize),
}

/// The strands of the outline within a rectangle of cells, which can grow upwards or downwards.
#[derive(Clone)]
pub(crate) struct Strands {
    cols: Range<usize>,
    first_row: usize,
    last_row: usize,
    /// For the ends on the left, on the right, in the first row, and in the last even and odd row. A place with no
    /// end is its own mate.
    mates: Vec<u16>,
    /// The loops that have closed within the rectangle.
    pub(crate) loops: usize,
}

impl Strands {
    pub(crate) fn of(canvas: &Canvas, cells: &Rect) -> Self {
        Self::of_row(canvas, cells.rows.start, cells.cols.clone()).grown_to(canvas, cells.rows.end - 1)
    }

    pub(crate) fn of_row(canvas: &Canvas, row: usize, cols: Range<usize>) -> Self {
        let mates = (0..2 * MAX_ROWS + 3 * (cols.len() - 1)).map(|end| end as u16).collect();
        let mut strands = Self { cols, first_row: row, last_row: row, mates, loops: 0 };
        let ends = strands.first_ends().zip(strands.ends_in(row));
        for (pair, (first, last)) in canvas.row(row)[strands.cols.clone()].windows(2).zip(ends) {
            if is_edge(pair[0], pair[1]) {
                strands.mates.swap(first, last);
            }
        }
        strands
    }

    /// The row that was added last.
    pub(crate) fn last_row(&self) -> usize {
        self.last_row
    }

    /// Adds the rows up to `row`, which must not lie back towards the first.
    pub(crate) fn grown_to(mut self, canvas: &Canvas, row: usize) -> Self {
        let mut edges = vec![[NO_EDGE; 2]; self.cols.len() + 1];
        while self.last_row != row {
            let next = if row > self.last_row { self.last_row + 1 } else { self.last_row - 1 };
            self.find_edges(canvas, next, &mut edges);
            let (new_ends, mates) = (self.ends_in(next), &mut self.mates[..]);
            mates[new_ends.clone()].iter_mut().zip(new_ends).for_each(|(mate, end)| *mate = end as u16);
            self.loops += join(closed_up(edges.as_flattened_mut()).as_chunks().0, mates);
            self.last_row = next;
        }
        self
    }

    /// The two ends of each strand, under the names that the caller gives them.
    pub(crate) fn ends<T: Copy>(&self, name: impl Fn(Side) -> T) -> Vec<[T; 2]> {
        let rows = self.last_row.abs_diff(self.first_row).saturating_sub(1);
        let mut names = Vec::with_capacity(self.mates.len());
        names.extend((0..MAX_ROWS).map(|row| name(Side::Left(row.min(rows)))));
        names.extend((0..MAX_ROWS).map(|row| name(Side::Right(row.min(rows)))));
        let grew_down = self.last_row >= self.first_row;
        for is_top in [grew_down, !grew_down, !grew_down] {
            let side = |col| if is_top { Side::Top(col) } else { Side::Bottom(col) };
            names.extend((0..self.cols.len() - 1).map(side).map(&name));
        }
        let mut strands = vec![[names[0]; 2]; names.len() / 2 + 1];
        let mut count = 0;
        for end in (0..self.first_ends().end).chain(self.ends_in(self.last_row)) {
            let mate = usize::from(self.mates[end]);
            strands[count] = [names[end], names[mate]];
            count += usize::from(mate > end);
        }
        strands.truncate(count);
        strands
    }

    /// The edges that touch the line between the last row and `row`: its two ends, and two places at each corner.
    fn find_edges(&self, canvas: &Canvas, row: usize, edges: &mut [[u16; 2]]) {
        let [old, new] = [self.last_row, row].map(|row| &canvas.row(row)[self.cols.clone()]);
        let end = |number: usize, one, other| if is_edge(one, other) { number as u16 } else { NO_EDGE };
        let (line, last) = (self.last_row.abs_diff(self.first_row), old.len() - 1);
        edges[0] = [end(line, old[0], new[0]), NO_EDGE];
        edges[last + 1] = [end(MAX_ROWS + line, old[last], new[last]), NO_EDGE];
        let (old_ends, new_ends) = (self.ends_in(self.last_row).start, self.ends_in(row).start);
        for (col, corner) in edges[1..=last].iter_mut().enumerate() {
            let in_old = end(old_ends + col, old[col], old[col + 1]);
            let in_new = end(new_ends + col, new[col], new[col + 1]);
            // Where open cells touch only diagonally, the outline stays with the same cell.
            *corner = if old[col] == Cell::Open { [in_old, in_new] } else { [in_new, in_old] };
        }
    }

    fn first_ends(&self) -> Range<usize> {
        2 * MAX_ROWS..2 * MAX_ROWS + self.cols.len() - 1
    }

    fn ends_in(&self, row: usize) -> Range<usize> {
        let Range { start, end } = self.first_ends();
        let offset = (1 + row % 2) * (end - start);
        start + offset..end + offset
    }
}

fn is_edge(one: Cell, other: Cell) -> bool {
    (one == Cell::Open) != (other == Cell::Open)
}

/// Joins the two ends of each pair, and returns the loops that close.
///
/// Neighbouring pairs often share a strand, and would wait for each other's stores. The order does not matter, so
/// they are taken in strides.
fn join(pairs: &[[u16; 2]], mates: &mut [u16]) -> usize {
    const STRIDE: usize = 8;
    let mut loops = 0;
    for first in 0..STRIDE {
        for pair in pairs.iter().skip(first).step_by(STRIDE) {
            let [one, other] = pair.map(|end| mates[usize::from(end)]);
            loops += usize::from(one == pair[1]);
            (mates[usize::from(one)], mates[usize::from(other)]) = (other, one);
        }
    }
    loops
}

/// Moves the edges to the front. Each is written and then kept or not, as a branch would be mispredicted.
fn closed_up(edges: &mut [u16]) -> &[u16] {
    let mut count = 0;
    for place in 0..edges.len() {
        let edge = edges[place];
        edges[count] = edge;
        count += usize::from(edge != NO_EDGE);
    }
    &edges[..count]
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use nowruz_common::Plan;

    use super::Side::{Bottom, Left, Right, Top};
    use super::*;
    use crate::canvas::FRAME;

    fn strands(text: &str) -> Vec<[Side; 2]> {
        let canvas = Canvas::of(&Plan::read(text.as_bytes()).unwrap());
        Strands::of(&canvas, &canvas.inside()).ends(|side| side)
    }

    #[test]
    fn the_pictured_rows_pair_their_edges_as_described() {
        assert_eq!(strands("X.XX.X\nX..XXX"), [[Top(0), Bottom(0)], [Top(1), Bottom(2)], [Top(3), Top(4)]]);
    }

    #[test]
    fn the_outline_stays_with_a_cell_that_touches_another_diagonally() {
        assert_eq!(strands(".X\nX."), [[Left(0), Top(0)], [Right(0), Bottom(0)]]);
        assert_eq!(strands("X.\n.X"), [[Left(0), Bottom(0)], [Right(0), Top(0)]]);
    }

    #[test]
    fn growing_upwards_finds_the_same_strands() {
        let canvas = Canvas::of(&Plan::read(b".X.X.X.\n...X...\nX.X.X.X\n.......\n.X.X.X.").unwrap());
        let grown = |from, to| {
            let strands = Strands::of_row(&canvas, from, 0..7 + 2 * FRAME).grown_to(&canvas, to);
            let ends = strands.ends(|side| side).into_iter().map(|ends| ends.map(|end| format!("{end:?}")));
            ends.map(|ends| ends.into_iter().sorted().join(" ")).sorted().collect_vec()
        };
        assert_eq!(grown(FRAME, FRAME + 4).len(), 8);
        assert_eq!(grown(FRAME, FRAME + 4), grown(FRAME + 4, FRAME));
    }
}
