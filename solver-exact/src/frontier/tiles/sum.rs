//! The sum of tiles: a price for each door, a table for each shape, and the bound that they prove.

use itertools::Itertools;
use nowruz_bound::Prices;

use super::door::Tariff;
use super::solving::{Request, Solved, solve};
use super::table::{Table, most_gain};
use super::tiling::{Shape, Tiling};
use crate::finding::Obstacle;
use crate::slices::Allowance;
use crate::slices::{Boxed, join};
use crate::value::leaves_of;

pub(crate) struct TileSum {
    pub(super) tiling: Tiling,
    /// By door.
    pub(super) tariffs: Vec<Tariff>,
    /// By shape. Each has one before any bound is asked for.
    solved: Vec<Solved>,
    bytes: usize,
}

/// How far to solve the shapes.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Each tile's fillings that are not listed should be this far under its best.
    pub(super) margin: i64,
    /// What a table that is made anew gets on top, for prices that are still to change.
    pub(super) headroom: i64,
    /// As [`Request::effort`].
    pub(super) effort: usize,
}

impl TileSum {
    pub(super) fn new(tiling: Tiling) -> Self {
        let tariffs =
            (0..tiling.doors.len()).map(|door| Tariff::first(tiling.open_flanks(door) > 0)).collect();
        Self { tiling, tariffs, solved: Vec::new(), bytes: 0 }
    }

    pub(super) fn table_of(&self, tile: usize) -> &Table {
        &self.solved[self.tiling.tiles[tile].shape].table
    }

    pub(super) fn earnings(&self, tile: usize) -> Vec<[i32; 4]> {
        let doors = self.tiling.tiles[tile].doors.iter().zip(&self.tiling.shape_of(tile).doors);
        doors.map(|(&number, door)| self.tariffs[number].for_side(door.side)).collect()
    }

    pub(super) fn best_of(&self, tile: usize) -> i64 {
        self.table_of(tile).best(&self.earnings(tile))
    }

    pub(super) fn highest_toll(&self) -> i64 {
        self.tariffs.iter().map(|tariff| tariff.toll().into()).max().expect("a region's tiles have doors")
    }

    /// No maze that crosses a door has more leaves, in the unit of prices.
    pub(super) fn crossing_bound(&self) -> i64 {
        (0..self.tiling.tiles.len()).map(|tile| self.best_of(tile)).sum::<i64>() + self.highest_toll()
    }

    /// No maze has more leaves.
    pub(super) fn bound(&self) -> u32 {
        let shapes = self.tiling.shapes.iter().zip(&self.solved);
        let homes = shapes.filter(|(shape, _)| shape.kept_cells() == self.tiling.kept_cells);
        leaves_of(homes.map(|(_, solved)| solved.table.within).fold(self.crossing_bound(), i64::max))
    }

    /// The shapes whose table falls short of the margin in some tile.
    pub(super) fn short_of(&self, margin: i64) -> Vec<usize> {
        let is_short = |&tile: &usize| {
            let (table, earnings) = (self.table_of(tile), self.earnings(tile));
            table.floor > Table::COMPLETE
                && table.best_listed(&earnings).is_none_or(|best| table.unlisted(&earnings) >= best - margin)
        };
        self.tiling.shapes.iter().positions(|shape| shape.tiles.iter().any(is_short)).collect()
    }

    pub(super) fn is_at_limit(&self, shape: usize) -> bool {
        self.solved[shape].is_at_limit
    }

    /// The shapes that have no table yet.
    pub(super) fn unsolved(&self) -> std::ops::Range<usize> {
        self.solved.len()..self.tiling.shapes.len()
    }

    /// What the tables take.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Makes the tables of a batch of shapes anew, side by side. First tables must come in order.
    pub(super) async fn deepen(
        &mut self,
        batch: &[usize],
        goal: Goal,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        let area_of = |&number: &usize| self.tiling.shapes[number].garden.size().area();
        let bytes_for_a_cell = allowance.less(self.bytes).bytes / batch.iter().map(area_of).sum::<usize>();
        let work = |number: &usize| -> Boxed<Result<Solved, Obstacle>> {
            let (request, shape) = (self.request(*number, goal), &self.tiling.shapes[*number]);
            let share = Allowance { bytes: bytes_for_a_cell * area_of(number), ..allowance };
            Box::pin(async move { solve(shape, &request, share).await })
        };
        let outcomes = join(batch.iter().map(work).collect()).await;
        for (&number, outcome) in batch.iter().zip(outcomes) {
            self.take(number, outcome)?;
        }
        Ok(())
    }

    /// An old table is as true as ever, and stays if the new one's sweeps did not get as far.
    fn take(&mut self, shape: usize, outcome: Result<Solved, Obstacle>) -> Result<(), Obstacle> {
        match (self.solved.get_mut(shape), outcome) {
            (None, first) => self.solved.push(first?),
            (Some(old), Err(_)) => old.is_at_limit = true,
            (Some(old), Ok(new)) if new.slack.is_none() && old.slack.is_some() => {
                old.is_at_limit = new.is_at_limit
            }
            (Some(old), Ok(new)) => {
                self.bytes = self.bytes - old.table.bytes() + new.table.bytes();
                *old = new;
            }
        }
        Ok(())
    }

    fn request(&self, number: usize, Goal { margin, headroom, effort }: Goal) -> Request {
        let (shape, old) = (&self.tiling.shapes[number], self.solved.get(number));
        let tariffs = self.with_one_toll(shape);
        let swept = Vec::from_iter(shape.doors.iter().zip(&tariffs).map(|(door, it)| it.for_side(door.side)));
        let least_for = |&tile: &usize| {
            let earnings = self.earnings(tile);
            Some(old?.table.best_listed(&earnings)? - margin - headroom - most_gain(&swept, &earnings))
        };
        let least = shape.tiles.iter().filter_map(least_for).min().unwrap_or(i64::MAX);
        Request {
            tariffs,
            effort,
            slack: old.and_then(|old| old.slack).unwrap_or(0),
            depth: margin + headroom,
            least,
        }
    }

    /// The mean prices of a shape's tiles, with the mean toll at every door. They are rounded, so that values lie far
    /// apart, and a sweep that finds none lowers the floor to the next.
    fn with_one_toll(&self, shape: &Shape) -> Vec<Tariff> {
        let mean = |slot: usize| -> [i32; 4] {
            let tariffs = shape.tiles.iter().map(|&tile| self.tariffs[self.tiling.tiles[tile].doors[slot]]);
            let sum = |passage: usize| {
                tariffs.clone().map(|Tariff(prices)| i64::from(prices[passage])).sum::<i64>()
            };
            std::array::from_fn(|passage| (sum(passage) / shape.tiles.len() as i64) as i32)
        };
        let means = (0..shape.doors.len()).map(mean).collect_vec();
        let tolls: i64 = means.iter().map(|&prices| i64::from(Tariff(prices).toll())).sum();
        let toll = rounded((tolls / means.len() as i64) as i32).clamp(0, Tariff::DEAREST);
        let with_toll = |[_, second_shut, forwards, backwards]: [i32; 4]| {
            let forwards = rounded((forwards + backwards - toll) / 2).min(Tariff::DEAREST - toll);
            Tariff([0, rounded(second_shut), forwards, forwards + toll])
        };
        means.into_iter().map(with_toll).collect()
    }
}

/// To the nearest quarter of a leaf.
fn rounded(price: i32) -> i32 {
    let quarter = Prices::LEAF / 4;
    (price + quarter / 2).div_euclid(quarter) * quarter
}
