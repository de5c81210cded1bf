//! A `k` for a new garden.

use std::num::NonZeroU32;

use nowruz_common::{Budget, Garden, NoMaze};
use nowruz_heuristic::Goal;

use crate::work::until_stop;
use crate::{Resources, Run, SolveOptions, schedule};

const PASSES: u32 = 2;

/// The search goes on up to this many passes while kept cells are shut.
const MOST_PASSES: u32 = 32;

/// A `k` that can be reached: at least the leaves of `nowruz solve --passes 2`, found on all cores. It is the same on any
/// machine, unless the budget ends first.
///
/// # Errors
/// If even 32 passes find no maze that keeps the kept cells.
pub fn reachable_k(garden: &Garden, budget: &Budget) -> Result<NonZeroU32, NoMaze> {
    let mut run = Run::new(garden, 0);
    run.set_threads(Resources::available().threads);
    run.on_own_threads(|work| {
        for passes in PASSES..=MOST_PASSES {
            let goal = Goal { passes: Some(passes), ..Goal::default() };
            until_stop(|| work.search(goal, budget, &mut ()));
            // Prices are dear, and can change the maze only by leaving the last word to a proof.
            if passes == PASSES && schedule::has_quick_proof(work) {
                let options = SolveOptions { passes: Some(0), ..SolveOptions::default() };
                schedule::solve(work, &options, budget, &mut ());
            }
            if work.ledger.has_maze() {
                break;
            }
        }
    });
    Ok(NonZeroU32::new(run.maze()?.leaves()).unwrap_or(NonZeroU32::MIN))
}
