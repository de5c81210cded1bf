//! The output of the task, before and after it is judged.

use std::fmt;

use crate::text::{self, ReadError, SheetRules, Symbol};
use crate::{Garden, Grid, Ground, Position, Size, judge};

/// What a cell of a maze holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `#`
    Rock,
    /// `X`
    Bush,
    /// `.`
    Open,
}

impl Symbol for Cell {
    const EXPECTED: &str = "`.`, `#` or `X`";

    fn from_char(character: char) -> Option<Self> {
        match character {
            '#' => Some(Self::Rock),
            'X' | 'x' => Some(Self::Bush),
            '.' => Some(Self::Open),
            _ => None,
        }
    }

    fn to_ascii(self) -> u8 {
        match self {
            Self::Rock => b'#',
            Self::Bush => b'X',
            Self::Open => b'.',
        }
    }
}

/// A cell of a picture in text.
#[derive(Clone, Copy)]
struct Drawn(Cell);

impl Symbol for Drawn {
    const EXPECTED: &str = "`.`, `o`, `+`, `#` or `X`";

    fn from_char(character: char) -> Option<Self> {
        Cell::from_char(if matches!(character, 'o' | '+') { '.' } else { character }).map(Self)
    }

    fn to_ascii(self) -> u8 {
        self.0.to_ascii()
    }
}

/// The judge holds a maze's size against its garden's.
const RULES: SheetRules = SheetRules { max_side: Size::MAX_SIDE, has_count: true, is_size_checked: true };

/// A would-be maze that the judge has not seen yet.
pub type Plan = Grid<Cell>;

impl Plan {
    /// Reads a maze file as people save it.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(text::read_sheet(bytes, RULES)?.grid)
    }

    /// As [`Self::read`], or else reads a maze of this size as a picture in text shows it, with `o` for each leaf
    /// and `+` for each kept cell.
    pub fn read_leniently(bytes: &[u8], size: Size) -> Result<Self, ReadError> {
        // With `o` as a cell, a title such as `Zoo` would be a row. So that reading comes second.
        let plain = Self::read(bytes);
        if plain.as_ref().is_ok_and(|plan| plan.size() == size) {
            return plain;
        }
        let drawn = text::read_sheet(bytes, RULES).map(|sheet| sheet.grid.map(|&Drawn(cell)| cell));
        if drawn.is_err() && plain.is_ok() { plain } else { drawn }
    }

    /// The garden that it is a plan for, with no cell kept.
    pub fn ground(&self) -> Grid<Ground> {
        self.map(|&cell| if cell == Cell::Rock { Ground::Rock } else { Ground::Free })
    }

    /// Plants a bush on each free cell of the garden that is not to stay open. It asks about kept cells too.
    pub fn planted(garden: &Garden, mut stays_open: impl FnMut(Position) -> bool) -> Self {
        Self::from_fn(garden.size(), |at| match garden.ground()[at] {
            Ground::Rock => Cell::Rock,
            _ if stays_open(at) => Cell::Open,
            _ => Cell::Bush,
        })
    }

    /// The open cells that share a side with `at`.
    #[inline]
    pub fn open_neighbours(&self, at: Position) -> impl Iterator<Item = Position> {
        self.size().neighbours(at).filter(|&beside| self[beside] == Cell::Open)
    }

    /// Whether `at` is open and has exactly one open neighbour.
    pub fn is_leaf(&self, at: Position) -> bool {
        self[at] == Cell::Open && self.open_neighbours(at).count() == 1
    }
}

/// A plan that [`judge`](crate::judge) has passed. It displays as a contest output file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    plan: Plan,
    leaves: u32,
}

impl Maze {
    pub(crate) fn passed(plan: Plan, leaves: u32) -> Self {
        Self { plan, leaves }
    }

    /// The maze in which only the kept cells are open. `None` if they are not one tree.
    pub fn overgrown(garden: &Garden) -> Option<Self> {
        judge(garden, Plan::planted(garden, |at| garden.is_kept(at))).ok()
    }

    /// The cells.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The number of open cells with exactly one open neighbour.
    pub fn leaves(&self) -> u32 {
        self.leaves
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.plan.fmt(f)
    }
}
