//! A beam search through a window, cell by cell down each column.
//!
//! Each step keeps the states that rank within a margin of the best, and the margin adapts to hold the
//! beam near its width. Successors that shut the cell are stored before those that open it, each in the order
//! of their parents. That keeps the beam sorted by history, newest cell first, so twins end up side by side
//! and no hash table is needed. No result depends on the number of lanes in a vector.

use fearless_simd::prelude::*;

use super::lookahead::{self, Table};
use super::states::{ANCESTOR, Batch, CAPACITY, INCUMBENT, PADDING, RANK_SHIFT, States, VACANT};
use super::step::{self, Step};
use super::subproblem::Subproblem;
use crate::tuning::{LEAF, MARGIN_RESPONSE};

/// Margins are in the unit of a key. The widest keeps every state worth having.
const FIRST_MARGIN: i32 = (2 * LEAF as i32) << RANK_SHIFT;
const WIDEST_MARGIN: i32 = (16 * LEAF as i32) << RANK_SHIFT;

/// The search's memory, which one thread reuses from window to window.
pub(super) struct Beam {
    states: Box<States>,
    /// The first slot after the states.
    end: usize,
    successors: [Box<States>; 2],
    tables: Vec<Table>,
    /// For the states at the end of each column: that column's cells, above the number of the ancestor.
    trail: Vec<u32>,
    column_starts: Vec<usize>,
}

impl Beam {
    pub(super) fn new() -> Self {
        let successors = [States::new(), States::new()];
        Self {
            states: States::new(),
            end: 0,
            successors,
            tables: vec![],
            trail: vec![],
            column_starts: vec![],
        }
    }

