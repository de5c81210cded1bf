//! The connected sets of free cells. A tree lies in one of them.

use std::ops::Range;

use nowruz_common::{Garden, Grid, Ground, Position, Size};

/// The number of a rock's region.
const NONE: u32 = u32::MAX;

pub(crate) struct Regions {
    numbers: Grid<u32>,
    pub(crate) all: Vec<Region>,
}

#[derive(Default)]
pub(crate) struct Region {
    /// The smallest rectangle around it.
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
    /// Its cells within that rectangle, in the order of the flood. Copies have the same.
    pub(crate) shape: Vec<[u16; 2]>,
    pub(crate) kept: usize,
    /// The sum of each cell's neighbours, and of those past two.
    degrees: usize,
    forks: usize,
}

impl Region {
    /// A tree has 2 + sum(degree - 2) leaves, summed over its inner cells, and no degree is above 4.
    pub(crate) fn count_bound(&self) -> i64 {
        (2 + self.forks).min(2 * (self.shape.len() + 1) / 3) as i64
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.degrees / 2 >= self.shape.len()
    }

    /// Its rectangle as a garden, with rocks on every cell outside the region.
    pub(crate) fn plot(&self, garden: &Garden, transposed: bool) -> Garden {
        let size = Size::new(self.rows.len(), self.cols.len()).expect("it lies within the garden");
        let mut ground = Grid::from_fn(size, |_| Ground::Rock);
        for [row, col] in self.shape.iter().map(|cell| cell.map(usize::from)) {
            let outer = Position { row: self.rows.start + row, col: self.cols.start + col };
            ground[Position { row, col }] = garden.ground()[outer];
        }
        Garden::new(if transposed { ground.transposed() } else { ground }, None)
    }
}

impl Regions {
    /// Of the cells whose ground `counts`. One that is alone has no leaf, and is in no region.
    pub(crate) fn of(garden: &Garden, counts: impl Fn(Ground) -> bool) -> Self {
        let (mut numbers, mut all) = (garden.ground().map(|_| NONE), Vec::new());
        let counts = |at: Position| counts(garden.ground()[at]);
        let neighbours = |at: Position| garden.size().neighbours(at).filter(|&beside| counts(beside));
        for first in garden.size().positions() {
            if numbers[first] != NONE || !counts(first) || neighbours(first).count() == 0 {
                continue;
            }
            let (Position { row, col }, mut pending) = (first, vec![first]);
            let mut region = Region { rows: row..row, cols: col..col, ..Region::default() };
            numbers[first] = all.len() as u32;
            while let Some(at) = pending.pop() {
                region.rows.end = region.rows.end.max(at.row + 1);
                region.cols = region.cols.start.min(at.col)..region.cols.end.max(at.col + 1);
                region.shape.push([(at.row - row) as u16, at.col as u16]);
                region.kept += usize::from(garden.is_kept(at));
                region.degrees += neighbours(at).count();
                region.forks += neighbours(at).count().saturating_sub(2);
                let is_new =
                    |&beside: &Position| std::mem::replace(&mut numbers[beside], all.len() as u32) == NONE;
                pending.extend(neighbours(at).filter(is_new));
            }
            region.shape.iter_mut().for_each(|[_, col]| *col -= region.cols.start as u16);
            all.push(region);
        }
        Self { numbers, all }
    }

    /// The number of a cell's region, if its row and column are counted from 1.
    pub(crate) fn at(&self, row: usize, col: usize) -> Option<usize> {
        let at = Position { row: row.wrapping_sub(1), col: col.wrapping_sub(1) };
        (self.numbers.size().contains(at) && self.numbers[at] != NONE).then(|| self.numbers[at] as usize)
    }
}
