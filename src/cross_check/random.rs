//! Small gardens of mixed shapes and rock shares.

use nowruz_common::{Garden, Size, generate};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LONGEST_SIDE: usize = 12;
/// The cold ILP proves a garden with this many free cells in a fraction of a second.
const MOST_FREE_CELLS: f64 = 34.0;
const ROCK_SHARES: [f64; 7] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45];

/// An endless series of gardens that are small enough for every method.
pub fn random_gardens(seed: u64) -> impl Iterator<Item = Garden> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let attempt = move || {
        let size = Size::new(rng.random_range(1..=LONGEST_SIDE), rng.random_range(1..=LONGEST_SIDE))?;
        let rocks = *ROCK_SHARES.choose(&mut rng)?;
        let free = size.area() as f64 * (1.0 - rocks);
        // Larger gardens are likelier to be taken, or most would be thin strips.
        (free <= MOST_FREE_CELLS && rng.random_bool(free / MOST_FREE_CELLS))
            .then(|| generate(size, rocks, rng.random()))
    };
    std::iter::repeat_with(attempt).flatten()
}
