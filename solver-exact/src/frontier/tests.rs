//! Pruning never loses an optimum, whatever the prices.

use nowruz_bound::{Direction, Prices};
use nowruz_common::{Budget, Garden, Position, Size, generate, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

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
        std::array::from_fn(|_| rng.random_range(-(1 << bits)..1 << bits))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 150, ..Default::default() })]

    #[test]
    fn any_prices_find_the_enumerated_optimum_and_nothing_above_it(
        rows in 1..7usize, cols in 1..6usize, rocks in 0.05..0.4, seed: u64, bits in 0..31u32, root_price in 0..200_000,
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
