//! A beam search through a window, cell by cell down each column.
//!
//! Each step keeps the states that rank within a margin of the best, and the margin adapts to hold the beam near
//! its width. A step is three short loops over the beam: look up, expand, select. As one loop it would be a chain
//! too long for the processor to overlap with the next. No result depends on the number of lanes in a vector.

use fearless_simd::prelude::*;

use super::gather::gather;
use super::links::classes;
use super::lookahead::{self, FLOOR, Table};
use super::states::{ANCESTOR, Batch, CAPACITY, DEAD, ORIGIN, RANK_SHIFT, States, vectors};
use super::step;
use super::subproblem::{Closing, Site, Subproblem};
use super::twins::Twins;
use crate::tuning::{LEAF, MARGIN_RESPONSE};

/// Margins are in the unit of a key. The widest keeps every state worth having.
const FIRST_MARGIN: i32 = (2 * LEAF as i32) << RANK_SHIFT;
const WIDEST_MARGIN: i32 = (16 * LEAF as i32) << RANK_SHIFT;

/// The search's memory, which one thread reuses from window to window.
pub(super) struct Beam {
    states: Box<States>,
    /// With the new cell shut and open, each in the slot of its parent.
    successors: [Box<States>; 2],
    /// Each state's entry in the table of this step.
    values: Box<[u32; CAPACITY]>,
    twins: Box<Twins>,
    tables: Vec<Table>,
    /// For the states at the end of each column: that column's cells, above the number of the ancestor.
    trail: Vec<u32>,
    column_starts: Vec<usize>,
    /// For each column of the last search, how many more classes the best state had than the incumbent.
    pub(super) surplus: Vec<i8>,
}

impl Beam {
    pub(super) fn new() -> Self {
        Self {
            states: States::new(),
            successors: [States::new(), States::new()],
            values: Box::new([0; _]),
            twins: Twins::new(),
            tables: vec![],
            trail: vec![],
            column_starts: vec![],
            surplus: vec![],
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
        let per_state = (MARGIN_RESPONSE << RANK_SHIFT) / width as i32;
        for col in 0..problem.columns.len() {
            let mut best = ORIGIN;
            for row in 0..stride - 1 {
                let site = problem.sites[(col + 1) * stride + row + 1];
                // Whatever the table forbids falls below this.
                let floor = best + (FLOOR << RANK_SHIFT);
                self.warm_up(col * (stride - 1) + row + 2);
                self.look_up(simd, col * (stride - 1) + row, stride as u32);
                best = self.expand(simd, stride as u32, problem.closing(col, row));
                if best < floor {
                    best = self.successors[usize::from(site.open)].key[0];
                }
                let parents = self.states.len;
                while self.select(simd, parents, site, floor.max(best - margin)) > CAPACITY {
                    margin = margin / 16 * 15;
                }
                let surplus = (self.states.len as i32 - width as i32).min(2 * width as i32);
                margin = (margin - surplus * per_state).clamp(0, WIDEST_MARGIN);
            }
            self.note_surplus(simd, stride as u32, best);
            self.twins.merge(&mut self.states, stride as u32);
            self.note_column();
            self.end_column(simd, problem, col, best);
        }
        self.trace_back()
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, problem: &Subproblem) {
        let ring = problem.sites[..=problem.stride].iter();
        let strand = u32::from(problem.columns[0].starts_strand);
        self.states.history[0] = ring.fold(0, |history, site| history << 1 | u32::from(site.open));
        self.states.before[0] = problem.start.before << (2 * strand) | strand;
        self.states.after[0] = problem.start.after;
        self.states.key[0] = ORIGIN;
        self.states.seal(simd, 1);
        self.trail.clear();
        self.column_starts.clear();
        self.surplus.clear();
    }

    /// Brings a later step's table into the cache. A window's tables outgrow it, and a step reads in no order.
    #[inline(always)]
    fn warm_up(&self, step: usize) {
        const ENTRIES_IN_LINE: usize = 16;
        if let Some(table) = self.tables.get(step) {
            std::hint::black_box(table.0.iter().step_by(ENTRIES_IN_LINE).fold(0, |bits, entry| bits | entry));
        }
    }

    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, step: usize, stride: u32) {
        let (table, states, values) = (&self.tables[step], &*self.states, &mut *self.values);
        for slot in vectors::<S>(states.len) {
            let entries = lookahead::entry::<S>(states.load(simd, slot).history, stride);
            gather(simd, table, entries).store_slice(&mut values[slot..slot + S::u32s::LEN]);
        }
    }

