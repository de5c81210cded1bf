//! Plain tables for the terminal.

use std::fmt;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::terminal::harmless;

/// A name on the left, figures aligned to the right, and a remark at the end of each row.
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self(vec![headings.into_iter().map(String::from).chain([String::new()]).collect()])
    }

    /// Adds a row with one cell for each heading.
    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = String>, remark: &str) {
        self.0.push(cells.into_iter().chain([remark.into()]).map(|cell| harmless(&cell)).collect());
    }
}

/// A figure, or a dash where there is none.
pub(crate) fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("-".into(), |figure| figure.to_string())
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let remark = self.0[0].len() - 1;
        let widths =
            (0..remark).map(|column| self.0.iter().map(|row| row[column].width()).max().unwrap_or(0));
        let widths = widths.collect_vec();
        for row in &self.0 {
            let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column == 0 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            writeln!(f, "{}", padded.chain([row[remark].clone()]).join("  ").trim_end())?;
        }
        Ok(())
    }
}
