//! From lines to a grid: an optional header of numbers, then rows of cells, with any prose around them skipped.

use std::iter::Peekable;

use super::looks::{is_row, is_rule, is_spoilt_header, is_title, may_be_row, width};
use super::{Line, Number, Place, ReadError, Symbol, decode, lines};
use crate::{Grid, Size};

/// One more than any header has, which is enough to refuse it.
const MOST_NUMBERS: usize = 4;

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
    let text = decode(bytes)?;
    let max_side = max_side.min(Size::MAX_SIDE);
    let mut lines = lines(&text).peekable();
    let (numbers, prose) = read_preamble::<T>(&mut lines)?;
    let stated = stated_size(&numbers, max_side, header)?;

    let mut rows = Vec::new();
    while let Some(line) = lines.next_if(|&line| rows.len() <= max_side && is_row::<T>(line)) {
        rows.push(line);
    }
    let Some(&first) = rows.first() else {
        let slip = prose.filter(|_| stated.is_some()).and_then(|line| cells::<T>(line).find_map(Result::err));
        let none = || ReadError::new(Place::START, format!("found no rows of {}", T::EXPECTED));
        return Err(slip.unwrap_or_else(none));
    };
    if stated.is_none_or(|size| rows.len() < size.rows()) {
        let spoilt =
            prose.into_iter().chain(lines.peek().copied()).filter(|&line| may_be_row::<T>(line, first));
        spoilt.flat_map(cells::<T>).try_for_each(|cell| cell.map(drop))?;
    }
    if let Some(next) = lines.peek().copied()
        && rows.len() <= max_side
        && lines.any(|line| is_row::<T>(line) && (!is_rule(line) || width(line) == width(first)))
    {
        return Err(ReadError::new(
            next.start(),
            "rows follow this text, but a file holds one unbroken grid",
        ));
    }
    let size = size_of(&rows, stated, max_side)?;
    Ok(Sheet { grid: fill(&rows, size)?, count: numbers.get(2).copied() })
}

/// Takes all that comes before the rows. Returns the header's numbers, and any prose just above the first row.
fn read_preamble<'a, T: Symbol>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>> + Clone>,
) -> Result<(Vec<Number>, Option<Line<'a>>), ReadError> {
    let mut ahead =
        lines.clone().skip_while(|&line| !line.is_numeric() && (!is_row::<T>(line) || is_rule(line)));
    let has_header = ahead.next().is_some_and(Line::is_numeric) && ahead.any(is_row::<T>);
    let (mut numbers, mut prose) = (Vec::new(), None);
    while let Some(line) =
        lines.next_if(|&line| !is_row::<T>(line) || numbers.is_empty() && (has_header || is_title::<T>(line)))
    {
        prose = None;
        if line.is_numeric() {
            numbers.extend(line.numbers().take(MOST_NUMBERS - numbers.len()).collect::<Result<Vec<_>, _>>()?);
        } else if numbers.is_empty() && is_spoilt_header(line) {
            line.numbers().try_for_each(|number| number.map(drop))?;
        } else {
            prose = Some(line);
        }
    }
    if let Some(line) = prose.filter(|line| numbers.is_empty() && line.trailing_numbers() >= 3) {
        return Err(ReadError::new(
            line.start(),
            "this looks like the header, which must have its line to itself",
        ));
    }
    Ok((numbers, prose))
}

fn cells<T: Symbol>(line: Line) -> impl Iterator<Item = Result<T, ReadError>> {
    line.characters().map(|(character, place)| {
        T::from_char(character).ok_or_else(|| {
            let hint = T::hint(character).map_or(String::new(), |hint| format!(": {hint}"));
            ReadError::new(place, format!("expected {}, found {character:?}{hint}", T::EXPECTED))
        })
    })
}

fn stated_size(numbers: &[Number], max_side: usize, header: Header) -> Result<Option<Size>, ReadError> {
    let (most, form) = match header {
        Header::Size => (2, "rows and columns"),
        Header::SizeAndCount => (3, "rows, columns and k"),
    };
    let side = |number: &Number, name: &str| {
        let side = usize::try_from(number.value).ok().filter(|side| (1..=max_side).contains(side));
        let cause = || format!("the header gives {} {name}, but there may be 1 to {max_side}", number.value);
        side.ok_or_else(|| ReadError::new(number.place, cause()))
    };
    match numbers {
        [] => Ok(None),
        [only] => {
            Err(ReadError::new(only.place, format!("the header has one number, but should give {form}")))
        }
        _ if numbers.len() > most => {
            Err(ReadError::new(numbers[most].place, format!("one number too many: a header gives {form}")))
        }
        [rows, cols, ..] => Ok(Size::new(side(rows, "rows")?, side(cols, "columns")?)),
    }
}

fn size_of(rows: &[Line], stated: Option<Size>, max_side: usize) -> Result<Size, ReadError> {
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let found = Size::new(rows.len(), width(first)).filter(|size| size.rows().max(size.cols()) <= max_side);
    match stated {
        None => found.ok_or_else(|| {
            let place = if rows.len() > max_side { last.start() } else { first.start() };
            ReadError::new(place, format!("a grid may have at most {max_side} rows and {max_side} columns"))
        }),
        Some(size) if size.rows() == rows.len() => Ok(size),
        Some(size) if Some(size.transposed()) == found => {
            let cause = format!("the header says {size}, but the grid is {}", size.transposed());
            Err(ReadError::new(first.start(), format!("{cause}: its rows and columns look swapped")))
        }
        Some(size) => Err(match rows.get(size.rows()) {
            Some(extra) => {
                ReadError::new(extra.start(), format!("one row too many: the header says {}", size.rows()))
            }
            None => {
                let cause =
                    format!("the grid ends after {} of the header's {} rows", rows.len(), size.rows());
                ReadError::new(last.end(), cause)
            }
        }),
    }
}

fn fill<T: Symbol>(rows: &[Line], size: Size) -> Result<Grid<T>, ReadError> {
    let mut all = Vec::with_capacity(size.area());
    for (&line, done) in rows.iter().zip(1..) {
        for cell in cells(line).take(size.cols() + 1) {
            all.push(cell?);
        }
        if all.len() != done * size.cols() {
            let place = line.characters().nth(size.cols()).map_or(line.end(), |(_, place)| place);
            let cause = format!("this row is {} wide, but the grid is {}", width(line), size.cols());
            return Err(ReadError::new(place, cause));
        }
    }
    Ok(Grid::from_cells(size, all))
}
