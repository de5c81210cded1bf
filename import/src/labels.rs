//! The numbers that tools write beside a table's rows and above its columns.
//!
//! Labels count up, so those that reach 2 cannot be cells. Shorter ones show by the corner, which is empty or a word:
//!
//! ```text
//!    ,0,1,2      0,1,2      "","V1","V2"      0,1
//!   0,0,1,0      0,1,0      "1",0,1           1,1     no labels, as far as anyone can tell
//!   1,0,0,0      0,0,0      "2",0,0
//! ```

use itertools::Itertools;

use crate::fields::Field;

#[derive(Clone, Copy, Default)]
pub(crate) struct Labels {
    /// The first row is the columns' labels.
    pub(crate) above: bool,
    /// The first column is the rows' labels.
    pub(crate) beside: bool,
}

/// What the search for labels needs of a table.
pub(crate) struct Margins<'a> {
    /// The line just above the rows, if there is one.
    pub(crate) title: &'a [Field<'a>],
    pub(crate) first_row: &'a [Field<'a>],
    /// The first field of each row.
    pub(crate) first_column: &'a [Field<'a>],
    /// The fields in the last row.
    pub(crate) width: usize,
    /// Whether cells are only 0 and 1. Otherwise they can count up too, and only the corner shows labels.
    pub(crate) is_binary: bool,
}

impl Margins<'_> {
    pub(crate) fn labels(&self) -> Labels {
        let Self { title, first_row, first_column, width, is_binary } = *self;
        let (corner, lower_column) = (first_column[0], &first_column[1..]);
        let heading = &first_row[usize::from(corner.number().is_none())..];
        let is_indented =
            lower_column.first().zip(heading.first()).is_some_and(|(low, high)| high.index > low.index);
        let has_corner = heading.len() + 1 == width
            && last_label(lower_column).is_some()
            && (is_indented || heading.len() > 2);
        let above = !lower_column.is_empty()
            && last_label(heading).is_some_and(|last| is_binary && last >= 2.0 || has_corner);

        let title_has_corner =
            title.len() + 1 == width && title.first().is_some_and(|it| it.index > corner.index);
        let (column, has_corner) =
            if above { (lower_column, has_corner) } else { (first_column, title_has_corner) };
        let beside =
            width > 1 && last_label(column).is_some_and(|last| is_binary && last >= 2.0 || has_corner);
        Labels { above, beside }
    }
}

/// The last number, if each is one more than the one before. A lone number is a label only if it is 0 or 1.
pub(crate) fn last_label(fields: &[Field]) -> Option<f64> {
    let numbers: Vec<f64> = fields.iter().map(|field| field.number()).collect::<Option<_>>()?;
    let counts_up = numbers.iter().tuple_windows().all(|(one, next)| *next == one + 1.0);
    numbers.last().copied().filter(|&last| counts_up && (numbers.len() > 1 || [0.0, 1.0].contains(&last)))
}
