//! The time, from the system or from a test.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use web_time::Instant;

/// What a budget reads the time from. Clones share it.
#[derive(Clone, Debug, Default)]
pub enum Clock {
    /// Wall time.
    #[default]
    System,
    /// Each check of a budget moves it on by one tick. Solvers check once for each small step of work, so a test can
    /// stop them at any step, the same way on every machine.
    Ticking(Arc<AtomicU32>),
}

impl Clock {
    /// The time that a check takes on a ticking clock.
    pub const TICK: Duration = Duration::from_millis(1);

    /// A ticking clock at zero.
    pub fn ticking() -> Self {
        Self::Ticking(Arc::default())
    }

    /// The time since some moment in the past.
    pub fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::System => FIRST_READING.elapsed(),
            Self::Ticking(ticks) => Self::TICK * ticks.load(Ordering::Relaxed),
        }
    }

    pub(crate) fn tick(&self) {
        if let Self::Ticking(ticks) = self {
            ticks.fetch_add(1, Ordering::Relaxed);
        }
    }
}
