//! A table of 0 and 1, as a spreadsheet or NumPy saves it. These rows are all the same:
//!
//! ```text
//!   0,1,0     "0";"1,0";"0";;     0.0e+00 1.0e+00 0.0e+00     FALSE,TRUE,FALSE     010
//! ```
//!
//! Titles and notes around the table are skipped. Labels that are numbers cannot be told from cells, and are an error.

use std::iter::from_fn;

use itertools::{Either, Itertools, chain};

use super::{Line, Place, ReadError, Skipped, lines};
use crate::{Grid, Ground, Size};

/// So many cells of a line, or lines of a file, show what it is.
const SAMPLE: usize = 16;

/// What stands between two separators, if anything does.
#[derive(Clone, Copy)]
struct Field<'a> {
    text: &'a str,
    /// How many come before it in its line, with the empty ones.
    index: usize,
    place: Place,
}

/// Whether it starts as a table does, even if it is damaged.
pub fn is_table(text: &str) -> bool {
    let start = || lines(text).filter(has_fields).take(SAMPLE);
    let bits = start().filter(|&line| fields(line).take(SAMPLE).all(|field| field.ground().is_ok()));
    2 * bits.count() > start().count()
}

/// A table's cells, and what a user should check, since no header confirms them.
pub struct Table<'a> {
    /// A 1 is a rock.
    pub ground: Grid<Ground>,
    /// The lines around it.
    pub skipped: Skipped<'a>,
    /// The first line between two rows that has no cells. It may have separated two tables.
    pub gap: Option<usize>,
}

/// The text must hold just one.
pub fn read_table(text: &str) -> Result<Table<'_>, ReadError> {
    let mut lines = lines(text).filter(has_fields).peekable();
    let above = from_fn(|| lines.next_if(|&line| !is_row(line))).last();
    let rows = from_fn(|| lines.next_if(|&line| is_row(line))).take(Size::MAX_SIDE + 1).collect_vec();
    let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else {
        return Err(ReadError::new(Place::START, "found no Moving AI map, and no table of 0 and 1"));
    };
    let size = Size::new(rows.len(), width(first)).ok_or_else(|| {
        let place = if rows.len() > Size::MAX_SIDE { last.start() } else { first.start() };
        ReadError::new(place, format!("a table may have at most {0} rows and {0} columns", Size::MAX_SIDE))
    })?;
    let (below, has_more_rows) = (lines.next(), lines.any(is_row));
    let is_damaged = |&line: &Line| may_be_row(line, size.cols());
    // Each of these has a field that is no cell, so reading it as a row gives the error.
    let damaged = chain(above.filter(is_damaged), below.filter(|line| has_more_rows || is_damaged(line)));

    let (left, mut cells) =
        (fields(first).next().map_or(0, |field| field.index), Vec::with_capacity(size.area()));
    chain(rows.iter().copied(), damaged)
        .try_for_each(|line| read_row(line, left, size.cols(), &mut cells))?;
    let numbers = rows.iter().map(|row| row.start().line);
    Ok(Table {
        ground: Grid::from_cells(size, cells),
        skipped: Skipped::around(first.start().line..=last.start().line, text.into()),
        gap: numbers.tuple_windows().find(|&(one, next)| next > one + 1).map(|(one, _)| one + 1),
    })
}

/// Its cells must stand side by side, from the field `left` on.
fn read_row(line: Line, left: usize, cols: usize, cells: &mut Vec<Ground>) -> Result<(), ReadError> {
    let before = cells.len();
    for (field, index) in fields(line).take(cols + 1).zip(left..) {
        cells.push(field.ground()?);
        if field.index > index {
            return Err(ReadError::new(field.place, "the cell before this is empty: write 0 or 1 in each"));
        } else if field.index < index {
            return Err(ReadError::new(field.place, "this row starts further left than the first"));
        }
    }
    if cells.len() - before != cols {
        let place = fields(line).nth(cols).map_or(line.end(), |field| field.place);
        return Err(ReadError::new(
            place,
            format!("this row is {} wide, but the first is {cols}", width(line)),
        ));
    }
    Ok(())
}

fn fields(line: Line<'_>) -> impl Iterator<Item = Field<'_>> {
    let content = line.text().trim();
    // A comma separates only where nothing else does, since it may be a decimal comma.
    let separator = [';', '\t', ','].into_iter().find(|&separator| content.contains(separator));
    let Some(separator) = separator else {
        let is_packed = content.bytes().all(|byte| b"01".contains(&byte));
        let digits = line.characters().map(|(digit, place)| (if digit == '0' { "0" } else { "1" }, place));
        let words = if is_packed { Either::Left(digits) } else { Either::Right(line.words()) };
        return Either::Left(words.enumerate().map(|(index, (text, place))| Field::new(text, index, place)));
    };
    let all = line.pieces(move |character| character == separator).enumerate();
    Either::Right(
        all.map(|(index, (text, place))| Field::new(text, index, place)).filter(|it| !it.text.is_empty()),
    )
}

/// A spreadsheet writes an empty row as separators alone, and NumPy writes its header behind `# `.
fn has_fields(line: &Line) -> bool {
    fields(*line).next().is_some() && !line.text().starts_with("# ")
}

fn width(line: Line) -> usize {
    fields(line).count()
}

fn is_row(line: Line) -> bool {
    fields(line).take(SAMPLE).map(|field| if field.number().is_some() { 1 } else { -1 }).sum::<i32>() > 0
}

/// Whether a line beside the table has its width and a number, or is mostly its packed digits.
fn may_be_row(line: Line, cols: usize) -> bool {
    let bits = line.characters().filter(|(character, _)| "01".contains(*character)).count();
    width(line) == cols && fields(line).any(|field| field.number().is_some())
        || line.characters().count() == cols && 2 * bits > cols
}

impl<'a> Field<'a> {
    fn new(text: &'a str, index: usize, place: Place) -> Self {
        let unquoted = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Self { text: unquoted.unwrap_or(text).trim(), index, place }
    }

    fn number(self) -> Option<f64> {
        match self.text {
            "0" | "FALSE" | "False" | "false" => Some(0.0),
            "1" | "TRUE" | "True" | "true" => Some(1.0),
            text => text.replace(',', ".").parse().ok(),
        }
    }

    fn ground(self) -> Result<Ground, ReadError> {
        // `01` is more likely two cells than the number 1.
        let is_run_together = matches!(self.text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match self.number().filter(|_| !is_run_together) {
            Some(0.0) => Ok(Ground::Free),
            Some(1.0) => Ok(Ground::Rock),
            number => {
                let shown: String = self.text.chars().take(24).collect();
                // Labels count up, so 2 is the first that is no cell.
                let hint = if number == Some(2.0) {
                    ": save it without numbers for its rows and columns"
                } else {
                    ""
                };
                Err(ReadError::new(self.place, format!("expected 0 or 1, found {shown:?}{hint}")))
            }
        }
    }
}
