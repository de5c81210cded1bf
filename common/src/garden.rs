//! The input of the task.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::text::{self, ReadError, SheetRules, Skipped, Symbol};
use crate::{Grid, Position, Score, Size};

/// What a cell of a garden holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// `.`: it may stay open or take a bush.
    Free,
    /// `#`
    Rock,
}

impl Symbol for Ground {
    const EXPECTED: &str = "`.` or `#`";

    fn from_char(character: char) -> Option<Self> {
        match character {
            '.' => Some(Self::Free),
            '#' => Some(Self::Rock),
            _ => None,
        }
    }

    fn to_ascii(self) -> u8 {
        match self {
            Self::Free => b'.',
            Self::Rock => b'#',
        }
    }

    fn hint(stranger: char) -> Option<&'static str> {
        matches!(stranger, 'X' | 'x').then_some("that is a bush, so this looks like a maze and not a garden")
    }
}

/// A grid of free cells and rocks, with the number of leaves `k` that earns full marks, if that is known.
///
/// It displays as a contest input file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garden {
    ground: Grid<Ground>,
    k: Option<NonZeroU32>,
}

impl Garden {
    /// A garden on this ground.
    pub fn new(ground: Grid<Ground>, k: Option<NonZeroU32>) -> Self {
        Self { ground, k }
    }

    /// Reads a garden file as people save it. A line that could be either data or a title is an error.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Self::read_noting(bytes)?.0)
    }

    /// Reads a garden file, and gives the lines that were skipped if no header confirms the count of rows. Show them to the user:
    /// one of them may be a damaged row.
    pub fn read_noting(bytes: &[u8]) -> Result<(Self, Skipped<'_>), ReadError> {
        let rules = SheetRules { max_side: Size::MAX_SIDE, has_count: true, is_size_checked: false };
        let sheet = text::read_sheet(bytes, rules)?;
        let k = sheet.count.map(|k| {
            let valid = u32::try_from(k.value).ok().and_then(NonZeroU32::new);
            valid.ok_or_else(|| ReadError::new(k.place, format!("k must be from 1 to {}", u32::MAX)))
        });
        Ok((Self { ground: sheet.grid, k: k.transpose()? }, sheet.skipped))
    }

    /// The same garden with another `k`.
    pub fn with_k(self, k: NonZeroU32) -> Self {
        Self { k: Some(k), ..self }
    }

    /// The free cells and rocks.
    pub fn ground(&self) -> &Grid<Ground> {
        &self.ground
    }

    /// The garden's sides.
    pub fn size(&self) -> Size {
        self.ground.size()
    }

    /// The number of leaves that earns full marks.
    pub fn k(&self) -> Option<NonZeroU32> {
        self.k
    }

    /// Whether `at` lies in the garden and holds no rock.
    #[inline]
    pub fn is_free(&self, at: Position) -> bool {
        self.size().contains(at) && self.ground[at] == Ground::Free
    }

    /// The free cells that share a side with `at`.
    #[inline]
    pub fn free_neighbours(&self, at: Position) -> impl Iterator<Item = Position> + Clone {
        self.size().neighbours(at).filter(|&beside| self.ground[beside] == Ground::Free)
    }

    /// The number of free cells.
    pub fn free_cells(&self) -> usize {
        self.ground.values().filter(|&&ground| ground == Ground::Free).count()
    }

    /// The number of edges between a free cell and a rock.
    #[doc(hidden)]
    pub fn rock_sides(&self) -> usize {
        let rows = || self.ground.rows();
        let changes =
            |one: &[Ground], other: &[Ground]| one.iter().zip(other).filter(|(a, b)| a != b).count();
        let across: usize = rows().map(|row| changes(row, &row[1..])).sum();
        across + rows().zip(rows().skip(1)).map(|(row, next)| changes(row, next)).sum::<usize>()
    }

    /// The leaves in words, with their points if there is a `k`: `4 leaves (8.00 points at k = 5)`.
    pub fn describe(&self, leaves: u32) -> String {
        let points = self.k.map(|k| format!(" ({} points at k = {k})", Score::of(leaves, k)));
        format!("{leaves} {}{}", if leaves == 1 { "leaf" } else { "leaves" }, points.unwrap_or_default())
    }

    /// The points that a maze with these leaves earns. There are none without `k`.
    pub fn score(&self, leaves: u32) -> Option<Score> {
        self.k.map(|k| Score::of(leaves, k))
    }
}

impl FromStr for Garden {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Garden {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.size().rows(), self.size().cols())?;
        if let Some(k) = self.k {
            write!(f, " {k}")?;
        }
        write!(f, "\n{}", self.ground)
    }
}
