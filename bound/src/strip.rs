//! A strip: the prices of 16 rows, stored by anti-diagonals. Lane `l` of step `s` is row `l`, column `s - l - 1`.

use std::ops::Range;

use fearless_simd::dispatch;
use itertools::izip;
use nowruz_common::{Garden, Position};

use crate::messages::{self, LANES, LIVE, Step, Sweep};
use crate::pattern::{LEFT, OVERLAPS, Overlap, RIGHT};
use crate::tally::{self, Tariff};
use crate::tuning::FIRST_PRICE;

/// The cells of a step. Those to the left of the garden wrap around to far beyond its right.
#[inline(always)]
fn cells(top: usize, step: usize) -> [Position; LANES] {
    std::array::from_fn(|lane| Position { row: top + lane, col: step.wrapping_sub(lane + 1) })
}

/// Which of a cell's edges is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

#[derive(Default)]
pub(crate) struct Strip {
    top: usize,
    /// The first holds no cell, so that every step has one before it.
    steps: Vec<Step>,
}

impl Strip {
    /// Starts on the rows from `top`. Prices change only on edges with both cells among `live_rows`.
    pub(crate) fn reset(&mut self, garden: &Garden, top: usize, live_rows: &Range<usize>) {
        let is_live = |at: Position| garden.size().contains(at) && live_rows.contains(&at.row);
        let flags = |at: Position| {
            let Position { row, col } = at;
            let sides =
                [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)];
            let live = sides
                .into_iter()
                .zip(0..)
                .map(|((row, col), side)| i32::from(is_live(Position { row, col })) * (LIVE << side));
            tally::rocks(garden, at) + live.sum::<i32>()
        };
        self.top = top;
        self.steps.resize(garden.size().cols() + LANES, Step::EMPTY);
        // These prices charge each cell for its parent and credit it for each child, as Euler's formula would.
        let first_prices =
            Overlap::all().iter().map(|overlap| match overlap.first & overlap.second & 0b010 {
                0 => 0,
                _ if overlap.forwards => -FIRST_PRICE,
                _ => FIRST_PRICE,
            });
        for (number, step) in self.steps.iter_mut().enumerate() {
            let cells = cells(top, number);
            step.flags = cells.map(|at| if is_live(at) { flags(at) } else { LIVE - 1 });
            let has_right = step.flags.map(|flags| i32::from(flags & LIVE << RIGHT != 0));
            let has_down: [i32; LANES + 1] = std::array::from_fn(|lane| {
                let to = Position { row: top + lane, col: number.wrapping_sub(lane) };
                i32::from(to.row > 0 && garden.size().contains(to))
            });
            for (right, down, price) in izip!(&mut step.right, &mut step.down, first_prices.clone()) {
                (*right, *down) = (has_right.map(|has| -has & price), has_down.map(|has| -has & price));
            }
        }
    }

    /// The exact sum over the strip's cells. Each edge's price is read from one place for both its sides.
    pub(crate) fn sum(&self, garden: &Garden, sweep: Sweep) -> i64 {
        dispatch!(sweep.level, _simd => {
            let (mut tariffs, mut sum) = ([[[0; LANES]; OVERLAPS]; 4], 0);
            for number in 1..self.steps.len() {
                let (last, this) = (&self.steps[number - 1], &self.steps[number]);
                (tariffs[RIGHT], tariffs[LEFT]) = (this.right, last.right);
                let [_, below, _, above] = &mut tariffs;
                for (below, above, this, last) in izip!(below, above, &this.down, &last.down) {
                    below.copy_from_slice(&this[1..]);
                    above.copy_from_slice(&last[..LANES]);
                }
                sum += tally::sum(garden, cells(self.top, number), &mut tariffs, sweep.root_price);
            }
            sum
        })
    }

    /// The prices on an edge from one of the strip's cells.
    pub(crate) fn tariff(&self, from: Position, direction: Direction) -> Tariff {
        let lane = from.row - self.top;
        let step = &self.steps[from.col + lane + 1];
        match direction {
            Direction::Right => step.right.map(|lanes| lanes[lane]),
            Direction::Down => step.down.map(|lanes| lanes[lane + 1]),
        }
    }

    /// Takes the edges above the first row from `above`, and those under the last from `below`.
    pub(crate) fn load_seams(&mut self, above: &[Tariff], below: &[Tariff]) {
        for (seam, lane) in [(above, 0), (below, LANES)] {
            for (tariff, step) in seam.iter().zip(&mut self.steps[lane..]) {
                step.down.iter_mut().zip(tariff).for_each(|(lanes, &price)| lanes[lane] = price);
            }
        }
    }

    pub(crate) fn store_seams(&self, above: &mut [Tariff], below: &mut [Tariff]) {
        for (seam, lane) in [(above, 0), (below, LANES)] {
            for (tariff, step) in seam.iter_mut().zip(&self.steps[lane..]) {
                step.down.iter().zip(tariff).for_each(|(lanes, price)| *price = lanes[lane]);
            }
        }
    }

    /// Sweeps to the bottom right and back.
    pub(crate) fn sweep(&mut self, sweep: Sweep) {
        messages::sweep(&mut self.steps, sweep);
    }
}
