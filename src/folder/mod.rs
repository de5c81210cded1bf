//! A folder of gardens, and the folder of their mazes.

mod names;
mod standings;
mod survey;

pub(crate) use names::Naming;
pub(crate) use standings::{Row, Run, Standings, Verdict};
pub(crate) use survey::{Task, survey};
