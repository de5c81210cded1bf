//! A region's bound from its prices, less the least loss of each part.
//!
//! An edge's prices serve both its cells, so in any maze they cancel. They have 16 bits, a root's has 32 and sums have
//! 64, so with at most 2^25 cells no sum of them can overflow.

use std::io::Read;

use nowruz_common::{Garden, Position};

use crate::Meter;
use crate::file::{Error, Row, SumHint, read_row};
use crate::parts::Rows;
use crate::patterns::{EdgePrices, FREE_OF_CHARGE, LEAF, Pattern, Patterns, Role, around};
use crate::regions::Region;

/// Lower than any worth by more than any sum. Sums saturate, so that many of these stay as low.
const IMPOSSIBLE: i64 = -(1 << 60);

/// Over some cells.
#[derive(Clone, Copy)]
pub(crate) struct Sum {
    /// Of each cell's best pattern.
    worth: i64,
    /// The most that one of the cells would gain by being the root.
    root_gain: i64,
}

/// A region's plot with its prices.
pub(crate) struct Priced<'a> {
    pub(crate) plot: Garden,
    pub(crate) patterns: &'a Patterns,
    pub(crate) hint: Option<&'a SumHint>,
    /// Those that have been read. Without parts only the last two are kept.
    pub(crate) rows: Vec<Row>,
}

impl Priced<'_> {
    /// Reads the prices. `None` if it is stopped before their end.
    pub(crate) fn bound(mut self, file: &mut impl Read, meter: &mut Meter) -> Result<Option<i64>, Error> {
        let parts = self.hint.map_or(Ok(&[][..]), |hint| hint.disjoint_parts(self.plot.size()))?;
        let parts = if parts.is_empty() || meter.check(self.bytes()).is_err() { &[] } else { parts };
        let mut sum = Sum { worth: 0, root_gain: IMPOSSIBLE };
        for row in 0..self.plot.size().rows() {
            self.rows.push(read_row(file, &self.plot, row, self.patterns)?);
            for col in 0..self.plot.size().cols() {
                let Ok(()) = meter.tick(0) else { return Ok(None) };
                let Sum { worth, root_gain } = Sum::of(self.worths(Position { row, col }), self.hint);
                sum = Sum { worth: sum.worth.saturating_add(worth), root_gain: sum.root_gain.max(root_gain) };
            }
            if row > 0 && parts.is_empty() {
                self.rows[row - 1] = Row::default();
            }
        }
        for (number, part) in parts.iter().enumerate() {
            meter.progress.parts_left = parts.len() - number;
            let [range, cols] = part.rows_and_cols();
            let least = Rows { priced: &self, range }.solve(cols.start, &part.cuts, meter).least;
            sum.worth = sum.worth.saturating_sub(least.into());
        }
        Ok(Some(sum.leaves()))
    }

    /// Each pattern that fits the cell, with what its worth lacks of the best. A root's pays the root's price.
    pub(crate) fn losses(&self, at: Position) -> impl Iterator<Item = (&Pattern, i64)> {
        let Sum { worth: best, root_gain: price } = Sum::of(self.worths(at), self.hint);
        let paid = move |pattern: &Pattern| if pattern.label.role == Role::Root { price } else { 0 };
        self.worths(at).map(move |(pattern, worth)| (pattern, best - (worth - paid(pattern))))
    }

    /// With all its rows.
    pub(crate) fn bytes(&self) -> usize {
        self.plot.size().area().saturating_mul(2 * size_of::<EdgePrices>())
    }

    fn worths(&self, at @ Position { row, col }: Position) -> impl Iterator<Item = (&Pattern, i64)> {
        let [right, down] = &self.rows[row];
        let left = if col > 0 { &right[col - 1] } else { &FREE_OF_CHARGE };
        let above = if row > 0 { &self.rows[row - 1][1][col] } else { &FREE_OF_CHARGE };
        let (rocks, kept) = (around(at, |it| !self.plot.is_free(it)), around(at, |it| self.plot.is_kept(it)));
        self.patterns.worths([rocks, kept], [&right[col], &down[col], left, above])
    }
}

impl Sum {
    /// Of one cell. With a price for the root, a root's pattern pays it and competes with the others, and the one true
    /// root gets it back. Without, the best is no root: where a root fits, so does a pattern that is none.
    pub(crate) fn of<'a>(worths: impl Iterator<Item = (&'a Pattern, i64)>, hint: Option<&SumHint>) -> Self {
        let mut best = [IMPOSSIBLE; 2];
        for (pattern, worth) in worths {
            let best = &mut best[usize::from(pattern.label.role == Role::Root)];
            *best = worth.max(*best);
        }
        match (best, hint.map(|hint| i64::from(hint.root_price))) {
            ([other, root], Some(price)) => Self { worth: other.max(root - price), root_gain: price },
            ([other, root], None) => Self { worth: other, root_gain: root - other },
        }
    }

    /// On a torus with one more row and column, equal prices cancel, and no cell beats one without rocks.
    pub(crate) fn on_torus(self, region: &Region) -> i64 {
        let cells = (region.rows.len() + 1) * (region.cols.len() + 1);
        Self { worth: self.worth * cells as i64, ..self }.leaves()
    }

    /// A tree with a leaf has one root. No tree has just one leaf.
    fn leaves(self) -> i64 {
        Some(self.worth.saturating_add(self.root_gain) / LEAF).filter(|&leaves| leaves >= 2).unwrap_or(0)
    }
}
