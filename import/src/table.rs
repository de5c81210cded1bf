//! A table of 0 and 1, as a spreadsheet, NumPy, pandas or R saves it. These rows are all the same:
//!
//! ```text
//!   0,1,0     "0";"1,0";"0";;     0.0e+00 1.0e+00 0.0e+00     FALSE,TRUE,FALSE     010
//! ```
//!
//! Titles and notes around the table are skipped, and so are its labels.

use itertools::{Itertools, chain};
use nowruz_common::text::looks::{is_majority, is_prose, width};
use nowruz_common::text::{Line, Place, ReadError, Skipped, lines};
use nowruz_common::{Grid, Ground, Size};

use crate::Read;
use crate::fields::{Field, Separator};
use crate::labels::{Labels, Margins};

/// The first cells of a line, or lines of a file, that show what it is.
const SAMPLE: usize = 16;

/// With titles, notes and empty rows. A longer file is refused unread.
const MOST_LINES: usize = 3 * Size::MAX_SIDE;

/// A line that has a field. Only its start is kept, since all fields of a big table take much memory.
struct TableLine<'a> {
    line: Line<'a>,
    start: Vec<Field<'a>>,
}

/// Whether it starts as a table does, even if it is damaged.
pub(crate) fn is_table(text: &str) -> bool {
    let start = lines(text).take(SAMPLE).collect_vec();
    let entries = entries(&start, Separator::of(&start));
    // The first field may be a label.
    let are_cells =
        |entry: &TableLine| entry.start.iter().rev().take(entry.start.len().max(2) - 1).all(is_cell);
    is_majority(entries.iter().map(are_cells))
}

/// The text must hold just one table.
pub(crate) fn read(text: &str) -> Result<Read, ReadError> {
    let lines = lines(text).take(MOST_LINES + 1).collect_vec();
    let with_digits = lines.iter().copied().filter(|line| line.text().contains(['0', '1', 'E', 'e']));
    let separator = Separator::of(&with_digits.take(4 * SAMPLE).collect_vec());
    let entries = entries(&lines, separator);
    let (above, rest) = entries.split_at(entries.iter().take_while(|entry| !entry.is_row()).count());
    let (rows, below) = rest.split_at(rest.iter().take_while(|entry| entry.is_row()).count());
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(ReadError::new(Place::START, "found no Moving AI map, and no table of 0 and 1"));
    };

    let labels = labels(above.last(), rows, separator);
    let rows = &rows[usize::from(labels.above)..];
    let reader = RowReader::new(rows[0].line, separator, labels);
    let excess = rows.get(Size::MAX_SIDE).map(|row| row.line).or(lines.get(MOST_LINES).copied());
    let size = Size::new(rows.len(), reader.cols).filter(|_| excess.is_none()).ok_or_else(|| {
        let cause = format!("a table may have at most {0} rows and {0} columns", Size::MAX_SIDE);
        ReadError::new(excess.unwrap_or(rows[0].line).start(), cause)
    })?;
    let mut cells = Vec::with_capacity(size.area());
    rows.iter().try_for_each(|row| reader.read(row.line, &mut cells))?;
    if let Some(text) = below.first().filter(|_| below.iter().any(TableLine::is_row)) {
        reader.read(text.line, &mut cells)?;
    }
    chain(above.last(), below.first()).try_for_each(|beside| reader.refuse_damaged_row(beside.line))?;

    let data = first.line.start().line..=last.line.start().line;
    let mut warnings = Skipped::around(data, text.into()).warnings(size);
    warnings.extend(doubts(rows, &cells, size, labels));
    Ok((Grid::from_cells(size, cells), warnings))
}

/// A spreadsheet writes an empty row as separators alone, and NumPy writes its header behind `# `.
fn entries<'a>(lines: &[Line<'a>], separator: Separator) -> Vec<TableLine<'a>> {
    let entry =
        |&line| TableLine { line, start: separator.split(line).iter().take(SAMPLE).copied().collect() };
    let uncommented = lines.iter().filter(|line| !line.text().starts_with("# "));
    uncommented.map(entry).filter(|entry| !entry.start.is_empty()).collect()
}

