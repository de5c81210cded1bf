//! From lines to a grid. A file has three parts, of which only the rows must be there:
//!
//! ```text
//!   Sample input 1     the preamble: prose, which is skipped,
//!   3 5 4                            and the header's numbers
//!   ....#              the rows
//!   .#..#
//!   ...#.
//!   Good luck!         the trailer: more prose
//! ```
//!
//! The danger is a row with a slip in it. Skipped as prose, it would leave a smaller grid and no error. So
//! the lines just above and below the rows get a second look, and the trailer must hold no more rows. Where nothing
//! confirms the size, no skipped line may resemble data at all.

use std::iter::from_fn;
use std::ops::RangeInclusive;

use itertools::chain;

use super::looks::{could_be_header, could_be_row_beside, is_row, is_rule, is_spoilt_row, width};
use super::preamble::Preamble;
use super::rows::{cells, fill, size_of};
use super::skipped::lines_around;
use super::{Line, Number, Place, ReadError, Skipped, Symbol, decode, lines};
use crate::{Grid, Size};

/// What a kind of file may hold besides its cells.
#[derive(Clone, Copy, Debug)]
pub struct SheetRules {
    /// The most rows, and the most columns.
    pub max_side: usize,
    /// Whether the header may have a number after the rows and the columns.
    pub has_count: bool,
    /// Whether the caller refuses a grid of the wrong size, so that a lost row would show without a header too.
    pub is_size_checked: bool,
}

/// What a grid file holds.
#[derive(Debug)]
pub struct Sheet<'a, T> {
    /// The cells.
    pub grid: Grid<T>,
    /// The header's third number.
    pub count: Option<Number>,
    /// The lines that were skipped, if no header confirms the count of rows.
    pub skipped: Skipped<'a>,
}

/// Reads a grid. The header, or its third number, may be missing.
pub fn read_sheet<T: Symbol>(bytes: &[u8], rules: SheetRules) -> Result<Sheet<'_, T>, ReadError> {
    let text = decode(bytes)?;
    let (grid, count, unconfirmed) = parse(&text, rules).map_err(|error| error.or_encoding_of(&text))?;
    let skipped = unconfirmed.map(|rows| Skipped::around(rows, text)).unwrap_or_default();
    Ok(Sheet { grid, count, skipped })
}

/// Whether numbers stand before the first row, even if they are wrong or damaged.
pub fn has_header<T: Symbol>(text: &str) -> bool {
    Preamble::read::<T>(&mut lines(text).peekable()).map_or(true, |preamble| preamble.has_numbers())
}

/// The grid, the header's third number, and without a header the numbers of the rows' lines.
type Parsed<T> = (Grid<T>, Option<Number>, Option<RangeInclusive<usize>>);

fn parse<T: Symbol>(text: &str, rules: SheetRules) -> Result<Parsed<T>, ReadError> {
    let mut lines = lines(text).peekable();
    let preamble = Preamble::read::<T>(&mut lines)?;
    let stated = preamble.stated_size(rules)?;
    // One row more than the most is enough to refuse the grid.
    let rows = Vec::from_iter(from_fn(|| lines.next_if(|&line| is_row::<T>(line))).take(rules.max_side + 1));
    let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else {
        return Err(why_no_rows::<T>(preamble.last_prose.filter(|_| stated.is_some())));
    };
    let (above, below) = (preamble.last_prose, lines.peek().copied());
    let more_rows = rows.len() <= rules.max_side && has_more_rows::<T>(lines.skip(1), first);
    match stated {
        None => refuse_slips::<T>(chain(above, below).filter(|&line| is_spoilt_row::<T>(line, first)))?,
        // Rows are missing, so a line beside them was most likely meant as one.
        Some(size) if rows.len() < size.rows() => {
            let could_be_row = could_be_row_beside::<T>(first);
            let is_suspect =
                |&line: &Line| more_rows || is_spoilt_row::<T>(line, first) || could_be_row(line);
            refuse_slips::<T>(chain(below.filter(is_suspect), above))?;
        }
        Some(_) => {}
    }
    if let Some(text) = below.filter(|_| more_rows) {
        return Err(ReadError::new(
            text.start(),
            "rows follow this text, but a file holds one unbroken grid",
        ));
    }
    let grid = fill(&rows, size_of(&rows, stated, rules.max_side)?)?;
    let unconfirmed = stated.is_none().then(|| first.start().line..=last.start().line);
    if let Some(rows) = unconfirmed.clone().filter(|_| !rules.is_size_checked) {
        refuse_skipped_data::<T>(lines_around(rows, text), first, grid.size())?;
    }
    Ok((grid, preamble.count(), unconfirmed))
}

/// Prose that follows a header was most likely meant as a row, so its first strange character is the fault.
fn why_no_rows<T: Symbol>(after_header: Option<Line>) -> ReadError {
    let slip = refuse_slips::<T>(after_header.into_iter()).err();
    slip.unwrap_or_else(|| ReadError::new(Place::START, format!("found no rows of {}", T::EXPECTED)))
}

/// Names the first character in these lines that is no cell.
fn refuse_slips<'a, T: Symbol>(lines: impl Iterator<Item = Line<'a>>) -> Result<(), ReadError> {
    lines.flat_map(cells::<T>).try_for_each(|cell| cell.map(drop))
}

/// A rule of `#` in the trailer is only a banner, unless it is as wide as a row.
fn has_more_rows<'a, T: Symbol>(mut trailer: impl Iterator<Item = Line<'a>>, row: Line) -> bool {
    trailer.any(|line| is_row::<T>(line) && (!is_rule(line) || width(line) == width(row)))
}

fn refuse_skipped_data<'a, T: Symbol>(
    mut skipped: impl Iterator<Item = Line<'a>>,
    row: Line,
    size: Size,
) -> Result<(), ReadError> {
    let could_be_row = could_be_row_beside::<T>(row);
    let Some(line) = skipped.find(|&line| could_be_row(line) || could_be_header(line)) else { return Ok(()) };
    let cause = format!(
        "{} could be damaged data, or a title: add the header `{} {}` above the rows, or remove the line",
        line.quoted(),
        size.rows(),
        size.cols()
    );
    Err(ReadError::new(line.start(), cause))
}
