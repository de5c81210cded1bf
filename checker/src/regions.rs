//! The connected sets of free cells. A tree lies in one of them.

use std::ops::Range;

use nowruz_common::{Garden, Grid, Position};

/// The number of a rock's region.
const NONE: u32 = u32::MAX;

pub(crate) struct Regions {
    numbers: Grid<u32>,
    pub(crate) all: Vec<Region>,
}

pub(crate) struct Region {
    /// The smallest rectangle around it.
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
    cells: u32,
    /// The sum of each cell's free neighbours past two.
    forks: u32,
}

impl Region {
    /// A tree has 2 + sum(degree - 2) leaves, summed over its inner cells, and no degree is above 4.
    pub(crate) fn count_bound(&self) -> i64 {
        (2 + self.forks).min(2 * (self.cells + 1) / 3).into()
    }
}

impl Regions {
    /// A free cell that is alone has no leaf, and counts as a rock.
    pub(crate) fn of(garden: &Garden) -> Self {
        let (mut numbers, mut all) = (garden.ground().map(|_| NONE), Vec::new());
        for first in garden.size().positions() {
            if numbers[first] != NONE || !garden.is_free(first) || garden.free_neighbours(first).count() == 0
            {
                continue;
            }
            let mut region =
                Region { rows: first.row..first.row + 1, cols: first.col..first.col + 1, cells: 0, forks: 0 };
            let mut pending = vec![first];
            numbers[first] = all.len() as u32;
            while let Some(at) = pending.pop() {
                region.rows.end = region.rows.end.max(at.row + 1);
                region.cols = region.cols.start.min(at.col)..region.cols.end.max(at.col + 1);
                region.cells += 1;
                region.forks += garden.free_neighbours(at).count().saturating_sub(2) as u32;
                let is_new =
                    |&beside: &Position| std::mem::replace(&mut numbers[beside], all.len() as u32) == NONE;
                pending.extend(garden.free_neighbours(at).filter(is_new));
            }
            all.push(region);
        }
        Self { numbers, all }
    }

    /// The region of a cell whose row and column are counted from 1.
    pub(crate) fn at(&self, row: usize, col: usize) -> Option<usize> {
        let at = Position { row: row.wrapping_sub(1), col: col.wrapping_sub(1) };
        (self.numbers.size().contains(at) && self.numbers[at] != NONE).then(|| self.numbers[at] as usize)
    }

    /// Whether a cell lies in the region of this number.
    pub(crate) fn holds(&self, number: usize, at: Position) -> bool {
        self.numbers.size().contains(at) && self.numbers[at] as usize == number
    }
}
