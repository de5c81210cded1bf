//! Lattices, for gardens with almost no rocks.
//!
//! The best mazes that we know there open every cell of one chessboard colour, and join them by cells of the
//! other colour that have four neighbours. A third of all cells then are leaves, whatever the sides' remainders.
//! Left alone, the search grows patches of either colour and loses leaves where they meet. So the first passes
//! favour one colour, and the later ones sweep the flaws of that lattice together until they cancel.

use nowruz_common::{Cell, Garden, Plan};

use crate::canvas::Colour;
use crate::tuning::{BOTH_LATTICES_AREA, LAID_LATTICE_SHARE, LATTICE_CELLS_PER_ROCK_SIDE, UNCUT_LENGTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    /// The garden is too rocky or too small for one.
    None,
    /// The first passes lay it, on this colour.
    Wanted(Colour),
    /// The maze has one already.
    Laid,
}

/// The lattices to race in a garden of one region.
pub(crate) fn to_race(garden: &Garden) -> &'static [Lattice] {
    let size = garden.size();
    let has_few_rocks = garden.rock_sides() * LATTICE_CELLS_PER_ROCK_SIDE <= garden.free_cells();
    if size.rows().max(size.cols()) <= UNCUT_LENGTH / 2 || !has_few_rocks {
        &[Lattice::None]
    } else if garden.kept_cells() > 0 {
        let dark = garden.kept().filter(|at| (at.row + at.col) % 2 == 1).count();
        if 2 * dark > garden.kept_cells() {
            &[Lattice::Wanted(Colour::Dark)]
        } else {
            &[Lattice::Wanted(Colour::Light)]
        }
    } else if size.area() % 2 == 1 && size.area() <= BOTH_LATTICES_AREA {
        // With an even side, a mirror swaps the colours. With none, they meet the border differently.
        &[Lattice::Wanted(Colour::Light), Lattice::Wanted(Colour::Dark)]
    } else {
        &[Lattice::Wanted(Colour::Light)]
    }
}

/// The lattice that a given maze has, or is nearer to.
pub(crate) fn of_maze(garden: &Garden, plan: &Plan) -> Lattice {
    if to_race(garden) == [Lattice::None] {
        return Lattice::None;
    }
    let [light, dark] = [0, 1].map(|parity| {
        let cells = plan.size().positions().filter(|at| (at.row + at.col) % 2 == parity);
        let count = |cell: Cell| cells.clone().filter(|&at| plan[at] == cell).count() as f64;
        let open = count(Cell::Open);
        open / (open + count(Cell::Bush))
    });
    if light.max(dark) >= LAID_LATTICE_SHARE {
        Lattice::Laid
    } else {
        Lattice::Wanted(if light >= dark { Colour::Light } else { Colour::Dark })
    }
}
