//! Pruning never loses an optimum, whatever the prices.

use nowruz_bound::{Direction, Prices};
use nowruz_common::{Budget, Garden, Grid, Ground, Position, Size, generate, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::MAX_WIDTH;
use super::sweep::sweep;
use crate::enumeration;

fn best_from(garden: &Garden, prices: &Prices, target: u32) -> Option<u32> {
    let (leaves, plan) = sweep(garden, prices, target, usize::MAX, &Budget::unlimited()).unwrap().best?;
    assert_eq!(judge(garden, plan).unwrap().leaves(), leaves);
    Some(leaves)
}

fn random_prices(garden: &Garden, seed: u64, bits: u32, root_price: i32) -> Prices {
    Prices::from_fn(garden, root_price, |from: Position, direction: Direction| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(
            seed ^ (from.row * 64 + from.col * 2 + direction as usize) as u64,
        );
        std::array::from_fn(|_| rng.random_range(-(1 << bits)..1 << bits) as i16)
    })
}

/// The garden whose free cells are these, and its three mirrors.
fn mirrors(size: Size, is_free: impl Fn(usize, usize) -> bool) -> [Garden; 4] {
    [(false, false), (false, true), (true, false), (true, true)].map(|(upside_down, backwards)| {
        let ground = |Position { row, col }| {
            let row = if upside_down { size.rows() - 1 - row } else { row };
            let col = if backwards { size.cols() - 1 - col } else { col };
            if is_free(row, col) { Ground::Free } else { Ground::Rock }
        };
        Garden::new(Grid::from_fn(size, ground), None)
    })
}

/// A row from side to side, with random cells grown onto it until the enumeration can take no more.
fn thin_shape(size: Size, rng: &mut Xoshiro256PlusPlus) -> Vec<Position> {
    let row = rng.random_range(0..size.rows());
    let mut cells: Vec<_> = (0..size.cols()).map(|col| Position { row, col }).collect();
    while cells.len() < enumeration::MAX_CELLS {
        let beside: Vec<_> = size.neighbours(cells[rng.random_range(0..cells.len())]).collect();
        let cell = beside[rng.random_range(0..beside.len())];
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

/// Only tight prices will do here: without pruning, a free row has a state for each set of its cells.
fn assert_optimum(garden: &Garden, optimum: u32) {
    let prices = Prices::find(garden, 64, &Budget::unlimited());
    let found = [optimum, optimum + 1].map(|target| best_from(garden, &prices, target));
    assert_eq!(found, [Some(optimum), None], "\n{garden}");
}

#[test]
fn thin_shapes_up_to_the_greatest_width_have_the_enumerated_optimum_in_each_mirror() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(17);
    for cols in 17..=MAX_WIDTH {
        let size = Size::new(2 + cols % 3, cols).unwrap();
        let cells = thin_shape(size, &mut rng);
        let gardens = mirrors(size, |row, col| cells.contains(&Position { row, col }));
        let optimum = enumeration::prove(&gardens[0]).bound;
        gardens.iter().for_each(|garden| assert_optimum(garden, optimum));
    }
}

/// Its teeth make as many crossings as a row can hold: all in one class, or upside down each in its own.
#[test]
fn a_comb_up_to_the_greatest_width_has_a_leaf_on_each_tooth() {
    for cols in [17, MAX_WIDTH - 1, MAX_WIDTH] {
        let leaves = (cols / 2 + 1) as u32;
        for garden in mirrors(Size::new(3, cols).unwrap(), |row, col| row == 0 || col % 2 == 0) {
            assert_optimum(&garden, leaves);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 150, ..Default::default() })]

    #[test]
    fn any_prices_find_the_enumerated_optimum_and_nothing_above_it(
        rows in 1..7usize, cols in 1..6usize, rocks in 0.05..0.4, seed: u64, bits in 0..16u32, root_price in 0..3 * Prices::LEAF,
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let optimum = enumeration::prove(&garden).bound;
        prop_assume!(optimum > 0);
        for prices in [random_prices(&garden, seed, bits, root_price), Prices::find(&garden, 100, &Budget::unlimited())] {
            prop_assert!(prices.bound() >= optimum);
            prop_assert_eq!([1, optimum, optimum + 1].map(|target| best_from(&garden, &prices, target)), [Some(optimum), Some(optimum), None]);
        }
    }

    /// Past the enumeration's reach, and with enough states for many stretches.
    #[test]
    fn tight_prices_find_what_a_sweep_without_pruning_finds(rows in 6..20usize, cols in 5..9usize, rocks in 0.05..0.3, seed: u64) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let optimum = best_from(&garden, &random_prices(&garden, seed, 0, 0), 1).unwrap();
        prop_assert_eq!(best_from(&garden, &Prices::find(&garden, 100, &Budget::unlimited()), optimum), Some(optimum));
    }
}
