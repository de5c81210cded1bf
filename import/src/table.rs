//! From a text to a rectangle of symbols. A maze that is drawn in text is a table with nothing between its cells.
//!
//! Only what cannot be a cell is left out, and all that remains must be one full rectangle.
//!
//! ```text
//!   Ground floor,,,,      a title: one field, above a wider table
//!   ,,0,1,2               labels
//!   ,0,0,1,0              The first column is empty. This table writes its zeros, so no blank is a cell.
//!   ,1,1,0,0
//! ```

use std::ops::Range;

use itertools::Itertools;
use nowruz_common::text::looks::{is_majority, is_prose};
use nowruz_common::text::{Line, Place, ReadError, Symbol, raw_lines};
use nowruz_common::{Grid, Ground, Position, Size};

use crate::Error;
use crate::labels::{self, Labels};
use crate::row::{Row, Separator};
use crate::symbols::{Symbols, Usual};
use crate::value::{bit, is_word};

/// The first lines of a file, which show what it is.
const SAMPLE: usize = 64;

/// With titles and empty rows. A longer file, or a longer line, is refused unread.
const MOST_LINES: usize = 2 * Size::MAX_SIDE;
const MOST_LINE_BYTES: usize = 64 * Size::MAX_SIDE;

pub(crate) struct Table<'a> {
    rows: Vec<Row<'a>>,
    /// The fields of each row that are cells.
    cols: Range<usize>,
    separator: Separator,
    /// Titles, and the names of the columns.
    skipped: Vec<Row<'a>>,
}

/// Whether it starts as a table of 0 and 1 does, even if it is damaged.
pub(crate) fn is_binary(text: &str) -> bool {
    let lines = raw_lines(text).take(SAMPLE).filter(|it| it.text().len() <= MOST_LINE_BYTES).collect_vec();
    let separator = Separator::of(&lines);
    let rows = lines.iter().map(|&line| Row::new(line, separator)).filter(|row| row.filled().count() > 0);
    // The first field may be a label.
    is_majority(
        rows.map(|row| row.filled().skip(usize::from(row.filled().count() > 1)).all(|it| bit(it).is_some())),
    )
}

impl<'a> Table<'a> {
    /// The `symbols` can make it refuse a file, but never give it another size.
    pub(crate) fn read(text: &'a str, labels: Option<Labels>, symbols: &Symbols) -> Result<Self, Error> {
        if is_markup(text) {
            return Err(Error::Markup);
        }
        let lines = data_lines(text)?;
        let separator = Separator::of(&lines[..lines.len().min(SAMPLE)]);
        let rows = lines.into_iter().map(|line| Row::new(line, separator)).collect_vec();
        let mut table = Self { rows, cols: 0..0, separator, skipped: Vec::new() };
        table.trim_rows();
        if table.rows.is_empty() {
            return Err(ReadError::new(Place::START, "found no rows").into());
        }
        if let Some(title) = table.skipped.iter().find(|row| row.filled().all(|it| symbols.has(it))) {
            let cause = "this line could be a title or a row: remove it, or write a symbol in each cell";
            return Err(ReadError::new(title.line.start(), cause).into());
        }
        table.drop_size_line();
        table.trim_columns();
        let labels = labels.map_or_else(|| labels::find(&table.rows, table.cols.clone(), symbols), Ok)?;
        table.drop(labels)?;
        table.ensure_rectangle()?;
        table.ensure_names_fit(symbols)?;
        Ok(table)
    }

    pub(crate) fn size(&self) -> Option<Size> {
        Size::new(self.rows.len(), self.cols.len())
    }

    pub(crate) fn is_drawing(&self) -> bool {
        self.separator == Separator::Nothing
    }

