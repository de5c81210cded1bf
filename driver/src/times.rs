//! Where a run's time went, and what each kind of work has lately bought with it.

use std::time::Duration;

/// The wall time that a run has spent on each kind of work. Time between its calls does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Times {
    /// Finding the regions.
    pub regions: Duration,
    /// First mazes and passes.
    pub search: Duration,
    /// The bound's prices.
    pub bound: Duration,
    /// Proofs of optimality.
    pub proof: Duration,
}

impl Times {
    /// All of it.
    pub fn total(self) -> Duration {
        self.regions + self.search + self.bound + self.proof
    }
}

/// The time that one kind of work has had, and how much of the gap between leaves and bound it closed when.
#[derive(Default)]
pub(crate) struct Account {
    pub(crate) spent: Duration,
    gains: Vec<Gain>,
}

struct Gain {
    /// The account's time at the start and the end of the step.
    during: [Duration; 2],
    leaves: u32,
}

impl Account {
    pub(crate) fn note(&mut self, took: Duration, leaves: u32) {
        self.gains.extend((leaves > 0).then_some(Gain { during: [self.spent, self.spent + took], leaves }));
        self.spent += took;
    }

    pub(crate) fn closed(&self) -> u32 {
        self.gains.iter().map(|gain| gain.leaves).sum()
    }

    /// Leaves for a second, over the last third of the work's time. `None` until it has closed any.
    pub(crate) fn pace(&self) -> Option<f64> {
        let since = self.spent * 2 / 3;
        let recent = self.gains.iter().rev().take_while(|gain| gain.during[1] > since);
        let closed = recent.map(|&Gain { during: [start, end], leaves }| {
            let share = if start >= since { 1.0 } else { (end - since).div_duration_f64(end - start) };
            f64::from(leaves) * share
        });
        (!self.gains.is_empty()).then(|| closed.sum::<f64>() / (self.spent - since).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_third_of_the_time_counts_for_the_pace() {
        let mut account = Account::default();
        for (seconds, closed) in [(5, 1000), (2, 40), (1, 0), (1, 10)] {
            account.note(Duration::from_secs(seconds), closed);
        }
        assert_eq!(account.pace(), Some((20.0 + 10.0) / 3.0));
    }
}
