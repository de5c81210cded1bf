//! Pruning never loses an optimum, whatever the prices.

mod rules;
mod wide;

use nowruz_common::block::Block;
use nowruz_common::{Garden, Grid, Ground, Position, Size, judge};

use super::descent::Swept;
use super::state::State;
use super::step::Step;
use super::swath::Swath;
use super::sweep::{Allowance, Guide};
use super::trail::best_maze;
use crate::finding::Obstacle;
use crate::slices::tests::{ENDLESS, finish};

/// Drops no state.
struct Unguided;

impl Guide for Unguided {
    type Mark = ();

    fn advance(&mut self, _: &Step) {}

    fn follow(&self, _: &State, (): &(), _: &Step) -> impl Fn(Block, i32) -> Option<()> {
        |_, _| Some(())
    }

    fn hope((): &()) -> i64 {
        0
    }
}

pub(super) fn unlimited() -> Allowance<'static> {
    Allowance { bytes: usize::MAX, slice: &ENDLESS }
}

/// The leaves of the maze that a sweep found, which must be valid.
fn judged(garden: &Garden, sweep: impl Future<Output = Result<Swept, Obstacle>> + Send) -> Option<u32> {
    let (leaves, plan) = finish(sweep).unwrap().best?;
    assert_eq!(judge(garden, plan).unwrap().leaves(), leaves);
    Some(leaves)
}

pub(super) fn unguided_optimum(garden: &Garden) -> u32 {
    let prices = nowruz_bound::Prices::from_fn(garden, 0, |_, _| [0; _]);
    judged(garden, best_maze(&Swath::whole(garden, &prices), Unguided, 1, unlimited())).unwrap_or(0)
}

fn garden_of(size: Size, is_free: impl Fn(Position) -> bool) -> Garden {
    Garden::new(Grid::from_fn(size, |at| if is_free(at) { Ground::Free } else { Ground::Rock }), None)
}
