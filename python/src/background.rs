//! Long work, on a thread that never touches Python.
//!
//! Python runs signal handlers only on its main thread, and only between its own instructions. So the caller's thread
//! does no work. It waits without the interpreter's lock, and wakes at each tick to run them.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use nowruz::{Budget, Interrupt};
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(20);

/// How long an exception waits for a job to stop. One that is in a longer step ends by itself, unheard.
const GRACE: Duration = Duration::from_millis(300);

/// The threads of those jobs.
static STRAGGLERS: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

pub(crate) struct Job<T> {
    interrupt: Interrupt,
    /// The lock only lets Python share a job between threads.
    outcome: Mutex<Receiver<T>>,
    thread: Option<JoinHandle<()>>,
}

/// Does the work, whose budget ends at Ctrl-C.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Budget) -> T + Send + 'static,
) -> PyResult<T> {
    let mut job = Job::start(work)?;
    loop {
        if let Some(outcome) = job.wait_a_tick(py) {
            return Ok(outcome);
        }
        py.check_signals().inspect_err(|_| job.abandon(py))?;
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&Budget) -> T + Send + 'static) -> PyResult<Self> {
        let (interrupt, (sender, outcome)) = (Interrupt::default(), mpsc::channel());
        let budget = Budget::unlimited().or_until(&interrupt);
        let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&budget)))?;
        Ok(Self { interrupt, outcome: outcome.into(), thread: Some(thread) })
    }

    /// The outcome, if the work has ended by then.
    pub(crate) fn wait_a_tick(&mut self, py: Python) -> Option<T> {
        py.detach(|| self.wait(TICK))
    }

    /// Ends its budget.
    pub(crate) fn interrupt(&self) {
        self.interrupt.raise();
    }

    /// Stops it, if it has not ended, and drops its outcome.
    pub(crate) fn abandon(&mut self, py: Python) {
        self.interrupt();
        py.detach(|| drop(self.wait(GRACE)));
        let mut stragglers = STRAGGLERS.lock().unwrap_or_else(PoisonError::into_inner);
        stragglers.retain(|thread| !thread.is_finished());
        stragglers.extend(self.thread.take());
    }

    fn wait(&mut self, time: Duration) -> Option<T> {
        let outcome = self.outcome.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(time);
        if !matches!(outcome, Err(RecvTimeoutError::Timeout)) {
            self.thread.take()?.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        outcome.ok()
    }
}

/// For before a fork. A straggler holds its run, and in the child nothing would ever free that.
#[pyfunction]
pub(crate) fn wait_for_stragglers(py: Python) {
    let stragglers = std::mem::take(&mut *STRAGGLERS.lock().unwrap_or_else(PoisonError::into_inner));
    py.detach(|| stragglers.into_iter().for_each(|thread| drop(thread.join())));
}
