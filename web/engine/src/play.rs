//! What a player asks for: puzzles, and hints.

use std::time::Duration;

use nowruz::hint::{self, Hint};
use nowruz::{Budget, Size, count, judge};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::garden::{self, Garden};

/// Nobody waits longer for a hint.
const HINT_TIME: Duration = Duration::from_secs(8);

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    /// The bushes of a better maze, if one was found.
    #[tsify(type = "Uint8Array | undefined")]
    better: Option<ByteBuf>,
    is_optimal: bool,
}

#[wasm_bindgen]
pub fn hint(garden: Ts<Garden>, bushes: &[u8]) -> Result<Ts<Advice>, JsError> {
    let garden = garden::read(garden)?;
    let hint = hint::find(&garden, &judge(&garden, garden::plan(&garden, bushes))?, &Budget::of(HINT_TIME))?;
    let better =
        if let Hint::Better(better) = &hint { Some(garden::bushes(better.maze.plan()).into()) } else { None };
    Ok(Advice { better, is_optimal: hint == Hint::Optimal }.into_ts()?)
}

#[wasm_bindgen]
pub fn puzzle(side: usize, is_unique: bool, seed: u32) -> Result<Ts<Garden>, JsError> {
    let size = Size::new(side, side).ok_or_else(|| JsError::new("a garden cannot have this size"))?;
    Ok(Garden::from(&nowruz::puzzle(size, is_unique, seed.into(), &Budget::of(count::TIME))?).into_ts()?)
}
