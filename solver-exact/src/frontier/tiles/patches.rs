//! Finding the tiles of a region.
//!
//! A patch of cells is cut by the straight seam that few edges cross, for the cells that it parts. Each connected part
//! of either side is a patch in turn. So seams follow walls, wherever those stand and however far they run.
//!
//! ```text
//!   . . . | # . . . . . .
//!   . . . | . . . . . . .      one edge crosses the first seam,
//!   . . . | # . . . . . .
//!   . . . | -------------      and one the second
//!   . . . | # # # . # # #
//!   . . . | # . . . . . .
//! ```
//!
//! Where there are no walls that only makes tiles with too many doors. So on the way back each cut is undone, unless its
//! tiles promise more than the whole patch.

use std::cmp::Ordering;

use itertools::{Itertools, MinMaxResult};
use nowruz_common::{Garden, Grid, Position};

use super::door::open_flanks;
use super::tiling::{MOST_DOORS, WIDEST};
use crate::slices::{Boxed, Slice};

/// A tile with up to this many cells is solved in milliseconds.
const HANDY_CELLS: usize = 80;

/// A handy patch with at most this many doors is not cut, nor is any with at most `FEWEST_CELLS`.
const FEW_DOORS: usize = 6;
const FEWEST_CELLS: usize = 24;

/// What a door gives back of a tile's gain, in cells, by its open flanks. The prices of a wide gap leave much slack.
const DOOR_COSTS: [i64; 3] = [1, 3, 9];

/// The smaller side of a seam has at least this part of the cells, which keeps slivers away and the recursion shallow.
const SMALLEST_PART: usize = 16;

/// Cutting a larger patch is a step of its own.
const CELLS_IN_A_STEP: usize = 1 << 12;

/// The cells of a tile, or of what may become several.
pub(super) struct Patch {
    cells: Vec<[u16; 2]>,
    doors: usize,
    /// What they cost together.
    door_cost: i64,
    label: u32,
}

/// A line between two rows, or between two columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    /// 0 for rows, and 1 for columns.
    pub(super) axis: usize,
    /// The row or column after it.
    pub(super) after: usize,
}

/// Each free cell's patch.
pub(super) struct Cutter {
    labels: Grid<u32>,
    last_label: u32,
}

const ROCK: u32 = 0;

/// The region's tiles, with about how many of its cells they solve.
pub(super) async fn find(region: &Garden, slice: &Slice) -> (Vec<Patch>, i64) {
    let (mut cutter, whole) = Cutter::of(region);
    cutter.divide(whole, slice).await
}

impl Cutter {
    /// With all free cells as one patch.
    pub(super) fn of(region: &Garden) -> (Self, Patch) {
        let free = region.size().positions().filter(|&at| region.is_free(at));
        let whole = Patch {
            cells: free.map(|at| [at.row as u16, at.col as u16]).collect(),
            doors: 0,
            door_cost: 0,
            label: 1,
        };
        let labels = Grid::from_fn(region.size(), |at| if region.is_free(at) { whole.label } else { ROCK });
        (Self { labels, last_label: whole.label }, whole)
    }

    fn divide<'a>(&'a mut self, patch: Patch, slice: &'a Slice) -> Boxed<'a, (Vec<Patch>, i64)> {
        Box::pin(async move {
            let cells = patch.cells.len();
            if cells > CELLS_IN_A_STEP {
                slice.pause_if_spent().await;
            }
            let is_small = cells <= FEWEST_CELLS || cells <= HANDY_CELLS && patch.doors <= FEW_DOORS;
            let whole = patch.promise();
            let Some(seam) = (!is_small).then(|| self.best_seam(&patch)).flatten() else {
                return (vec![patch], whole);
            };
            let (mut tiles, mut promise) = (Vec::new(), 0);
            for part in self.cut(&patch, seam) {
                let (more, gain) = self.divide(part, slice).await;
                tiles.extend(more);
                promise += gain;
            }
            if promise > whole { (tiles, promise) } else { (vec![patch], whole) }
        })
    }

