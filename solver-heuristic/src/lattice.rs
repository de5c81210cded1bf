//! Lawns: gardens with almost no rocks.
//!
//! The best mazes there open every cell of one chessboard colour, and join them by cells of the other colour
//! that have four neighbours. A third of all cells then are leaves, whatever the sides' remainders. Left alone,
//! the search grows patches of either colour and loses leaves where they meet. So on a lawn the first passes
//! favour one colour, and the later ones sweep the flaws of that lattice together until they cancel.

use nowruz_common::{Garden, Ground};

use crate::canvas::Colour;
use crate::tuning::{BOTH_LATTICES_AREA, LATTICE_CELLS_PER_ROCK_SIDE, UNCUT_LENGTH};

/// The lattices to race in a garden of one region. `None` is the search without one.
pub(crate) fn lattices(garden: &Garden) -> &'static [Option<Colour>] {
    let size = garden.size();
    if size.rows().max(size.cols()) <= UNCUT_LENGTH / 2 || !has_few_rocks(garden) {
        &[None]
    } else if size.area() % 2 == 1 && size.area() <= BOTH_LATTICES_AREA {
        // With an even side, a mirror swaps the colours. With none, they meet the border differently.
        &[Some(Colour::Light), Some(Colour::Dark)]
    } else {
        &[Some(Colour::Light)]
    }
}

fn has_few_rocks(garden: &Garden) -> bool {
    let rows = || garden.ground().rows();
    let changes = |one: &[Ground], other: &[Ground]| one.iter().zip(other).filter(|(a, b)| a != b).count();
    let across: usize = rows().map(|row| changes(row, &row[1..])).sum();
    let down: usize = rows().zip(rows().skip(1)).map(|(row, next)| changes(row, next)).sum();
    let free = garden.ground().values().filter(|&&ground| ground == Ground::Free).count();
    (across + down) * LATTICE_CELLS_PER_ROCK_SIDE <= free
}
