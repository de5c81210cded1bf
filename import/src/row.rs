//! From a line to its fields. These are all the same row:
//!
//! ```text
//!   0,1,0     "0";"1,0";"0"     0.0e+00 1.0e+00 0.0e+00     [0, 1, 0],     010
//! ```

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;
use nowruz_common::text::{Line, Place};

use crate::value::{EMOJI_STYLE, bit, is_word, number};

/// What stands between the cells. It is the same in all lines of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Character(char),
    Spaces,
    /// Each character is a cell, and so is a space.
    Nothing,
}

pub(crate) struct Row<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) fields: StringRecord,
    separator: Separator,
}

impl Separator {
    /// A comma comes last, since it may be a decimal comma.
    pub(crate) fn of(lines: &[Line]) -> Self {
        let filled = lines.iter().copied().filter(|&line| words(line).next().is_some()).collect_vec();
        let mostly =
            |test: &dyn Fn(Line) -> bool| 2 * filled.iter().filter(|&&it| test(it)).count() >= filled.len();
        let has_numbers = mostly(&has_spaced_numbers);
        let characters = [',', '\t', ';'].into_iter().skip(usize::from(has_numbers));
        let counts = characters.map(|it| (it, filled.iter().filter(|line| line.text().contains(it)).count()));
        let commonest =
            counts.max_by_key(|&(_, count)| count).filter(|&(_, count)| 2 * count >= filled.len());
        // Spaces part the cells only if every line agrees. Otherwise they are cells.
        let indent = |line: Line| line.characters().next().map(|(_, place)| place.column);
        let agrees = |&line: &Line| match words(line).next() {
            None => has_numbers || line.text().is_empty(),
            Some(_) if has_numbers => {
                has_spaced_numbers(line) || words(line).any(is_word) || has_spaced_symbols(line)
            }
            Some(_) => has_spaced_symbols(line) && indent(line) == indent(filled[0]),
        };
        let otherwise =
            if lines.iter().all(agrees) || is_printed_frame(&filled) { Self::Spaces } else { Self::Nothing };
        commonest.map_or(otherwise, |(character, _)| Self::Character(character))
    }
}

/// As pandas prints a table: the numbers of its columns, above rows that have an index too.
fn is_printed_frame(lines: &[Line]) -> bool {
    let [top, body @ ..] = lines else { return false };
    let cols = words(*top).count();
    cols > 1
        && words(*top).map(str::parse).eq((0..cols).map(Ok))
        && body.iter().all(|&line| words(line).count() == cols + 1)
}

/// A lone number counts if it cannot be cells side by side, as `1.0` cannot.
fn has_spaced_numbers(line: Line) -> bool {
    match words(line).exactly_one() {
        Ok(word) => bit(word).is_some() && word.contains(['.', 'e', 'E']),
        Err(mut words) => words.all(|word| number(word).is_some() && !word.ends_with(',')),
    }
}

/// Numbers and words, or single characters with single spaces. A word hardly repeats its letters, as a run of cells would.
fn has_spaced_symbols(line: Line) -> bool {
    let has_single_spaces = !line.text().trim().contains("  ");
    let is_symbol = |word: &str| match word.chars().count() {
        1 => has_single_spaces,
        length => {
            number(word).is_some()
                || word.chars().all(|it| it.is_alphanumeric() || it == '_')
                    && 2 * word.chars().unique().count() > length
        }
    };
    words(line).count() > 1 && words(line).all(is_symbol)
}

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let unquoted = |word| str::strip_prefix(word, '"').and_then(|it| it.strip_suffix('"')).unwrap_or(word);
    without_brackets(line.text()).split_whitespace().map(unquoted)
}

/// The row of an array in a program. Nothing is left of a line that only opens or closes the array.
fn without_brackets(text: &str) -> &str {
    let (open, close) = (['[', '{', ' ', '\t'], [']', '}', ' ']);
    let row = text.trim().trim_end_matches([',', ';']);
    let inside = row.trim_start_matches(open).trim_end_matches(close);
    let is_bracketed = row.starts_with(open) && row.ends_with(close) || inside.is_empty() && !row.is_empty();
    if is_bracketed { inside } else { text }
}

impl<'a> Row<'a> {
    pub(crate) fn new(line: Line<'a>, separator: Separator) -> Self {
        let fields = match separator {
            Separator::Character(_) if line.text().trim_matches(' ').is_empty() => StringRecord::new(),
            // Each line is read alone, so that a stray quote in a title cannot swallow the rows.
            Separator::Character(character) => {
                let mut builder = ReaderBuilder::new();
                builder.delimiter(character as u8).has_headers(false);
                let mut reader = builder.from_reader(without_brackets(line.text()).as_bytes());
                let record = reader.records().find_map(Result::ok).unwrap_or_default();
                record.iter().map(|field| field.trim().trim_matches('"')).collect()
            }
            Separator::Spaces => words(line).collect(),
            // Text from a web page has no-break spaces.
            Separator::Nothing => {
                let text = line.text().replace('\u{a0}', " ").replace(EMOJI_STYLE, "");
                text.split_inclusive(|_| true).collect()
            }
        };
        Self { line, fields, separator }
    }

    pub(crate) fn width(&self) -> usize {
        self.fields.len()
    }

    /// The fields that are not empty.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().filter(|field| !field.is_empty())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.line.text().trim().is_empty()
    }

    pub(crate) fn is_numbers(&self) -> bool {
        self.filled().next().is_some() && self.filled().all(|field| number(field).is_some())
    }

    /// Where a field stands. The CSV reader does not tell, so each is looked for behind the last.
    pub(crate) fn place(&self, index: usize) -> Place {
        let text = self.line.text();
        let behind = |rest: &'a str, field| {
            let rest = rest.split_once(field).map_or(rest, |(_, rest)| rest);
            let Separator::Character(separator) = self.separator else { return rest };
            rest.split_once(separator).map_or("", |(_, rest)| rest)
        };
        let rest = self.fields.iter().take(index).fold(text, behind);
        let start =
            text.len() - rest.len() + self.fields.get(index).and_then(|it| rest.find(it)).unwrap_or(0);
        let before = if self.separator == Separator::Nothing { index } else { text[..start].chars().count() };
        Place { column: before + 1, ..self.line.start() }
    }
}
