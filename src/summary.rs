//! The words and figures in which results are told.

use std::time::Instant;

use nowruz_common::Garden;

use crate::terminal::{counted, say};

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

/// The leaves, with their points if the garden has a `k`.
pub(crate) fn describe(garden: &Garden, leaves: u32) -> String {
    let points =
        garden.k().zip(garden.score(leaves)).map(|(k, score)| format!(" ({score} points at k = {k})"));
    counted(leaves, "leaf", "leaves") + &points.unwrap_or_default()
}

/// Says that a bound is far from what the program can prove.
pub(crate) fn warn_of_count() {
    say!("note: this bound only counts cells; `nowruz bound GARDEN --time 5` gives a closer one");
}
