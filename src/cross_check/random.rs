//! Random gardens of mixed shapes and rock shares.

use nowruz_common::{Garden, Ground, Layout, Size, Walls};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LONGEST_SIDE: usize = 12;
/// The cold ILP proves a garden with this many free cells in a fraction of a second.
const MOST_FREE_CELLS: f64 = 34.0;
const ROCK_SHARES: [f64; 7] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45];

/// Without a size, a garden with walls has such sides. It then has several tiles, and too many cells for microlp to try.
const WALLED_SIDES: std::ops::RangeInclusive<usize> = 26..=30;
const PITCHES: std::ops::RangeInclusive<usize> = 3..=8;

/// From about one kept cell to so many that few small gardens have a maze. Larger ones get no more cells than those.
const KEPT_SHARES: [f64; 5] = [0.04, 0.1, 0.2, 0.35, 0.5];

/// Which gardens to draw. Start from `Sampling::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// The same seed gives the same series.
    pub seed: u64,
    /// Also draw kept cells, which may leave no maze.
    pub kept: bool,
    /// That of every garden. By default those with scattered rocks are small enough for every method.
    pub size: Option<Size>,
    /// In place of scattered rocks, with a pitch from 3 to 8.
    pub walls: Option<Walls>,
}

/// An endless series.
pub fn random_gardens(Sampling { seed, kept, size, walls }: Sampling) -> impl Iterator<Item = Garden> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let attempt = move || {
        let garden = match walls {
            Some(walls) => walled(walls, size, &mut rng)?,
            None => scattered(size, &mut rng)?,
        };
        if kept { with_kept_cells(&garden, &mut rng) } else { Some(garden) }
    };
    std::iter::repeat_with(attempt).flatten()
}

fn scattered(given: Option<Size>, rng: &mut Xoshiro256PlusPlus) -> Option<Garden> {
    let size = given
        .or_else(|| Size::new(rng.random_range(1..=LONGEST_SIDE), rng.random_range(1..=LONGEST_SIDE)))?;
    let rocks = *ROCK_SHARES.choose(rng)?;
    let free = size.area() as f64 * (1.0 - rocks);
    // Larger gardens are likelier to be taken, or most would be thin strips.
    let is_taken = given.is_some() || free <= MOST_FREE_CELLS && rng.random_bool(free / MOST_FREE_CELLS);
    is_taken.then(|| Some(Layout::new(None, Some(rocks), None).ok()?.generate(size, rng.random())))?
}

fn walled(walls: Walls, size: Option<Size>, rng: &mut Xoshiro256PlusPlus) -> Option<Garden> {
    let size = size.or_else(|| Size::new(rng.random_range(WALLED_SIDES), rng.random_range(WALLED_SIDES)))?;
    Some(Layout::new(Some(walls), None, Some(rng.random_range(PITCHES))).ok()?.generate(size, rng.random()))
}

fn with_kept_cells(garden: &Garden, rng: &mut Xoshiro256PlusPlus) -> Option<Garden> {
    let share = KEPT_SHARES.choose(rng)? * (MOST_FREE_CELLS / garden.free_cells() as f64).min(1.0);
    let keep = |&it: &Ground| if it == Ground::Free && rng.random_bool(share) { Ground::Kept } else { it };
    Some(Garden::new(garden.ground().map(keep), None))
}
