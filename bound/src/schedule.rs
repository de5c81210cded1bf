//! What each round does. It goes by the round's number and never by the clock or the rounds to come, so that a
//! run is repeatable and a longer one continues a shorter one.

use nowruz_common::Garden;

use crate::pattern::{EdgePrices, LEAF, Overlap};
use crate::tuning::{
    BIG_ROOT_PRICE, DEAREST_ROOT, EXIT_SURCHARGE, FIRST_ROOT_STEP, FIRST_SOFTNESS, HARD_ROUNDS,
    HARD_ROUNDS_BEFORE_SUM, LONGEST_STEP, PARENT_PRICE, PARENT_PRICE_IN_TILE, ROOT_RESPONSE,
    ROOT_STEP_HALVED, SHORTEST_STEP, SMALL_REGION_CELLS, SMALL_ROOT_PRICE, SOFTNESS_HALVED,
};

/// The prices before the first round.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub(crate) edge: EdgePrices,
    pub(crate) root: i16,
}

impl Start {
    pub(crate) fn of(plot: &Garden) -> Self {
        let root = if plot.free_cells() <= SMALL_REGION_CELLS { SMALL_ROOT_PRICE } else { BIG_ROOT_PRICE };
        Self::new(parent_price(plot, PARENT_PRICE), root)
    }

    /// For a tile, in which no cell is a root. Returns the most that an exit should cost too.
    pub(crate) fn in_tile(tile: &Garden) -> (Self, i16) {
        let parent = parent_price(tile, PARENT_PRICE_IN_TILE);
        (Self::new(parent, DEAREST_ROOT), 2 * parent + EXIT_SURCHARGE)
    }

    /// For a plot without rocks. A root is worth just what joining two trees costs, and any more is slack.
    pub(crate) fn on_empty_ground(plot: &Garden) -> Self {
        let parent = parent_price(plot, PARENT_PRICE);
        Self::new(parent, 2 * parent)
    }

    /// Each cell pays for its parent and earns as much for each child, as Euler's formula would have it.
    fn new(parent: i16, root: i16) -> Self {
        let edge = std::array::from_fn(|number| match Overlap::all()[number] {
            Overlap { forwards: true, .. } => -parent,
            overlap => parent * i16::from(overlap.is_edge()),
        });
        Self { edge, root }
    }
}

fn parent_price(plot: &Garden, [open, among_rocks]: [f64; 2]) -> i16 {
    let rocky = plot.rock_sides() as f64 / (4 * plot.free_cells().max(1)) as f64;
    ((open + among_rocks * rocky) * f64::from(LEAF)) as i16
}

/// The next count of rounds at which the bound is summed: 4, 8, 16, and then every 16th.
pub(crate) fn next_checkpoint(rounds: u32) -> u32 {
    (rounds + 1).max(SHORTEST_STEP).next_power_of_two().min((rounds + 1).next_multiple_of(LONGEST_STEP))
}

pub(crate) fn is_checkpoint(rounds: u32) -> bool {
    rounds > 0 && next_checkpoint(rounds - 1) == rounds
}

pub(crate) fn softness(rounds: u32) -> i16 {
    if rounds < HARD_ROUNDS || rounds % LONGEST_STEP >= LONGEST_STEP - HARD_ROUNDS_BEFORE_SUM {
        0
    } else {
        (faded(FIRST_SOFTNESS, SOFTNESS_HALVED, rounds).round() as i16).max(1)
    }
}

/// A cell that gains more by being the root than it pays shows that the price is too low, and the other way round.
pub(crate) fn next_root_price(price: i16, root_gain: i32, rounds: u32) -> i16 {
    let most = faded(FIRST_ROOT_STEP, ROOT_STEP_HALVED, rounds);
    let step = (ROOT_RESPONSE * f64::from(root_gain - i32::from(price))).clamp(-most, most);
    (price + step as i16).clamp(0, DEAREST_ROOT)
}

fn faded(leaves: f64, halved: f64, rounds: u32) -> f64 {
    leaves * f64::from(LEAF) * halved / (halved + f64::from(rounds))
}
