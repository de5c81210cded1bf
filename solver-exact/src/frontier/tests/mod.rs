//! No rule, cut or price loses an optimum.

mod counts;
mod rules;
mod sums;
mod wide;

use nowruz_bound::{Direction, GuideSearch, Prices};
use nowruz_common::{Garden, Grid, Ground, Position, Regions, Size, generate, judge};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::descent::Question;
use super::thin::Thin;
use crate::slices::Allowance;
use crate::slices::tests::{ENDLESS, finish};

pub(super) const ANY_LEAVES: Question = Question { to_beat: 0, bound: u32::MAX };

pub(super) fn unlimited() -> Allowance<'static> {
    Allowance { bytes: usize::MAX, slice: &ENDLESS }
}

/// By the plain sweep, which shares nothing with the parts.
pub(super) fn plain_optimum(garden: &Garden) -> u32 {
    let best = finish(Thin::new(garden, 12).unwrap().best_maze(unlimited())).unwrap();
    best.map_or(0, |(leaves, plan)| {
        assert_eq!(judge(garden, plan).unwrap().leaves(), leaves);
        leaves
    })
}

fn garden_of(size: Size, is_free: impl Fn(Position) -> bool) -> Garden {
    Garden::new(Grid::from_fn(size, |at| if is_free(at) { Ground::Free } else { Ground::Rock }), None)
}

pub(super) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The first region of each garden that has two cells or more, with kept cells in every third.
pub(super) fn regions(
    sides: std::ops::Range<usize>,
    count: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Garden> {
    let region = |number: usize| {
        let size = Size::new(rng.random_range(sides.clone()), rng.random_range(sides.clone()))?;
        let rocky = generate(size, rng.random_range(0.0..0.35), rng.random());
        let keep = |&it: &Ground| {
            if it == Ground::Free && number % 3 == 2 && rng.random_bool(0.15) { Ground::Kept } else { it }
        };
        let regions = Regions::of(&Garden::new(rocky.ground().map(keep), None));
        Some(regions.plot(*regions.by_rank().first().filter(|region| region.cells() > 1)?))
    };
    (0..).filter_map(region).take(count).collect()
}

/// Noise is added to good prices, since wild ones give a bound so high that any fault would pass.
fn noisy_prices(garden: &Garden, noise: i16, rng: &mut Xoshiro256PlusPlus) -> Prices {
    let mut prices = GuideSearch::new(garden, usize::MAX).unwrap().advance(32).prices();
    for (at, direction) in
        itertools::iproduct!(garden.size().positions(), [Direction::Right, Direction::Down])
    {
        for price in prices.of_edge(at, direction).into_iter().flatten() {
            *price += rng.random_range(-noise..=noise);
        }
    }
    prices
}
