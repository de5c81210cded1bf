//! Reading and writing files.

use std::num::NonZeroUsize;

use nowruz::import::{self, Imported};
use nowruz::picture::{self, Picture};
use nowruz::{Plan, Position};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::garden::{self, Garden};

/// The options of `nowruz import`.
#[derive(Tsify, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportOptions {
    invert: bool,
    #[tsify(type = "number | undefined")]
    cell: Option<NonZeroUsize>,
    threshold: Option<u8>,
    free: Vec<String>,
    rock: Vec<String>,
    keep: Vec<String>,
    /// Rows and columns, counted from 0.
    keep_at: Vec<(usize, usize)>,
    labels: Option<String>,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    garden: Garden,
    was_imported: bool,
    warnings: Vec<String>,
}

/// Reads whatever `solve` or `import` reads.
#[wasm_bindgen]
pub fn open(bytes: &[u8], options: Ts<ImportOptions>) -> Result<Ts<Opened>, JsError> {
    let (ImportOptions { invert, cell, threshold, free, rock, keep, keep_at, labels }, mut options) =
        (options.to_rust()?, import::Options::default());
    (options.invert, options.cell, options.threshold) = (invert, cell, threshold);
    (options.free, options.rock, options.keep) = (free, rock, keep);
    options.keep_at = keep_at.into_iter().map(|(row, col)| Position { row, col }).collect();
    options.labels = labels.map(|name| name.parse()).transpose().map_err(JsError::new)?;
    let has_options = options != import::Options::default();
    let Imported { garden, format, warnings, .. } =
        if has_options { import::read(bytes, &options) } else { import::open(bytes) }?;
    let was_imported = format != import::Format::Garden;
    Ok(Opened { garden: (&garden).into(), was_imported, warnings }.into_ts()?)
}

/// What the contest's checker says of a file.
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    is_accepted: bool,
    verdict: String,
    /// If it has the garden's rocks, in any spelling.
    #[tsify(type = "Uint8Array | undefined")]
    bushes: Option<ByteBuf>,
}

#[wasm_bindgen]
pub fn check(garden: Ts<Garden>, bytes: &[u8]) -> Result<Ts<Answer>, JsError> {
    let garden = garden::read(garden)?;
    let (verdict, plan) = (nowruz::check(&garden, bytes), Plan::read_leniently(bytes, garden.size()).ok());
    let answer = Answer {
        is_accepted: verdict.is_ok(),
        verdict: verdict
            .map_or_else(|rejection| rejection.to_string(), |maze| garden.describe(maze.leaves())),
        bushes: plan
            .filter(|plan| plan.ground() == garden.unkept_ground())
            .map(|plan| garden::bushes(&plan).into()),
    };
    Ok(answer.into_ts()?)
}

#[derive(Tsify, Deserialize)]
pub struct Output {
    format: Format,
    tree: bool,
    grid: bool,
}

#[derive(Tsify, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Text,
    Png,
    Svg,
    Csv,
}

/// The file of a garden, or with `bushes` that of a maze.
#[wasm_bindgen]
pub fn write(garden: Ts<Garden>, bushes: Option<Vec<u8>>, output: Ts<Output>) -> Result<Vec<u8>, JsError> {
    let (garden, Output { format, tree, grid }) = (garden::read(garden)?, output.to_rust()?);
    let (plan, mut options) =
        (bushes.map(|bushes| garden::plan(&garden, &bushes)), picture::Options::default());
    (options.tree, options.grid) = (tree, grid);
    let picture = || Picture::new(&garden, plan.as_ref(), &options);
    Ok(match format {
        Format::Text => plan.as_ref().map_or_else(|| garden.to_string(), Plan::to_string).into_bytes(),
        Format::Png => picture()?.png()?,
        Format::Svg => picture()?.svg("Nowruz", false).into_bytes(),
        Format::Csv => picture()?.table()?.into_bytes(),
    })
}
