//! The shapes that [weights](crate::weights) are fitted for. A block can show several.
//!
//! ```text
//!   leaf    straight  bend    fork    cross   on a stalk  on a cross  corners
//!     X       .         X       X       .       X           X
//!   X . X   X . X     X . .   . . .   . . .   X . X       X . X         . X
//!     .       .         .       .       .     X . X       . . .         X .
//!
//!   thicket  two sides  between  four sides  its corners  hemmed in
//!     X        X          .        .           . .          . .
//!   X X X    X X .      X X X    . X .       . X .        . X .
//!     .        .          .        .         . . .        X . .
//! ```
//!
//! Each also counts turned, as far as the north-west cell is not needed.

use nowruz_common::block::{
    Block, CENTRE, EAST, NORTH, NORTH_EAST, SIDES, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};

use crate::weights::SHAPES;

/// The sum of the weights of a block's shapes.
pub(super) fn weighed(open: Block, weights: &[i16; SHAPES]) -> i16 {
    let count = |cells: Block| (open & cells).count_ones() as i16;
    let (sides, corners) = (count(SIDES), count(NORTH_EAST | SOUTH_EAST | SOUTH_WEST));
    let is_straight = sides == 2 && count(NORTH) == count(SOUTH);
    // The open cells on either hand of a leaf's neighbour.
    let flanks = match open & SIDES {
        SOUTH => Some(count(SOUTH_WEST | SOUTH_EAST)),
        EAST => Some(count(NORTH_EAST | SOUTH_EAST)),
        _ => None,
    };
    let touches = |corner: Block, side: Block| i16::from(open & (corner | side | SOUTH) == corner);
    let if_open = [
        i16::from(sides == 1),
        i16::from(is_straight),
        i16::from(sides == 2 && !is_straight),
        i16::from(sides == 3),
        i16::from(sides == 4),
        i16::from(flanks == Some(0)),
        i16::from(flanks == Some(2)),
        touches(SOUTH_EAST, EAST) + touches(SOUTH_WEST, WEST),
    ];
    let if_shut = [
        i16::from(sides <= 1),
        i16::from(sides == 2),
        i16::from(is_straight),
        i16::from(sides == 4),
        i16::from(sides == 4) * corners,
        i16::from(sides + corners >= 6),
    ];
    let (open_weights, shut_weights) = weights.split_at(if_open.len());
    let (counts, weights) = match open & CENTRE {
        0 => (&if_shut[..], shut_weights),
        _ => (&if_open[..], open_weights),
    };
    counts.iter().zip(weights).map(|(count, weight)| count * weight).sum()
}
