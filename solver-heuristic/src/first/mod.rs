//! The first maze of a region.

mod skeleton;
mod stars;

use nowruz_common::{Budget, Cell, Garden, Plan};
use rand::{Rng, RngExt};

use crate::canvas::Canvas;
use crate::tuning::{SKELETON_GRAINS, SKELETON_SHARE};

/// A tree that reaches through the bottlenecks of a garden with one region.
pub(crate) fn first_maze(garden: &Garden, rng: &mut impl Rng, budget: &Budget) -> Canvas {
    let mut canvas = Canvas::of(&Plan::planted(garden, |_| false));
    let free = || canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    let root = free().nth(rng.random_range(0..free().count())).expect("a region has cells");
    canvas[root] = Cell::Open;
    let skeleton_budget = budget.share(SKELETON_SHARE);
    for grain in SKELETON_GRAINS.into_iter().take_while(|_| !skeleton_budget.is_spent()) {
        skeleton::grow(&mut canvas, grain, &skeleton_budget);
    }
    // However short the time, the answer should fill the garden.
    stars::grow(&mut canvas, &budget.without_deadline());
    canvas
}
