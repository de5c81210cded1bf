//! One attempt at a region: so many rounds from fresh prices, then the exact sum.
//!
//! A big region goes through memory block by block, from the top. Each block has one more strip than it sums,
//! so that the prices on its lower edge fit the rows that follow.

use std::time::Instant;

use fearless_simd::Level;
use nowruz_common::{Budget, Garden};

use crate::block::Block;
use crate::messages::{LANES, Sweep};
use crate::tally;
use crate::tuning::{
    BIG_ROOT_PRICE, BLOCK_CELLS, FEWEST_STRIPS, FIRST_ROOT_PRICE, HARD_STAGE, HOPE, ROOT_PRICES,
    ROOT_SEARCH_AREA, ROOT_SEARCH_ROUNDS, ROUNDS_PER_HARD_ROUND, SOFTEST, SOFTNESS_PER_ROUND,
};

#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) level: Level,
    pub(crate) rounds: u32,
    pub(crate) root_price: i32,
    /// The strips that are summed at one time.
    pub(crate) in_block: usize,
}

impl Stage {
    pub(crate) fn new(garden: &Garden, rounds: u32) -> Self {
        let root_price = if garden.size().area() > ROOT_SEARCH_AREA {
            BIG_ROOT_PRICE
        } else {
            ROOT_PRICES[FIRST_ROOT_PRICE]
        };
        let in_block = (BLOCK_CELLS / (LANES * (garden.size().cols() + LANES))).max(FEWEST_STRIPS);
        Self { level: Level::new(), rounds, root_price, in_block }
    }

    /// The bound, if the stage ends within the budget.
    pub(crate) fn bound(self, garden: &Garden, block: &mut Block, budget: &Budget) -> Option<u32> {
        Some(tally::leaves(self.sum(garden, block, budget)?, self.root_price))
    }

    /// The same stage with the best price for the root. The bound is convex in it, so this walks downhill.
    pub(crate) fn with_best_root_price(self, garden: &Garden, block: &mut Block, budget: &Budget) -> Self {
        let mut total = |rung: usize| {
            let trial = Self { rounds: ROOT_SEARCH_ROUNDS, root_price: *ROOT_PRICES.get(rung)?, ..self };
            Some(trial.sum(garden, block, budget)? + i64::from(trial.root_price))
        };
        let Some(mut lowest) = total(FIRST_ROOT_PRICE) else { return self };
        let mut best = FIRST_ROOT_PRICE;
        for direction in [1, -1] {
            while let Some(lower) = total(best.wrapping_add_signed(direction)).filter(|&total| total < lowest)
            {
                (lowest, best) = (lower, best.wrapping_add_signed(direction));
            }
            if best != FIRST_ROOT_PRICE {
                break;
            }
        }
        Self { root_price: ROOT_PRICES[best], ..self }
    }

    /// Runs the rounds on a block that was reset, with maxima that harden as they go.
    pub(crate) fn anneal(self, block: &mut Block, budget: &Budget) -> Option<()> {
        let first = (i64::from(self.rounds.saturating_sub(HARD_STAGE)) * i64::from(SOFTNESS_PER_ROUND))
            .min(i64::from(SOFTEST));
        let soft_rounds = i64::from(self.rounds - self.rounds / ROUNDS_PER_HARD_ROUND);
        (1..=i64::from(self.rounds)).try_for_each(|round| {
            let left = (soft_rounds - round).max(0);
            let softness = (first * left * left / (soft_rounds * soft_rounds)) as i32;
            (!budget.is_spent()).then(|| block.round(self.sweep(softness)))
        })
    }

    pub(crate) fn sweep(self, softness: i32) -> Sweep {
        Sweep { level: self.level, root_price: self.root_price, softness }
    }

    pub(crate) fn sum(self, garden: &Garden, block: &mut Block, budget: &Budget) -> Option<i64> {
        let strips = garden.size().rows().div_ceil(LANES);
        let (started, mut sum, mut done) = (Instant::now(), 0, 0);
        while done < strips {
            // A stage that cannot end in time is worth nothing, so it gives the time back early.
            let needed = started.elapsed().mul_f64((strips - done) as f64 / done.max(1) as f64 * HOPE);
            if budget.is_spent() || done > 0 && budget.remaining().is_some_and(|left| left < needed) {
                return None;
            }
            let held = (strips - done).min(self.in_block + 1);
            let summed = if done + held == strips { held } else { held - 1 };
            block.reset(garden, done * LANES, held);
            self.anneal(block, budget)?;
            sum += block.sum(garden, summed, self.sweep(0));
            done += summed;
        }
        Some(sum)
    }
}