    pub(crate) fn ground(&self, symbols: &Symbols) -> Result<Grid<Ground>, Error> {
        let size = self
            .size()
            .ok_or_else(|| too_big(self.rows.get(Size::MAX_SIDE).unwrap_or(&self.rows[0]).line))?;
        if self.has_margin() && !symbols.has(" ") {
            let cause = "every row starts or ends with a space: remove those, or name the space as a symbol";
            return Err(ReadError::new(self.rows[0].line.start(), cause).into());
        }
        let drawn = |text: &str| Ground::from_char(text.parse().ok().filter(|_| symbols.are_named())?);
        let usual = Usual { ground: &|text| bit(text).or_else(|| drawn(text)), listed: "0 or 1" };
        let symbol = |at: Position| &self.rows[at.row].fields[self.cols.start + at.col];
        symbols.grid(size, symbol, |at| self.rows[at.row].place(self.cols.start + at.col), &usual)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let lines = self.skipped.iter().map(|row| row.line);
        lines.map(|line| format!("skipped line {}: {:.200}", line.start().line, line.text()))
    }

    /// Drops the titles above the table, and the empty rows around it.
    fn trim_rows(&mut self) {
        let fields = || self.rows.iter().flat_map(Row::filled);
        let Some(last) = self.rows.iter().rfind(|row| row.filled().next().is_some()) else {
            return self.rows.clear();
        };
        let (width, has_numbers, writes_zeros) =
            (last.filled().count(), last.is_numbers(), self.writes_zeros());
        let is_title = |row: &Row| match self.separator {
            Separator::Character(_) => row.filled().exactly_one().is_ok_and(|field| {
                width > 1
                    && field.len() > 1
                    && is_word(field)
                    && fields().filter(|&it| it == field).count() == 1
            }),
            Separator::Spaces | Separator::Nothing => {
                has_numbers && row.width() != width && is_prose(row.line)
            }
        };
        let drawn_width = self.rows.iter().rfind(|row| !row.is_blank()).unwrap_or(last).width();
        let is_stray_space = |row: &Row| row.is_blank() && row.width() != drawn_width;
        let is_empty = |row: &Row| is_stray_space(row) || writes_zeros && row.filled().next().is_none();
        let is_above = |&(at, row): &(usize, &Row)| {
            is_empty(row) || at < SAMPLE && is_title(row) && !labels::lacks_corner(&self.rows[at..])
        };
        let top = self.rows.iter().enumerate().take_while(is_above).count();
        self.rows.truncate(self.rows.len() - self.rows.iter().rev().take_while(|it| is_empty(it)).count());
        self.skipped.extend(self.rows.drain(..top).filter(|it| it.filled().next().is_some()));
    }

    /// Where zeros are written, a blank does not stand for a cell.
    fn writes_zeros(&self) -> bool {
        self.rows.iter().flat_map(Row::filled).any(|field| bit(field) == Some(Ground::Free))
    }

    /// Drops a first line that gives the table's size. One that is as wide as a row is left to [`labels::find`].
    fn drop_size_line(&mut self) {
        if labels::gives_size(&self.rows) && self.rows[0].filled().count() != self.rows[1].filled().count() {
            self.rows.remove(0);
        }
    }

    /// Drops the empty columns around the table. One that the last row lacks comes from a comma at the end of the others.
    fn trim_columns(&mut self) {
        let is_empty =
            |&col: &usize| self.rows.iter().all(|row| row.fields.get(col).is_none_or(str::is_empty));
        let widths = self.rows.iter().map(Row::width).filter(|&width| width > 0).counts();
        let usual = widths.into_iter().max_by_key(|&(width, rows)| (rows, width)).map_or(0, |it| it.0);
        let has_last_comma = self.rows[self.rows.len() - 1].width() + 1 == usual && is_empty(&(usual - 1));
        let (width, writes_zeros) = (usual - usize::from(has_last_comma), self.writes_zeros());
        let left = (0..width).take_while(|col| writes_zeros && is_empty(col)).count();
        let right = (0..width).rev().take_while(|col| writes_zeros && is_empty(col)).count();
        self.cols = left..left.max(width - right);
    }

    fn drop(&mut self, labels: Labels) -> Result<(), ReadError> {
        let start = self.rows[0].line.start();
        if matches!(labels, Labels::Top | Labels::Both) {
            let top = self.rows.remove(0);
            self.skipped.extend(Some(top).filter(|top| top.filled().all(is_word)));
        }
        self.cols.start += usize::from(matches!(labels, Labels::Left | Labels::Both));
        let has_cells = !self.rows.is_empty() && !self.cols.is_empty();
        has_cells.then_some(()).ok_or_else(|| ReadError::new(start, "the table has only labels"))
    }

