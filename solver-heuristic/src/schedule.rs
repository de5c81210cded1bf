//! What each pass does, and when to give up. It goes by counts and never by the clock, so that a run is
//! repeatable and a longer one continues a shorter one.

use nowruz_common::Size;
use rand::{Rng, RngExt};

use crate::canvas::Colour;
use crate::lattice::Lattice;
use crate::tuning::{
    BEAM_FOR_MORE_OVERLAP, BEAM_GROWTH, BEAM_PER_ROW, CELLS_PER_IDLE_PASS, FIRST_BEAM, LATTICE_NOISE,
    LATTICE_PASSES, LATTICE_TILT, LOWEST_LATTICE_WINDOW, LOWEST_WALLED_WINDOW, MOST_PLACES, NOISE,
    OPEN_WINDOW, OVERLAP, PATIENCE, RESUMED_BEAM, SHAKE_AFTER, SHAKE_NOISE, SHAPED_PASSES,
    SURCHARGE_OF_ROCKS, SURCHARGE_PER_ROW, TILT, WIDEST_BEAM,
};

/// The settings of one pass.
#[derive(Clone, Debug)]
pub(crate) struct Effort {
    /// Rows in a window.
    pub(crate) height: usize,
    /// Rows that a band shares with the last.
    pub(crate) overlap: usize,
    /// The beam's width: about how many states it keeps.
    pub(crate) beam: usize,
    /// The most that chance adds to the worth of an open cell.
    pub(crate) noise: i16,
    /// What an open cell is worth more than the one below it.
    pub(crate) tilt: i16,
    pub(crate) drifts: bool,
    pub(crate) prefers_shapes: bool,
    /// The colour whose cells are worth more open.
    pub(crate) favoured: Option<Colour>,
    pub(crate) accepts_losses: bool,
    /// The pass begins at a random wave, and wraps around to the top.
    pub(crate) starts_anywhere: bool,
}

/// Where a maze came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// This search grew it.
    Grown,
    /// It was given, most likely by an earlier run, which may have been cut short within its first pass.
    Given,
}

/// What a candidate knows of its maze before a pass.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub(crate) size: Size,
    pub(crate) origin: Origin,
    pub(crate) lattice: Lattice,
    /// Passes since the maze last gained.
    pub(crate) idle: u32,
}

/// The beam widens from pass to pass. Windows are lower after a pass with a `hindrance`.
/// A maze that has long been idle gets one pass that shakes it out of its rut.
pub(crate) fn effort(pass: u32, situation: Situation, hindrance: i16, rng: &mut impl Rng) -> Effort {
    let Situation { size, origin, lattice, idle } = situation;
    let first_beam = if origin == Origin::Given { RESUMED_BEAM } else { FIRST_BEAM };
    let beam = (first_beam + BEAM_GROWTH * pass as usize).min(WIDEST_BEAM);
    let (in_the_open, calm, tilt) = match lattice {
        Lattice::None => (OPEN_WINDOW, NOISE, TILT),
        _ => {
            let grown = LOWEST_LATTICE_WINDOW + (beam - FIRST_BEAM) / BEAM_PER_ROW;
            (grown.min(OPEN_WINDOW), LATTICE_NOISE, LATTICE_TILT)
        }
    };
    let rows_off = (hindrance as usize).saturating_sub(SURCHARGE_OF_ROCKS) / SURCHARGE_PER_ROW;
    let lowered = in_the_open.saturating_sub(rows_off).max(LOWEST_WALLED_WINDOW);
    let height = lowered + rng.random_range(0..2);
    let favoured = match lattice {
        Lattice::Wanted(colour) if pass < LATTICE_PASSES => Some(colour),
        _ => None,
    };
    let shakes = idle as usize >= SHAKE_AFTER + size.area() / CELLS_PER_IDLE_PASS;
    Effort {
        height,
        overlap: (OVERLAP + usize::from(beam >= BEAM_FOR_MORE_OVERLAP)).min(height / 2 - 1),
        beam,
        noise: if shakes { SHAKE_NOISE } else { calm },
        tilt,
        drifts: lattice == Lattice::None,
        prefers_shapes: lattice == Lattice::None && pass < SHAPED_PASSES,
        favoured,
        accepts_losses: shakes || favoured.is_some(),
        starts_anywhere: origin == Origin::Given && pass == 0,
    }
}

/// A first maze can be far from a region's best, and each pass narrows the doubt.
pub(crate) fn stays_in_race(leaves: u32, record: u32, pass: u32) -> bool {
    let (pass, behind) = (u64::from(pass), u64::from(record.saturating_sub(leaves)));
    let doubt = u64::from(record) / (2 + pass * pass) + 4 / (1 + pass / 4);
    behind < doubt
}

pub(crate) fn has_stalled(pass: u32, record_pass: u32) -> bool {
    pass - record_pass >= PATIENCE.max(record_pass)
}

/// How many regions may make a pass. All get the first, and ties must not hold up the later ones.
pub(crate) fn places(pass: u32) -> usize {
    if pass == 0 { usize::MAX } else { MOST_PLACES.unbounded_shr(pass / 2).max(2) }
}
