//! A run's leaves and bound against its time, which the caller's thread reads while the run's threads write.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nowruz::{Maze, Observer};

/// Seconds, leaves and bound.
pub(crate) type Row = (f64, u32, u32);

/// Clones share it.
#[derive(Clone, Default)]
pub(crate) struct History(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    rows: Vec<Row>,
    leaves: u32,
    bound: Option<u32>,
    earlier_calls: Duration,
    call_began: Option<Instant>,
}

impl History {
    /// Runs the clock for one call, whose last row is its result.
    pub(crate) fn during<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let began = *self.state().call_began.insert(Instant::now());
        let outcome = call(self);
        let mut state = self.state();
        state.call_began = None;
        state.earlier_calls += began.elapsed();
        state.add_row();
        outcome
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        self.state().rows.clone()
    }

    /// Where the run stands, once it has a bound.
    pub(crate) fn now(&self) -> Option<Row> {
        self.state().now()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn now(&self) -> Option<Row> {
        let time = self.earlier_calls + self.call_began.map_or(Duration::ZERO, |began| began.elapsed());
        Some((time.as_secs_f64(), self.leaves, self.bound?))
    }

    fn add_row(&mut self) {
        self.rows.extend(self.now());
    }
}

impl Observer for History {
    fn improved(&mut self, leaves: u32, _: &dyn Fn() -> Maze) {
        let mut state = self.state();
        state.leaves = leaves;
        state.add_row();
    }

    fn bounded(&mut self, bound: u32) {
        let mut state = self.state();
        state.bound = Some(bound);
        state.add_row();
    }
}
