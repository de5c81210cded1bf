//! Sharing out the windows of a band.
//!
//! A band takes about half a millisecond, and waking a sleeping thread takes a good part of that. So threads
//! that run out of windows stay awake for a moment, until the next band is there.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The longest that a thread stays awake with nothing to do. It also bounds what other users of the pool lose.
const PATIENCE: Duration = Duration::from_micros(400);

#[derive(Default)]
pub(super) struct Workers {
    /// The calls of [`Workers::map`] so far.
    calls: Arc<AtomicUsize>,
}

impl Workers {
    /// `work(0)` to `work(count - 1)`, started in that order on the pool's threads.
    pub(super) fn map<T: Send + Sync>(&self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let call = self.calls.fetch_add(1, Ordering::Relaxed) + 1;
        let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let take_turns = || {
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < count
            {
                results[number].get_or_init(|| work(number));
            }
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(count) {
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
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

fn linger(is_over: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_over() && started.elapsed() < PATIENCE {
        std::thread::yield_now();
    }
}
