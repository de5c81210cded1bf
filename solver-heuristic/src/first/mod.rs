//! The first maze of a region.

mod skeleton;
mod stars;

use nowruz_common::{Budget, Cell, Garden, Ground, Plan};
use rand::{Rng, RngExt};

use crate::canvas::Canvas;
use crate::tuning::{
    ALWAYS_SKELETON_CELLS, CELLS_PER_UNREACHED, HURRIED_WEIGHT, SKELETON_SHARE, SKELETON_WEIGHTS,
};

/// A tree that reaches through the bottlenecks of a garden with one region.
pub(crate) fn first_maze(garden: &Garden, rng: &mut impl Rng, budget: &Budget) -> Canvas {
    let mut canvas = Canvas::of(&Plan::planted(garden, |_| false));
    let free = || canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    let root = free().nth(rng.random_range(0..free().count())).expect("a region has cells");
    canvas[root] = Cell::Open;
    // However short the time, the answer should fill the garden.
    let grown = |mut canvas| {
        stars::grow(&mut canvas, &budget.without_deadline());
        canvas
    };
    let greedy = grown(canvas.clone());
    if budget.without_deadline().is_spent() {
        return greedy;
    }
    let cells = garden.ground().values().filter(|&&ground| ground == Ground::Free).count();
    let missed = out_of_reach(&greedy);
    if cells > ALWAYS_SKELETON_CELLS && missed * CELLS_PER_UNREACHED <= cells
        || budget.is_spent() && 2 * missed < cells
    {
        return greedy;
    }
    let skeleton_budget = budget.share(SKELETON_SHARE);
    for least_weight in SKELETON_WEIGHTS.into_iter().take_while(|_| !skeleton_budget.is_spent()) {
        skeleton::grow(&mut canvas, least_weight, &skeleton_budget);
    }
    if skeleton_budget.is_spent() && 2 * missed >= cells && canvas.leaves() == 0 {
        skeleton::grow(&mut canvas, HURRIED_WEIGHT, &budget.without_deadline());
    }
    std::cmp::min_by_key(grown(canvas), greedy, out_of_reach)
}

/// The free cells that are more than two steps from the tree.
fn out_of_reach(canvas: &Canvas) -> usize {
    let is_clear = |at| canvas[at] == Cell::Rock || canvas.degree(at) == 0;
    let bushes = canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    bushes.filter(|&at| is_clear(at) && canvas.neighbours(at).into_iter().all(is_clear)).count()
}
