//! The judge. It uses no solver code, and it is the only way from a plan to a maze.
//!
//! One flood decides everything: an edge to a cell that was already reached closes a cycle,
//! and an open cell that is never reached lies in a second component.

use itertools::Itertools;

use crate::{Cell, Garden, Ground, Maze, Plan, Position, Size};

/// Why a plan is not a maze of its garden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The sides differ.
    #[error("the maze is {maze}, but the garden is {garden}")]
    WrongSize {
        /// The size that is wanted.
        garden: Size,
        /// The size that was given.
        maze: Size,
    },
    /// A rock of the garden is open or planted on.
    #[error("the rock at {0} was changed")]
    RockRemoved(Position),
    /// A free cell of the garden holds a rock.
    #[error("there is a rock at {0}, where the garden has none")]
    RockAdded(Position),
    /// A kept cell of the garden holds a bush.
    #[error("there is a bush at {0}, where the garden has a kept cell")]
    KeptShut(Position),
    /// This cell lies on a cycle.
    #[error("the open cells form a cycle through {0}")]
    Cycle(Position),
    /// These two cells lie in different components.
    #[error("the open cells are in separate components: no path leads from {0} to {1}")]
    Disconnected(Position, Position),
}

/// Passes a plan whose rocks are the garden's, whose kept cells are open, and whose open cells, if there are any, form
/// one tree.
pub fn judge(garden: &Garden, plan: Plan) -> Result<Maze, Fault> {
    check_size(garden, &plan)?;
    changed_rocks(garden, &plan).chain(kept_bushes(garden, &plan)).next().map_or(Ok(()), Err)?;
    let leaves = count_leaves(&plan)?;
    Ok(Maze::passed(plan, leaves))
}

pub(crate) fn check_size(garden: &Garden, plan: &Plan) -> Result<(), Fault> {
    let (garden, maze) = (garden.size(), plan.size());
    if garden == maze { Ok(()) } else { Err(Fault::WrongSize { garden, maze }) }
}

pub(crate) fn changed_rocks(garden: &Garden, plan: &Plan) -> impl Iterator<Item = Fault> {
    let differs = |(&ground, &cell)| (ground == Ground::Rock) != (cell == Cell::Rock);
    let position = |number| Position { row: number / plan.size().cols(), col: number % plan.size().cols() };
    let fault = |at| if plan[at] == Cell::Rock { Fault::RockAdded(at) } else { Fault::RockRemoved(at) };
    garden.ground().values().zip(plan.values()).positions(differs).map(position).map(fault)
}

pub(crate) fn kept_bushes(garden: &Garden, plan: &Plan) -> impl Iterator<Item = Fault> {
    garden.kept().filter(|&at| plan[at] == Cell::Bush).map(Fault::KeptShut)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Shut,
    Unreached,
    Reached,
}

/// The flood has a frame of shut cells and hardly a branch, since every run of a solver waits for it.
fn count_leaves(plan: &Plan) -> Result<u32, Fault> {
    let stride = plan.size().cols() + 1;
    let position = |cell: usize| Position { row: cell / stride - 1, col: cell % stride };
    let mut marks = vec![Mark::Shut; stride * (plan.size().rows() + 2)];
    for (marks, cells) in marks.chunks_exact_mut(stride).skip(1).zip(plan.rows()) {
        for (mark, &cell) in marks.iter_mut().zip(cells) {
            *mark = if cell == Cell::Open { Mark::Unreached } else { Mark::Shut };
        }
    }
    let Some(root) = marks.iter().position(|&mark| mark == Mark::Unreached) else { return Ok(0) };
    marks[root] = Mark::Reached;
    let (mut pending, mut leaves) = (vec![root], 0);
    while let Some(cell) = pending.pop() {
        let (mut found, mut new, mut degree) = ([0; 4], 0, 0);
        for beside in [cell - stride, cell - 1, cell + 1, cell + stride] {
            let mark = marks[beside];
            marks[beside] = if mark == Mark::Shut { mark } else { Mark::Reached };
            found[new] = beside;
            new += usize::from(mark == Mark::Unreached);
            degree += usize::from(mark != Mark::Shut);
        }
        // Only its parent may have been reached.
        if degree > new + 1 {
            return Err(Fault::Cycle(position(cell)));
        }
        pending.extend(found);
        pending.truncate(pending.len() + new - found.len());
        leaves += u32::from(degree == 1);
    }
    match marks.iter().position(|&mark| mark == Mark::Unreached) {
        Some(stray) => Err(Fault::Disconnected(position(root), position(stray))),
        None => Ok(leaves),
    }
}
