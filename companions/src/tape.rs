//! Baekjoon 2414: cover the holes of a board with the fewest strips. A strip may as well be as long as it can
//! be, and each hole lies in one such strip across and one down. So it is an edge, and this is a vertex cover.

use std::fmt;

use nowruz_common::text::{ReadError, Sheet, SheetRules, Skipped, read_sheet};
use nowruz_common::{Position, Size};

use crate::MAX_SIDE;
use crate::cover::smallest_cover;
use crate::mark::Mark;

const SOUND: Mark = Mark::Dot;
const HOLE: Mark = Mark::Star;

/// A run of holes in one row or one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strip {
    /// Its top or left end.
    pub first: Position,
    /// Its other end.
    pub last: Position,
}

/// The strips to use. It displays as their number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Taping {
    /// Those across, then those down.
    pub strips: Vec<Strip>,
    /// The size that was read.
    pub board: Size,
}

/// Reads `n m`, then the rows of the board. Also gives the lines that were skipped, if there is no header.
pub fn solve(input: &[u8]) -> Result<(Taping, Skipped<'_>), ReadError> {
    let rules = SheetRules { max_side: MAX_SIDE, has_count: false, is_size_checked: false };
    let Sheet::<Mark> { grid: board, skipped, .. } = read_sheet(input, rules)?;
    let (mut across, mut down, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let (mut in_row, mut in_column) = (None, vec![None; board.size().cols()]);
    for at in board.size().positions() {
        if at.col == 0 || board[at] == SOUND {
            in_row = None;
        }
        match board[at] {
            SOUND => in_column[at.col] = None,
            HOLE => edges
                .push((extend(&mut across, &mut in_row, at), extend(&mut down, &mut in_column[at.col], at))),
        }
    }
    let cover = smallest_cover(across.len(), down.len(), edges);
    let strips = cover
        .left
        .into_iter()
        .map(|strip| across[strip])
        .chain(cover.right.into_iter().map(|strip| down[strip]));
    Ok((Taping { strips: strips.collect(), board: board.size() }, skipped))
}

/// Lays the running strip over a hole, or starts one there. Returns its number.
fn extend(strips: &mut Vec<Strip>, running: &mut Option<u32>, hole: Position) -> u32 {
    let number = *running.get_or_insert_with(|| {
        strips.push(Strip { first: hole, last: hole });
        strips.len() as u32 - 1
    });
    strips[number as usize].last = hole;
    number
}

impl fmt::Display for Taping {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.strips.len())
    }
}
