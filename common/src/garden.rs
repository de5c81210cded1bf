//! The input of the task.

use std::num::NonZeroU32;

use itertools::Itertools;

use crate::{Grid, Position, Score, Size};

/// What a cell of a garden holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// `.`: it may stay open or take a bush.
    Free,
    /// `#`
    Rock,
    /// `o`: a free cell that every maze must leave open.
    Kept,
}

/// A grid of free cells and rocks, with the number of leaves `k` that earns full marks, if that is known.
///
/// It displays as a contest input file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garden {
    ground: Grid<Ground>,
    kept_cells: usize,
    k: Option<NonZeroU32>,
}

impl Garden {
    /// A garden on this ground.
    pub fn new(ground: Grid<Ground>, k: Option<NonZeroU32>) -> Self {
        let kept_cells = ground.values().filter(|&&ground| ground == Ground::Kept).count();
        Self { ground, kept_cells, k }
    }

    /// The same garden with another `k`.
    pub fn with_k(self, k: NonZeroU32) -> Self {
        Self { k: Some(k), ..self }
    }

    /// What each cell holds.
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
        self.size().contains(at) && self.ground[at] != Ground::Rock
    }

    /// The free cells that share a side with `at`.
    #[inline]
    pub fn free_neighbours(&self, at: Position) -> impl Iterator<Item = Position> + Clone {
        self.size().neighbours(at).filter(|&beside| self.ground[beside] != Ground::Rock)
    }

    /// Whether `at` lies in the garden and every maze must leave it open.
    #[inline]
    pub fn is_kept(&self, at: Position) -> bool {
        self.size().contains(at) && self.ground[at] == Ground::Kept
    }

    /// The kept cells, in reading order.
    pub fn kept(&self) -> impl Iterator<Item = Position> {
        let (numbers, cols) = (self.ground.values().positions(|&it| it == Ground::Kept), self.size().cols());
        numbers.take(self.kept_cells).map(move |number| Position { row: number / cols, col: number % cols })
    }

    /// The number of kept cells.
    pub fn kept_cells(&self) -> usize {
        self.kept_cells
    }

    /// The ground with no cell kept, which is what [`Plan::ground`](crate::Plan::ground) gives for each of its mazes.
    pub fn unkept_ground(&self) -> Grid<Ground> {
        self.ground.map(|&ground| if ground == Ground::Kept { Ground::Free } else { ground })
    }

    /// The number of free cells, the kept ones included.
    pub fn free_cells(&self) -> usize {
        self.ground.values().filter(|&&ground| ground != Ground::Rock).count()
    }

    /// The number of edges between a free cell and a rock.
    #[doc(hidden)]
    pub fn rock_sides(&self) -> usize {
        let rows = || self.ground.rows();
        let changes = |one: &[Ground], other: &[Ground]| {
            one.iter().zip(other).filter(|&(&a, &b)| (a == Ground::Rock) != (b == Ground::Rock)).count()
        };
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
