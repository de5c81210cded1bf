//! Mending a tree so that it holds the kept cells.
//!
//! The tree is taken apart and put together again as a [forest], cell by cell and in order of importance. A cell that
//! would close a cycle stays shut.
//!
//! ```text
//!   the old tree     the kept cell goes first,     then the old cells, those with most neighbours first
//!    . . . .              X X X X                       . . . .
//!    . X # .              X X # X                       X X # .      this one would close a cycle
//!    . X X .              X o X X                       . o . .
//! ```
//!
//! Pieces that are still apart are then joined by [paths]. Where bushes that would close a cycle bar every way, the forest
//! is built again with such a path in front, and the cycle breaks at an older cell. If even that fails, only one piece
//! stays, and some kept cells are shut. The windows open those later, for a bonus.

mod forest;
mod paths;

use nowruz_common::{Budget, Cell};
use rand::{Rng, RngExt};

use self::forest::Forest;
use crate::canvas::{Canvas, Spot};
use crate::tuning::{MOST_REBUILDS, SMALLEST_ORPHAN};

/// The piles for each degree in [`by_falling_degree`].
const PILES: usize = 4;

/// Leaves one tree with as many kept cells as it can, and as much of the old tree. There need be no old tree.
pub(crate) fn mend(canvas: &mut Canvas, rng: &mut impl Rng, budget: &Budget) {
    let mut urgent = Vec::new();
    for rebuilds in 1.. {
        let old = by_falling_degree(canvas, |at| canvas.is_open(at), rng);
        let mut forest = Forest::of_kept(canvas);
        let usable = old.iter().copied().filter(|&at| forest.can_open(at));
        if !old.is_empty() {
            urgent.splice(0..0, paths::between(&forest, usable));
        }
        urgent.iter().chain(&old).for_each(|&at| forest.open(at));
        join(&mut forest, rng);
        forest.shut_pieces(|piece, _| piece.kept == 0 && piece.cells < SMALLEST_ORPHAN);
        if forest.pieces() == 1 || rebuilds == MOST_REBUILDS || budget.is_spent() {
            return forest.shut_pieces(|_, is_best| !is_best);
        }
    }
}

/// Joins pieces without shutting any cell.
fn join(forest: &mut Forest, rng: &mut impl Rng) {
    let canvas = forest.canvas();
    let links = by_falling_degree(canvas, |at| canvas[at] == Cell::Bush && canvas.degree(at) >= 2, rng);
    links.into_iter().for_each(|at| forest.open(at));
    if forest.pieces() > 1 {
        paths::between(forest, []).into_iter().for_each(|at| forest.open(at));
    }
}

/// The cells that pass a test. Those with more open neighbours join more, so they should be opened first.
/// Equals are dealt into a few piles, which varies their order as a shuffle would, but in sweeps that suit the cache.
fn by_falling_degree(canvas: &Canvas, test: impl Fn(Spot) -> bool, rng: &mut impl Rng) -> Vec<Spot> {
    let mut piles: [[Vec<Spot>; PILES]; 5] = Default::default();
    for at in canvas.spots().filter(|&at| test(at)) {
        piles[usize::from(canvas.degree(at))][rng.random_range(0..PILES)].push(at);
    }
    piles.into_iter().rev().flatten().flatten().collect()
}
