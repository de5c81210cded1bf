//! Slabs: the rows between two bands that are in flight, reduced to their strands.
//!
//! From wave to wave a slab loses rows at the top and gains rows at the bottom, like a queue. Strands can only
//! grow, so it is kept in two parts. The upper part is grown upwards once, with a copy for each later wave.
//!
//! ```text
//!   b b b b b b      the band above
//!   ^ ^ ^ ^ ^ ^      the upper part of this wave,
//!   ^ ^ ^ ^ ^ ^      of the next wave,
//!   ^ ^ ^ ^ ^ ^      and of the one after
//!   v v v v v v      the lower part, which follows the band below
//!   b b b b b b
//! ```

use std::ops::RangeInclusive;

use crate::canvas::{Canvas, FRAME};
use crate::outline::Strands;

#[derive(Default)]
pub(super) struct Slab {
    /// The tallest last.
    upper: Vec<Strands>,
    lower: Option<Strands>,
}

impl Slab {
    /// Moves down to `rows`, which lie between the rings of two bands. Returns the two parts with those rings,
    /// which are added afresh because refills change them. `later_tops` are the first rows of later calls.
    pub(super) fn move_to(
        &mut self,
        canvas: &Canvas,
        rows: RangeInclusive<usize>,
        later_tops: impl DoubleEndedIterator<Item = usize>,
    ) -> [Strands; 2] {
        let (top, bottom) = rows.into_inner();
        while self.upper.pop_if(|upper| upper.last_row() < top).is_some() {}
        let lower = match self.lower.take() {
            Some(lower) if !self.upper.is_empty() => lower.grown_to(canvas, bottom),
            _ => self.start_over(canvas, bottom, later_tops.rev().filter(|&top| top <= bottom).chain([top])),
        };
        let upper = self.upper.last().expect("there is a part for each wave").clone();
        let lower = self.lower.insert(lower).clone();
        let last_row = canvas.inside().grown(FRAME).rows.end - 1;
        [upper.grown_to(canvas, top.saturating_sub(1)), lower.grown_to(canvas, last_row.min(bottom + 1))]
    }

    /// Lays the upper parts, and returns a lower part of just the bottom row.
    fn start_over(&mut self, canvas: &Canvas, bottom: usize, tops: impl Iterator<Item = usize>) -> Strands {
        let row = Strands::of_row(canvas, bottom, 0..canvas.row(0).len());
        for top in tops {
            self.upper.push(self.upper.last().unwrap_or(&row).clone().grown_to(canvas, top));
        }
        row
    }
}
