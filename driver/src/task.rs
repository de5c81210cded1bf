//! One call of a run as a user asks for it, with the defaults that all front ends share.

use std::time::Duration;

use nowruz_common::{Budget, Garden, Observer};
use nowruz_exact::Method;

use crate::{ExactOptions, Report, Resources, Run, SolveOptions};

/// Under the promised 10 s, which leaves time to write the largest maze.
const SOLVE_TIME: Duration = Duration::from_secs(9);
const EXACT_TIME: Duration = Duration::from_secs(60);
const BOUND_TIME: Duration = Duration::from_secs(10);

/// What `nowruz solve`, `exact` or `bound` does with a run, and for how long.
///
/// ```
/// # use nowruz_common::Budget;
/// # use nowruz_driver::{Run, SolveOptions, Task};
/// let (task, mut run) = (Task::solve(None, SolveOptions::default()), Run::new(&"...\n...".parse()?, 0));
/// let budget = task.time().map_or_else(Budget::unlimited, Budget::of);
/// assert!(task.perform(&mut run, &budget, &mut ()).is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Task {
    time: Option<Duration>,
    call: Call,
    certifies: bool,
}

#[derive(Clone, Debug)]
enum Call {
    Solve(SolveOptions),
    Exact { method: Method, cold: bool },
    Bound { rounds: Option<u32> },
}

impl Task {
    /// With neither time nor passes it ends within 10 s, and sooner if the maze stops improving.
    pub fn solve(time: Option<Duration>, mut options: SolveOptions) -> Self {
        let has_no_limit = time.is_none() && options.passes.is_none();
        options.stop_when_stalled |= has_no_limit;
        Self {
            time: time.or(has_no_limit.then_some(SOLVE_TIME)),
            call: Call::Solve(options),
            certifies: false,
        }
    }

    /// The time is 60 s by default. The proof may take all of [`Run::set_memory`], even if that is over its default.
    pub fn exact(time: Option<Duration>, method: Method, cold: bool) -> Self {
        Self { time: time.or(Some(EXACT_TIME)), call: Call::Exact { method, cold }, certifies: false }
    }

    /// With neither time nor rounds it takes up to 10 s. The flag is that of [`Self::for_certificate`].
    pub fn bound(time: Option<Duration>, rounds: Option<u32>, is_for_certificate: bool) -> Self {
        Self {
            time: time.or(rounds.is_none().then_some(BOUND_TIME)),
            call: Call::Bound { rounds },
            certifies: is_for_certificate,
        }
    }

    /// Whether it ends with [`Run::certify`], which may take its time once more.
    #[must_use]
    pub fn for_certificate(self, certifies: bool) -> Self {
        Self { certifies, ..self }
    }

    /// Its limit on time. The caller makes the budget, and so decides when the clock starts.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// About the most that it uses in this garden, if the run is given this `memory`.
    pub fn useful_resources(&self, garden: &Garden, memory: Option<usize>) -> Resources {
        let for_solve = Resources::useful_for(garden.size());
        match self.call {
            Call::Exact { .. } => Resources { memory: proof_memory(memory), ..for_solve },
            Call::Solve(_) | Call::Bound { .. } => for_solve,
        }
    }

    /// Makes the call.
    pub fn perform(&self, run: &mut Run, budget: &Budget, observer: &mut dyn Observer) -> Report {
        let report = match self.call {
            Call::Solve(ref options) => run.solve(options, budget, observer),
            Call::Exact { method, cold } => {
                let memory = proof_memory(run.work.memory.allowed);
                run.exact(&ExactOptions { method, memory, cold }, budget, observer)
            }
            Call::Bound { rounds } => run.lower(rounds, budget, observer),
        };
        if self.certifies {
            let more = budget.without_deadline();
            run.certify(&self.time.map_or_else(|| more.clone(), |time| more.at_most(time)));
        }
        report
    }
}

pub(crate) fn proof_memory(allowed: Option<usize>) -> usize {
    allowed.unwrap_or(ExactOptions::default().memory)
}
