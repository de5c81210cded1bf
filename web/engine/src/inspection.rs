//! What the board shows of a maze: its leaves, its flaws and its losses.

use std::time::Duration;

use nowruz::picture::{Paint, Picture};
use nowruz::{Budget, Fault, Run};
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
    leaves: usize,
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

#[wasm_bindgen]
pub fn inspect(garden: Ts<Garden>, bushes: &[u8]) -> Result<Ts<Inspection>, JsError> {
    let garden = garden::read(garden)?;
    let plan = garden::plan(&garden, bushes);
    let picture = Picture::new(&garden, Some(&plan), &Default::default())?;
    let code = |paint: &Paint| match paint {
        Paint::Path => 0,
        Paint::Rock => 1,
        Paint::Bush => 2,
        Paint::Leaf => 3,
        Paint::Kept => 4,
        Paint::Flaw => 5,
    };
    let mut inspection = Inspection {
        paints: picture.paints().values().map(code).collect(),
        leaves: plan.size().positions().filter(|&at| plan.is_leaf(at)).count(),
        cycles: None,
        cut_off: None,
        shut_kept: None,
    };
    for fault in picture.fault().into_iter().flat_map(|_| nowruz::flaws(&garden, &plan)) {
        let (flaws, at) = match fault {
            Fault::Cycle(at) => (&mut inspection.cycles, at),
            Fault::Disconnected(_, at) => (&mut inspection.cut_off, at),
            Fault::KeptShut(at) => (&mut inspection.shut_kept, at),
            other => return Err(other.into()),
        };
        flaws.get_or_insert(Flaws { count: 0, first: at.into() }).count += 1;
    }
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
