//! Sharing out the tasks of a wave.
//!
//! On many cores a wave takes about half a millisecond, and waking a sleeping thread takes a good part of that.
//! So threads that run out of tasks stay awake for a moment, until the next ones are there.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// The longest that a thread stays awake with nothing to do. It also bounds what other users of the pool lose.
const PATIENCE: Duration = Duration::from_micros(400);

#[derive(Default)]
pub(crate) struct Workers {
    /// The calls of [`Workers::map`] so far.
    calls: Arc<AtomicUsize>,
}

impl Workers {
    /// The work on each task. The pool's threads start the tasks in order.
    pub(crate) fn map<T: Send, R: Send + Sync>(&self, tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        let call = self.calls.fetch_add(1, Ordering::Relaxed) + 1;
        let results: Vec<OnceLock<R>> = tasks.iter().map(|_| OnceLock::new()).collect();
        let queue = Mutex::new(tasks.into_iter().zip(&results));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let take_turns = || {
            while let Some((task, result)) = next() {
                result.get_or_init(|| work(task));
            }
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(results.len()) {
                scope.spawn(|_| {
                    take_turns();
                    let (calls, helper) = (Arc::clone(&self.calls), rayon::current_thread_index());
                    rayon::spawn(move || {
                        linger(|| {
                            helper != rayon::current_thread_index() || calls.load(Ordering::Relaxed) != call
                        })
                    });
                });
            }
            take_turns();
            linger(|| results.iter().all(|result| result.get().is_some()));
        });
        drop(queue);
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

fn linger(is_over: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_over() && started.elapsed() < PATIENCE {
        std::thread::yield_now();
    }
}
