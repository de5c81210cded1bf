//! The columns that a row of a sweep decides, and the bit of each.
//!
//! A row skips the columns that are far from any free cell. So a sweep is limited by the free cells along its frontier,
//! however many rocks lie between them. Each stretch of columns begins and ends with rocks, so side by side they are
//! just a narrower garden.
//!
//! ```text
//!   # # # . . # # # # # # # . # # #      a row between two others like it
//!       2 3 4 5 6         7 8 9 10       the bits of its columns
//! ```

use std::ops::Range;

use itertools::Itertools;
use nowruz_common::{Garden, Position};

/// The bit of a row's first column. A block reaches two diagonals to the left.
pub(super) const FIRST_BIT: u32 = 2;

/// The most columns whose diagonals fit in a word.
pub(super) const MAX_COLUMNS: usize = (u64::BITS - FIRST_BIT - 2) as usize;

/// From the left.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Columns(Vec<usize>);

/// Moves the bits of a state from the end of one row to the start of the next. A column's cell is then diagonally
/// behind that of the next column, and so has that one's bit.
#[derive(Clone)]
pub(super) enum Renumbering {
    SameColumns,
    /// The bits of each stretch that stays, and how far to rotate them.
    Stretches(Vec<(u64, u32)>),
}

impl Columns {
    /// Deciding a cell settles the one diagonally behind it, and looks ahead at the one on its left. It is skipped if
    /// the blocks of both are all rock.
    pub(super) fn of(garden: &Garden, row: usize, reach: Range<usize>) -> Self {
        let has_free =
            |col| (row.saturating_sub(2)..row + 2).any(|row| garden.is_free(Position { row, col }));
        let mut columns: Vec<usize> = Vec::new();
        for free in (reach.start.saturating_sub(2)..=reach.end).filter(|&col| has_free(col)) {
            let unlisted = columns.last().map_or(reach.start, |last| last + 1);
            columns.extend(free.saturating_sub(1).max(unlisted)..reach.end.min(free + 3));
        }
        Self(columns)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn with_bits(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().copied().zip(FIRST_BIT..)
    }

    pub(super) fn last_bit(&self) -> u32 {
        FIRST_BIT + self.0.len() as u32 - 1
    }

    pub(super) fn bit(&self, col: usize) -> Option<u32> {
        self.0.binary_search(&col).ok().map(|number| FIRST_BIT + number as u32)
    }

    /// The bits of those among these columns.
    pub(super) fn mask(&self, cols: &Range<usize>) -> u64 {
        self.with_bits().filter(|(col, _)| cols.contains(col)).map(|(_, bit)| 1 << bit).sum()
    }

    pub(super) fn renumbering(&self, next: &Self) -> Renumbering {
        if self == next {
            return Renumbering::SameColumns;
        }
        let moves = self.with_bits().filter_map(|(col, bit)| {
            // The outermost columns take the bits beyond them along.
            let beyond =
                u64::from(bit == FIRST_BIT) << (bit - 1) | u64::from(bit == self.last_bit()) << (bit + 1);
            Some((1 << bit | beyond, (next.bit(col)? + 1).wrapping_sub(bit) % u64::BITS))
        });
        let join = |one: (u64, u32), other: (u64, u32)| match one.1 == other.1 {
            true => Ok((one.0 | other.0, one.1)),
            false => Err((one, other)),
        };
        Renumbering::Stretches(moves.coalesce(join).collect())
    }
}

impl Renumbering {
    #[inline(always)]
    pub(super) fn apply(&self, word: u64) -> u64 {
        match self {
            Self::SameColumns => word << 1,
            Self::Stretches(stretches) => {
                stretches.iter().fold(0, |moved, &(bits, turn)| moved | (word & bits).rotate_left(turn))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pictured_row_has_nine_columns_whose_bits_move_when_a_stretch_ends() {
        let garden: Garden =
            ("###..#######.###\n".to_owned() + &"############.###\n".repeat(3)).parse().unwrap();
        let [pictured, next] = [2, 3].map(|row| Columns::of(&garden, row, 0..17));
        assert_eq!(pictured.0, [2, 3, 4, 5, 6, 11, 12, 13, 14]);
        assert_eq!((pictured.bit(12), next.bit(12)), (Some(8), Some(3)));
        assert_eq!(pictured.renumbering(&next).apply(1 << 8), 1 << 4);
    }
}
