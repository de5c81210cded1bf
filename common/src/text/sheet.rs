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
//! the lines just above and below the rows get a second look, and the trailer must hold no more rows.

use std::iter::from_fn;
use std::ops::RangeInclusive;

use super::looks::{is_row, is_rule, may_be_row, width};
use super::preamble::Preamble;
use super::rows::{cells, fill, size_of};
use super::{Line, Number, Place, ReadError, Skipped, Symbol, decode, lines};
use crate::{Grid, Size};

/// What a header may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Rows and columns.
    Size,
    /// Rows, columns and one more number.
    SizeAndCount,
}

/// What a grid file holds.
#[derive(Debug)]
pub struct Sheet<T> {
    /// The cells.
    pub grid: Grid<T>,
    /// The header's third number.
    pub count: Option<Number>,
}

/// Reads a grid of at most `max_side` rows and columns. The header, or its third number, may be missing.
pub fn read_sheet<T: Symbol>(bytes: &[u8], max_side: usize, header: Header) -> Result<Sheet<T>, ReadError> {
    Ok(read_sheet_noting(bytes, max_side, header)?.0)
}

/// The same, with the lines that were skipped if no header confirms the count of rows.
pub fn read_sheet_noting<T: Symbol>(
    bytes: &[u8],
    max_side: usize,
    header: Header,
) -> Result<(Sheet<T>, Skipped<'_>), ReadError> {
    let text = decode(bytes)?;
    let (sheet, unconfirmed) = parse(&text, max_side, header)?;
    Ok((sheet, unconfirmed.map(|rows| Skipped::around(rows, text)).unwrap_or_default()))
}

/// Also gives the lines of the rows, if there is no header.
fn parse<T: Symbol>(
    text: &str,
    max_side: usize,
    header: Header,
) -> Result<(Sheet<T>, Option<RangeInclusive<usize>>), ReadError> {
    let max_side = max_side.min(Size::MAX_SIDE);
    let mut lines = lines(text).peekable();
    let preamble = Preamble::read::<T>(&mut lines)?;
    let stated = preamble.stated_size(max_side, header)?;
    // One row more than the most is enough to refuse the grid.
    let rows: Vec<Line> = from_fn(|| lines.next_if(|&line| is_row::<T>(line))).take(max_side + 1).collect();
    let Some(&first) = rows.first() else {
        return Err(why_no_rows::<T>(preamble.last_prose.filter(|_| stated.is_some())));
    };
    if stated.is_none_or(|size| rows.len() < size.rows()) {
        refuse_spoilt_rows::<T>([preamble.last_prose, lines.peek().copied()], first)?;
    }
    if rows.len() <= max_side {
        refuse_more_rows::<T>(lines, first)?;
    }
    let size = size_of(&rows, stated, max_side)?;
    let unconfirmed = stated.is_none().then(|| first.start().line..=rows[rows.len() - 1].start().line);
    Ok((Sheet { grid: fill(&rows, size)?, count: preamble.count() }, unconfirmed))
}

/// Prose that follows a header was most likely meant as a row, so its first strange character is the fault.
fn why_no_rows<T: Symbol>(after_header: Option<Line>) -> ReadError {
    let slip = after_header.and_then(|line| cells::<T>(line).find_map(Result::err));
    slip.unwrap_or_else(|| ReadError::new(Place::START, format!("found no rows of {}", T::EXPECTED)))
}

/// Names the slip in a line beside the grid that may have been meant as a row.
fn refuse_spoilt_rows<T: Symbol>(beside: [Option<Line>; 2], row: Line) -> Result<(), ReadError> {
    let spoilt = beside.into_iter().flatten().filter(|&line| may_be_row::<T>(line, row));
    spoilt.flat_map(cells::<T>).try_for_each(|cell| cell.map(drop))
}

/// A rule of `#` in the trailer is only a banner, unless it is as wide as a row.
fn refuse_more_rows<'a, T: Symbol>(
    mut trailer: impl Iterator<Item = Line<'a>>,
    row: Line,
) -> Result<(), ReadError> {
    if let Some(text) = trailer.next()
        && trailer.any(|line| is_row::<T>(line) && (!is_rule(line) || width(line) == width(row)))
    {
        return Err(ReadError::new(
            text.start(),
            "rows follow this text, but a file holds one unbroken grid",
        ));
    }
    Ok(())
}
