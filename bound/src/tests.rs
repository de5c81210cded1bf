//! Soundness, shown on the parts that the search for prices cannot hide behind.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Garden, Grid, Ground, Ledger, Plan, Position, Size, block, generate, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::tally::Tally;
use crate::tier::Tier;
use crate::{Direction, EdgePrices, Limits, Prices, PricesOf, Pricing, bound, equal, plain, region, tally};

fn optimum(garden: &Garden) -> u32 {
    let free = garden.size().positions().filter(|&at| garden.is_free(at));
    let mazes =
        free.powerset().filter_map(|open| judge(garden, Plan::planted(garden, |at| open.contains(&at))).ok());
    mazes.map(|maze| maze.leaves()).max().unwrap_or(0)
}

fn rocky(rows: usize, cols: usize) -> Garden {
    generate(Size::new(rows, cols).unwrap(), 0.15, 1)
}

fn shaped(side: usize, is_free: impl Fn(usize, usize) -> bool) -> Garden {
    let ground = |at: Position| if is_free(at.row, at.col) { Ground::Free } else { Ground::Rock };
    Garden::new(Grid::from_fn(Size::new(side, side).unwrap(), ground), None)
}

/// The garden's tiers in this `memory`, each after `rounds` rounds.
pub(crate) fn priced(garden: &Garden, memory: usize, rounds: u32) -> Vec<Tier> {
    let mut tiers = region::tiers(garden, memory);
    tiers.iter_mut().for_each(|tier| tier.advance(tier.updates_in(rounds), &Budget::unlimited()));
    tiers
}

fn whole(garden: &Garden, rounds: u32) -> Tier {
    priced(garden, usize::MAX, rounds).remove(0)
}

pub(crate) fn tally(tiers: &mut [Tier]) -> Tally {
    tiers.iter_mut().map(Tier::tally).sum()
}

fn cell_by_cell(garden: &Garden, prices: impl Fn(Position, Direction) -> EdgePrices) -> Tally {
    let cell = |at| {
        plain::tally(block::rocks(garden, at), block::kept(garden, at), &plain::around(garden, at, &prices))
    };
    garden.size().positions().map(cell).sum()
}

#[test]
fn the_sum_by_diagonals_is_the_sum_cell_by_cell() {
    let cross = shaped(70, |row, col| row.abs_diff(col) < 3 || (row + col).abs_diff(69) < 3);
    let rocks = rocky(40, 21);
    let is_kept = |at: Position| at.row % 2 == 1 && at.col % 3 < 2 && rocks.free_neighbours(at).count() > 0;
    let ground = |at| if rocks.is_free(at) && is_kept(at) { Ground::Kept } else { rocks.ground()[at] };
    let kept = Garden::new(Grid::from_fn(rocks.size(), ground), None);
    for (garden, memory) in
        [rocky(53, 21), rocky(64, 1), cross, kept].iter().cartesian_product([usize::MAX, 1])
    {
        let mut tiers = priced(garden, memory, 3);
        let by_diagonals = tally(&mut tiers);
        let prices = |from: Position, direction| {
            tiers.iter().find(|tier| tier.rows().contains(&from.row)).unwrap().prices(from, direction)
        };
        assert_eq!(by_diagonals, cell_by_cell(garden, prices));
    }
}

#[test]
fn equal_prices_prove_about_a_third_of_the_cells() {
    let third = 1001 * 1001 / 3;
    assert!((third..third + third / 100).contains(&equal::bound(Size::new(1000, 1000).unwrap())));
}

#[test]
fn every_instruction_set_and_thread_count_gives_the_same_prices() {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        Level::new()
            .as_avx2()
            .map(Level::Avx2)
            .into_iter()
            .chain(Level::new().as_sse4_2().map(Level::Sse4_2)),
    );
    let tally = |(level, threads): (Level, usize)| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut tier = whole(&rocky(70, 23), 0);
            tier.level = level;
            tier.advance(tier.updates_in(40), &Budget::unlimited());
            tier.tally()
        })
    };
    assert!(levels.into_iter().zip(1..).map(tally).all_equal());
}

