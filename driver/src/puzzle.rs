//! Gardens to be solved by hand, whose `k` is their proved optimum.

use std::num::NonZeroU32;

use nowruz_common::{Budget, Cell, Garden, Grid, Ground, Plan, Position, Regions, Size, generate};
use nowruz_exact::Mazes;

use crate::{NoCount, Resources, Run};

/// Fewer leave the same lattice to be found each time, and more leave only corridors.
const ROCKS: f64 = 0.12;

/// After this many gardens, one that a greedy player solves will do. In the smallest sizes there is no other.
const MOST_TRIES: u64 = 200;

/// The garden with a few more rocks, so that it has exactly one optimal maze. It keeps its optimum, which becomes its `k` unless
/// that is 0. A garden of rocks alone stays as it is. It runs on all cores.
///
/// # Errors
/// If the garden's optimal mazes cannot be counted.
pub fn made_unique(garden: &Garden, budget: &Budget) -> Result<Garden, NoCount> {
    let mut ground = garden.ground().clone();
    loop {
        let best = optima(&Garden::new(ground.clone(), None), budget)?;
        // A rock leaves just the mazes that have a bush there. So the best place is one that nearly all leave open.
        let shares = best.shares();
        let in_doubt = ground.size().positions().filter(|&at| 0.0 < shares[at] && shares[at] < 1.0);
        match in_doubt.max_by(|&one, &other| shares[one].total_cmp(&shares[other])) {
            Some(at) => ground[at] = Ground::Rock,
            None => return Ok(Garden::new(ground, NonZeroU32::new(best.leaves()))),
        }
    }
}

/// A garden of one region, in which a player who always digs what gains the most at once falls short of the optimum, wherever
/// that player begins. With `is_unique` it has exactly one optimal maze. The same seed gives the same one on any machine.
///
/// # Errors
/// If gardens of that size cannot be counted.
pub fn puzzle(size: Size, is_unique: bool, seed: u64, budget: &Budget) -> Result<Garden, NoCount> {
    let mut garden = generate(size, 0.0, 0);
    for number in 0..MOST_TRIES {
        garden = main_region(&generate(size, ROCKS, seed.wrapping_mul(MOST_TRIES).wrapping_add(number)));
        garden = match is_unique {
            true => made_unique(&garden, budget)?,
            false => Garden::new(garden.ground().clone(), NonZeroU32::new(optima(&garden, budget)?.leaves())),
        };
        let greedy =
            size.positions().filter(|&at| garden.is_free(at)).map(|at| greedy_leaves(&garden, at)).max();
        if main_region(&garden).ground() == garden.ground() && greedy < garden.k().map(NonZeroU32::get) {
            break;
        }
    }
    Ok(garden)
}

fn optima(garden: &Garden, budget: &Budget) -> Result<Mazes, NoCount> {
    let mut run = Run::new(garden, 0);
    run.set_threads(Resources::available().threads);
    run.count(None, budget, &mut ())
}

/// With rocks on the cells that are cut off from it.
fn main_region(garden: &Garden) -> Garden {
    let regions = Regions::of(garden);
    let is_inside = |at| regions.by_rank().first().is_some_and(|&region| regions.holds(region, at));
    let ground = |at| if is_inside(at) { garden.ground()[at] } else { Ground::Rock };
    Garden::new(Grid::from_fn(garden.size(), ground), None)
}

/// Each move digs a cell that adds a leaf if there is one, and of those the one with the most room to dig on from it.
fn greedy_leaves(garden: &Garden, first: Position) -> u32 {
    let mut plan = Plan::planted(garden, |at| at == first);
    loop {
        let merit = |at: Position| {
            let room = garden
                .free_neighbours(at)
                .filter(|&it| plan[it] == Cell::Bush && plan.open_neighbours(it).count() == 0);
            (plan.open_neighbours(at).all(|parent| !plan.is_leaf(parent)), room.count())
        };
        let moves = plan
            .size()
            .positions()
            .filter(|&at| plan[at] == Cell::Bush && plan.open_neighbours(at).count() == 1);
        match moves.max_by_key(|&at| merit(at)) {
            Some(at) => plan[at] = Cell::Open,
            None => return plan.size().positions().filter(|&at| plan.is_leaf(at)).count() as u32,
        }
    }
}

#[test]
fn a_greedy_player_solves_an_empty_strip_and_no_puzzle() {
    let greedy = |garden: &Garden| {
        garden.size().positions().filter(|&at| garden.is_free(at)).map(|at| greedy_leaves(garden, at)).max()
    };
    assert_eq!(greedy(&generate(Size::new(3, 5).unwrap(), 0.0, 0)), Some(6));
    for seed in 1..=30 {
        let garden = puzzle(Size::new(5, 5).unwrap(), false, seed, &Budget::unlimited()).unwrap();
        assert!(greedy(&garden) < garden.k().map(NonZeroU32::get), "{garden}");
    }
}
