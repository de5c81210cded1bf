//! How a solver learns when to stop, and how it reports back. Solvers know nothing of terminals or signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Clock, Maze};

/// A switch that stops solvers from another thread or a signal handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

/// Setting the flag raises the switch. Libraries for signals take such a flag.
impl From<Arc<AtomicBool>> for Interrupt {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

impl Interrupt {
    /// Ends every budget that listens to this switch.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it was raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The wall time that a solver may take.
#[derive(Clone, Debug)]
pub struct Budget {
    clock: Clock,
    /// By that clock.
    deadline: Option<Duration>,
    interrupts: Vec<Interrupt>,
}

impl Budget {
    /// No limit on time.
    pub fn unlimited() -> Self {
        Clock::System.budget()
    }

    /// A budget that ends after `time`.
    pub fn of(time: Duration) -> Self {
        Self::unlimited().at_most(time)
    }

    /// This budget, ending no later than `time` from now.
    pub fn at_most(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(self.now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// A share, from 0 to 1, of the time that is left. Any share of no limit is no limit.
    pub fn share(&self, share: f64) -> Self {
        self.remaining().map_or_else(
            || self.clone(),
            |left| {
                self.at_most(
                    Duration::try_from_secs_f64(left.as_secs_f64() * share.clamp(0.0, 1.0)).unwrap_or(left),
                )
            },
        )
    }

    /// This budget, ending also when `interrupt` is raised.
    pub fn or_until(mut self, interrupt: &Interrupt) -> Self {
        self.interrupts.push(interrupt.clone());
        self
    }

    /// This budget, ending only on an interrupt.
    pub fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// The time until the deadline, if there is one.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// The time by this budget's clock.
    #[doc(hidden)]
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Whether the solver must stop now.
    pub fn is_spent(&self) -> bool {
        self.stop().is_some()
    }

    /// Why the solver must stop now, if it must.
    pub fn stop(&self) -> Option<Stop> {
        self.clock.tick();
        if self.interrupts.iter().any(Interrupt::is_raised) {
            Some(Stop::Interrupted)
        } else {
            (self.remaining() == Some(Duration::ZERO)).then_some(Stop::Deadline)
        }
    }
}

impl Clock {
    /// A budget on this clock, with no limit yet.
    pub fn budget(&self) -> Budget {
        Budget { clock: self.clone(), deadline: None, interrupts: Vec::new() }
    }
}

/// Why a solver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The maze is proved optimal.
    Optimal,
    /// It is proved that no maze keeps all the kept cells.
    Impossible,
    /// The budget's time ran out.
    Deadline,
    /// One of the budget's interrupts was raised.
    Interrupted,
    /// The passes, or the rounds, that were asked for are made.
    Passes,
    /// The maze has the leaves that were asked for.
    Enough,
    /// The maze, or the bound, has long ceased to improve.
    Stalled,
    /// The method of proof cannot go on, however much time it has.
    NoProof,
}

/// Hears of a solver's progress. `()` is the observer that ignores it.
pub trait Observer: Send {
    /// The solver holds a better maze than before. Calling `maze` builds it, in time linear in the area.
    fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze);

    /// It is now proved that no maze has more than `bound` leaves. Each bound is lower than the last.
    fn bounded(&mut self, _bound: u32) {}
}

impl Observer for () {
    fn improved(&mut self, _: u32, _: &dyn Fn() -> Maze) {}
}
