//! Refilling one window of the maze in the best way that a beam finds, so that the maze stays one tree.
//!
//! The window sees the rest of the maze only as its ring, and as the detours in which the outline runs outside
//! from port to port. Leaves of the ring that hang on the window are lifted off first, and put back wherever
//! they still have a cell to hang on.
//!
//! ```text
//!                 +-------+
//!   ~ ~ ~ ~ ~ ~ ~ | ~ ~ ~ | ~ ~     ~  a slab, which knows where the outline comes back from beyond it
//!         +---+   |       |            two detours: one around a leaf, and one through the slab
//!   r   r | r | r | r   r | r       r  the ring, whose gaps are the ports
//!   r   w   w   w   w   w   r       w  the window
//!   r   w   w   w   w   w   r
//!   r   r   r   r   r   r   r
//!   ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
//! ```
//!
//! A [draft] is the same search with a free foot, for a forest.
//!
//! A refill states the [subproblem], ranks each choice by a [lookahead], and runs the [beam]. Each [step] of
//! the beam decides one cell, and keeps track of the outline in [links].

mod beam;
mod bias;
mod gather;
#[cfg(test)]
pub(crate) mod levels;
mod links;
pub(crate) mod lookahead;
mod margin;
mod ring;
mod states;
mod step;
mod subproblem;
#[cfg(test)]
mod tests;
mod twins;

use std::cell::RefCell;

use fearless_simd::Level;
use nowruz_common::Cell;

use self::beam::Beam;
pub(crate) use self::bias::Bias;
pub(crate) use self::ring::{Mates, Port, Ring};
use self::subproblem::Subproblem;
use crate::canvas::{Canvas, FRAME, Spot};
use crate::outline::Strands;

/// The tallest window whose last two columns fit in a history.
pub(crate) const MAX_HEIGHT: usize = 13;
const _: () = assert!(crate::tuning::OPEN_WINDOW < MAX_HEIGHT);

/// What the search of a window found.
pub(crate) struct Finding<T> {
    /// `None` if it changes nothing.
    pub(crate) change: Option<T>,
    /// For each column, how many more classes the best state had than the incumbent.
    pub(crate) surplus: Vec<i8>,
}

/// A new filling of a window.
pub(crate) struct Refill {
    pub(crate) patch: Canvas,
    /// The leaves won.
    pub(crate) gain: i32,
    pub(crate) opens_kept: bool,
    /// How the outline now runs through the window, without the leaves of the ring that hung on it.
    pub(crate) strands: Mates,
}

/// The detours outside a window nest deeper than a state can hold. A shorter window has fewer.
#[derive(Debug)]
pub(crate) struct TooTangled;

/// A leaf of the ring, and the row and column of the window's cell that held it.
type Loose = (Spot, (usize, usize));

thread_local! {
    static BEAM: RefCell<Beam> = RefCell::new(Beam::new());
}

/// Searches the inside of a cut with a beam of about `width` states.
pub(crate) fn refill(
    old: Canvas,
    detours: &Mates,
    width: usize,
    bias: Bias,
    level: Level,
) -> Result<Finding<Refill>, TooTangled> {
    let mut patch = old.clone();
    let ring = Ring::around(&patch.inside());
    let (loose, detours) = lift_leaves(&mut patch, ring, detours);
    let mut problem = Subproblem::of(&patch, &detours, &loose, bias.class_price()).ok_or(TooTangled)?;
    bias.apply(&mut problem);
    let (columns, surplus) =
        BEAM.with_borrow_mut(|beam| (beam.run(level, &problem, width), beam.surplus.clone()));
    let Some(columns) = columns else { return Ok(Finding { change: None, surplus }) };

    plant(&mut patch, ring, columns);
    let strands = Mates::of(ring, Strands::of(&patch, &patch.inside().grown(1)).ends(|side| ring.port(side)));
    put_back(&mut patch, loose);
    let gain = patch.leaves() as i32 - old.leaves() as i32;
    let opens_kept = old.shut_kept().any(|at| patch.is_open(at));
    Ok(Finding { change: (patch != old).then_some(Refill { patch, gain, opens_kept, strands }), surplus })
}

/// Fills a cut with a forest, whatever it held. The row under it must be shut, and stays so, but the search counts on a
/// next window that opens it at will.
pub(crate) fn draft(
    mut patch: Canvas,
    detours: &Mates,
    width: usize,
    bias: Bias,
    level: Level,
) -> Result<Canvas, TooTangled> {
    let ring = Ring::around(&patch.inside());
    let (loose, detours) = lift_leaves(&mut patch, ring, detours);
    plant(&mut patch, ring, vec![0; ring.width]);
    let mut problem = Subproblem::of(&patch, &detours, &loose, bias.class_price()).ok_or(TooTangled)?;
    problem.make_draft(&patch);
    bias.apply(&mut problem);
    let columns = BEAM.with_borrow_mut(|beam| beam.run(level, &problem, width));
    plant(&mut patch, ring, columns.expect("shutting every cell leaves a forest"));
    put_back(&mut patch, loose);
    Ok(patch)
}

/// Shuts the ring's leaves that hang on the window, unless they are kept. Returns them, and both ends of each detour that does not just
/// run around one.
fn lift_leaves(patch: &mut Canvas, ring: Ring, detours: &Mates) -> (Vec<Loose>, Vec<(Port, Port)>) {
    let (mut loose, mut rest) = (Vec::new(), detours.pairs());
    rest.retain(|&(port, mate)| {
        let ((row, col), holder) = ring.cell_after(port.min(mate));
        let cell = patch.spot(row, col);
        let holder = holder.filter(|&(row, col)| {
            port.number().abs_diff(mate.number()) == 1
                && patch.is_open(cell)
                && !patch.is_kept(cell)
                && patch.degree(cell) == 1
                && patch.is_open(patch.spot(row, col))
        });
        loose.extend(holder.filter(|_| port < mate).map(|holder| (cell, holder)));
        holder.is_none()
    });
    loose.iter().for_each(|&(leaf, _)| patch[leaf] = Cell::Bush);
    (loose, rest)
}

/// Opens the lifted leaves that still have a cell to hang on.
fn put_back(patch: &mut Canvas, loose: Vec<Loose>) {
    for (leaf, (row, col)) in loose {
        if patch.is_open(patch.spot(row, col)) {
            patch[leaf] = Cell::Open;
        }
    }
}

/// Writes the beam's filling into the window. The lowest bit of a column is the ring's.
fn plant(patch: &mut Canvas, ring: Ring, columns: Vec<u32>) {
    for (col, open) in (FRAME..FRAME + ring.width).zip(columns) {
        for (row, bit) in (FRAME..FRAME + ring.height).rev().zip(1..) {
            let spot = patch.spot(row, col);
            let shut = if patch[spot] == Cell::Rock { Cell::Rock } else { Cell::Bush };
            patch[spot] = if open >> bit & 1 == 1 { Cell::Open } else { shut };
        }
    }
}
