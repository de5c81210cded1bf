//! Codeforces 723A: friends on a line walk to one point. A median is best, since a step away from it takes
//! the point further from at least half of them.

use std::fmt;

use itertools::Itertools;
use nowruz_common::text::{Place, ReadError, decode};

use crate::numbers::data_lines;

/// Where the friends meet. It displays as the distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meeting {
    /// All that they walk.
    pub distance: u128,
    /// The lower median.
    pub point: i64,
}

/// Reads one or more positions, each of which fits in 64 bits.
pub fn solve(input: &[u8]) -> Result<Meeting, ReadError> {
    let text = decode(input)?;
    let mut friends: Vec<i64> =
        data_lines(&text).flat_map(|line| line.numbers()).map_ok(|number| number.value).try_collect()?;
    let last =
        friends.len().checked_sub(1).ok_or_else(|| ReadError::new(Place::START, "found no positions"))?;
    let point = *friends.select_nth_unstable(last / 2).1;
    Ok(Meeting { distance: friends.iter().map(|friend| u128::from(friend.abs_diff(point))).sum(), point })
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.distance)
    }
}
