//! Reading and writing files.

use std::num::NonZeroUsize;

use nowruz::import::{self, Imported};
use nowruz::picture::{self, Picture};
use nowruz::{GridKind, Plan, Position, Rejection};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::advice;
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
pub struct Opened {
    garden: Garden,
    /// If the file holds a maze.
    #[tsify(type = "Uint8Array | undefined")]
    bushes: Option<ByteBuf>,
    warnings: Vec<String>,
}

/// Reads whatever `solve` or `import` reads, and whatever the page writes.
#[wasm_bindgen]
pub fn open(bytes: &[u8], options: Ts<ImportOptions>) -> Result<Ts<Opened>, JsError> {
    let (ImportOptions { invert, cell, threshold, free, rock, keep, keep_at, labels }, mut options) =
        (options.to_rust()?, import::Options::default());
    (options.invert, options.cell, options.threshold) = (invert, cell, threshold);
    (options.free, options.rock, options.keep) = (free, rock, keep);
    options.keep_at = keep_at.into_iter().map(|(row, col)| Position { row, col }).collect();
    options.labels = labels.map(|name| name.parse()).transpose().map_err(JsError::new)?;
    let has_options = options != import::Options::default();
    let (garden, plan, warnings) = match (has_options, Picture::read(bytes).or_else(|| maze_alone(bytes))) {
        (false, Some((garden, plan))) => (garden, plan, Vec::new()),
        (false, None) if Picture::is_ours(bytes) => return Err(JsError::new(advice::FOR_BARE_PICTURE)),
        _ => {
            let imported = if has_options { import::read(bytes, &options) } else { import::open(bytes) };
            let Imported { garden, format, warnings, .. } = imported.map_err(advice::for_error)?;
            advice::ensure_fits(garden.size(), format, cell)?;
            (garden, None, warnings)
        }
    };
    advice::ensure_fits(garden.size(), import::Format::Garden, None)?;
    let bushes = plan.map(|plan| garden::bushes(&plan).into());
    Ok(Opened { garden: (&garden).into(), bushes, warnings }.into_ts()?)
}

/// A maze's file shows its garden's rocks.
fn maze_alone(bytes: &[u8]) -> Option<(nowruz::Garden, Option<Plan>)> {
    let is_maze = matches!(GridKind::of(bytes), Some(GridKind::Maze { has_header: false }));
    let plan = is_maze.then(|| Plan::read(bytes).ok())??;
    Some((nowruz::Garden::new(plan.ground(), None), Some(plan)))
}

/// What the contest's checker says of a file.
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// Why it is rejected, if it is.
    rejection: Option<String>,
    /// If it is a valid maze, in any spelling.
    valid: Option<Valid>,
    /// If it has the garden's rocks, in any spelling.
    #[tsify(type = "Uint8Array | undefined")]
    bushes: Option<ByteBuf>,
    /// It is a maze, though perhaps of another garden.
    is_maze: bool,
}

#[derive(Tsify, Serialize)]
pub struct Valid {
    leaves: u32,
    /// The leaves and their points, in words.
    earned: String,
    /// In the contest's spelling.
    text: String,
}

#[wasm_bindgen]
pub fn check(garden: Ts<Garden>, bytes: &[u8]) -> Result<Ts<Answer>, JsError> {
    let garden = garden::read(garden)?;
    let plan =
        Plan::read_leniently(bytes, garden.size()).ok().filter(|it| it.ground() == garden.unkept_ground());
    let verdict = plan.clone().map(|plan| nowruz::judge(&garden, plan));
    let rejection = nowruz::check(&garden, bytes).err().map(|rejection| match (rejection, &verdict) {
        (Rejection::Misspelt { line, flaw, cure, .. }, _) => format!("line {line} {flaw}; {cure}"),
        (_, Some(Err(fault))) => fault.to_string(),
        (other, _) => other.to_string(),
    });
    let valid = verdict.and_then(Result::ok).map(|maze| Valid {
        leaves: maze.leaves(),
        earned: garden.describe(maze.leaves()),
        text: maze.to_string(),
    });
    let is_maze = plan.is_some() || matches!(GridKind::of(bytes), Some(GridKind::Maze { .. }));
    Ok(Answer { rejection, valid, bushes: plan.map(|plan| garden::bushes(&plan).into()), is_maze }
        .into_ts()?)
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
    (options.tree, options.grid, options.source) = (tree, grid, true);
    let picture = || Picture::new(&garden, plan.as_ref(), &options);
    Ok(match format {
        Format::Text => plan.as_ref().map_or_else(|| garden.to_string(), Plan::to_string).into_bytes(),
        Format::Png => picture()?.png()?,
        Format::Svg => picture()?.svg("Nowruz", false).into_bytes(),
        Format::Csv => picture()?.table()?.into_bytes(),
    })
}
