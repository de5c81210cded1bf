//! The vocabulary that all Nowruz solvers share: gardens, mazes, their text forms, and the judge.
//!
//! A [`Garden`] is a grid of free cells and rocks. A [`Plan`] says which cells stay open. Only [`judge`]
//! can turn a plan into a [`Maze`], so every `Maze` is one induced tree with a true count of leaves.

mod best;
#[allow(missing_docs)]
pub mod block;
mod budget;
mod clock;
mod cycle;
mod faces;
mod flaws;
mod garden;
mod garden_file;
mod generate;
mod grid;
mod judge;
mod kind;
mod ledger;
mod maze;
mod no_maze;
mod reach;
mod region;
mod score;
mod start;
mod submission;
pub mod text;

pub use best::BestMaze;
pub use budget::{Budget, Interrupt, Observer, Stop};
pub use cycle::shortest_cycle;
pub use flaws::{cut_off_cells, flaws};
pub use garden::{Garden, Ground};
pub use generate::{BadLayout, Layout, Pitch, Walls, generate, generate_walled};
pub use grid::{Grid, Position, Size};
pub use judge::{Fault, judge};
pub use kind::GridKind;
pub use maze::{Cell, Maze, Plan};
pub use no_maze::NoMaze;
pub use score::Score;
pub use start::Start;
pub use submission::{Rejection, check, check_leniently};
pub use {
    best::Incumbent,
    clock::Clock,
    faces::Faces,
    flaws::flawed_cells,
    ledger::Ledger,
    reach::OutOfReach,
    region::{Region, Regions},
};
