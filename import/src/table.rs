//! A table of 0 and 1, as a spreadsheet, NumPy, pandas or R saves it. These rows are all the same:
//!
//! ```text
//!   0,1,0     "0";"1,0";"0";;     0.0e+00 1.0e+00 0.0e+00     FALSE,TRUE,FALSE     010
//! ```
//!
//! Titles and notes around the table are skipped, and so are its labels. With named symbols, any field can be a cell.

use itertools::{Itertools, chain};
use nowruz_common::text::looks::{is_majority, is_prose, width};
use nowruz_common::text::{Line, Place, ReadError, Skipped, Symbol, lines};
use nowruz_common::{Grid, Ground, Size};

use crate::fields::{Field, Separator, are_separated};
use crate::labels::{Labels, Margins, last_label};
use crate::symbols::{Symbols, listing};
use crate::{Error, Read};

/// The first cells of a line, or lines of a file, that show what it is.
const SAMPLE: usize = 16;

/// With titles, notes and empty rows. A longer file is refused unread.
pub(crate) const MOST_LINES: usize = 3 * Size::MAX_SIDE;

/// A line that has a field. Only its start is kept, since all fields of a big table take much memory.
struct TableLine<'a> {
    line: Line<'a>,
    start: Vec<Field<'a>>,
    is_row: bool,
}

/// Whether it starts as a table does, even if it is damaged.
pub(crate) fn is_table(text: &str) -> bool {
    let start = lines(text).take(SAMPLE).collect_vec();
    let entries = entries(&start, Separator::of(&start), &Symbols::default());
    // The first field may be a label.
    let are_cells =
        |entry: &TableLine| entry.start.iter().rev().take(entry.start.len().max(2) - 1).all(is_cell);
    is_majority(entries.iter().map(are_cells))
}

/// Whether its cells have something between them.
pub(crate) fn has_separators(text: &str, symbols: &Symbols) -> bool {
    are_separated(&lines(text).take(4 * SAMPLE).collect_vec(), symbols)
}

/// The text must hold just one table.
pub(crate) fn read(text: &str, symbols: &Symbols) -> Result<Read, Error> {
    let lines = lines(text).take(MOST_LINES + 1).collect_vec();
    let with_digits = lines.iter().copied().filter(|line| {
        symbols.are_named() || line.text().contains(|it: char| it.is_ascii_digit() || "Ee".contains(it))
    });
    let separator = Separator::of(&with_digits.take(4 * SAMPLE).collect_vec());
    let entries = entries(&lines, separator, symbols);
    let (above, rest) = entries.split_at(entries.iter().take_while(|entry| !entry.is_row).count());
    let (rows, below) = rest.split_at(rest.iter().take_while(|entry| entry.is_row).count());
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        let cause = ReadError::new(Place::START, "found no Moving AI map, and no table of 0 and 1");
        let error = if lines.is_empty() { cause.into() } else { Error::Symbol { cause, found: Vec::new() } };
        return Err(list_symbols(error, &lines, separator, symbols));
    };

    let labels = labels(above.last(), rows, separator, symbols);
    let rows = &rows[usize::from(labels.above)..];
    let reader = RowReader::new(rows[0].line, separator, labels, symbols);
    let excess = rows.get(Size::MAX_SIDE).map(|row| row.line).or(lines.get(MOST_LINES).copied());
    let size = Size::new(rows.len(), reader.cols).filter(|_| excess.is_none()).ok_or_else(|| {
        let cause = format!("a table may have at most {0} rows and {0} columns", Size::MAX_SIDE);
        ReadError::new(excess.unwrap_or(rows[0].line).start(), cause)
    })?;
    let mut cells = Vec::with_capacity(size.area());
    let listed =
        |error| list_symbols(error, &rows.iter().map(|row| row.line).collect_vec(), separator, symbols);
    rows.iter().try_for_each(|row| reader.read(row.line, &mut cells)).map_err(listed)?;
    if let Some(text) = below.first().filter(|_| below.iter().any(|entry| entry.is_row)) {
        reader.read(text.line, &mut cells).map_err(listed)?;
        return Err(
            ReadError::new(text.line.start(), "rows follow this text, but a file holds one table").into()
        );
    }
    chain(above.last(), below.first())
        .try_for_each(|beside| reader.refuse_damaged_row(beside.line))
        .map_err(listed)?;

    let data = first.line.start().line..=last.line.start().line;
    let mut warnings = Skipped::around(data, text.into()).warnings(size);
    warnings.extend(doubts(rows, size, labels));
    Ok((Grid::from_cells(size, cells), warnings))
}

