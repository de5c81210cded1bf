//! Getting threads from a system that may have none to give.

use rayon::ThreadPoolBuilder;

/// Runs `work` on a rayon pool of its own. It has `wanted` threads, or as many of them as the system allows. With
/// none at all, the caller's thread does the work.
pub fn on_threads<T: Send>(wanted: usize, work: impl FnOnce() -> T + Send) -> T {
    let counts = std::iter::successors(Some(wanted.max(1)), |&count| (count > 1).then_some(count / 2));
    let mut pools = counts.filter_map(|count| ThreadPoolBuilder::new().num_threads(count).build().ok());
    // This fails only if the thread is in a pool already, which then serves.
    let this_thread = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    match pools.next() {
        Some(pool) => pool.install(work),
        None => {
            // The thread stays in that pool for good, so the pool must stay too.
            std::mem::forget(this_thread());
            work()
        }
    }
}
