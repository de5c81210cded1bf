//! One attempt at a region: so many rounds from fresh prices, then the exact sum.
//!
//! A big region goes through memory block by block, from the top. Each block has one more strip than it sums,
//! so that the prices on its lower edge fit the rows that follow.

use std::time::{Duration, Instant};

use fearless_simd::Level;
use nowruz_common::{Budget, Garden};

use crate::block::Block;
use crate::messages::{LANES, Sweep};
use crate::tally;
use crate::tuning::{
    BIG_ROOT_PRICE, BLOCK_CELLS, FEWEST_STRIPS, FIRST_ROOT_PRICE, GUESSED_ROUND, HARD_STAGE, ROOT_PRICES,
    ROOT_SEARCH_AREA, ROOT_SEARCH_ROUNDS, SOFT_SHARE, SOFTEST, SOFTNESS_PER_ROUND, STAGE_OVERHEAD,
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

    /// Runs the rounds on a block that was reset, with maxima that harden as they go. If the budget is too
    /// short for them, they harden by the clock and end early.
    pub(crate) fn anneal(self, block: &mut Block, budget: &Budget) {
        let softest = (SOFTNESS_PER_ROUND * self.rounds.saturating_sub(HARD_STAGE) as i32).min(SOFTEST);
        let (started, allowed) = (Instant::now(), budget.remaining());
        for round in 1..=self.rounds {
            let by_clock = allowed.map_or(0.0, |allowed| started.elapsed().div_duration_f64(allowed));
            let progress = (f64::from(round) / f64::from(self.rounds)).max(by_clock);
            let left = (1.0 - progress / SOFT_SHARE).max(0.0);
            block.round(self.sweep((f64::from(softest) * left * left) as i32));
            if budget.is_spent() || budget.remaining().is_some_and(|left| left < started.elapsed() / round) {
                break;
            }
        }
    }

    pub(crate) fn sweep(self, softness: i32) -> Sweep {
        Sweep { level: self.level, root_price: self.root_price, softness }
    }

    pub(crate) fn sum(self, garden: &Garden, block: &mut Block, budget: &Budget) -> Option<i64> {
        let strips = garden.size().rows().div_ceil(LANES);
        let (mut sum, mut done) = (0, 0);
        // The time for one strip, apart from its rounds.
        let mut overhead = guessed_round(LANES * garden.size().cols()) * STAGE_OVERHEAD;
        while done < strips {
            if budget.is_spent() {
                return None;
            }
            let held = (strips - done).min(self.in_block + 1);
            let summed = if done + held == strips { held } else { held - 1 };
            let began = Instant::now();
            block.reset(garden, done * LANES, held);
            // A stage that overran would be lost, so time is kept back for the sums of all blocks that are left.
            let kept_back = overhead * (strips - done) as u32;
            let spare = budget.remaining().map_or(Duration::MAX, |left| left.saturating_sub(kept_back));
            let for_rounds = budget.at_most(spare).share(summed as f64 / (strips - done) as f64);
            let (resetting, rounds_began) = (began.elapsed(), Instant::now());
            self.anneal(block, &for_rounds);
            let annealing = rounds_began.elapsed();
            sum += block.sum(garden, summed, self.sweep(0));
            overhead = (resetting + rounds_began.elapsed() - annealing) / summed as u32;
            done += summed;
        }
        Some(sum)
    }
}

pub(crate) fn guessed_round(cells: usize) -> Duration {
    GUESSED_ROUND * cells as u32 / rayon::current_num_threads() as u32
}
