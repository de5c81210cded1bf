//! A beam search through a window, cell by cell down each column.
//!
//! Each step keeps the states that rank within a [margin](super::margin) of the best.
//! A step is three short loops over the beam: rank, relink, select. The best rank is slow to find, and
//! relinking does not wait for it. No result depends on the number of lanes in a vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::gather::gather;
use super::links::classes;
use super::lookahead::{self, FLOOR, Table};
use super::margin::margin;
use super::states::{ANCESTOR, Batch, CAPACITY, DEAD, ORIGIN, RANK_SHIFT, States, vectors};
use super::step;
use super::subproblem::{Closing, Site, Subproblem};
use super::twins::Twins;

/// The search's memory, which one thread reuses from window to window.
pub(super) struct Beam {
    states: Box<States>,
    /// The states that are to take their place.
    survivors: Box<States>,
    /// With the new cell shut and open, each in the slot of its parent, which has the history.
    successors: [Box<States>; 2],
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
            survivors: States::new(),
            successors: [States::new(), States::new()],
            twins: Twins::new(),
            tables: vec![],
            trail: vec![],
            column_starts: vec![],
            surplus: vec![],
        }
    }

    /// The best filling found: for each column of the problem, its open cells as bits from the bottom up.
    pub(super) fn run(&mut self, level: Level, problem: &Subproblem, width: usize) -> Option<Vec<u32>> {
        dispatch!(level, simd => self.search(simd, problem, width))
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, problem: &Subproblem, width: usize) -> Option<Vec<u32>> {
        simd.vectorize(
            #[inline(always)]
            || lookahead::fill(simd, problem, &mut self.tables),
        );
        self.start(simd, problem);
        let stride = problem.stride;
        for col in 0..problem.columns.len() {
            let mut best = ORIGIN;
            for row in 0..stride - 1 {
                let site = problem.sites[(col + 1) * stride + row + 1];
                // Whatever the table forbids falls below this.
                let floor = best + (FLOOR << RANK_SHIFT);
                let mut margin = margin(self.states.len, width, problem.class_price);
                self.warm_up(col * (stride - 1) + row + 2);
                let closing = problem.closing(col, row);
                best = self.rank(simd, col * (stride - 1) + row, stride as u32, closing);
                self.relink(simd, stride as u32, closing);
                if best < floor {
                    best = self.successors[usize::from(site.open)].key[0];
                }
                while self.select(simd, site, floor.max(best - margin)) > CAPACITY {
                    margin = margin / 16 * 15;
                }
                std::mem::swap(&mut self.states, &mut self.survivors);
            }
            self.note_surplus(simd, stride as u32, best);
            self.twins.merge(&mut self.states, stride as u32);
            self.note_column();
            self.end_column(simd, problem, col, best);
        }
        self.trace_back(problem.is_draft)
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

    /// Stores the keys of each state's two successors, and returns the best.
    #[inline(always)]
    fn rank<S: Simd>(&mut self, simd: S, step: usize, stride: u32, closing: Closing) -> i32 {
        let (table, states) = (&self.tables[step], &*self.states);
        let [shuts, opens] = self.successors.each_mut().map(|successors| &mut **successors);
        let mut best = S::i32s::splat(simd, i32::MIN);
        for slot in vectors::<S>(states.len) {
            let batch = states.load(simd, slot);
            let values = gather(simd, table, lookahead::entry::<S>(batch.history, stride));
            let [shut, open] = step::keys(batch, values.cast_signed(), stride, closing);
            best = best.max(shut.max(open));
            shuts.store_keys::<S>(slot, shut);
            opens.store_keys::<S>(slot, open);
        }
        best.reduce_max()
    }

    /// Stores the links of each state's two successors.
    #[inline(always)]
    fn relink<S: Simd>(&mut self, simd: S, stride: u32, closing: Closing) {
        let states = &*self.states;
        let [shuts, opens] = self.successors.each_mut().map(|successors| &mut **successors);
        for slot in vectors::<S>(states.len) {
            let [shut, open] = step::links(states.load(simd, slot), stride, closing);
            shuts.store_links(slot, shut);
            opens.store_links(slot, open);
        }
    }

    /// The incumbent's successor survives, and then those with keys above `least`. Returns how many they are.
    #[inline(always)]
    fn select<S: Simd>(&mut self, simd: S, site: Site, least: i32) -> usize {
        let (parents, survivors, mut end) = (&*self.states, &mut *self.survivors, 0);
        let mut bar = S::i32s::from_fn(simd, |lane| if lane == 0 { i32::MIN } else { least });
        for &open in &[site.open, !site.open][..if site.fixed { 1 } else { 2 }] {
            let successors = &*self.successors[usize::from(open)];
            for slot in vectors::<S>(parents.len) {
                let history = parents.load(simd, slot).history << 1 | u32::from(open);
                let batch = Batch { history, ..successors.load(simd, slot) };
                let kept = batch.key.simd_gt(bar);
                end = survivors.append(end, batch, kept);
                bar = S::i32s::splat(simd, least);
            }
        }
        survivors.seal(simd, end);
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
        let (states, survivors, mut end) = (&*self.states, &mut self.survivors, 0);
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

    fn trace_back(&self, is_draft: bool) -> Option<Vec<u32>> {
        let States { before, key, len, .. } = &*self.states;
        let closed = (0..*len).filter(|&slot| is_draft || before[slot] == 0);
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
    if problem.is_draft {
        batch = step::run_off(batch, problem.stride as u32);
    } else if let Some(outlet) = column.bottom {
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
