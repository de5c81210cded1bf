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
use crate::constants::*;
use crate::slices::{Boxed, Slice};

/// The cells of a tile, or of what may become several.
pub(super) struct Patch {
    cells: Vec<[u16; 2]>,
    /// Its cells that are the top left of a free 2 x 2 square.
    squares: i64,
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

/// The region's tiles, with their promise.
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
            squares: 0,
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
            if cells > CELLS_BETWEEN_PAUSES {
                slice.pause_if_spent().await;
            }
            let is_small = cells <= SMALLEST_PATCH || cells <= HANDY_CELLS && patch.doors <= FEW_DOORS;
            let (whole, is_hopeless) = (patch.promise(), patch.doors > 0 && patch.squares <= patch.door_cost);
            let Some(seam) = (!is_small && !is_hopeless).then(|| self.best_seam(&patch)).flatten() else {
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
        let least = (all / SMALLER_SIDE_PART).max(SMALLEST_PATCH / 3) as u64;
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

    fn is_free(&self, at: Position) -> bool {
        self.labels.size().contains(at) && self.labels[at] != ROCK
    }

    fn flood(&mut self, first: [u16; 2], is_on_this_side: impl Fn([u16; 2]) -> bool) -> Patch {
        self.last_label += 1;
        let mut part =
            Patch { cells: vec![first], squares: 0, doors: 0, door_cost: 0, label: self.last_label };
        let (old, mut visited) = (std::mem::replace(&mut self.labels[position(first)], part.label), 0);
        while let Some(&cell) = part.cells.get(visited) {
            visited += 1;
            part.squares += i64::from(
                [[0, 1], [1, 0], [1, 1]]
                    .iter()
                    .all(|[down, right]| self.is_free(position([cell[0] + down, cell[1] + right]))),
            );
            for at in self.labels.size().neighbours(position(cell)) {
                let (beside, label) = ([at.row as u16, at.col as u16], &mut self.labels[at]);
                if *label == old && is_on_this_side(beside) {
                    *label = part.label;
                    part.cells.push(beside);
                }
                if *label != ROCK && *label != part.label {
                    part.doors += 1;
                    part.door_cost += DOOR_COSTS[open_flanks(|at| self.is_free(at), [position(cell), at])];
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

    /// What it gains as one tile. Prices are weak on open ground, so that is measured in free squares, of which a big
    /// tile solves only a part. Each door gives some back, and far more if there is no table to tune its price by.
    fn promise(&self) -> i64 {
        if self.doors > MOST_DOORS || self.spans().iter().all(|span| span.len() > WIDEST_TILE) {
            return -10 * self.doors as i64;
        }
        let handy = self.squares.min(HANDY_SQUARES);
        handy + (self.squares - handy) / 4
            - self.door_cost
            - COST_OF_MORE_DOORS * self.doors.saturating_sub(MANY_DOORS) as i64
    }
}

fn position([row, col]: [u16; 2]) -> Position {
    Position { row: row.into(), col: col.into() }
}
