//! What a user may ask of each schedule.

use nowruz_exact::{Backend, Method};

/// How [`Run::solve`](crate::Run::solve) works and when it stops. Start from `SolveOptions::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Stop after so many more passes. The maze and the bound are then repeatable, if the budget lasts.
    pub passes: Option<u32>,
    /// Stop once the maze has long ceased to improve. This is implied when nothing else sets a limit.
    pub stop_when_stalled: bool,
    /// Stop at so many leaves.
    pub enough: Option<u32>,
    /// The most of the run that goes to the bound's prices, from 0 to 1. It is a third at first.
    pub bound_share: f64,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { passes: None, stop_when_stalled: false, enough: None, bound_share: 1.0 / 3.0 }
    }
}

/// How [`Run::exact`](crate::Run::exact) proves. Start from `ExactOptions::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExactOptions {
    /// The method for every region.
    pub method: Method,
    /// The most bytes that the frontier search may take. It is 4 GiB at first.
    pub memory: usize,
    /// Do not get a maze from the search first.
    pub cold: bool,
}

impl Default for ExactOptions {
    fn default() -> Self {
        let nowruz_exact::Options { method, memory, .. } =
            nowruz_exact::Options::new(Method::Auto(Backend::default()));
        Self { method, memory, cold: false }
    }
}
