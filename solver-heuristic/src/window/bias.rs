//! Small changes to the worth of open cells, which choose among fillings with about equal leaves.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::subproblem::Subproblem;
use crate::tuning::{CLASS_PRICE, DRIFT, LATTICE_BONUS};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bias {
    pub(crate) seed: u64,
    /// The most that chance adds or takes, so that the search drifts across plateaus.
    pub(crate) noise: i16,
    /// What a cell is worth more than the one below it.
    pub(crate) tilt: i16,
    /// Whether cells get their [`DRIFT`].
    pub(crate) drifts: bool,
    /// What the window's [zones](crate::surcharges) add to the class price.
    pub(crate) surcharge: i16,
    /// If a colour is favoured, whether it is that of the window's first cell.
    pub(crate) favours_corner: Option<bool>,
    /// Whether shapes get their [bonus](crate::weights::Weights::bonus).
    pub(crate) prefers_shapes: bool,
}

impl Bias {
    /// It is even, since each end of an edge earns half.
    pub(super) fn class_price(self) -> i16 {
        (CLASS_PRICE + self.surcharge) / 2 * 2
    }

    pub(super) fn apply(self, problem: &mut Subproblem) {
        problem.prefers_shapes = self.prefers_shapes;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let middle = problem.stride as i16 / 2;
        for (sites, col) in problem.sites.chunks_mut(problem.stride).zip(0..) {
            let bytes = (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())).to_le_bytes();
            for ((site, byte), row) in sites.iter_mut().zip(bytes).zip(0..) {
                let chance = (i16::from(byte as i8) * self.noise + 64) >> 7;
                let favoured = self.favours_corner == Some((row + col) % 2 == 0);
                site.bonus += chance + self.tilt * (middle - row) + i16::from(favoured) * LATTICE_BONUS;
            }
        }
        if self.drifts {
            drift(problem);
        }
    }
}

/// Sites of the ring get one too, by the wrong neighbours, but they are fixed.
fn drift(Subproblem { sites, stride, .. }: &mut Subproblem) {
    for at in *stride..sites.len() - *stride {
        let degree: usize = [at - *stride, at - 1, at + 1, at + *stride]
            .map(|beside| usize::from(sites[beside].open))
            .iter()
            .sum();
        sites[at].bonus += DRIFT[usize::from(sites[at].open)][degree];
    }
}
