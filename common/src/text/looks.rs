//! What a line of a grid file looks like.
//!
//! A row with a slip in it must never pass for prose. So a line that is mostly cells counts as a row. Other lines
//! are held against the rows beside them:
//!
//! ```text
//!   WWWEWW            could be a row: it is as wide as one
//!   # hall . . # #    could be a row: most of its words are cells
//!   Garden            a title, though as wide as a row: it is a word
//!   ..#...
//! ```

use itertools::Itertools;

use super::{Line, Symbol};

/// Editors put it in place of three dots.
pub(super) const ELLIPSIS: char = '…';

/// The visible characters.
pub fn width(line: Line) -> usize {
    line.characters().count()
}

/// The first characters of a line show what it is.
const SAMPLE: usize = 64;

/// A test for the characters of this line that may be meant as cells.
fn cell_test<T: Symbol>(line: Line) -> impl Fn(char) -> bool + Copy + use<T> {
    let is_cell_like = |it: char| T::from_char(it).is_some() || T::hint(it).is_some() || it == ELLIPSIS;
    let has_word = || line.characters().take(SAMPLE).any(|(it, _)| it.is_alphabetic() && !is_cell_like(it));
    let in_word = T::COMMON_LETTER.filter(|_| has_word());
    move |character| is_cell_like(character) && Some(character) != in_word
}

/// Whether the line is mostly cells.
pub fn is_row<T: Symbol>(line: Line) -> bool {
    is_majority(line.characters().take(SAMPLE).map(|(character, _)| character).map(cell_test::<T>(line)))
}

/// Whether more than half of the votes are true.
pub fn is_majority(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|vote| if vote { 1 } else { -1 }).sum::<i64>() > 0
}

/// A heading such as `### 1` or `## A`, which is mostly rocks by its characters.
pub(super) fn is_title<T: Symbol>(line: Line) -> bool {
    let mut rest = line.characters().skip_while(|&(character, _)| character == '#').peekable();
    let hashes = width(line) - rest.clone().count();
    let spaced = rest.peek().is_some_and(|(_, place)| place.column > hashes + 1);
    hashes > 0 && spaced && !rest.map(|(character, _)| character).any(cell_test::<T>(line))
}

/// A line such as `#####`, which may be the edge of a banner.
pub(super) fn is_rule(line: Line) -> bool {
    line.characters()
        .map(|(character, _)| character)
        .all_equal_value()
        .is_ok_and(|character| character != '.')
}

/// It is as wide as `row` and has a cell, or it starts with as many cells.
pub(super) fn is_spoilt_row<T: Symbol>(line: Line, row: Line) -> bool {
    let mut are_cells = line.characters().map(|(character, _)| character).map(cell_test::<T>(line));
    if width(line) == width(row) {
        are_cells.contains(&true)
    } else {
        are_cells.take_while(|&is_cell| is_cell).count() == width(row) && !is_title::<T>(line)
    }
}

/// A test for lines that are no rows by their characters, but could be meant as rows beside this one.
pub(super) fn could_be_row_beside<T: Symbol>(row: Line) -> impl Fn(Line) -> bool {
    let length = |line: Line| line.text().trim().chars().count();
    let (cols, row_length) = (width(row), length(row));
    move |line| {
        let is_cell = |&(word, _): &(&str, _)| word.chars().exactly_one().is_ok_and(cell_test::<T>(line));
        // The first word may be the `#` of a heading.
        let (words, cells) = (line.words().count(), line.words().skip(1).filter(is_cell).count());
        let has_cells = cells >= 2 && 2 * cells >= words || cells >= 1 && words == cols;
        has_cells || (width(line) == cols || length(line) == row_length) && !is_prose(line)
    }
}

/// It has a word in small letters, or with a capital, that hardly repeats them. Rows have few kinds of cells.
pub fn is_prose(line: Line) -> bool {
    line.text().split(|character: char| !character.is_alphabetic()).any(|word| {
        let letters = word.chars().count();
        letters > 1
            && word.chars().skip(1).all(|letter| !letter.is_uppercase())
            && 2 * word.to_lowercase().chars().unique().count() > letters
    })
}

/// Numbers with something else among them, such as `4,5,5` or `4 5 5.0`. Skipping it would lose `k`.
pub(super) fn is_spoilt_header(line: Line) -> bool {
    line.starts_with_number() && has_no_words(line)
}

/// A header with a slip in front, such as `I0 5 5`.
pub(super) fn could_be_header(line: Line) -> bool {
    let numbers = line.text().split(|character: char| !character.is_ascii_digit());
    has_no_words(line) && numbers.filter(|digits| !digits.is_empty()).count() >= 2
}

fn has_no_words(line: Line) -> bool {
    line.characters().filter(|(character, _)| character.is_alphabetic()).nth(1).is_none()
}
