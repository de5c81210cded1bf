//! A maze drawn as text, with a character for each cell. A space is one too.
//!
//! ```text
//!   ####
//!   S  #
//!   ##E#
//! ```

use std::iter::repeat;

use itertools::Itertools;
use nowruz_common::text::looks::{is_majority, is_prose};
use nowruz_common::text::{Line, Place, ReadError, Skipped, Symbol, raw_lines};
use nowruz_common::{Grid, Ground, Position, Size};

use crate::symbols::Symbols;
use crate::table::MOST_LINES;
use crate::{Error, Read};

pub(crate) fn read(text: &str, symbols: &Symbols) -> Result<Read, Error> {
    let lines = raw_lines(text).take(MOST_LINES + 1).collect_vec();
    let mut rows = rows_among(&lines, symbols).to_vec();
    let has_spaces = rows.iter().any(|&row| row.text().trim_end().contains(is_space));
    match rows.iter().find(|row| row.text().is_empty()) {
        Some(empty) if has_spaces => {
            let cause = "this line is empty: fill it with spaces if it is a row, and else remove it";
            return Err(ReadError::new(empty.start(), cause).into());
        }
        _ => rows.retain(|row| !row.text().is_empty()),
    }
    let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else {
        return Err(ReadError::new(Place::START, "found no rows").into());
    };
    // Editors add and strip the spaces at the end of a line, so those count only if all rows agree.
    let even = rows.iter().map(|&row| length(row)).all_equal_value().ok();
    let cols = even.or(rows.iter().map(|&row| visible_length(row)).max()).unwrap_or(0);
    let size = Size::new(rows.len(), cols).filter(|_| lines.len() <= MOST_LINES).ok_or_else(|| {
        ReadError::new(first.start(), format!("a grid may have 1 to {} rows and columns", Size::MAX_SIDE))
    })?;
    let short = rows.iter().copied().find(|&row| length(row) < cols);
    if let Some(short) = short.filter(|_| !has_spaces) {
        let cause = format!("this row is {} wide, but the grid is {cols}", length(short));
        return Err(ReadError::new(short.end(), cause).into());
    }

    let cells = rows.iter().flat_map(|row| row.text().chars().chain(repeat(' ')).take(cols));
    let characters = Grid::from_cells(size, cells.map(|it| if is_space(it) { ' ' } else { it }).collect());
    let place = |at: Position| Place { column: at.col + 1, ..rows[at.row].start() };
    let ground = symbols.grid(&characters, Ground::from_char, Ground::EXPECTED, place)?;

    let mut warnings = Skipped::around(first.start().line..=last.start().line, text.into()).warnings(size);
    warnings.extend(
        short.map(|row| format!("line {} is short, and was filled up with spaces", row.start().line)),
    );
    if characters.rows().all(|row| row.ends_with(&[' '])) {
        warnings.push("every row ends with a space, which was read as a cell".into());
    }
    let titles =
        [first, last].into_iter().filter(|&row| is_title(row, symbols)).map(|row| row.start().line).dedup();
    warnings.extend(titles.map(|line| format!("line {line} was read as cells; remove it if it is a title")));
    Ok((ground, warnings))
}

/// Without the titles, fences and blank lines at both ends. One that is as wide as the rows is a row.
fn rows_among<'a, 'b>(lines: &'a [Line<'b>], symbols: &Symbols) -> &'a [Line<'b>] {
    let is_doubtful =
        |line: Line| visible_length(line) == 0 || line.is_code_fence() || is_title(line, symbols);
    let sure = lines.iter().copied().filter(|&line| !is_doubtful(line));
    let width = sure.map(length).max().or(lines.iter().map(|&line| length(line)).max());
    let is_row = |&line: &Line| !is_doubtful(line) || Some(length(line)) == width && !line.is_code_fence();
    lines.iter().positions(is_row).minmax().into_option().map_or(&[], |(first, last)| &lines[first..=last])
}

/// Prose, or a line such as `3 4` or `; 1` with digits and no named symbol.
fn is_title(line: Line, symbols: &Symbols) -> bool {
    let (start, is_named) =
        (line.characters().take(64).map(|(it, _)| it), |it: char| symbols.names(&it.to_string()));
    let is_numbering = line.words().count() > 1 && line.words().any(|(word, _)| word.parse::<u32>().is_ok());
    is_prose(line) && is_majority(start.clone().map(|it| it.is_alphabetic() && !is_named(it)))
        || is_numbering && !start.into_iter().any(is_named)
}

/// Text from a web page has no-break spaces.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}')
}

fn length(line: Line) -> usize {
    line.text().chars().count()
}

fn visible_length(line: Line) -> usize {
    line.text().trim_end().chars().count()
}
