//! The labels that tools write above a table's columns and beside its rows.
//!
//! ```text
//!    ,0,1,2      id,x,y      V1,V2,V3      0,1,2      0,1
//!   0,0,1,0      1,0,1       0,1,0         0,1,0      1,1
//!   1,0,0,0      2,0,0       0,0,0         0,0,0
//!   both         both        top           in doubt   none
//! ```
//!
//! In a table of 0 and 1 what is in doubt cannot be cells, so it is labels. Where symbols are named, it is an error.

use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;
use nowruz_common::text::ReadError;
use nowruz_common::text::looks::{is_majority, is_prose};

use crate::Error;
use crate::row::Row;
use crate::symbols::Symbols;
use crate::value::{bit, is_word, number};

/// Which margins of a table are labels, and no cells. It parses from its name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// Neither.
    None,
    /// The first row.
    Top,
    /// The first column.
    Left,
    /// The first row and the first column.
    Both,
}

impl FromStr for Labels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [("none", Self::None), ("top", Self::Top), ("left", Self::Left), ("both", Self::Both)];
        all.into_iter().find(|it| it.0 == text).map(|it| it.1).ok_or("labels are none, top, left or both")
    }
}

/// The labels among these columns of the rows.
pub(crate) fn find(rows: &[Row], cols: Range<usize>, symbols: &Symbols) -> Result<Labels, Error> {
    let across = |row: usize| rows[row].fields.iter().take(cols.end).skip(cols.start).collect_vec();
    let down = |col: usize, from: usize| {
        rows[from..].iter().map(|it| it.fields.get(col).unwrap_or("")).collect_vec()
    };
    let (top, bottom, left) = (across(0), across(rows.len() - 1), down(cols.start, 1));
    let doubt = |what: &str| {
        Error::Labels(ReadError::new(rows[0].place(cols.start), format!("{what} could be labels or cells")))
    };
    let Some((&corner, heads)) = top.split_first().filter(|_| rows.len() > 1) else {
        return Ok(Labels::None);
    };

    let are_heads =
        heads.iter().all_unique() && (is_series(heads) || heads.iter().all(|it| bit(it).is_none()));
    let has_heads = !heads.is_empty() && are_heads && !is_series(&top);
    let has_corner = has_heads && counts_up(&left);
    let has_index = has_heads && left.iter().all_unique() && !left.contains(&"");
    if lacks_corner(rows) || has_corner && corner.is_empty() {
        return Ok(Labels::Both);
    } else if has_corner && is_word(corner) {
        let is_clear = !symbols.has(corner) && (is_series(heads) || left.iter().any(|it| bit(it).is_none()));
        return is_clear.then_some(Labels::Both).ok_or_else(|| doubt("the first row and the first column"));
    } else if has_index && (corner.is_empty() || is_word(corner) && is_series(heads)) {
        return Err(doubt("the first row and the first column"));
    }

    let is_count = |first: &[&str], last: &[&str]| first.len() > 2 && counts_up(first) && !counts_up(last);
    let has_names =
        has_names(&rows[0], &rows[1..]) && !has_names(&rows[rows.len() - 1], &rows[..rows.len() - 1]);
    let is_top_clear = has_names && is_series(&top) && !top.iter().any(|it| symbols.has(it));
    let is_size = gives_size(rows) && !rows[1..].iter().flat_map(Row::filled).contains(&corner);
    let has_top = rows[0].filled().count() == cols.len() && (has_names || is_size || is_count(&top, &bottom));
    let has_left = is_count(&down(cols.start, has_top.into()), &down(cols.end - 1, has_top.into()));
    match (has_top, has_left) {
        (true, _) if symbols.are_named() && !is_top_clear => Err(doubt("the first row")),
        (_, true) if symbols.are_named() => Err(doubt("the first column")),
        (true, true) => Ok(Labels::Both),
        (true, false) => Ok(Labels::Top),
        (false, true) => Ok(Labels::Left),
        (false, false) => Ok(Labels::None),
    }
}

/// With spaces between the fields, R and pandas write no corner. Their first row is then indented, quoted, or a series.
pub(crate) fn lacks_corner(rows: &[Row]) -> bool {
    let Some((top, body)) = rows.split_first() else { return false };
    let is_marked = top.line.text().starts_with('"') || is_series(&top.filled().collect_vec());
    (top.line.text().starts_with(' ') || is_marked && top.filled().all(is_word))
        && top.fields.iter().all_unique()
        && body.first().is_some_and(|next| next.width() == top.width() + 1 && top.width() > 1)
        && counts_up(&body.iter().filter_map(|row| row.filled().next()).collect_vec())
}

/// Whether the first line is the size of the rest, as in a garden's header. It may be a comment, and have a `k`.
pub(crate) fn gives_size(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let words =
        first.line.text().trim_start_matches("# ").split([' ', '\t', ',', ';']).filter(|it| !it.is_empty());
    let (numbers, size) =
        (words.map(|it| it.parse().ok()).collect_vec(), [rows.len() - 1, second.filled().count()]);
    matches!(numbers[..], [Some(a), Some(b)] | [Some(a), Some(b), Some(_)] if size == [a, b] || size == [b, a])
}

/// Whether the row is mostly words that no other has: all different, or those of a title.
fn has_names(row: &Row, others: &[Row]) -> bool {
    let words: std::collections::HashSet<_> = row.filled().filter(|it| is_word(it)).collect();
    let is_list = words.len() == row.filled().count() && row.line.text().chars().count() > row.width();
    let is_title = is_prose(row.line)
        && !row.line.text().contains([',', ';', '\t'])
        && 2 * words.len() >= row.width().min(8);
    (is_list || is_title && is_majority(row.filled().map(is_word)))
        && !others
            .iter()
            .filter(|it| it.fields != row.fields || !is_list)
            .flat_map(Row::filled)
            .any(|field| words.contains(field))
}

/// Each is one more than the one before. A lone number must be 0 or 1.
fn counts_up(fields: &[&str]) -> bool {
    match fields {
        [only] => bit(only).is_some() && !only.contains(char::is_alphabetic),
        [] => false,
        _ => fields
            .iter()
            .map(|it| number(it).filter(|_| !it.starts_with(char::is_alphabetic)))
            .tuple_windows()
            .all(|(one, next)| one.is_some_and(|one| next == Some(one + 1.0))),
    }
}

/// Numbers that count up, R's `V1 V2 V3`, or a spreadsheet's `A B C`.
fn is_series(fields: &[&str]) -> bool {
    let is_nth = |(at, field): (usize, &&str)| {
        let letters = field.to_ascii_uppercase().bytes().fold(0usize, |sum, it| {
            sum.saturating_mul(26).saturating_add(usize::from(it.wrapping_sub(b'@')))
        });
        field.strip_prefix(['V', 'X']).and_then(|it| it.parse().ok()).unwrap_or(letters) == at + 1
    };
    counts_up(fields) || fields.iter().enumerate().all(is_nth)
}
