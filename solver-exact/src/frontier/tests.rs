//! Pruning never loses an optimum, whatever the prices.

use nowruz_bound::{Direction, Prices};
use nowruz_common::{Budget, Garden, Grid, Ground, Position, Size, generate, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sweep::Sweep;
use super::{LONGEST_HEAD, MAX_WIDTH};
use crate::enumeration;

fn best_with_head(garden: &Garden, prices: &Prices, target: u32, head: usize) -> Option<u32> {
    let (leaves, plan) =
        Sweep::new(garden, prices, target, head).run(usize::MAX, &Budget::unlimited()).unwrap().best?;
    assert_eq!(judge(garden, plan).unwrap().leaves(), leaves);
    Some(leaves)
}

/// The same with no head, a short one and the longest.
fn best_from(garden: &Garden, prices: &Prices, target: u32) -> Option<u32> {
    let [plain, others @ ..] = [0, 2, LONGEST_HEAD].map(|head| best_with_head(garden, prices, target, head));
    assert_eq!(others, [plain; 2], "target {target}\n{garden}");
    plain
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

/// A random row, with random cells grown onto it until the enumeration can take no more. In a wide rectangle it
/// lies anywhere.
fn thin_shape(size: Size, rng: &mut Xoshiro256PlusPlus) -> Vec<Position> {
    let (row, length) = (rng.random_range(0..size.rows()), size.cols().min(20));
    let left = rng.random_range(0..=size.cols() - length);
    let mut cells: Vec<_> = (left..left + length).map(|col| Position { row, col }).collect();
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
    for cols in [17, MAX_WIDTH] {
        let leaves = (cols / 2 + 1) as u32;
        for garden in mirrors(Size::new(3, cols).unwrap(), |row, col| row == 0 || col % 2 == 0) {
            assert_optimum(&garden, leaves);
        }
    }
}

/// Rocks from each cell on put the root at or just before it, be that in the head or far from it.
#[test]
fn the_root_may_lie_anywhere() {
    let size = Size::new(5, 6).unwrap();
    for (seed, end) in (0..4).flat_map(|seed| size.positions().skip(2).map(move |end| (seed, end))) {
        let whole = generate(size, 0.1, seed);
        let [garden, ..] =
            mirrors(size, |row, col| Position { row, col } <= end && whole.is_free(Position { row, col }));
        let optimum = enumeration::prove(&garden).bound;
        for prices in
            [random_prices(&garden, seed, 12, Prices::LEAF), Prices::find(&garden, 50, &Budget::unlimited())]
        {
            let found = [optimum.max(1), optimum + 1].map(|target| best_from(&garden, &prices, target));
            assert_eq!(found, [Some(optimum).filter(|&leaves| leaves > 0), None], "\n{garden}");
        }
    }
}

/// A band along the diagonal has so few cells in a row that a sweep needs no pruning.
#[test]
fn wide_bands_have_one_optimum_in_each_mirror_and_transposed() {
    for side in [17, 23, 28, MAX_WIDTH] {
        let rocky = generate(Size::new(side, side).unwrap(), 0.1, side as u64);
        let is_free = |row: usize, col| row.abs_diff(col) <= 2 && rocky.is_free(Position { row, col });
        let [garden, ..] = mirrors(rocky.size(), is_free);
        let transposed = Garden::new(garden.ground().transposed(), None);
        let optimum = best_with_head(&transposed, &random_prices(&transposed, 0, 0, 0), 1, 0).unwrap();
        for garden in mirrors(garden.size(), |row, col| garden.is_free(Position { row, col })) {
            let prices = Prices::find(&garden, 200, &Budget::unlimited());
            assert_eq!(best_with_head(&garden, &prices, optimum, LONGEST_HEAD), Some(optimum), "\n{garden}");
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
        let optimum = best_with_head(&garden, &random_prices(&garden, seed, 0, 0), 1, 0).unwrap();
        prop_assert_eq!(best_from(&garden, &Prices::find(&garden, 100, &Budget::unlimited()), optimum), Some(optimum));
    }
}
