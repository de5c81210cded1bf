//! A run on one garden: the search, the bound and the proofs, on one clock.
//!
//! A [`Run`] keeps all that it has learnt. [`Run::solve`], [`Run::exact`] and [`Run::bound`] are three ways to
//! spend a budget on it. They can be called in any order and any number of times, and each goes on from the rest.

mod clock;
mod memory;
mod options;
mod run;
mod schedules;
mod threads;

pub use clock::Times;
pub use options::{ExactOptions, SolveOptions};
pub use run::{Report, Run};
#[doc(hidden)]
pub use {
    memory::available_memory,
    schedules::{useful_memory, useful_threads},
    threads::on_threads,
};
