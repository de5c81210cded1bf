//! The tuned constants, each with its reason. None of them bears on soundness.

use crate::pattern::LEAF;

// Messages

/// Prices are cut off here, and no message says more against an overlap. Wider limits find no lower bound, and
/// these leave room in 16 bits for the difference of two prices.
pub(crate) const DEAREST: i16 = 4 * LEAF - 1;
pub(crate) const WORST_MESSAGE: i16 = -4 * LEAF;

/// The first rounds take hard maxima, which are faster. Softness gains nothing there.
pub(crate) const HARD_ROUNDS: u32 = 32;

/// Softness itself adds to the bound, so the last rounds before each sum are hard.
pub(crate) const HARD_ROUNDS_BEFORE_SUM: u32 = 5;

/// The softness at first, in leaves, and the rounds after which it has faded to a half.
pub(crate) const FIRST_SOFTNESS: f64 = 0.002;
pub(crate) const SOFTNESS_HALVED: f64 = 200.0;

/// More rounds than this hardly move the bound.
pub(crate) const MOST_ROUNDS: u32 = 1 << 14;

/// Prices have stalled once twice the rounds gain less than this part of the bound. All later rounds gain about as much.
pub(crate) const STALL_PART: i64 = 250;
pub(crate) const FEWEST_ROUNDS_TO_STALL: u32 = 16;

/// They have converged once that gains less than this part. Exact parts then gain faster, and take up most of what is left.
pub(crate) const CONVERGED_PART: i64 = 2000;
pub(crate) const FEWEST_ROUNDS_TO_CONVERGE: u32 = 128;

// The first prices

/// Half of what joining two trees costs, in leaves: on open ground, and what rocks on all sides would add.
pub(crate) const PARENT_PRICE: [f64; 2] = [0.62, 0.5];

/// `PARENT_PRICE` for a tile, and what an exit costs its patterns beyond two such prices. Both suit rooms of 7 to 15 a side.
pub(crate) const PARENT_PRICE_IN_TILE: [f64; 2] = [0.625, 0.75];
pub(crate) const EXIT_SURCHARGE: i16 = LEAF / 5;

// The root's price

/// It adds to the bound once, and keeps the relaxation from growing many trees. A big region has more places
/// for them, and minds a leaf less.
pub(crate) const SMALL_ROOT_PRICE: i16 = 7 * (LEAF / 4);
pub(crate) const BIG_ROOT_PRICE: i16 = 3 * LEAF;
pub(crate) const SMALL_REGION_CELLS: usize = 4096;

/// The other prices soon absorb nearly all of an error in the root's, so what still shows is magnified.
pub(crate) const ROOT_RESPONSE: f64 = 32.0;

/// The longest step of the root's price at first, in leaves, and the rounds after which it is half as long.
pub(crate) const FIRST_ROOT_STEP: f64 = 0.3;
pub(crate) const ROOT_STEP_HALVED: f64 = 64.0;
pub(crate) const DEAREST_ROOT: i16 = 7 * LEAF;

// Time and memory

/// The strips that are updated at once. It is also the most threads that a round can use.
pub(crate) const STRIPS_AT_ONCE: usize = 16;

/// The strips that are copied between two looks at the budget.
pub(crate) const STRIPS_IN_A_COPY: usize = 2;

/// The fewest and the most rounds between two sums. A sum costs about half a round.
pub(crate) const SHORTEST_STEP: u32 = 4;
pub(crate) const LONGEST_STEP: u32 = 16;

/// The most bytes of prices by default, at about 280 for a cell. It holds 2048 x 2048 in one tier.
pub const DEFAULT_MEMORY: usize = 1200 << 20;

/// What the regions of a small garden may take together. With less, their prices would be dropped for no real gain.
pub(crate) const LEAST_MEMORY: usize = 64 << 20;

/// A region that does not fit is cut into tiers, of which this number fit at once.
pub(crate) const TIERS_IN_MEMORY: usize = 4;

/// The factor on the rounds of dropped prices at their next turn. Earlier turns then waste a third at most.
pub(crate) const RESTART_GROWTH: u32 = 4;
