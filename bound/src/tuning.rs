//! The tuned constants, each with its reason. None of them bears on soundness.

use std::time::Duration;

use crate::tally::LEAF;

/// The first stage has so many rounds, and each has so many times those of the last, so the earlier ones waste a third at most.
pub(crate) const GROWTH: u32 = 4;

/// More rounds than this hardly move the bound.
pub(crate) const MOST_ROUNDS: u32 = 1 << 14;

/// Setting up a stage and summing it take about as long as so many rounds.
pub(crate) const STAGE_OVERHEAD: u32 = 2;

/// A round's time for one cell on one thread, until a stage has measured it.
pub(crate) const GUESSED_ROUND: Duration = Duration::from_nanos(270);

/// A block has about so many cells, at 600 bytes each, or so many strips if that is more.
pub(crate) const BLOCK_CELLS: usize = 1 << 18;
pub(crate) const FEWEST_STRIPS: usize = 15;

/// The root's price is added to the bound once, and keeps the relaxation from growing many trees. In a big
/// region the first hardly matters.
pub(crate) const BIG_ROOT_PRICE: i32 = 5 * LEAF;

/// Up to this area, the price is chosen from a ladder by short trials.
pub(crate) const ROOT_SEARCH_AREA: usize = 1 << 14;
pub(crate) const ROOT_SEARCH_ROUNDS: u32 = 64;
pub(crate) const ROOT_PRICES: [i32; 9] =
    [0, LEAF, 4 * LEAF / 3, 5 * LEAF / 3, 2 * LEAF, 5 * LEAF / 2, 3 * LEAF, 4 * LEAF, 6 * LEAF];
pub(crate) const FIRST_ROOT_PRICE: usize = 4;

/// Half of what joining two trees costs, in leaves, in a garden with some rocks.
pub(crate) const FIRST_PRICE: i32 = 7 * LEAF / 10;

/// A longer stage can start softer, since it has the time to harden. Its last rounds take hard maxima.
pub(crate) const SOFTNESS_PER_ROUND: i32 = 30;
pub(crate) const SOFTEST: i32 = LEAF / 40;
pub(crate) const SOFT_SHARE: f64 = 0.94;

/// Up to so many rounds softness gains nothing, and hard maxima are faster.
pub(crate) const HARD_STAGE: u32 = 32;

/// Above this area even finding the regions takes a time that users notice.
pub(crate) const INSTANT_AREA: usize = 1 << 21;
