//! A run that goes in slices, and tells what happened in each.

use std::time::Duration;

use nowruz::{Budget, Maze, Observer, Run, SolveOptions, Start, Stop};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::garden::{self, Garden, Place};

/// For prices and proofs. The prices of 1024 x 1024 just fit, and with the search a worker stays under 500 MiB.
pub const MEMORY: usize = 360 << 20;

/// A slice of a larger garden gives only its last maze, since making each would slow the search down.
const MOST_CELLS_FOR_EACH_MAZE: usize = 128 * 128;

/// The places of a failure that the board marks.
const MOST_PLACES: usize = 1000;

#[wasm_bindgen]
pub struct Solver {
    run: Run,
    leaves: Option<u32>,
}

/// What happened in one slice.
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    gains: Vec<Gain>,
    seconds: f64,
    /// In all slices.
    passes: u32,
    bounds: Vec<Bound>,
    /// Why there is no need for another slice.
    end: Option<End>,
    no_maze: Option<NoMaze>,
    /// A sentence, if rocks cut much of the garden off.
    out_of_reach: Option<String>,
}

/// A lower bound than before.
#[derive(Tsify, Serialize)]
pub struct Bound {
    /// From the start of the slice.
    seconds: f64,
    bound: u32,
}

/// A better maze.
#[derive(Tsify, Serialize)]
pub struct Gain {
    /// From the start of the slice.
    seconds: f64,
    leaves: u32,
    #[tsify(type = "Uint8Array")]
    bushes: ByteBuf,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum End {
    Optimal,
    Impossible,
    Passes,
}

#[derive(Tsify, Serialize)]
pub struct NoMaze {
    reason: String,
    places: Vec<Place>,
}

struct Log {
    started: Instant,
    wants_each: bool,
    gains: Vec<Gain>,
    bounds: Vec<Bound>,
}

impl Log {
    fn push(&mut self, maze: &Maze) {
        let (seconds, bushes) = (self.started.elapsed().as_secs_f64(), garden::bushes(maze.plan()).into());
        self.gains.push(Gain { seconds, leaves: maze.leaves(), bushes });
    }
}

impl Observer for Log {
    fn improved(&mut self, _: u32, maze: &dyn Fn() -> Maze) {
        if self.wants_each {
            self.push(&maze());
        }
    }

    fn bounded(&mut self, bound: u32) {
        self.bounds.push(Bound { seconds: self.started.elapsed().as_secs_f64(), bound });
    }
}

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(garden: Ts<Garden>, start: Option<Vec<u8>>, seed: u32) -> Result<Self, JsError> {
        let garden = garden::read(garden)?;
        let start = start.map(|bushes| Start::new(&garden, garden::plan(&garden, &bushes))).transpose()?;
        let mut run = Run::with_start(&garden, start.as_ref().map(|start| &start.maze), seed.into())?;
        run.set_memory(MEMORY);
        Ok(Self { run, leaves: None })
    }

    /// Works for about this long, and for at most this many more passes.
    pub fn advance(
        &mut self,
        seconds: f64,
        passes: Option<u32>,
        bound_share: Option<f64>,
    ) -> Result<Ts<Progress>, JsError> {
        let wants_each = self.run.garden().size().area() <= MOST_CELLS_FOR_EACH_MAZE;
        let (mut log, mut options) = (
            Log { started: Instant::now(), wants_each, gains: Vec::new(), bounds: Vec::new() },
            SolveOptions::default(),
        );
        (options.passes, options.bound_share) = (passes, bound_share.unwrap_or(options.bound_share));
        let report = self.run.solve(&options, &Budget::of(Duration::try_from_secs_f64(seconds)?), &mut log);
        let end = match report.stop {
            Stop::Optimal => Some(End::Optimal),
            Stop::Impossible => Some(End::Impossible),
            Stop::Passes => Some(End::Passes),
            _ => None,
        };
        // A maze can give way to one with as many leaves, so the last is always told.
        let has_changed = std::mem::replace(&mut self.leaves, report.leaves) != report.leaves;
        let mut no_maze = None;
        if has_changed && log.gains.is_empty() || end.is_some() || report.leaves.is_none() {
            match self.run.maze() {
                Ok(maze) => log.push(&maze),
                Err(why) => {
                    let places = why.places().iter().take(MOST_PLACES).map(|&at| at.into()).collect();
                    no_maze = Some(NoMaze { reason: why.to_string(), places });
                }
            }
        }
        let seconds = log.started.elapsed().as_secs_f64();
        let out_of_reach = self.run.out_of_reach().map(|cells| cells.to_string());
        Ok(Progress {
            gains: log.gains,
            seconds,
            passes: report.passes,
            bounds: log.bounds,
            end,
            no_maze,
            out_of_reach,
        }
        .into_ts()?)
    }
}
