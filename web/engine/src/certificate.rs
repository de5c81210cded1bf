//! The file with which `nowruz verify` checks a proof.

use nowruz::exact::Method;
use nowruz::{Budget, Run, Task, judge};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::garden::{self, Garden};
use crate::solver::MEMORY;

#[derive(Tsify, Serialize)]
pub struct Certificate {
    #[tsify(type = "Uint8Array")]
    file: ByteBuf,
    /// The one that the file proves.
    bound: u32,
}

/// The page keeps only a proof's result, so this proves again that no maze beats the one with these `bushes`. Without
/// them it proves that there is none.
#[wasm_bindgen]
pub fn certificate(garden: Ts<Garden>, bushes: Option<Vec<u8>>) -> Result<Ts<Certificate>, JsError> {
    let garden = garden::read(garden)?;
    let best = bushes.map(|bushes| judge(&garden, garden::plan(&garden, &bushes))).transpose()?;
    let (mut run, mut file) = (Run::with_start(&garden, best.as_ref(), 0)?, Vec::new());
    run.set_memory(MEMORY);
    let task = Task::exact(None, Method::Frontier, true).for_certificate(true);
    task.perform(&mut run, &task.time().map_or_else(Budget::unlimited, Budget::of), &mut ());
    let bound = run.write_certificate(&Budget::unlimited(), &mut file)?;
    Ok(Certificate { file: file.into(), bound }.into_ts()?)
}
