//! Plain tables for the terminal.

use std::fmt;

use comfy_table::CellAlignment;
use comfy_table::presets::NOTHING;

use crate::terminal::harmless;

/// A name on the left, figures aligned to the right, and a remark at the end of each row.
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self(vec![headings.into_iter().map(harmless).chain([String::new()]).collect()])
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
        let mut table = comfy_table::Table::new();
        table.load_style(NOTHING).add_rows(&self.0);
        let figures = 1..self.0[0].len() - 1;
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
            if figures.contains(&column.index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

/// A name that no spreadsheet takes for a formula, and no terminal for a command.
pub(crate) fn as_text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", harmless(name))
}
