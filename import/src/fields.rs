//! From a line of a table to its fields.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use nowruz_common::text::looks::{is_majority, is_prose};
use nowruz_common::text::{Line, Place};
use nowruz_common::{Ground, Size};

use crate::symbols::Symbols;

/// Enough to show that a row with its label is too wide.
const MOST_FIELDS: usize = Size::MAX_SIDE + 2;

/// What stands between the cells. It is the same in all lines of a table.
#[derive(Clone, Copy)]
pub(crate) enum Separator {
    Character(u8),
    /// Any white space, or nothing in a line of only 0 and 1.
    Spaces,
}

/// What stands between two separators, without quotes. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) text: &'a str,
    /// How many come before it in its line, with the empty ones.
    pub(crate) index: usize,
    pub(crate) place: Place,
}

impl Separator {
    /// The one that finds the most numbers in these lines. A comma loses a tie, since it may be a decimal comma.
    pub(crate) fn of(lines: &[Line]) -> Self {
        let all = [Self::Character(b';'), Self::Character(b'\t'), Self::Character(b','), Self::Spaces];
        let numbers = |separator: Self| {
            let fields = lines.iter().flat_map(|&line| separator.split(line));
            fields.filter(|field| field.number().is_some()).count()
        };
        let occurs = |separator: &Self| match *separator {
            Self::Character(separator) => {
                lines.iter().any(|line| line.text().as_bytes().contains(&separator))
            }
            Self::Spaces => true,
        };
        all.into_iter()
            .filter(occurs)
            .min_by_key(|&separator| Reverse(numbers(separator)))
            .unwrap_or(Self::Spaces)
    }

    pub(crate) fn split(self, line: Line<'_>) -> Vec<Field<'_>> {
        let field = |(index, (text, place))| Field { text, index, place };
        match self {
            Self::Character(separator) => split_at(separator, line),
            Self::Spaces if line.text().trim().bytes().all(|byte| b"01".contains(&byte)) => {
                let digits = line.characters().map(|(it, place)| (if it == '0' { "0" } else { "1" }, place));
                digits.enumerate().map(field).take(MOST_FIELDS).collect()
            }
            Self::Spaces => {
                let words = line
                    .words()
                    .map(|(word, place)| (bare(word), place))
                    .filter(|(word, _)| !word.is_empty());
                words.enumerate().map(field).take(MOST_FIELDS).collect()
            }
        }
    }
}

/// Without spaces and quotes, and without the brackets of an array in a program.
fn bare(field: &str) -> &str {
    field.trim_matches(|it: char| it.is_whitespace() || "\"[]{}".contains(it))
}

/// Each line is read alone, so that a stray quote in a title cannot swallow the rows.
fn split_at(separator: u8, line: Line<'_>) -> Vec<Field<'_>> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(line.text().as_bytes());
    let record = reader.records().find_map(Result::ok).unwrap_or_else(StringRecord::new);
    // The reader does not say where a field stood, so each is looked for behind the last.
    let (mut rest, mut place) = (line.text(), line.start());
    let placed = |(index, text): (usize, &str)| {
        let text = bare(text);
        let (before, found) = rest.split_at(rest.find(text).unwrap_or(0));
        let (text, after) = if found.starts_with(text) { found.split_at(text.len()) } else { (found, found) };
        place.column += before.chars().count();
        let field = Field { text, index, place };
        (rest, place.column) = (after, place.column + found[..found.len() - after.len()].chars().count());
        field
    };
    record.iter().enumerate().map(placed).filter(|field| !field.text.is_empty()).take(MOST_FIELDS).collect()
}

impl Field<'_> {
    pub(crate) fn number(self) -> Option<f64> {
        number(self.text)
    }

    /// What it stands for in a table of 0 and 1.
    pub(crate) fn usual_ground(self) -> Option<Ground> {
        // `01` is more likely two cells than the number 1.
        let is_run_together = matches!(self.text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match self.number().filter(|_| !is_run_together)? {
            0.0 => Some(Ground::Free),
            1.0 => Some(Ground::Rock),
            _ => None,
        }
    }
}

pub(crate) fn number(text: &str) -> Option<f64> {
    match text {
        "0" | "FALSE" | "False" | "false" => Some(0.0),
        "1" | "TRUE" | "True" | "true" => Some(1.0),
        text => text.replace(',', ".").replace('\u{2212}', "-").parse().ok(),
    }
}

/// Whether something stands between the cells of these lines. Otherwise each character is a cell.
pub(crate) fn are_separated(lines: &[Line], symbols: &Symbols) -> bool {
    let filled = || lines.iter().filter(|line| !bare(line.text()).is_empty());
    let parts_most = |separator: &str| {
        !symbols.names(separator) && is_majority(filled().map(|line| line.text().contains(separator)))
    };
    let is_spaced = |line: &Line| {
        let (words, length) = (line.words().count(), line.text().trim().chars().count());
        words > 1
            && (length == 2 * words - 1
                || line.words().all(|(word, _)| bare(word).is_empty() || number(bare(word)).is_some()))
    };
    let mut data = filled().filter(|&&line| !is_prose(line) && !line.is_code_fence()).peekable();
    let is_long_name = |word: &str| word.chars().count() > 1 && symbols.names(word);
    lines.iter().flat_map(|line| line.words()).any(|(word, _)| is_long_name(bare(word)))
        || [",", ";", "\t"].into_iter().any(parts_most)
        || !symbols.names(" ") && data.peek().is_some() && data.all(is_spaced)
}
