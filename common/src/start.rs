//! A maze to go on from, which may be older than some of the garden's kept cells.

use crate::judge::{changed_rocks, check_size};
use crate::no_maze::Places;
use crate::{Cell, Fault, Garden, Maze, Plan, Position, judge};

/// A maze that a run can start from. Where it has a bush or a rock on a kept cell, the run mends it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start {
    /// It is a maze of the garden as that was before the cells in `shut` were kept.
    pub maze: Maze,
    /// The kept cells that it does not leave open.
    pub shut: Vec<Position>,
}

impl Start {
    /// Judges a plan in all but the kept cells.
    pub fn new(garden: &Garden, plan: Plan) -> Result<Self, Fault> {
        let shut = shut_cells(garden, &plan)?;
        Ok(Self { maze: judge(&Garden::new(plan.ground(), None), plan)?, shut })
    }

    /// Its maze, if that needs no mending.
    pub fn as_it_is(&self) -> Option<&Maze> {
        self.shut.is_empty().then_some(&self.maze)
    }

    /// What to tell the user, if it needs mending.
    pub fn note(&self) -> Option<String> {
        (!self.shut.is_empty()).then(|| {
            format!("the run will try to mend it, since it shuts the kept cells at {}", Places(&self.shut))
        })
    }
}

/// For a maze that the judge has passed in the run's own garden.
impl From<Maze> for Start {
    fn from(maze: Maze) -> Self {
        Self { maze, shut: Vec::new() }
    }
}

/// The kept cells that a plan shuts. It is a fault if its rocks differ from the garden's anywhere else.
pub(crate) fn shut_cells(garden: &Garden, plan: &Plan) -> Result<Vec<Position>, Fault> {
    check_size(garden, plan)?;
    let is_door = |fault: &Fault| matches!(*fault, Fault::RockAdded(at) if garden.is_kept(at));
    changed_rocks(garden, plan).find(|fault| !is_door(fault)).map_or(Ok(()), Err)?;
    Ok(garden.kept().filter(|&at| plan[at] != Cell::Open).collect())
}
