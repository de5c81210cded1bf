//! Codeforces 723A: friends on a line walk to one point. A median is best, since a step away from it takes
//! the point further from at least half of them.

use std::fmt;
use std::ops::RangeInclusive;

use nowruz_common::text::{Line, Number, Place, ReadError, Skipped, decode, lines};

use crate::numbers::{data_lines, refuse_skipped_numbers};

/// Where the friends meet. It displays as the distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meeting {
    /// All that they walk.
    pub distance: u128,
    /// The lower median.
    pub point: i64,
    /// The number of positions.
    pub friends: usize,
}

/// Reads one or more positions, each of which fits in 64 bits. Also gives the lines that were skipped.
pub fn solve(input: &[u8]) -> Result<(Meeting, Skipped<'_>), ReadError> {
    let text = decode(input)?;
    let (mut friends, lines) = read(&text).map_err(|error| error.or_encoding_of(&text))?;
    let (count, middle) = (friends.len(), (friends.len() - 1) / 2);
    let point = *friends.select_nth_unstable(middle).1;
    let distance = friends.iter().map(|friend| u128::from(friend.abs_diff(point))).sum();
    Ok((Meeting { distance, point, friends: count }, Skipped::around(lines, text)))
}

/// The positions, and the numbers of the lines that hold them.
fn read(text: &str) -> Result<(Vec<i64>, RangeInclusive<usize>), ReadError> {
    let (mut friends, mut first_line, mut last_line) = (Vec::new(), None, 0);
    for number in data_lines(text).flat_map(Line::grouped_numbers) {
        let Number { value, place } = number?;
        friends.push(value);
        (first_line, last_line) = (first_line.or(Some(place.line)), place.line);
    }
    let data = first_line.ok_or_else(|| why_no_positions(text))?..=last_line;
    refuse_skipped_numbers(lines(text).filter(|line| !data.contains(&line.start().line)))?;
    Ok((friends, data))
}

/// With no data, what passed for a title was most likely meant as data.
fn why_no_positions(text: &str) -> ReadError {
    let first = lines(text).find(|line| !line.is_code_fence());
    let slip = first.and_then(|line| line.grouped_numbers().find_map(Result::err));
    slip.unwrap_or_else(|| ReadError::new(Place::START, "found no positions"))
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.distance)
    }
}
