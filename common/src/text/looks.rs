//! What a line of a grid file looks like.
//!
//! A row with a slip in it must never pass for prose. So a line that is mostly cells counts as a row, and so
//! does one beside the grid that matches its width.

use itertools::Itertools;

use super::{Line, Symbol};

pub(super) fn width(line: Line) -> usize {
    line.characters().count()
}

fn is_cell_like<T: Symbol>(character: char) -> bool {
    T::from_char(character).is_some() || T::hint(character).is_some()
}

pub(super) fn is_row<T: Symbol>(line: Line) -> bool {
    let sample = line.characters().take(64).map(|(character, _)| is_cell_like::<T>(character));
    sample.map(|is_cell| if is_cell { 1 } else { -1 }).sum::<i32>() > 0
}

/// A heading such as `### 1` or `## A`, which is mostly rocks by its characters.
pub(super) fn is_title<T: Symbol>(line: Line) -> bool {
    let mut rest = line.characters().skip_while(|&(character, _)| character == '#').peekable();
    let hashes = width(line) - rest.clone().count();
    let spaced = rest.peek().is_some_and(|(_, place)| place.column > hashes + 1);
    hashes > 0 && spaced && rest.all(|(character, _)| !is_cell_like::<T>(character))
}

/// A line such as `#####`, which may be the edge of a banner.
pub(super) fn is_rule(line: Line) -> bool {
    line.characters()
        .map(|(character, _)| character)
        .all_equal_value()
        .is_ok_and(|character| character != '.')
}

/// It is as wide as `row` and has a cell, or it starts with as many cells.
pub(super) fn may_be_row<T: Symbol>(line: Line, row: Line) -> bool {
    let mut are_cells = line.characters().map(|(character, _)| is_cell_like::<T>(character));
    if width(line) == width(row) {
        are_cells.contains(&true)
    } else {
        are_cells.take_while(|&is_cell| is_cell).count() == width(row) && !is_title::<T>(line)
    }
}

/// Numbers with something else among them, such as `4,5,5` or `4 5 5.0`. Skipping it would lose `k`.
pub(super) fn is_spoilt_header(line: Line) -> bool {
    line.starts_with_number()
        && line.characters().filter(|(character, _)| character.is_alphabetic()).count() < 2
}
