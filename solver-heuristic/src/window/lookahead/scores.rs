//! What a cell scores by its own block.
//!
//! A leaf scores one. Besides, each open cell pays the class price, and each edge earns it back, half at either
//! end. Every tree has one more cell than edges, so that favours none of them. But a partial filling pays once
//! for each class of joined cells, and so for the joining that it still owes.
//!
//! ```text
//!   X . X              X . X      X . X
//!   X . X              X . .      . . .
//!   X X X              X X X      X . X
//!   leaf - price / 2   0          price
//! ```

use std::sync::LazyLock;

use nowruz_common::block::{
    Block, CENTRE, EAST, NORTH, NORTH_EAST, SIDES, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, is_alone, is_leaf,
};

use super::order;
use crate::tuning::LEAF;
use crate::weights::{ByBlock, WEIGHTS};
use crate::window::subproblem::Role;

/// Added to what is not allowed. Three of them still fit in 16 bits.
pub(crate) const FORBIDDEN: i16 = -10_000;

/// A value for each block, in the order of a table.
pub(super) type Scores = [i16; 256];

/// The scores of each role.
#[inline(always)]
pub(super) fn by_role(class_price: i16, prefers_shapes: bool) -> [Scores; 3] {
    let mut scores = UNPRICED[usize::from(prefers_shapes)];
    for (score, share) in scores.as_flattened_mut().iter_mut().zip(PRICE_SHARES.as_flattened()) {
        *score += class_price / 2 * share;
    }
    scores
}

const ROLES: [Role; 3] = [Role::Ring, Role::Plain, Role::Sheltered];

/// The scores at a class price of 0, without the bonus for shapes and with it.
static UNPRICED: LazyLock<[[Scores; 3]; 2]> = LazyLock::new(|| {
    let scores = |role, bonus: &ByBlock| {
        tabled(|open| score(role, open, 0) + if role == Role::Ring { 0 } else { bonus[open] })
    };
    [&[0; _], &WEIGHTS.bonus].map(|bonus| ROLES.map(|role| scores(role, bonus)))
});

/// How many halves of the class price each block earns.
static PRICE_SHARES: LazyLock<[Scores; 3]> =
    LazyLock::new(|| ROLES.map(|role| tabled(|open| score(role, open, 2) - score(role, open, 0))));

/// What the messages count besides the scores.
pub(super) static PROMISE: LazyLock<Scores> = LazyLock::new(|| tabled(|open| WEIGHTS.promise[open]));

fn tabled(value: impl Fn(Block) -> i16) -> Scores {
    std::array::from_fn(|number| value(order::block(&order::TABLE, number)))
}

pub(super) fn score(role: Role, open: Block, class_price: i16) -> i16 {
    let degree = (open & SIDES).count_ones() as i16;
    let priced = class_price / 2 * (degree - 2);
    match role {
        // The new cell may complete an open square, even with cells of the ring.
        _ if has_all(open, CENTRE | EAST | SOUTH | SOUTH_EAST) => FORBIDDEN,
        _ if open & CENTRE == 0 => 0,
        Role::Ring => 0,
        // Other blocks forbid these squares too, but the messages are sharper for knowing it.
        _ if has_all(open, NORTH | NORTH_EAST | EAST) || has_all(open, WEST | SOUTH_WEST | SOUTH) => {
            FORBIDDEN
        }
        Role::Plain if is_alone(open) => FORBIDDEN,
        Role::Plain if is_leaf(open) => LEAF + priced,
        _ => priced,
    }
}

fn has_all(open: Block, cells: Block) -> bool {
    open & cells == cells
}
