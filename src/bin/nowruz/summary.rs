//! The words and figures in which results are told.

use std::time::Instant;

use crate::terminal::counted;

/// How far the leaves are under the bound, and that as a share of it.
pub(crate) fn gap(leaves: u32, bound: u32) -> String {
    let gap = bound - leaves;
    format!("{gap} ({:.2}%)", 100.0 * f64::from(gap) / f64::from(bound.max(1)))
}

/// The gap, or that there is none.
pub(crate) fn standing(leaves: u32, bound: u32) -> String {
    if leaves == bound { "gap 0, optimal".into() } else { format!("gap {}", gap(leaves, bound)) }
}

/// The line that states a bound.
pub(crate) fn at_most(bound: u32) -> String {
    format!("at most {}\n", counted(bound, "leaf", "leaves"))
}

/// To the millisecond.
pub(crate) fn seconds_since(started: Instant) -> f64 {
    started.elapsed().as_millis() as f64 / 1000.0
}
