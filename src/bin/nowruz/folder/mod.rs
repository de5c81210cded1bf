//! A folder of gardens, and the folders of their mazes. A zip will do for any that is only read.

mod mazes;
mod name;
mod naming;
mod nesting;
mod outputs;
mod purpose;
mod ranking;
mod sharing;
mod standings;
mod survey;
mod twins;
mod verdict;

pub(crate) use mazes::{Match, Mazes};
pub(crate) use naming::Naming;
pub(crate) use nesting::answers_in;
pub(crate) use outputs::Outputs;
pub(crate) use ranking::{Form, Ranking};
pub(crate) use sharing::side_by_side;
pub(crate) use standings::{Row, Standings};
pub(crate) use survey::{Gardens, Task};
pub(crate) use verdict::{Spelling, Verdict};
