//! A run on one garden: the search, the bound and the proofs, on one clock.

mod bounding;
#[cfg(feature = "certificate")]
mod certificate;
mod certifying;
mod counting;
mod full_marks;
mod hint;
mod losses;
mod memory;
mod options;
mod puzzle;
mod refuter;
mod resources;
mod run;
mod schedule;
mod task;
mod threads;
mod times;
mod trial;
mod work;

pub use counting::NoCount;
pub use full_marks::reachable_k;
pub use hint::{Hint, Improvement, find as find_hint};
pub use losses::Losses;
pub use options::{ExactOptions, SolveOptions};
pub use puzzle::{made_unique, puzzle};
pub use resources::{Resources, TooLittleMemory};
pub use run::{Report, Run};
pub use task::Task;
pub use threads::on_threads;
pub use times::Times;
