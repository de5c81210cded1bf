//! Tuning the doors' prices on the tiles' tables, by passing messages.
//!
//! Each tile works out what each passage of each door is worth to it at best. Where the two sides of a door differ, the
//! price moves so that each minds less. The maxima are soft, and harden as the rounds go, so that ties stop nothing.

use rayon::prelude::*;

use super::door::{Passage, Tariff};
use super::sum::TileSum;
use super::table::{Earnings, Table, gains};
use crate::constants::*;
use crate::slices::Slice;
use crate::value::{exp2, log2};

impl TileSum {
    /// Keeps the old prices if the new ones prove no less.
    pub(super) async fn tune(&mut self, slice: &Slice) {
        let (old_bound, old_tariffs) = (self.crossing_bound(), self.tariffs.clone());
        let (mut speeds, mut softness) = (vec![[0; 4]; self.tariffs.len()], FIRST_DOOR_SOFTNESS);
        for _ in 0..DOOR_STEPS {
            slice.pause_if_spent().await;
            let message = |tile| messages(self.table_of(tile), &self.earnings(tile), softness);
            let messages: Vec<_> = (0..self.tiling.tiles.len()).into_par_iter().map(message).collect();
            for ((tariff, speed), sides) in self.tariffs.iter_mut().zip(&mut speeds).zip(&self.tiling.doors) {
                let [first, second] = sides.map(|side| messages[side.tile][side.slot]);
                *tariff = moved(*tariff, speed, gains(&first, &second));
            }
            slice.count((0..messages.len()).map(|tile| 4 + self.table_of(tile).fillings.len() / 3).sum());
            softness *= DOOR_COOLING;
        }
        if self.crossing_bound() >= old_bound {
            self.tariffs = old_tariffs;
        }
    }
}

/// `pulls` is how much more each passage is worth to the second side than to the first.
fn moved(Tariff(prices): Tariff, speeds: &mut [i32; 4], pulls: [i32; 4]) -> Tariff {
    *speeds =
        std::array::from_fn(|passage| (DOOR_MOMENTUM * speeds[passage] + DOOR_STEP * pulls[passage]) / 16);
    let mut new: [i32; 4] = std::array::from_fn(|passage| prices[passage] + speeds[passage] - speeds[0]);
    let excess = (Tariff(new).toll() - HIGHEST_TOLL).max(0);
    new[Passage::Backwards as usize] -= excess / 2;
    new[Passage::Forwards as usize] += excess - excess / 2;
    Tariff(new.map(|price| price.clamp(-Tariff::DEAREST, Tariff::DEAREST)))
}

/// For each door and passage, what the tile loses if it must have that one. `softness` is the loss that halves a
/// filling's weight.
fn messages(table: &Table, earnings: &Earnings, softness: f64) -> Vec<[i32; 4]> {
    let values = Vec::from_iter(table.fillings.iter().map(|filling| filling.value(earnings)));
    let unlisted = table.unlisted(earnings);
    let best = values.iter().copied().fold(unlisted, i64::max);
    let weight = |value: i64| exp2((value - best) as f64 / softness);
    let of_unlisted = |(old, new)| {
        let gains = gains(old, new);
        let most = gains.into_iter().fold(i32::MIN, i32::max);
        gains.map(|gain| weight(unlisted + i64::from(gain - most)))
    };
    let mut weights = Vec::from_iter(table.swept.iter().zip(earnings).map(of_unlisted));
    for (filling, value) in table.fillings.iter().zip(values) {
        let weight = weight(value);
        weights.iter_mut().enumerate().for_each(|(door, weights)| weights[filling.passage(door)] += weight);
    }
    let message = |weights: [f64; 4]| {
        let most = log2(weights.into_iter().fold(0.0, f64::max));
        weights.map(|weight| (((log2(weight) - most) * softness) as i32).max(WORST_MESSAGE))
    };
    weights.into_iter().map(message).collect()
}
