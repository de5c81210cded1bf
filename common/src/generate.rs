//! Seeded random gardens.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Garden, Grid, Ground, Size};

/// A garden without `k` in which each cell is a rock with chance `rock_share`.
///
/// The same arguments give the same garden on every machine and in every release.
pub fn generate(size: Size, rock_share: f64, seed: u64) -> Garden {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    // Raw bits, since rand's distributions may change between its versions.
    let mut unit = || (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
    Garden::new(Grid::from_fn(size, |_| if unit() < rock_share { Ground::Rock } else { Ground::Free }), None)
}