/// A spreadsheet writes an empty row as separators alone, and NumPy writes its header behind `# `.
fn entries<'a>(lines: &[Line<'a>], separator: Separator, symbols: &Symbols) -> Vec<TableLine<'a>> {
    let has_hash_cell = || symbols.names("#") || lines.iter().any(|line| line.text().contains(" #"));
    let has_comments = !(symbols.are_named() && has_hash_cell());
    let mut has_had_row = false;
    let entry = |&line| {
        let start = separator.split(line).iter().take(SAMPLE).copied().collect_vec();
        // Above the rows, fields that all differ may name the columns.
        let has_symbols = start.iter().any(|field| symbols.names(field.text))
            || start.len() > 1 && (has_had_row || !start.iter().map(|field| field.text).all_unique());
        let is_row = is_majority(start.iter().map(|field| field.number().is_some()))
            || symbols.are_named() && has_symbols;
        has_had_row |= is_row;
        TableLine { line, start, is_row }
    };
    let uncommented = lines.iter().filter(|line| !(has_comments && line.text().starts_with("# ")));
    uncommented.map(entry).filter(|entry| !entry.start.is_empty()).collect()
}

fn is_cell(field: &Field) -> bool {
    field.usual_ground().is_some()
}

/// Adds the symbols of these lines to an error about one.
fn list_symbols(error: Error, lines: &[Line], separator: Separator, symbols: &Symbols) -> Error {
    if are_separated(&lines[..lines.len().min(4 * SAMPLE)], symbols) {
        listing(error, lines.iter().flat_map(|&line| separator.split(line)).map(|field| field.text).unique())
    } else {
        listing(error, lines.iter().flat_map(|line| line.text().chars()).unique())
    }
}

fn labels(title: Option<&TableLine>, rows: &[TableLine], separator: Separator, symbols: &Symbols) -> Labels {
    let margins = Margins {
        title: &title.map(|title| separator.split(title.line)).unwrap_or_default(),
        first_row: &separator.split(rows[0].line),
        first_column: &rows.iter().map(|row| row.start[0]).collect_vec(),
        width: separator.split(rows[rows.len() - 1].line).len(),
        is_binary: !symbols.are_named(),
    };
    margins.labels()
}

/// What was read as cells, but may have been meant otherwise.
fn doubts(rows: &[TableLine], size: Size, labels: Labels) -> impl Iterator<Item = String> {
    let numbers = rows.iter().map(|row| row.line.start().line);
    let gap = numbers.tuple_windows().find(|&(one, next)| next > one + 1).map(|(one, _)| one + 1);
    let may_be_labels =
        !labels.above && size.cols() > 1 && size.rows() > 1 && last_label(&rows[0].start).is_some();
    let first = rows[0].line.start().line;
    chain(
        gap.map(|line| format!("line {line} has no cells, and the rows around it were joined")),
        may_be_labels.then(|| format!("line {first} was read as cells; remove it if it numbers the columns")),
    )
}

/// Holds each row against the first.
struct RowReader<'a> {
    symbols: &'a Symbols,
    separator: Separator,
    /// The fields at the start of a row that are its label.
    labels: usize,
    /// The index of the first cell's field.
    left: usize,
    cols: usize,
}

impl<'a> RowReader<'a> {
    fn new(first: Line, separator: Separator, labels: Labels, symbols: &'a Symbols) -> Self {
        let (fields, labels) = (separator.split(first), usize::from(labels.beside));
        Self { symbols, separator, labels, left: fields[0].index + labels, cols: fields.len() - labels }
    }

    /// Its cells must stand side by side.
    fn read(&self, line: Line, cells: &mut Vec<Ground>) -> Result<(), Error> {
        if line.text().split_once([']', '}']).is_some_and(|(_, rest)| rest.contains(['[', '{'])) {
            return Err(ReadError::new(
                line.start(),
                "this line has several rows: give each a line of its own",
            )
            .into());
        }
        let fields = &self.separator.split(line)[self.labels..];
        for (field, index) in fields.iter().take(self.cols + 1).zip(self.left..) {
            let drawn = || Ground::from_char(field.text.parse().ok().filter(|_| self.symbols.are_named())?);
            cells.push(self.symbols.ground(
                field.text,
                field.usual_ground().or_else(drawn),
                "0 or 1",
                field.place,
            )?);
            if field.index > index {
                let fill = if self.symbols.are_named() { "a symbol" } else { "0 or 1" };
                let cause = format!("the cell before this is empty: write {fill} in each");
                return Err(ReadError::new(field.place, cause).into());
            } else if field.index < index {
                return Err(ReadError::new(field.place, "this row starts further left than the first").into());
            }
        }
        if fields.len() != self.cols {
            let place = fields.get(self.cols).map_or(line.end(), |field| field.place);
            let cause = format!("this row is {} wide, but the first is {}", fields.len(), self.cols);
            return Err(ReadError::new(place, cause).into());
        }
        Ok(())
    }

    /// A line beside the table that is as wide is a row, unless it could name the columns or is prose.
    fn refuse_damaged_row(&self, line: Line) -> Result<(), Error> {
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