    /// The one with the least square of its crossings, over the cells on its smaller side.
    fn best_seam(&self, patch: &Patch) -> Option<Seam> {
        let (all, spans) = (patch.cells.len(), patch.spans());
        let mut lines = spans.each_ref().map(|span| vec![(0, 0); span.len()]);
        for &cell in &patch.cells {
            for (axis, lines) in lines.iter_mut().enumerate() {
                let (cells, crossings) = &mut lines[usize::from(cell[axis]) - spans[axis].start];
                let next = position(std::array::from_fn(|it| cell[it] + u16::from(it == axis)));
                *cells += 1;
                *crossings +=
                    usize::from(self.labels.size().contains(next) && self.labels[next] == patch.label);
            }
        }
        let candidates = lines.iter().zip(&spans).enumerate().flat_map(|(axis, (lines, span))| {
            lines.iter().zip(span.clone()).scan(0, move |before, (&(cells, crossings), line)| {
                *before += cells;
                Some((Seam { axis, after: line + 1 }, crossings as u64, (*before).min(all - *before) as u64))
            })
        });
        let sparser = |&(_, a, a_cells): &(Seam, u64, u64),
                       &(_, b, b_cells): &(Seam, u64, u64)|
         -> Ordering { (a * a * b_cells).cmp(&(b * b * a_cells)) };
        let least = (all / SMALLEST_PART).max(FEWEST_CELLS / 3) as u64;
        candidates.filter(|&(_, _, smaller)| smaller >= least).min_by(sparser).map(|(seam, ..)| seam)
    }

    /// The connected parts on both sides.
    pub(super) fn cut(&mut self, patch: &Patch, Seam { axis, after }: Seam) -> Vec<Patch> {
        let is_before = |cell: [u16; 2]| usize::from(cell[axis]) < after;
        let mut parts = Vec::new();
        for &first in &patch.cells {
            if self.labels[position(first)] == patch.label {
                parts.push(self.flood(first, |cell| is_before(cell) == is_before(first)));
            }
        }
        parts
    }

    fn flood(&mut self, first: [u16; 2], is_on_this_side: impl Fn([u16; 2]) -> bool) -> Patch {
        self.last_label += 1;
        let mut part = Patch { cells: vec![first], doors: 0, door_cost: 0, label: self.last_label };
        let (old, mut visited) = (std::mem::replace(&mut self.labels[position(first)], part.label), 0);
        while let Some(&cell) = part.cells.get(visited) {
            visited += 1;
            for at in self.labels.size().neighbours(position(cell)) {
                let (beside, label) = ([at.row as u16, at.col as u16], &mut self.labels[at]);
                if *label == old && is_on_this_side(beside) {
                    *label = part.label;
                    part.cells.push(beside);
                }
                if *label != ROCK && *label != part.label {
                    let is_free = |at| self.labels.size().contains(at) && self.labels[at] != ROCK;
                    part.doors += 1;
                    part.door_cost += DOOR_COSTS[open_flanks(is_free, [position(cell), at])];
                }
            }
        }
        part
    }
}

impl Patch {
    pub(super) fn cells(&self) -> impl Iterator<Item = Position> {
        self.cells.iter().copied().map(position)
    }

    /// The rows and the columns of its smallest rectangle. Each door leads out of that.
    pub(super) fn spans(&self) -> [std::ops::Range<usize>; 2] {
        [0, 1].map(|axis| match self.cells.iter().map(|cell| usize::from(cell[axis])).minmax() {
            MinMaxResult::MinMax(first, last) => first..last + 1,
            MinMaxResult::OneElement(only) => only..only + 1,
            MinMaxResult::NoElements => 0..0,
        })
    }

    /// What it adds as one tile, in cells that are solved exactly. Each door gives some of that back, and far more if the
    /// tile has no table to tune its price by. A big tile is solved only in part.
    fn promise(&self) -> i64 {
        let (cells, doors) = (self.cells.len() as i64, self.doors as i64);
        if self.doors > MOST_DOORS || self.spans().iter().all(|span| span.len() > WIDEST) {
            return -10 * doors;
        }
        let handy = cells.min(HANDY_CELLS as i64);
        handy + (cells - handy) / 4 - self.door_cost
    }
}

fn position([row, col]: [u16; 2]) -> Position {
    Position { row: row.into(), col: col.into() }
}