    /// Stores each state's two successors, and returns the best key among them.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, stride: u32, closing: Closing) -> i32 {
        let (states, values) = (&*self.states, &*self.values);
        let [shuts, opens] = self.successors.each_mut().map(|successors| &mut **successors);
        let mut best = S::i32s::splat(simd, i32::MIN);
        for slot in vectors::<S>(states.len) {
            let values = S::u32s::from_slice(simd, &values[slot..slot + S::u32s::LEN]).cast_signed();
            let [shut, open] = step::successors(states.load(simd, slot), values, stride, closing);
            best = best.max(shut.key.max(open.key));
            shuts.store(slot, shut);
            opens.store(slot, open);
        }
        best.reduce_max()
    }

    /// Keeps the incumbent's successor, and then those with keys above `least`. Returns how many they are.
    #[inline(always)]
    fn select<S: Simd>(&mut self, simd: S, parents: usize, site: Site, least: i32) -> usize {
        let (states, mut end) = (&mut *self.states, 0);
        let mut bar = S::i32s::from_fn(simd, |lane| if lane == 0 { i32::MIN } else { least });
        for &open in &[site.open, !site.open][..if site.fixed { 1 } else { 2 }] {
            let successors = &*self.successors[usize::from(open)];
            for slot in vectors::<S>(parents) {
                let batch = successors.load(simd, slot);
                let kept = batch.key.simd_gt(bar);
                end = states.append(end, batch, kept);
                bar = S::i32s::splat(simd, least);
            }
        }
        states.seal(simd, end);
        end
    }

    #[inline(always)]
    fn note_surplus<S: Simd>(&mut self, simd: S, stride: u32, best: i32) {
        let none = S::u32s::splat(simd, 0);
        let mut leader = none;
        for slot in vectors::<S>(self.states.len) {
            let Batch { links, key, .. } = self.states.load(simd, slot);
            leader = leader.max(key.simd_eq(best).select(links.0.before, none));
        }
        let classes = |before| classes(before, self.states.history[0] >> stride & 1 == 1);
        self.surplus.push(classes(leader.reduce_max()) - classes(self.states.before[0]));
    }

    /// Adds the finished column of each state to the trail, for the way back.
    #[inline(always)]
    fn note_column(&mut self) {
        let States { history, key, len, .. } = &*self.states;
        let link = |(&history, &key): (&u32, &i32)| history << RANK_SHIFT | (key & ANCESTOR) as u32;
        self.column_starts.push(self.trail.len());
        self.trail.extend(history[..*len].iter().zip(key).map(link));
    }

    /// Takes the states to the top of the next column, and drops those that die on the way.
    #[inline(always)]
    fn end_column<S: Simd>(&mut self, simd: S, problem: &Subproblem, col: usize, best: i32) {
        let (states, [survivors, _], mut end) = (&*self.states, &mut self.successors, 0);
        for slot in vectors::<S>(states.len) {
            let batch = leave_column(simd, states.load(simd, slot), problem, col);
            let is_alive = batch.key.simd_ne(DEAD);
            end = survivors.append(
                end,
                Batch { key: restarted(simd, batch.key, best, slot), ..batch },
                is_alive,
            );
        }
        survivors.seal(simd, end);
        std::mem::swap(&mut self.states, survivors);
    }

    fn trace_back(&self) -> Option<Vec<u32>> {
        let States { before, key, len, .. } = &*self.states;
        let closed = (0..*len).filter(|&slot| before[slot] == 0);
        let mut state = closed.map(|slot| key[slot]).max()? & ANCESTOR;
        let mut columns = vec![0; self.column_starts.len()];
        for (column, start) in columns.iter_mut().zip(&self.column_starts).rev() {
            let link = self.trail[start + state as usize];
            (*column, state) = (link >> RANK_SHIFT, link as i32 & ANCESTOR);
        }
        Some(columns)
    }
}

/// Meets the ends of the outline under a column, and then those above the next, or on the window's right side.
#[inline(always)]
fn leave_column<S: Simd>(simd: S, mut batch: Batch<S>, problem: &Subproblem, col: usize) -> Batch<S> {
    let column = &problem.columns[col];
    if let Some(outlet) = column.bottom {
        batch = step::run_out(simd, batch, outlet, column.may_close);
    }
    if let Some(next) = problem.columns.get(col + 1) {
        let ring_is_open = problem.sites[(col + 2) * problem.stride].open;
        return step::start_column(batch, problem.stride as u32, ring_is_open, next.starts_strand);
    }
    for (number, &outlet) in problem.right.iter().enumerate() {
        batch = step::run_out(simd, batch, outlet, number + 1 == problem.right.len());
    }
    batch
}

/// The keys for a new column. The `best` moves back to [`ORIGIN`], so that no rank overflows, and each state from
/// `slot` on becomes its own ancestor.
#[inline(always)]
fn restarted<S: Simd>(simd: S, keys: S::i32s, best: i32, slot: usize) -> S::i32s {
    let slots = S::i32s::from_fn(simd, |lane| lane as i32) + slot as i32;
    (keys + (ORIGIN - (best & !ANCESTOR))) & !ANCESTOR | slots
}
