//! A block: as many strips as are kept in memory at one time, and the seams between them.
//!
//! Odd and even strips take turns, so that no two that share a seam run at once. The prices are then the same
//! on any number of threads.

use nowruz_common::{Garden, Position};
use rayon::prelude::*;

use crate::messages::{LANES, Sweep};
use crate::pattern::OVERLAPS;
use crate::strip::{Direction, Strip};
use crate::tally::Tariff;

#[derive(Default)]
pub(crate) struct Block {
    top: usize,
    strips: Vec<Strip>,
    /// The edges that come down into each strip, and those that leave the last. Both strips hold a copy of a
    /// seam, but only this one counts.
    seams: Vec<Vec<Tariff>>,
}

impl Block {
    /// Starts on so many strips from row `top`. If the block held the rows above, it keeps their lowest edges
    /// as they are, since those rows have been summed.
    pub(crate) fn reset(&mut self, garden: &Garden, top: usize, strips: usize) {
        let inherited = (top > 0).then(|| std::mem::take(&mut self.seams[(top - self.top) / LANES]));
        let live_rows = top..top + strips * LANES;
        self.top = top;
        self.strips.resize_with(strips, Strip::default);
        self.strips
            .par_iter_mut()
            .enumerate()
            .for_each(|(number, strip)| strip.reset(garden, top + number * LANES, &live_rows));
        self.seams.resize(strips + 1, Vec::new());
        self.seams.iter_mut().for_each(|seam| seam.resize(garden.size().cols(), [0; OVERLAPS]));
        for (number, strip) in self.strips.iter().enumerate() {
            let (above, below) = self.seams.split_at_mut(number + 1);
            strip.store_seams(&mut above[number], &mut below[0]);
        }
        if let Some(inherited) = inherited {
            self.seams[0] = inherited;
        }
    }

    /// Sweeps every strip once.
    pub(crate) fn round(&mut self, sweep: Sweep) {
        for first in [1, 0] {
            let strips = self.strips[first..].par_iter_mut().step_by(2);
            strips
                .zip(self.seams[first..].par_chunks_exact_mut(2))
                .with_max_len(1)
                .for_each(|(strip, seams)| visit(strip, seams, sweep));
        }
    }

    /// Sweeps from the last strip to the first, so that each row's prices tell of all the rows after it.
    pub(crate) fn round_upwards(&mut self, sweep: Sweep) {
        for (number, strip) in self.strips.iter_mut().enumerate().rev() {
            visit(strip, &mut self.seams[number..number + 2], sweep);
        }
    }

    /// The exact sum over the first so many strips.
    pub(crate) fn sum(&mut self, garden: &Garden, strips: usize, sweep: Sweep) -> i64 {
        let sum = |(strip, seams): (&mut Strip, &[Vec<Tariff>])| {
            strip.load_seams(&seams[0], &seams[1]);
            strip.sum(garden, sweep)
        };
        self.strips[..strips].par_iter_mut().zip(self.seams.par_windows(2)).with_max_len(1).map(sum).sum()
    }

    /// The prices on an edge from one of the block's cells, or down from the row above it.
    pub(crate) fn tariff(&self, from: Position, direction: Direction) -> Tariff {
        let rows_before_next = from.row + 1 - self.top;
        match direction {
            Direction::Down if rows_before_next.is_multiple_of(LANES) => {
                self.seams[rows_before_next / LANES][from.col]
            }
            _ => self.strips[(from.row - self.top) / LANES].tariff(from, direction),
        }
    }
}

fn visit(strip: &mut Strip, seams: &mut [Vec<Tariff>], sweep: Sweep) {
    let [above, below] = seams else { unreachable!("a strip has two seams") };
    strip.load_seams(above, below);
    strip.sweep(sweep);
    strip.store_seams(above, below);
}
