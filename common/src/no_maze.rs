//! Why a garden with kept cells is left without a maze.

use std::fmt;

use itertools::Itertools;

use crate::{Garden, Position};

/// The most places in a message.
const MOST_NAMED: usize = 12;

/// Why there is no maze to give. Only a garden with two or more kept cells can lack one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoMaze {
    /// These kept cells form a cycle.
    #[error("no maze is possible: the kept cells form a cycle, through {}", Places(.0))]
    Cycle(Vec<Position>),
    /// These kept cells lie in different regions.
    #[error("no maze is possible: rocks part the kept cells at {} and at {}", .0[0], .0[1])]
    Apart([Position; 2]),
    /// Every way to join the kept cells closes a cycle, as the cells around this one show.
    #[error("no maze is possible: the kept cells cannot be joined without a cycle, near {0}")]
    Unjoinable(Position),
    /// A proof or a bound has ruled out every tree.
    #[error("no maze is possible: it is proved that no tree holds all the kept cells")]
    Refuted,
    /// There may be a maze. The best try left these kept cells shut, and without a try there are none.
    #[error("no maze was found, though there may be one{}", best_try(.0))]
    NotFound(Vec<Position>),
}

impl NoMaze {
    /// Whether it is proved that there is none.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::NotFound(_))
    }

    /// The cells that it is about.
    pub fn places(&self) -> &[Position] {
        match self {
            Self::Cycle(places) | Self::NotFound(places) => places,
            Self::Apart(places) => places,
            Self::Unjoinable(place) => std::slice::from_ref(place),
            Self::Refuted => &[],
        }
    }
}

fn best_try(shut: &[Position]) -> String {
    if shut.is_empty() {
        String::new()
    } else {
        format!(": the best try shuts the kept cells at {}", Places(shut))
    }
}

/// It displays the first few.
pub(crate) struct Places<'a>(pub(crate) &'a [Position]);

impl fmt::Display for Places<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().take(MOST_NAMED).format("; "))?;
        match self.0.len().saturating_sub(MOST_NAMED) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

/// The cells of one cycle among the kept cells, in order.
pub(crate) fn kept_cycle(garden: &Garden) -> Option<Vec<Position>> {
    let size = garden.size();
    let mut is_left = garden.ground().map(|_| false);
    garden.kept().for_each(|at| is_left[at] = true);
    // Once all loose ends are peeled off, a walk that never turns back must come round.
    for first in garden.kept() {
        let mut end = Some(first);
        while let Some(at) = end.take().filter(|&at| is_left[at]) {
            if let Ok(next) = size.neighbours(at).filter(|&beside| is_left[beside]).at_most_one() {
                (is_left[at], end) = (false, next);
            }
        }
    }
    let mut walk = vec![garden.kept().find(|&at| is_left[at])?];
    let mut is_visited = is_left.map(|_| false);
    while let [.., at] = walk[..]
        && !std::mem::replace(&mut is_visited[at], true)
    {
        let before = walk.iter().nth_back(1).copied();
        walk.push(size.neighbours(at).find(|&beside| is_left[beside] && Some(beside) != before)?);
    }
    let repeated = walk.pop()?;
    Some(walk.into_iter().skip_while(|&at| at != repeated).collect())
}
