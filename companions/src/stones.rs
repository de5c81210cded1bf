//! Baekjoon 1867: clear every stone with the fewest whole rows and columns. A stone is an edge between its row
//! and its column, so this is a vertex cover.

use std::fmt;

use itertools::Itertools;
use nowruz_common::text::{Number, Place, ReadError, decode, lines};

use crate::MAX_SIDE;
use crate::cover::smallest_cover;
use crate::numbers::{data_lines, refuse_skipped_numbers};

/// The most stones in an input.
pub const MAX_STONES: usize = 200_000;

/// The lines to clear, counted from 0. It displays as their number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clearing {
    /// In rising order.
    pub rows: Vec<usize>,
    /// In rising order.
    pub cols: Vec<usize>,
}

/// Reads `n k`, then the row and column of each of `k` stones, counted from 1.
pub fn solve(input: &[u8]) -> Result<Clearing, ReadError> {
    let text = decode(input)?;
    let (side, stones) = read(&text).map_err(|error| error.or_encoding_of(&text))?;
    let cover = smallest_cover(side, side, stones);
    Ok(Clearing { rows: cover.left, cols: cover.right })
}

fn read(text: &str) -> Result<(usize, Vec<(u32, u32)>), ReadError> {
    // If the header were skipped as a title, the first stone would pass for it.
    refuse_skipped_numbers(
        lines(text)
            .take_while(|line| !line.starts_with_number())
            .last()
            .into_iter()
            .filter(|line| line.words().count() == 2),
    )?;
    let mut lines = data_lines(text);
    let (mut numbers, mut end) = (Vec::new(), Place::START);
    // One number too many is enough to refuse the rest unread.
    let most = 2 * MAX_STONES + 3;
    while let Some(line) = lines.next().filter(|_| numbers.len() < most) {
        for number in line.numbers().take(most - numbers.len()) {
            numbers.push(number?);
        }
        end = line.end();
        if numbers.len() % 2 == 1 && (2..most).contains(&numbers.len()) {
            return Err(ReadError::new(
                end,
                "a line must hold whole pairs: `n k`, or a stone's row and column",
            ));
        }
    }
    let [side, count, stones @ ..] = &numbers[..] else {
        return Err(ReadError::new(end, "expected the side of the field and the number of stones"));
    };
    let side = within(side, 1, MAX_SIDE, "the side of the field")?;
    let count = within(count, 0, MAX_STONES, "the number of stones")?;
    if let Some(extra) = stones.get(2 * count) {
        return Err(ReadError::new(extra.place, format!("one stone too many: the header says {count}")));
    } else if stones.len() < 2 * count {
        return Err(ReadError::new(
            end,
            format!("the input ends after {} of {count} stones", stones.len() / 2),
        ));
    }
    let line = |number, name| Ok::<_, ReadError>(within(number, 1, side, name)? as u32 - 1);
    let stone = |(row, col)| Ok((line(row, "a stone's row")?, line(col, "a stone's column")?));
    Ok((side, stones.iter().tuples().map(stone).collect::<Result<_, ReadError>>()?))
}

fn within(number: &Number, least: usize, most: usize, name: &str) -> Result<usize, ReadError> {
    let value = usize::try_from(number.value).ok().filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| {
        ReadError::new(
            number.place,
            format!("{name} is {}, but must be from {least} to {most}", number.value),
        )
    })
}

impl fmt::Display for Clearing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.rows.len() + self.cols.len())
    }
}
