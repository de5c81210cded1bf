//! The judge. It uses no solver code, and it is the only way from a plan to a maze.
//!
//! One flood decides everything: an edge to a cell that was already reached closes a cycle,
//! and an open cell that is never reached lies in a second component.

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
    let differs = |at: &Position| (garden.ground()[*at] == Ground::Rock) != (plan[*at] == Cell::Rock);
    let fault = |at| if plan[at] == Cell::Rock { Fault::RockAdded(at) } else { Fault::RockRemoved(at) };
    plan.size().positions().filter(differs).map(fault)
}

pub(crate) fn kept_bushes(garden: &Garden, plan: &Plan) -> impl Iterator<Item = Fault> {
    garden.kept().filter(|&at| plan[at] == Cell::Bush).map(Fault::KeptShut)
}

fn count_leaves(plan: &Plan) -> Result<u32, Fault> {
    let mut unreached = plan.map(|&cell| cell == Cell::Open);
    let Some(root) = plan.size().positions().find(|&at| unreached[at]) else {
        return Ok(0);
    };
    unreached[root] = false;
    let mut pending = vec![(root, root)];
    let mut leaves = 0;
    while let Some((at, parent)) = pending.pop() {
        let mut degree = 0;
        for beside in plan.open_neighbours(at) {
            degree += 1;
            if std::mem::take(&mut unreached[beside]) {
                pending.push((beside, at));
            } else if beside != parent {
                return Err(Fault::Cycle(at));
            }
        }
        leaves += u32::from(degree == 1);
    }
    match plan.size().positions().find(|&at| unreached[at]) {
        Some(stray) => Err(Fault::Disconnected(root, stray)),
        None => Ok(leaves),
    }
}
