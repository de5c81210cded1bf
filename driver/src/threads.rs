//! Getting threads from a system that may have none to give.

use std::thread::{Builder, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` on a rayon pool of its own. It has `wanted` threads, or as many of them as the system allows. With
/// none at all, the caller's thread does the work.
///
/// The threads are gone when it returns, so the process can safely fork.
pub fn on_threads<T: Send>(wanted: usize, work: impl FnOnce() -> T + Send) -> T {
    let mut threads = Vec::new();
    let mut counts = std::iter::successors(Some(wanted.max(1)), |&count| (count > 1).then_some(count / 2));
    // This fails only if the thread is in a pool already, which then serves.
    let this_thread = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    let outcome = match counts.find_map(|count| pool(count, &mut threads)) {
        Some(pool) => pool.install(work),
        None => {
            // The thread stays in that pool for good, so the pool must stay too.
            std::mem::forget(this_thread());
            work()
        }
    };
    threads.into_iter().for_each(|thread| thread.join().expect("rayon catches the panics of its jobs"));
    outcome
}

fn pool(count: usize, threads: &mut Vec<JoinHandle<()>>) -> Option<ThreadPool> {
    let spawning = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
        threads.push(Builder::new().spawn(|| worker.run())?);
        Ok(())
    });
    spawning.build().ok()
}
