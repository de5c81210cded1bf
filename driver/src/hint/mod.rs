//! A hint: a better maze that differs from a given one in few cells.
//!
//! ```text
//!   small    every change of up to three cells
//!   shrink   else any better maze, from the search or a proof, is brought back towards the given one
//! ```

mod change;
mod shrink;
mod small;

use nowruz_common::{Budget, Cell, Fault, Garden, Ground, Maze, Position, judge};
use nowruz_heuristic::Options;

use self::shrink::shrunk;
use self::small::small_change;
use crate::{ExactOptions, Resources, Run, SolveOptions, on_threads};

/// In a big garden, the most of the time that goes to small changes.
const SMALL_SHARE: f64 = 0.5;

/// A small garden can afford several better mazes, to choose the nearest: one for each time that it fits in this area.
const AREA_OF_ALL_TRIES: usize = 2048;
const MOST_TRIES: usize = 8;
const PASSES_OF_A_TRY: u32 = 3;

/// What can be said of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// This one has more leaves.
    Better(Improvement),
    /// It is proved that no maze has more leaves.
    Optimal,
    /// No better maze was found, and there is no proof either.
    NotFound,
}

/// A better maze, and the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Improvement {
    /// It has at least one leaf more.
    pub maze: Maze,
    /// The bushes that it clears, in reading order.
    pub cleared: Vec<Position>,
    /// Those that it plants.
    pub planted: Vec<Position>,
}

/// Finds a better maze that differs in few cells. If up to three are enough, it changes the fewest that are, unless that
/// takes over half of the budget. So in a garden that can be proved, hints lead to the optimum. It runs on all cores.
///
/// # Errors
/// If the maze is one of another garden.
pub fn find(garden: &Garden, maze: &Maze, budget: &Budget) -> Result<Hint, Fault> {
    let maze = judge(garden, maze.plan().clone())?;
    on_threads(Resources::available().threads, || for_valid(garden, &maze, budget))
}

fn for_valid(garden: &Garden, maze: &Maze, budget: &Budget) -> Result<Hint, Fault> {
    let changeable = garden.ground().map(|&ground| ground == Ground::Free);
    if let Some(better) = small_change(garden, maze, &changeable, 1, &budget.share(SMALL_SHARE)) {
        return Ok(Hint::between(maze, better));
    }

    let tries = (AREA_OF_ALL_TRIES / garden.size().area()).clamp(1, MOST_TRIES) as u64;
    let near = (0..tries).filter_map(|seed| searched(garden, maze, seed, budget));
    let near = near.map(|better| shrunk(garden, maze, better, budget));
    if let Some(better) = near.min_by_key(|better| change::differences(maze, better).count()) {
        return Ok(Hint::between(maze, better));
    }

    let mut run = Run::with_start(garden, Some(maze), 0)?;
    let is_optimal = prove_or_beat(&mut run, maze.leaves(), budget);
    Ok(match run.maze().ok().filter(|better| better.leaves() > maze.leaves()) {
        Some(better) => Hint::between(maze, shrunk(garden, maze, better, budget)),
        None if is_optimal => Hint::Optimal,
        None => Hint::NotFound,
    })
}

/// The first gain of a short search.
fn searched(garden: &Garden, maze: &Maze, seed: u64, budget: &Budget) -> Option<Maze> {
    let mut options = Options::default();
    (options.seed, options.start) = (seed, Some(maze.clone()));
    (options.passes, options.enough) = (Some(PASSES_OF_A_TRY), Some(maze.leaves() + 1));
    nowruz_heuristic::solve(garden, &options, budget, &mut ())
        .ok()
        .filter(|better| better.leaves() > maze.leaves())
}

/// Where no proof is in reach, the search goes on until it stalls. Returns whether the run's maze is optimal.
fn prove_or_beat(run: &mut Run, leaves: u32, budget: &Budget) -> bool {
    if nowruz_exact::Counter::ensure_in_reach(&run.work.ledger).is_ok() {
        run.exact(&ExactOptions::default(), budget, &mut ());
    }
    let options =
        SolveOptions { enough: Some(leaves + 1), stop_when_stalled: true, ..SolveOptions::default() };
    run.solve(&options, budget, &mut ()).is_optimal()
}

impl Hint {
    fn between(maze: &Maze, better: Maze) -> Self {
        let (cleared, planted) =
            change::differences(maze, &better).partition(|&at| maze.plan()[at] == Cell::Bush);
        Self::Better(Improvement { maze: better, cleared, planted })
    }
}
