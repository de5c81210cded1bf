//! Spending a budget of unknown length: ever longer stages, always on the region with the highest bound.

use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use nowruz_common::{Budget, Garden, Region, Regions};

use crate::block::Block;
use crate::stage::{Stage, guessed_round};
use crate::tuning::{
    GROWTH, INSTANT_AREA, MOST_ROUNDS, ROOT_SEARCH_AREA, ROOT_SEARCH_ROUNDS, STAGE_OVERHEAD,
};
use crate::{Options, torus};

/// A region that has had its turn.
struct Progress<'a> {
    region: Region<'a>,
    /// The last stage, and the time that it took.
    last: Option<(Stage, Duration)>,
}

pub(crate) fn lowest_bound(garden: &Garden, options: &Options, budget: &Budget) -> u32 {
    if budget.is_spent() && garden.size().area() > INSTANT_AREA {
        return torus::bound(garden.size());
    }
    let regions = Regions::of(garden);
    let mut untouched = regions.iter().peekable();
    let (mut touched, mut highest) = (Vec::new(), BinaryHeap::new());
    let mut block = Block::default();
    loop {
        // Counting alone stands for a region until it is the highest.
        let top = highest.peek().map_or(0, |&(bound, _)| bound);
        if let Some(region) = untouched.next_if(|region| region.ceiling() > top) {
            highest.push((region.ceiling().min(torus::bound(region.size())), touched.len()));
            touched.push(Progress { region, last: None });
            continue;
        }
        let Some((bound, number)) = highest.pop() else { return 0 };
        // Any two cells are two leaves.
        if bound <= options.reached.max(2) || budget.is_spent() {
            return bound;
        }
        match touched[number].advance(&mut block, options, budget) {
            Some(lower) => highest.push((bound.min(lower), number)),
            None => return bound,
        }
    }
}

impl Progress<'_> {
    /// Runs a longer stage than the last. `None` if there is no room for one.
    fn advance(&mut self, block: &mut Block, options: &Options, budget: &Budget) -> Option<u32> {
        let done = self.last.map_or(0, |(stage, _)| stage.rounds);
        let rounds = self.affordable_rounds(budget).min(options.rounds.unwrap_or(MOST_ROUNDS));
        if rounds <= done {
            return None;
        }
        let garden = self.region.garden();
        let mut stage =
            self.last.map_or_else(|| Stage::new(&garden, rounds), |(last, _)| Stage { rounds, ..last });
        if (done + 1..=rounds).contains(&(GROWTH * ROOT_SEARCH_ROUNDS))
            && garden.size().area() <= ROOT_SEARCH_AREA
        {
            stage = stage.with_best_root_price(&garden, block, &budget.share(0.25));
        }
        let started = Instant::now();
        let bound = stage.bound(&garden, block, budget)?;
        self.last = Some((stage, started.elapsed()));
        Some(bound)
    }

    /// Grows by a factor, unless the stage after that would not fit. Then it takes all the time that is left.
    fn affordable_rounds(&self, budget: &Budget) -> u32 {
        let grown = GROWTH * self.last.map_or(1, |(last, _)| last.rounds);
        let Some(left) = budget.remaining() else { return grown };
        let per_round = match self.last {
            Some((last, took)) => took / (last.rounds + STAGE_OVERHEAD),
            None => guessed_round(self.region.size().area()),
        };
        let fitting = (left.div_duration_f64(per_round) as u32).saturating_sub(STAGE_OVERHEAD);
        match self.last {
            None => fitting.min(grown),
            Some(_) if fitting < GROWTH * (grown + STAGE_OVERHEAD) => fitting,
            Some(_) => grown,
        }
    }
}
