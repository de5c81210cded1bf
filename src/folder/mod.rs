//! A folder of gardens, and the folder of their mazes.

mod kind;
mod names;
mod sharing;
mod standings;
mod survey;

pub(crate) use names::Naming;
pub(crate) use sharing::side_by_side;
pub(crate) use standings::{Outcome, Row, Standings, Verdict};
pub(crate) use survey::{Task, survey};
