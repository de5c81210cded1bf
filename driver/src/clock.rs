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

/// How fast one kind of work closes the gap between the leaves and the bound.
#[derive(Default)]
pub(crate) struct Pace {
    /// For each step that closed any: the work's time at its start and end, and the leaves of gap.
    gains: Vec<(Duration, Duration, u32)>,
    spent: Duration,
}

impl Pace {
    pub(crate) fn note(&mut self, took: Duration, closed: u32) {
        self.gains.extend((closed > 0).then_some((self.spent, self.spent + took, closed)));
        self.spent += took;
    }

    /// Leaves for a second, over the last third of the work's time. `None` until it has closed any.
    pub(crate) fn rate(&self) -> Option<f64> {
        let since = self.spent * 2 / 3;
        let recent = self.gains.iter().rev().take_while(|&&(_, end, _)| end > since);
        let closed = recent.map(|&(start, end, closed)| {
            f64::from(closed) * (end - start.max(since)).div_duration_f64(end - start)
        });
        (!self.gains.is_empty()).then(|| closed.sum::<f64>() / (self.spent - since).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_third_of_the_time_counts_for_the_pace() {
        let mut pace = Pace::default();
        for (seconds, closed) in [(5, 1000), (2, 40), (1, 0), (1, 10)] {
            pace.note(Duration::from_secs(seconds), closed);
        }
        assert_eq!(pace.rate(), Some((20.0 + 10.0) / 3.0));
    }
}