    fn ensure_rectangle(&self) -> Result<(), ReadError> {
        let fault = |row: &Row| {
            let text = row.line.text();
            if row.width() < self.cols.end && row.is_blank() {
                Some((
                    0,
                    "a second grid follows this empty line: remove one, or fill the line if it is a row"
                        .into(),
                ))
            } else if self.skipped.iter().any(|it| it.fields == row.fields) {
                Some((0, "a second grid starts at this header: remove one of the two".into()))
            } else if !self.is_drawing()
                && text.split_once([']', '}']).is_some_and(|it| it.1.contains(['[', '{']))
            {
                Some((0, "this line has several rows or labels in brackets: give each row a line, with only its cells".into()))
            } else if row.width() < self.cols.end
                || row.fields.iter().skip(self.cols.end).any(|it| !it.is_empty())
            {
                let (own, usual) = (row.width().saturating_sub(self.cols.start), self.cols.len());
                let cure = "make them equal, counting spaces, or remove the line if it is no row";
                Some((
                    row.width().min(self.cols.end),
                    format!("this row is {own} wide, and others are {usual}: {cure}"),
                ))
            } else {
                let blank = self.cols.clone().find(|&col| row.fields[col].is_empty())?;
                Some((
                    blank,
                    "this cell is empty: write a symbol in each, or remove its row or column".into(),
                ))
            }
        };
        let first = self
            .rows
            .iter()
            .find_map(|row| fault(row).map(|(at, cause)| ReadError::new(row.place(at), cause)));
        first.map_or(Ok(()), Err)
    }

    /// Spaces before or behind every row of a drawing may be an editor's.
    fn has_margin(&self) -> bool {
        let all = |is_space: fn(&str) -> bool| self.rows.iter().map(|row| row.line.text()).all(is_space);
        self.is_drawing() && (all(|it| it.starts_with(' ')) || all(|it| it.ends_with(' ')))
    }

    /// What parts the cells, or only surrounds them, cannot be named as one.
    fn ensure_names_fit(&self, symbols: &Symbols) -> Result<(), ReadError> {
        let texts = || self.rows.iter().map(|row| row.line.text());
        let cause = match self.separator {
            Separator::Spaces if symbols.has(" ") => {
                "spaces part the cells here: write another symbol for a cell".into()
            }
            Separator::Character(it) if symbols.has(&it.to_string()) => {
                format!("{it:?} parts the cells here: write another symbol for a cell")
            }
            _ if self.has_margin() && !texts().any(|it| it.trim().contains(' ')) => {
                "spaces stand only around the rows: remove them, or write another symbol for them".into()
            }
            Separator::Nothing => {
                let is_several =
                    |name: &&str| name.chars().count() > 1 && texts().any(|it| it.contains(name));
                let Some(name) = symbols.names().find(is_several) else { return Ok(()) };
                format!("each character is a cell here, so {name:?} is none: part the cells by commas")
            }
            _ => return Ok(()),
        };
        Err(ReadError::new(self.rows[0].line.start(), cause))
    }
}

fn is_markup(text: &str) -> bool {
    let start = text.chars().take(SAMPLE).filter(|it| !it.is_whitespace()).collect::<String>();
    start.starts_with("<?xml")
        || start.starts_with("<map")
        || start.starts_with("{\"") && start.contains("\":")
}

/// Without a code fence around them.
fn data_lines(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let mut lines = raw_lines(text.trim_end_matches(['\r', '\n'])).take(MOST_LINES + 1).collect_vec();
    if let Some(&excess) = lines.iter().find(|it| it.text().len() > MOST_LINE_BYTES).or(lines.get(MOST_LINES))
    {
        return Err(too_big(excess));
    }
    if let [first, .., last] = lines[..]
        && first.text().starts_with("```")
        && last.text().trim() == "```"
    {
        lines = lines[1..lines.len() - 1].into();
    }
    Ok(lines)
}

fn too_big(at: Line) -> ReadError {
    ReadError::new(at.start(), format!("a table may have at most {0} rows and {0} columns", Size::MAX_SIDE))
}
