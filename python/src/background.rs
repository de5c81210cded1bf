//! Long work, on a thread that never touches Python.
//!
//! Python runs signal handlers only on its main thread, and only between its own instructions. So the caller's thread
//! does no work. It waits without the interpreter's lock, and wakes at each tick to run them, and the user's callback.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use nowruz::{Budget, Interrupt};
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(20);

/// How long an exception waits for the job to stop. A job that is in a longer step ends by itself, unheard.
const GRACE: Duration = Duration::from_millis(300);

/// Does the job, whose budget ends at Ctrl-C.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Budget) -> T + Send + 'static,
) -> PyResult<T> {
    watch(py, || Ok(false), job)
}

/// As [`run`], and the budget also ends once `wants_stop` says so or raises.
pub(crate) fn watch<T: Send + 'static>(
    py: Python,
    mut wants_stop: impl FnMut() -> PyResult<bool>,
    job: impl FnOnce(&Budget) -> T + Send + 'static,
) -> PyResult<T> {
    let (interrupt, (at_work, mut ending)) = (Interrupt::default(), mpsc::channel::<()>());
    let budget = Budget::unlimited().or_until(&interrupt);
    let worker = thread::Builder::new().spawn(move || {
        let _until_the_end = at_work;
        job(&budget)
    })?;
    let mut ends_within = |time| {
        let ending = &mut ending;
        py.detach(move || ending.recv_timeout(time) == Err(RecvTimeoutError::Disconnected))
    };
    while !ends_within(TICK) {
        match py.check_signals().and_then(|()| wants_stop()) {
            Ok(false) => {}
            Ok(true) => interrupt.raise(),
            Err(exception) => {
                interrupt.raise();
                if ends_within(GRACE) {
                    py.detach(|| drop(worker.join()));
                }
                return Err(exception);
            }
        }
    }
    Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
}
