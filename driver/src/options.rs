//! What a user may ask of each schedule.

use nowruz_exact::{Backend, Method};

/// How [`Run::solve`](crate::Run::solve) works and when it stops. Start from `SolveOptions::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Stop after this many more passes. Calls that add up to the same passes give the same maze, on any machine and
    /// wherever their deadlines fall, unless a proof ends the run first.
    pub passes: Option<u32>,
    /// Stop once the maze has long ceased to improve. This is implied when nothing else sets a limit.
    pub stop_when_stalled: bool,
    /// Stop once the maze has this many leaves.
    pub enough: Option<u32>,
    /// Stop once it has the garden's `k` leaves, if the garden has a `k`.
    pub stop_at_k: bool,
    /// The most of the run that goes to the bound's prices, from 0 to 1. It is a third at first.
    pub bound_share: f64,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            passes: None,
            stop_when_stalled: false,
            enough: None,
            stop_at_k: false,
            bound_share: 1.0 / 3.0,
        }
    }
}

/// How [`Run::exact`](crate::Run::exact) proves. Start from `ExactOptions::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExactOptions {
    /// The method for every region.
    pub method: Method,
    /// The most bytes that the frontier search may take. It is 4 GiB at first, or 2 GiB on 32 bits.
    pub memory: usize,
    /// Do not get a maze from the search first.
    pub cold: bool,
}

impl Default for ExactOptions {
    fn default() -> Self {
        let memory = usize::try_from(4u64 << 30).unwrap_or(isize::MAX as usize);
        Self { method: Method::Auto(Backend::default()), memory, cold: false }
    }
}