    /// The best filling found: for each column of the problem, its open cells as bits from the bottom up.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        problem: &Subproblem,
        width: usize,
    ) -> Option<Vec<u32>> {
        simd.vectorize(
            #[inline(always)]
            || lookahead::fill(simd, problem, &mut self.tables),
        );
        self.start(simd, problem);
        let stride = problem.stride;
        let mut margin = if width < CAPACITY { FIRST_MARGIN } else { WIDEST_MARGIN };
        for (col, column) in problem.columns.iter().enumerate() {
            for row in 0..stride - 1 {
                let site = problem.sites[(col + 1) * stride + row + 1];
                let step = Step {
                    table: &self.tables[col * (stride - 1) + row],
                    stride: stride as u32,
                    open_now: site.open,
                    may_close: column.may_close,
                };
                let best = expand(simd, &self.states, self.end, &step, &mut self.successors);
                if best == VACANT {
                    return None;
                }
                let margin_used = self.margin_that_fits(simd, best, margin)?;
                self.select(simd, best, margin_used);
                margin = adapted(margin_used, self.end - PADDING, width);
            }
            self.end_column(simd, problem, col);
        }
        self.trace_back()
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, problem: &Subproblem) {
        let ring = problem.sites[..=problem.stride].iter();
        let strand = u32::from(problem.columns[0].starts_strand);
        self.states.history[PADDING] = ring.fold(0, |history, site| history << 1 | u32::from(site.open));
        self.states.before[PADDING] = problem.start.before << (2 * strand) | strand;
        self.states.after[PADDING] = problem.start.after;
        self.states.key[PADDING] = INCUMBENT;
        self.end = PADDING + 1;
        self.states.seal(simd, self.end);
        self.trail.clear();
        self.column_starts.clear();
    }

    /// Narrows the margin until the successors within it fit in the beam.
    #[inline(always)]
    fn margin_that_fits<S: Simd>(&self, simd: S, best: i32, mut margin: i32) -> Option<i32> {
        if 2 * (self.end - PADDING) <= CAPACITY {
            return Some(margin);
        }
        loop {
            let mut count = 0;
            for successors in &self.successors {
                for slot in (PADDING..self.end).step_by(S::i32s::LEN) {
                    count +=
                        is_kept::<S>(successors.keys(simd, slot), best, margin).to_bitmask().count_ones();
                }
            }
            if count as usize <= CAPACITY {
                return Some(margin);
            }
            margin = (margin > 0).then_some(margin / 16 * 15)?;
        }
    }

    #[inline(always)]
    fn select<S: Simd>(&mut self, simd: S, best: i32, margin: i32) {
        let mut end = PADDING;
        for successors in &self.successors {
            for slot in (PADDING..self.end).step_by(S::i32s::LEN) {
                let mut batch = successors.load(simd, slot);
                let kept = is_kept::<S>(batch.key, best, margin);
                // Ranks stay near zero, however long the window is.
                batch.key -= best >> RANK_SHIFT << RANK_SHIFT;
                self.states.store(end, batch.compress(kept));
                end += kept.to_bitmask().count_ones() as usize;
            }
        }
        self.end = end;
        self.states.seal(simd, end);
    }

    #[inline(always)]
    fn end_column<S: Simd>(&mut self, simd: S, problem: &Subproblem, col: usize) {
        let stride = problem.stride as u32;
        let states = self.states.history[PADDING..self.end].iter().zip(&self.states.key[PADDING..self.end]);
        self.column_starts.push(self.trail.len());
        self.trail.extend(states.map(|(&history, &key)| history << RANK_SHIFT | (key & ANCESTOR) as u32));

        let (column, next) = (&problem.columns[col], problem.columns.get(col + 1));
        for slot in (PADDING..self.end).step_by(S::i32s::LEN) {
            let mut batch: Batch<S> = self.states.load(simd, slot);
            let numbers = S::i32s::from_fn(simd, |lane| lane as i32) + (slot - PADDING) as i32;
            batch.key = batch.key.simd_eq(VACANT).select(batch.key, batch.key & !ANCESTOR | numbers);
            if let Some(exit) = column.bottom {
                batch = step::run_out(simd, batch, exit, column.may_close);
            }
            if let Some(next) = next {
                let ring_is_open = problem.sites[(col + 2) * problem.stride].open;
                batch = step::start_column(batch, stride, ring_is_open, next.starts_strand);
            } else {
                for (number, &exit) in problem.right.iter().enumerate() {
                    batch = step::run_out(simd, batch, exit, number + 1 == problem.right.len());
                }
            }
            self.states.store(slot, batch);
        }
    }

    fn trace_back(&self) -> Option<Vec<u32>> {
        let States { before, key, .. } = &*self.states;
        let closed = (PADDING..self.end).filter(|&slot| key[slot] != VACANT && before[slot] == 0);
        let mut state = closed.max_by_key(|&slot| key[slot])? - PADDING;
        let mut columns = vec![0; self.column_starts.len()];
        for (column, start) in columns.iter_mut().zip(&self.column_starts).rev() {
            let link = self.trail[start + state];
            (*column, state) = (link >> RANK_SHIFT, (link & ANCESTOR as u32) as usize);
        }
        Some(columns)
    }
}

/// Stores each state's two successors in its own slot, and returns the best key among them.
#[inline(always)]
fn expand<S: Simd>(
    simd: S,
    states: &States,
    end: usize,
    step: &Step,
    successors: &mut [Box<States>; 2],
) -> i32 {
    let mut best = S::i32s::splat(simd, VACANT);
    for slot in (PADDING..end.min(PADDING + CAPACITY)).step_by(S::i32s::LEN) {
        let around = [states.load(simd, slot - 1), states.load(simd, slot), states.load(simd, slot + 1)];
        let [shut, open] = step::successors(simd, around, step);
        best = best.max(shut.key.max(open.key));
        successors[0].store(slot, shut);
        successors[1].store(slot, open);
    }
    best.reduce_max()
}

#[inline(always)]
fn is_kept<S: Simd>(keys: S::i32s, best: i32, margin: i32) -> S::mask32s {
    keys.simd_ge(best - margin) | (keys & INCUMBENT).simd_ne(0)
}

/// The margin for the next step, after this one left `count` states.
#[inline(always)]
fn adapted(margin: i32, count: usize, width: usize) -> i32 {
    let surplus = (count as i32 - width as i32).min(2 * width as i32);
    let per_state = (MARGIN_RESPONSE << RANK_SHIFT) / width as i32;
    (margin - surplus * per_state).clamp(0, WIDEST_MARGIN)
}
