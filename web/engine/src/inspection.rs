//! What the board shows of a maze: its leaves, its flaws and its losses.

use std::time::Duration;

use nowruz::picture::Picture;
use nowruz::{Budget, Cell, Fault, Position, Run, cut_off_cells, flaws, shortest_cycle};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::garden::{self, Garden, Place};
use crate::solver::MEMORY;

const LOSS_TIME: Duration = Duration::from_secs(3);

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// The codes are `PAINTS` in board/scene.ts.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    paints: Vec<u8>,
    /// Only a valid maze has any to count.
    leaves: Option<usize>,
    /// The cells of one cycle in order, by their numbers. It is the one at the place in `cycles`.
    cycle: Vec<usize>,
    cycles: Option<Flaws>,
    cut_off: Option<Flaws>,
    shut_kept: Option<Flaws>,
}

/// All those of one kind.
#[derive(Tsify, Serialize)]
pub struct Flaws {
    count: usize,
    first: Place,
}

/// Of several cycles it shows that through the first of the `recent` cells that lies on one.
#[wasm_bindgen]
pub fn inspect(garden: Ts<Garden>, bushes: &[u8], recent: &[usize]) -> Result<Ts<Inspection>, JsError> {
    let garden = garden::read(garden)?;
    let (plan, size) = (garden::plan(&garden, bushes), garden.size());
    let (mut cycles, mut cut_off, mut shut_kept) = (Vec::new(), Vec::new(), Vec::new());
    for fault in nowruz::judge(&garden, plan.clone()).err().into_iter().flat_map(|_| flaws(&garden, &plan)) {
        match fault {
            Fault::Cycle(at) => cycles.push(at),
            Fault::Disconnected(_, at) => cut_off.push(at),
            Fault::KeptShut(at) => shut_kept.push(at),
            other => return Err(other.into()),
        }
    }

    let recent = recent.iter().map(|cell| Position { row: cell / size.cols(), col: cell % size.cols() });
    let mut suspects =
        recent.filter(|&at| size.contains(at) && !cycles.is_empty()).chain(cycles.first().copied());
    let cycle = suspects.find_map(|at| shortest_cycle(&plan, at)).unwrap_or_default();
    let is_cut_off = (!cut_off.is_empty()).then(|| cut_off_cells(&plan));
    let code = |at: Position| match plan[at] {
        Cell::Rock => 1,
        Cell::Bush => 2,
        Cell::Open if garden.is_kept(at) => 4,
        Cell::Open if is_cut_off.as_ref().is_some_and(|cells| cells[at]) => 5,
        Cell::Open if plan.is_leaf(at) => 3,
        Cell::Open => 0,
    };
    let is_valid = cycles.is_empty() && cut_off.is_empty() && shut_kept.is_empty();
    let all = |places: &[Position], first: Option<&Position>| {
        Some(Flaws { count: places.len(), first: (*first?).into() })
    };
    let inspection = Inspection {
        paints: size.positions().map(code).collect(),
        leaves: is_valid.then(|| size.positions().filter(|&at| plan.is_leaf(at)).count()),
        cycle: cycle.iter().map(|at| at.row * size.cols() + at.col).collect(),
        cycles: all(&cycles, cycle.first()),
        cut_off: all(&cut_off, cut_off.first()),
        shut_kept: all(&shut_kept, shut_kept.first()),
    };
    Ok(inspection.into_ts()?)
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Losses {
    /// From 0 to 9.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    shades: Vec<u8>,
    /// The leaves lost in 100 cells at the darkest shade.
    darkest: f32,
    /// The leaves that a better maze has more.
    lost: u32,
    is_optimal: bool,
}

#[wasm_bindgen]
pub fn losses(garden: Ts<Garden>, bushes: &[u8]) -> Result<Ts<Losses>, JsError> {
    let garden = garden::read(garden)?;
    let maze = nowruz::judge(&garden, garden::plan(&garden, bushes))?;
    let mut run = Run::with_start(&garden, Some(&maze), 0)?;
    run.set_memory(MEMORY);
    let losses = run
        .losses(&Budget::of(LOSS_TIME))
        .ok_or_else(|| JsError::new("a maze without leaves has no losses"))?;
    let mut picture = Picture::new(&garden, None, &Default::default())?;
    let darkest = picture.shade(&losses.cells)?.darkest;
    let (lost, is_optimal) =
        (losses.best - maze.leaves(), losses.bound as u32 == maze.leaves() && !losses.has_rival);
    Ok(Losses { shades: picture.shades().values().copied().collect(), darkest, lost, is_optimal }
        .into_ts()?)
}
