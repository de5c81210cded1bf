//! The contest's points.

use std::fmt;
use std::iter::Sum;
use std::num::NonZeroU32;

/// Points, kept in hundredths so that rounding and totals are exact. It displays with two decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    hundredths: u64,
}

impl Score {
    const FULL_MARKS: u64 = 1000;

    pub(crate) fn of(leaves: u32, k: NonZeroU32) -> Self {
        Self { hundredths: (Self::FULL_MARKS * u64::from(leaves) / u64::from(k.get())).min(Self::FULL_MARKS) }
    }

    /// The score as a number, such as 8.0.
    pub fn points(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self { hundredths: scores.map(|score| score.hundredths).sum() }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.hundredths / 100, self.hundredths % 100)
    }
}
