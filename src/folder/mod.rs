//! A folder of gardens, and the folders of their mazes. A zip will do for any that is only read.

mod comparison;
mod content;
mod kind;
mod mazes;
mod name;
mod naming;
mod outputs;
mod sharing;
mod standings;
mod survey;
mod verdict;

pub(crate) use comparison::Comparison;
pub(crate) use mazes::Mazes;
pub(crate) use naming::Naming;
pub(crate) use outputs::Outputs;
pub(crate) use sharing::side_by_side;
pub(crate) use standings::{Outcome, Row, Standings};
pub(crate) use survey::{Gardens, Task};
pub(crate) use verdict::Verdict;
