//! Checking a bound or a proof with none of the solvers' code. [`Run::write_certificate`](crate::Run::write_certificate)
//! makes the file.
//!
//! ```
//! use std::io::Cursor;
//! use nowruz::{Budget, ExactOptions, Run, Size};
//!
//! let garden = nowruz::generate(Size::new(8, 8).unwrap(), 0.0, 0);
//! let (mut run, mut file) = (Run::new(&garden, 0), Vec::new());
//! run.exact(&ExactOptions::default(), &Budget::unlimited(), &mut ());
//! let bound = run.write_certificate(&Budget::unlimited(), &mut file)?;
//! let verified = nowruz::certificate::verify(&garden, Cursor::new(file))?;
//! assert_eq!([run.maze()?.leaves(), bound, verified.bound], [20; 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::io::{Read, Seek};
use std::time::Duration;

use nowruz_checker::Shown;
pub use nowruz_checker::{Error, Progress};

use crate::{Budget, ExactOptions, Garden, Resources};

/// The time that a check has by default.
pub const TIME: Duration = Duration::from_secs(600);

/// What a certificate proves about a garden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// No maze of the garden has more leaves.
    pub bound: u32,
    /// Whether it has prices for a region that prove nothing there. It was then made for another garden.
    pub has_idle_prices: bool,
    /// How many of the garden's kept cells it relies on.
    pub kept_cells: usize,
    /// The limit that cut the check short. The bound is true all the same, but the file may prove a lower one.
    pub limit: Option<Limit>,
}

/// What can cut a check short. It displays as `time` or `memory`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The budget ended.
    Time,
    /// A step would have taken too much.
    Memory,
}

impl Verified {
    /// Whether no maze keeps the kept cells. With two of them, any would have two leaves.
    pub fn is_impossible(&self) -> bool {
        self.bound == 0 && self.kept_cells >= 2
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Time { "time" } else { "memory" })
    }
}

/// Works out the bound that a certificate proves, within the default [`TIME`] and memory.
///
/// # Errors
/// If the file is damaged, or does not fit the garden.
pub fn verify(garden: &Garden, file: impl Read + Seek) -> Result<Verified, Error> {
    verify_within(garden, file, &Budget::of(TIME), None, &mut |_| {})
}

/// As [`verify`], with limits of your own. The `memory` is in bytes, and by default that of a proof. At a limit it gives
/// the bound that it has shown so far.
///
/// # Errors
/// If the file is damaged, or does not fit the garden.
pub fn verify_within(
    garden: &Garden,
    file: impl Read + Seek,
    budget: &Budget,
    memory: Option<usize>,
    observer: &mut dyn FnMut(Progress),
) -> Result<Verified, Error> {
    let memory = Resources::available().within(None, memory.or(Some(ExactOptions::default().memory))).memory;
    let mut limit = None;
    let Shown { bound, has_idle_prices, kept_cells } =
        nowruz_checker::verify(garden, file, &mut |progress| {
            observer(progress);
            let met = budget
                .is_spent()
                .then_some(Limit::Time)
                .or((progress.bytes > memory).then_some(Limit::Memory));
            limit = met.or(limit);
            met.is_none()
        })?;
    Ok(Verified { bound, has_idle_prices, kept_cells, limit })
}
