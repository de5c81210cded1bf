//! Soundness, shown on the parts that the search for prices cannot hide behind.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Garden, Plan, Position, Size, generate, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::block::Block;
use crate::pattern::OVERLAPS;
use crate::stage::Stage;
use crate::tally::LEAF;
use crate::{Direction, Options, Overlap, Prices, bound, torus};

fn optimum(garden: &Garden) -> u32 {
    let free = garden.size().positions().filter(|&at| garden.is_free(at));
    let mazes =
        free.powerset().filter_map(|open| judge(garden, Plan::planted(garden, |at| open.contains(&at))).ok());
    mazes.map(|maze| maze.leaves()).max().unwrap()
}

#[test]
fn the_sum_by_strips_is_the_sum_cell_by_cell() {
    let garden = generate(Size::new(53, 21).unwrap(), 0.15, 1);
    let (stage, mut block) = (Stage::new(&garden, 3), Block::default());
    stage.bound(&garden, &mut block, &Budget::unlimited());
    let prices = Prices::from_fn(&garden, stage.root_price, |from, direction| block.tariff(from, direction));
    assert_eq!(
        block.sum(&garden, 4, stage.sweep(0)),
        garden.size().positions().map(|at| prices.best(at)).sum()
    );
}

#[test]
fn arrays_of_prices_have_a_place_for_every_overlap() {
    assert_eq!(Overlap::all().len(), OVERLAPS);
}

#[test]
fn equal_prices_prove_about_a_third_of_the_cells() {
    let third = 1001 * 1001 / 3;
    assert!((third..third + third / 100).contains(&torus::bound(Size::new(1000, 1000).unwrap())));
}

#[test]
fn every_instruction_set_and_thread_count_gives_the_same_prices() {
    let garden = generate(Size::new(70, 23).unwrap(), 0.15, 1);
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    let sum = |(&level, threads): (&Level, usize)| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (stage, mut block) = (Stage { level, ..Stage::new(&garden, 20) }, Block::default());
            stage.bound(&garden, &mut block, &Budget::unlimited());
            block.sum(&garden, 5, stage.sweep(0))
        })
    };
    assert!(levels.iter().zip([2, 3, 1, 4]).map(sum).all_equal());
}

#[test]
fn small_blocks_sum_each_cell_once_and_lose_little() {
    let garden = generate(Size::new(101, 20).unwrap(), 0.15, 1);
    let sums = |rounds| {
        let stage = |in_block| Stage { in_block, ..Stage::new(&garden, rounds) };
        [1, 2, 3, 99].map(|in_block| {
            stage(in_block).sum(&garden, &mut Block::default(), &Budget::unlimited()).unwrap()
        })
    };
    assert!(sums(0).iter().all_equal());
    let [small @ .., whole] = sums(200);
    assert!(small.iter().all(|sum| sum.abs_diff(whole) < LEAF as u64), "{small:?} {whole}");
}

#[test]
fn a_block_hands_its_lower_edges_to_the_next_unchanged() {
    let garden = generate(Size::new(80, 9).unwrap(), 0.15, 1);
    let (stage, mut block) = (Stage::new(&garden, 5), Block::default());
    let mut seam = |top, strips| {
        block.reset(&garden, top, strips);
        stage.anneal(&mut block, &Budget::unlimited());
        (0..9).map(|col| block.tariff(Position { row: 31, col }, Direction::Down)).collect_vec()
    };
    let left_behind = seam(0, 3);
    assert_eq!(left_behind, seam(32, 3));
    assert!(!left_behind.iter().all_equal());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 300, ..Default::default() })]

    /// Noise is added to good prices, since wild ones give a bound so high that any fault would pass.
    #[test]
    fn no_prices_give_a_bound_under_the_optimum(
        rows in 1..5usize, cols in 1..5usize, rocks in 0.0..0.4, seed: u64, noise_bits in 0..31u32, root_price in 0..3 * LEAF,
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let mut block = Block::default();
        Stage { root_price, ..Stage::new(&garden, 30) }.bound(&garden, &mut block, &Budget::unlimited());
        let noisy = |from: Position, direction| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ (from.row * 16 + from.col * 2 + direction as usize) as u64);
            block.tariff(from, direction).map(|price| price + rng.random_range(-(1 << noise_bits)..1 << noise_bits))
        };
        let optimum = optimum(&garden);
        prop_assert!(Prices::from_fn(&garden, root_price, noisy).bound() >= optimum);
        prop_assert!(torus::bound(garden.size()) >= optimum);
        let options = Options { rounds: Some(256), ..Options::default() };
        prop_assert!((optimum..=optimum + 1).contains(&bound(&garden, &options, &Budget::unlimited())));
    }
}
