//! Sharing out the tasks of a wave. The benchmark of cores puts its own file in this one's place.

use rayon::prelude::*;

/// The work on each task, on the current rayon pool. Tasks start in order, so that long ones can go first.
pub(crate) fn map<T: Send, R: Send>(tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<_> =
        tasks.into_iter().zip(0..).par_bridge().map(|(task, number)| (number, work(task))).collect();
    results.sort_unstable_by_key(|&(number, _): &(usize, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
