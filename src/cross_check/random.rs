//! Small gardens of mixed shapes and rock shares.

use nowruz_common::{Garden, Ground, Size, generate};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LONGEST_SIDE: usize = 12;
/// The cold ILP proves a garden with this many free cells in a fraction of a second.
const MOST_FREE_CELLS: f64 = 34.0;
const ROCK_SHARES: [f64; 7] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45];

/// From about one kept cell to so many that few gardens have a maze.
const KEPT_SHARES: [f64; 5] = [0.04, 0.1, 0.2, 0.35, 0.5];

/// Which gardens to draw. Start from `Sampling::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// The same seed gives the same series.
    pub seed: u64,
    /// Also draw kept cells, which may leave no maze.
    pub kept: bool,
}

/// An endless series of gardens that are small enough for every method.
pub fn random_gardens(Sampling { seed, kept }: Sampling) -> impl Iterator<Item = Garden> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let attempt = move || {
        let size = Size::new(rng.random_range(1..=LONGEST_SIDE), rng.random_range(1..=LONGEST_SIDE))?;
        let rocks = *ROCK_SHARES.choose(&mut rng)?;
        let free = size.area() as f64 * (1.0 - rocks);
        // Larger gardens are likelier to be taken, or most would be thin strips.
        let is_taken = free <= MOST_FREE_CELLS && rng.random_bool(free / MOST_FREE_CELLS);
        let garden = is_taken.then(|| generate(size, rocks, rng.random()))?;
        if !kept {
            return Some(garden);
        }
        let share = *KEPT_SHARES.choose(&mut rng)?;
        let keep =
            |&it: &Ground| if it == Ground::Free && rng.random_bool(share) { Ground::Kept } else { it };
        Some(Garden::new(garden.ground().map(keep), None))
    };
    std::iter::repeat_with(attempt).flatten()
}
