//! From the rows of a file to a grid, whose size must agree with the header.

use super::looks::{ELLIPSIS, width};
use super::{Line, ReadError, Symbol};
use crate::{Grid, Size};

/// Each visible character as a cell.
pub(super) fn cells<T: Symbol>(line: Line) -> impl Iterator<Item = Result<T, ReadError>> {
    line.characters().map(|(character, place)| {
        T::from_char(character).ok_or_else(|| {
            let autocorrected = (character == ELLIPSIS).then_some("an editor has made it of three dots");
            let hint = T::hint(character).or(autocorrected).map_or(String::new(), |hint| format!(": {hint}"));
            ReadError::new(place, format!("expected {}, found {character:?}{hint}", T::EXPECTED))
        })
    })
}

/// The stated size, or else the one that the rows show. There must be a row.
pub fn size_of(rows: &[Line], stated: Option<Size>, max_side: usize) -> Result<Size, ReadError> {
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

/// The grid, if every row has its width.
pub fn fill<T: Symbol>(rows: &[Line], size: Size) -> Result<Grid<T>, ReadError> {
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
