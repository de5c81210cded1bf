//! Gardens and mazes as the page holds them: a byte for each cell, in reading order.

use std::num::NonZeroU32;
use std::time::Duration;

use nowruz::{Budget, Cell, Grid, Ground, Layout, Plan, Position, Size, Walls};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// By their codes, which `GROUND` in state/work.ts has too.
const GROUNDS: [Ground; 3] = [Ground::Free, Ground::Rock, Ground::Kept];

/// The most for a garden with one best maze. The board waits meanwhile.
const UNIQUE_TIME: Duration = Duration::from_secs(10);

#[derive(Tsify, Serialize, Deserialize)]
pub struct Garden {
    rows: usize,
    cols: usize,
    #[tsify(type = "number | undefined")]
    k: Option<NonZeroU32>,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    ground: Vec<u8>,
}

#[derive(Tsify, Serialize)]
pub struct Place {
    row: usize,
    col: usize,
}

impl From<Position> for Place {
    fn from(Position { row, col }: Position) -> Self {
        Self { row, col }
    }
}

impl From<&nowruz::Garden> for Garden {
    fn from(garden: &nowruz::Garden) -> Self {
        let code = |ground: &Ground| GROUNDS.iter().position(|it| it == ground).unwrap_or_default() as u8;
        let (size, ground) = (garden.size(), garden.ground().values().map(code).collect());
        Self { rows: size.rows(), cols: size.cols(), k: garden.k(), ground }
    }
}

pub fn read(garden: Ts<Garden>) -> Result<nowruz::Garden, JsError> {
    let Garden { rows, cols, k, ground } = garden.to_rust()?;
    let size = Size::new(rows, cols).filter(|size| size.area() == ground.len());
    let size = size.filter(|_| ground.iter().all(|&code| usize::from(code) < GROUNDS.len()));
    let size = size.ok_or_else(|| JsError::new("the garden is damaged"))?;
    Ok(nowruz::Garden::new(Grid::from_fn(size, |at| GROUNDS[usize::from(ground[at.row * cols + at.col])]), k))
}

/// `bushes` has a 1 for each bush. One that lies under a rock does not count.
pub fn plan(garden: &nowruz::Garden, bushes: &[u8]) -> Plan {
    Plan::planted(garden, |at| bushes.get(at.row * garden.size().cols() + at.col) != Some(&1))
}

pub fn bushes(plan: &Plan) -> Vec<u8> {
    plan.values().map(|&cell| u8::from(cell == Cell::Bush)).collect()
}

/// The arguments of `nowruz generate`.
#[derive(Tsify, Deserialize)]
pub struct Recipe {
    kind: Kind,
    rows: usize,
    cols: usize,
    rocks: f64,
    pitch: usize,
    seed: u32,
    unique: bool,
}

#[derive(Tsify, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Scattered,
    Rooms,
    Lanes,
    Diagonals,
}

#[wasm_bindgen]
pub fn generate(recipe: Ts<Recipe>) -> Result<Ts<Garden>, JsError> {
    let Recipe { kind, rows, cols, rocks, pitch, seed, unique } = recipe.to_rust()?;
    let size = Size::new(rows, cols).ok_or_else(|| JsError::new("a garden cannot have this size"))?;
    let walled = |walls| Layout::new(Some(walls), None, Some(pitch));
    let layout = match kind {
        Kind::Scattered => Layout::new(None, Some(rocks), None),
        Kind::Rooms => walled(Walls::Rooms),
        Kind::Lanes => walled(Walls::Lanes),
        Kind::Diagonals => walled(Walls::Diagonals),
    };
    let garden = layout?.generate(size, seed.into());
    let garden = if unique { nowruz::made_unique(&garden, &Budget::of(UNIQUE_TIME))? } else { garden };
    Ok(Garden::from(&garden).into_ts()?)
}