#[test]
fn prices_go_on_from_any_update_and_come_back_the_same_after_they_were_dropped() {
    let garden = rocky(600, 6);
    let (expected, mut tier) = (whole(&garden, 9).tally(), whole(&garden, 1));
    assert_eq!(tier.updates_in(1), 4);
    for updates in tier.updates()..=tier.updates_in(9) {
        tier.advance(updates, &Budget::unlimited());
        tier.tally();
    }
    assert_eq!(tier.tally(), expected);
    tier.clear();
    tier.advance(tier.updates_in(9), &Budget::unlimited());
    assert_eq!(tier.tally(), expected);
}

#[test]
fn prices_keep_moving_between_long_kept_paths() {
    let ground = |at: Position| if at.row.is_multiple_of(4) { Ground::Kept } else { Ground::Free };
    let garden = Garden::new(Grid::from_fn(Size::new(40, 40).unwrap(), ground), None);
    assert!((410..=475).contains(&bound(&garden, Limits::rounds(2000), &Budget::unlimited())));
}

#[test]
fn memory_follows_the_free_cells() {
    let bytes = |garden: &Garden| whole(garden, 0).bytes();
    assert!(
        20 * bytes(&shaped(1024, |row, col| col < 12 || row >= 1012)) < bytes(&shaped(1024, |_, _| true))
    );
}

#[test]
fn a_region_too_big_for_the_memory_keeps_to_it_and_gets_a_close_bound() {
    let garden = rocky(400, 30);
    let limits = Limits { memory: 4 << 20, ..Limits::rounds(16) };
    let (mut ledger, mut pricing) = (Ledger::new(&garden), Pricing::default());
    while pricing.step(&mut ledger, limits, &Budget::unlimited(), &mut ()).is_none() {
        let held = pricing.regions[&0].tiers.iter().filter(|tier| tier.updates() > 0);
        assert!(held.map(Tier::bytes).sum::<usize>() <= limits.memory);
    }
    assert!(pricing.regions[&0].tiers.len() > 4);
    let in_one_part = bound(&garden, Limits::rounds(16), &Budget::unlimited());
    assert!((in_one_part..in_one_part * 101 / 100).contains(&ledger.bound()));

    // Some of the prices that proved it were dropped, and are made again.
    let (region, mut shown) = (pricing.needed(&ledger)[0], std::collections::HashMap::new());
    let plot = ledger.regions().plot(region);
    let copy = |rows: std::ops::Range<usize>, prices: PricesOf| {
        for at in plot.size().positions().filter(|at| rows.contains(&at.row)) {
            shown.insert(at, [Direction::Right, Direction::Down].map(|direction| prices(at, direction)));
        }
        Ok::<(), ()>(())
    };
    assert_eq!(pricing.show(region, &ledger, &Budget::unlimited(), copy), Ok(ledger.bound()));
    assert_eq!(
        cell_by_cell(&plot, |from, direction| shown[&from][direction as usize]).leaves(),
        ledger.bound()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 300, ..Default::default() })]

    /// Noise is added to good prices, since wild ones give a bound so high that any fault would pass.
    #[test]
    fn no_prices_give_a_bound_under_the_optimum(
        rows in 1..5usize, cols in 1..5usize, rocks in 0.0..0.4, seed: u64, noise_bits in 0..15u32, root_price in 0..3 * Prices::LEAF,
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let mut tier = whole(&garden, 30);
        let optimum = optimum(&garden);
        prop_assert!(tier.tally().leaves() >= optimum);
        let noisy = |from: Position, direction| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ (from.row * 16 + from.col * 2 + direction as usize) as u64);
            tier.prices(from, direction).map(|price| price.saturating_add(rng.random_range(-(1 << noise_bits)..1 << noise_bits)))
        };
        let prices = Prices::from_fn(&garden, Some(root_price), noisy);
        let sum: i32 = garden.size().positions().map(|at| prices.best(at)).sum();
        prop_assert!(tally::leaves((sum + root_price).into()) >= optimum);
        prop_assert!(equal::bound(garden.size()) >= optimum);
        let limits = Limits::rounds(256);
        prop_assert!((optimum..=optimum + 1).contains(&bound(&garden, limits, &Budget::unlimited())));
    }
}
