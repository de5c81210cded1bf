//! Proofs that stop at the end of a budget, and go on in the next one.
//!
//! A proof is a deep recursion whose state borrows from itself. So it is written as an `async` function, and the
//! compiler keeps that state. There is no runtime: [`Sliced::resume`] polls the function until it pauses.
//!
//! ```text
//!   resume(budget)   step, step, step, pause
//!   resume(budget)                            step, report(bound)
//!   resume(budget)                                                 step, step, return
//! ```

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use nowruz_common::Budget;
use rayon::prelude::*;

use crate::finding::Finding;
use crate::hints::Hints;

pub(crate) type Boxed<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// A proof's view of the call that it runs in.
pub(crate) struct Slice {
    budget: Mutex<Budget>,
    news: Mutex<Option<Finding>>,
    hints: Mutex<Option<Hints>>,
    work: AtomicU64,
}

/// What a piece of work may take.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    pub(crate) bytes: usize,
    pub(crate) slice: &'a Slice,
}

/// The allocator holds on to up to a third more than is in use.
pub(crate) fn usable(memory: usize) -> usize {
    memory / 4 * 3
}

impl<'a> Allowance<'a> {
    /// A diagram's arcs are counted in 32 bits.
    pub(crate) fn within(memory: usize, slice: &'a Slice) -> Self {
        Self { bytes: usable(memory).min((u32::MAX as usize).saturating_mul(8)), slice }
    }

    pub(crate) fn less(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_sub(bytes), ..self }
    }
}

impl Slice {
    fn new() -> Self {
        let (news, hints, work) = Default::default();
        Self { budget: Mutex::new(Budget::unlimited()), news, hints, work }
    }

    /// It changes at each pause.
    pub(crate) fn budget(&self) -> Budget {
        lock(&self.budget).clone()
    }

    /// Waits for the next slice, if this one is over.
    pub(crate) async fn pause_if_spent(&self) {
        if lock(&self.budget).is_spent() {
            pause().await;
        }
    }

    /// Counts work, in states of a sweep.
    pub(crate) fn count(&self, states: usize) {
        self.work.fetch_add(states as u64, Ordering::Relaxed);
    }

    /// Leaves hints for a checker, unless those that are there are as good.
    pub(crate) fn show(&self, hints: Hints) {
        let mut old = lock(&self.hints);
        *old = old.take().filter(|old| !hints.beats(old)).or(Some(hints));
    }

    /// Hands over what is known so far.
    pub(crate) async fn report(&self, finding: Finding) {
        *lock(&self.news) = Some(finding);
        pause().await;
    }
}

async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

/// Runs them on the current rayon pool, and pauses when each has ended or paused.
pub(crate) async fn join<T: Send>(works: Vec<Boxed<'_, T>>) -> Vec<T> {
    let mut works: Vec<_> = works.into_iter().map(|work| (work, Poll::Pending)).collect();
    poll_fn(|_| {
        let pending = works.par_iter_mut().with_max_len(1).filter(|(_, outcome)| outcome.is_pending());
        pending.for_each(|(work, outcome)| *outcome = poll(work));
        if works.iter().all(|(_, outcome)| outcome.is_ready()) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    works
        .into_iter()
        .filter_map(|(_, outcome)| if let Poll::Ready(it) = outcome { Some(it) } else { None })
        .collect()
}

/// A proof under way.
pub(crate) struct Sliced<T = Finding> {
    slice: Arc<Slice>,
    /// The lock only makes a run shareable between threads.
    proof: Mutex<Boxed<'static, T>>,
}

pub(crate) enum Resumed<T> {
    Paused,
    /// It goes on after this.
    Reported(Finding),
    Ended(T),
}

impl<T> Sliced<T> {
    pub(crate) fn new<F: Future<Output = T> + Send + 'static>(proof: impl FnOnce(Arc<Slice>) -> F) -> Self {
        let slice = Arc::new(Slice::new());
        Self { proof: Mutex::new(Box::pin(proof(slice.clone()))), slice }
    }

    /// What it has counted. At a report that does not depend on the threads, nor on where it paused.
    pub(crate) fn work(&self) -> u64 {
        self.slice.work.load(Ordering::Relaxed)
    }

    /// The best that it has left since the last call.
    pub(crate) fn take_hints(&self) -> Option<Hints> {
        lock(&self.slice.hints).take()
    }

    /// Makes at least one step, however short the budget. It must not have ended.
    pub(crate) fn resume(&mut self, budget: &Budget) -> Resumed<T> {
        *lock(&self.slice.budget) = budget.clone();
        match poll(&mut lock(&self.proof)) {
            Poll::Ready(outcome) => Resumed::Ended(outcome),
            Poll::Pending => lock(&self.slice.news).take().map_or(Resumed::Paused, Resumed::Reported),
        }
    }
}

fn poll<T>(work: &mut Boxed<T>) -> Poll<T> {
    work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
pub(crate) mod tests {
    use std::sync::LazyLock;

    use super::*;

    /// A slice that never ends.
    pub(crate) static ENDLESS: LazyLock<Slice> = LazyLock::new(Slice::new);

    /// Runs `work` to its end, whatever it reports.
    pub(crate) fn finish<T>(work: impl Future<Output = T> + Send) -> T {
        let mut work: Boxed<T> = Box::pin(work);
        loop {
            if let Poll::Ready(result) = poll(&mut work) {
                return result;
            }
        }
    }
}
