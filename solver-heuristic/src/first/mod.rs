//! The first maze of a region.

mod skeleton;
mod stars;

use itertools::Itertools;
use nowruz_common::{Budget, Cell, Garden, Plan};
use rand::{Rng, RngExt};

use crate::canvas::{Canvas, Rect};
use crate::mend::mend;
use crate::tuning::{
    CELLS_PER_BARE, CELLS_PER_UNREACHED, GIVEN_CELLS_PER_LEAF, GIVEN_CELLS_PER_UNREACHED, HURRIED_WEIGHT,
    SKELETON_SHARE, SKELETON_WEIGHTS, TILE,
};

/// Trees that reach through the bottlenecks of a garden with one region.
pub(crate) struct FirstMazes {
    /// The one that misses the fewest cells, and so is the better start for the passes.
    pub(crate) furthest: Canvas,
    /// It may have more leaves for now.
    pub(crate) other: Option<Canvas>,
}

impl FirstMazes {
    /// Grows a tree greedily, and where that misses much, another around a skeleton. Both start from the kept cells.
    pub(crate) fn grow(garden: &Garden, rng: &mut impl Rng, budget: &Budget) -> Self {
        let mut canvas = Canvas::in_garden(garden, &Plan::planted(garden, |_| false));
        let cells = garden.free_cells();
        if canvas.has_kept() {
            mend(&mut canvas, rng, budget);
        } else {
            let root = canvas.spots().filter(|&at| canvas[at] == Cell::Bush).nth(rng.random_range(0..cells));
            canvas[root.expect("a region has cells")] = Cell::Open;
        }
        // However short the time, the answer should fill the garden.
        let unhurried = budget.without_deadline();
        let grown = |mut canvas| {
            stars::grow(&mut canvas, &unhurried);
            canvas
        };
        let greedy = grown(canvas.clone());
        let missed = out_of_reach(&greedy);
        let misses_most = 2 * missed >= cells;
        let wants_skeleton =
            missed * CELLS_PER_UNREACHED > cells || in_bare_tiles(&greedy) * CELLS_PER_BARE > cells;
        if !wants_skeleton || if misses_most { &unhurried } else { budget }.is_spent() {
            return Self { furthest: greedy, other: None };
        }
        let skeleton_budget = budget.share(SKELETON_SHARE);
        for least_weight in SKELETON_WEIGHTS.into_iter().take_while(|_| !skeleton_budget.is_spent()) {
            skeleton::grow(&mut canvas, least_weight, &skeleton_budget);
        }
        if misses_most && canvas.leaves() == 0 {
            skeleton::grow(&mut canvas, HURRIED_WEIGHT, &unhurried);
        }
        let boned = grown(canvas);
        let (furthest, other) =
            if out_of_reach(&boned) <= missed { (boned, greedy) } else { (greedy, boned) };
        Self { furthest, other: Some(other) }
    }
}

/// Makes a tree hold more kept cells, and fills the gaps that this leaves.
pub(crate) fn mend_and_fill(canvas: &mut Canvas, rng: &mut impl Rng, budget: &Budget) {
    mend(canvas, rng, budget);
    stars::grow(canvas, &budget.without_deadline());
}

/// Whether a given maze is so good that growing a first maze beside it would waste the time.
pub(crate) fn is_far_reaching(canvas: &Canvas, leaves: u32) -> bool {
    let cells = canvas.spots().filter(|&at| canvas[at] != Cell::Rock).count();
    leaves as usize * GIVEN_CELLS_PER_LEAF >= cells
        && out_of_reach(canvas) * GIVEN_CELLS_PER_UNREACHED <= cells
}

/// The free cells that are more than two steps from the tree.
fn out_of_reach(canvas: &Canvas) -> usize {
    let is_clear = |at| canvas[at] == Cell::Rock || canvas.degree(at) == 0;
    let bushes = canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    bushes.filter(|&at| is_clear(at) && canvas.neighbours(at).into_iter().all(is_clear)).count()
}

/// The free cells in tiles that the tree does not enter: those of whole rooms, and not of scattered pockets.
fn in_bare_tiles(canvas: &Canvas) -> usize {
    let Rect { rows, cols } = canvas.inside();
    let if_bare = |(top, left): (usize, usize)| {
        let span = left..cols.end.min(left + TILE);
        let cells = (top..rows.end.min(top + TILE)).flat_map(|row| &canvas.row(row)[span.clone()]);
        let is_bare = !cells.clone().contains(&Cell::Open);
        if is_bare { cells.filter(|&&cell| cell == Cell::Bush).count() } else { 0 }
    };
    rows.clone().step_by(TILE).cartesian_product(cols.clone().step_by(TILE)).map(if_bare).sum()
}
