//! Telling a garden's file from a maze's, even if it is damaged.
//!
//! ```text
//!  "9 9 5" "..#"     a garden with a header, though a wrong one
//!  "..#" ".#"        a garden without one, though ragged
//!  ".X.X#" ...       a maze, valid or not
//!  "todo" "..."      neither: one row of dots is an ellipsis
//! ```

use crate::text::{self, Line};
use crate::{Cell, Garden, Plan};

/// What a file is meant as. It may still fail to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    /// Rows without a bush. A maze that needs none looks the same.
    Garden {
        /// Whether numbers stand above the rows.
        has_header: bool,
    },
    /// Rows with a bush.
    Maze {
        /// Whether numbers stand above the rows.
        has_header: bool,
    },
}

/// The first cells of a line show whether it is a row.
const SAMPLE: usize = 64;

impl GridKind {
    /// `None` if the file resembles neither.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = text::decode(bytes).ok()?;
        let has_header = text::has_header::<Cell>(&text);
        let cells = if has_header { ".#Xxo" } else { ".#Xx" };
        let rows = || text::lines(&text).filter(|line| is_row(line, cells));
        if rows().any(|row| row.text().contains(['X', 'x'])) {
            return Some(Self::Maze { has_header });
        }
        if rows().take(2).count() + usize::from(has_header) >= 2 {
            return Some(Self::Garden { has_header });
        }
        // What is left has at most one row with an open cell.
        match (Garden::read(bytes), Plan::read(bytes)) {
            (Ok(garden), _) => {
                (has_header || garden.size().rows() > 1).then_some(Self::Garden { has_header })
            }
            (_, plan) => {
                plan.ok()?.values().any(|&cell| cell == Cell::Bush).then_some(Self::Maze { has_header })
            }
        }
    }
}

fn is_row(line: &Line, cells: &str) -> bool {
    let mut start = line.characters().take(SAMPLE);
    start.all(|(character, _)| cells.contains(character)) && line.text().contains('.')
}