fn is_cell(field: &Field) -> bool {
    field.ground().is_ok()
}

impl TableLine<'_> {
    fn is_row(&self) -> bool {
        is_majority(self.start.iter().map(|field| field.number().is_some()))
    }
}

fn labels(title: Option<&TableLine>, rows: &[TableLine], separator: Separator) -> Labels {
    let margins = Margins {
        title: &title.map(|title| separator.split(title.line)).unwrap_or_default(),
        first_row: &separator.split(rows[0].line),
        first_column: &rows.iter().map(|row| row.start[0]).collect_vec(),
        width: separator.split(rows[rows.len() - 1].line).len(),
    };
    margins.labels()
}

/// What was read as cells, but may have been meant otherwise.
fn doubts(rows: &[TableLine], cells: &[Ground], size: Size, labels: Labels) -> impl Iterator<Item = String> {
    let numbers = rows.iter().map(|row| row.line.start().line);
    let gap = numbers.tuple_windows().find(|&(one, next)| next > one + 1).map(|(one, _)| one + 1);
    let may_be_labels =
        !labels.above && size.cols() == 2 && size.rows() > 1 && cells[..2] == [Ground::Free, Ground::Rock];
    let first = rows[0].line.start().line;
    chain(
        gap.map(|line| format!("line {line} has no cells, and the rows around it were joined")),
        may_be_labels.then(|| format!("line {first} was read as cells; remove it if it numbers the columns")),
    )
}

/// Holds each row against the first.
struct RowReader {
    separator: Separator,
    /// The fields at the start of a row that are its label.
    labels: usize,
    /// The index of the first cell's field.
    left: usize,
    cols: usize,
}

impl RowReader {
    fn new(first: Line, separator: Separator, labels: Labels) -> Self {
        let (fields, labels) = (separator.split(first), usize::from(labels.beside));
        Self { separator, labels, left: fields[0].index + labels, cols: fields.len() - labels }
    }

    /// Its cells must stand side by side.
    fn read(&self, line: Line, cells: &mut Vec<Ground>) -> Result<(), ReadError> {
        let fields = &self.separator.split(line)[self.labels..];
        for (field, index) in fields.iter().take(self.cols + 1).zip(self.left..) {
            cells.push(field.ground()?);
            if field.index > index {
                return Err(ReadError::new(
                    field.place,
                    "the cell before this is empty: write 0 or 1 in each",
                ));
            } else if field.index < index {
                return Err(ReadError::new(field.place, "this row starts further left than the first"));
            }
        }
        if fields.len() != self.cols {
            let place = fields.get(self.cols).map_or(line.end(), |field| field.place);
            let cause = format!("this row is {} wide, but the first is {}", fields.len(), self.cols);
            return Err(ReadError::new(place, cause));
        }
        Ok(())
    }

    /// A line beside the table that is as wide is a row, unless it could name the columns or is prose.
    fn refuse_damaged_row(&self, line: Line) -> Result<(), ReadError> {
        let fields = self.separator.split(line);
        let are_names = fields.iter().all(|field| field.number().is_none())
            && fields.iter().map(|field| field.text).all_unique();
        let is_separated_row = fields.len() == self.labels + self.cols && !are_names;
        let is_packed_row = fields.len() == 1 && width(line) == self.cols && self.cols > 1;
        let is_packed_row = is_packed_row && matches!(self.separator, Separator::Spaces) && !is_prose(line);
        let bits = line.characters().filter(|(character, _)| "01".contains(*character)).count();
        let has_other_separators = bits == self.cols && !line.text().contains(char::is_alphabetic);
        if is_separated_row || is_packed_row || has_other_separators {
            self.read(line, &mut Vec::new())
        } else {
            Ok(())
        }
    }
}
