//! The whole search: a race between the free regions, which soon narrows to one.
//!
//! The largest region need not hold the best tree. So each region that could win gets a first maze and the
//! same passes, and one drops out when it has fallen too far behind. Once the leaders are proved, the regions that are
//! still open race again.

use std::cmp::Reverse;

use fearless_simd::Level;
use nowruz_common::{Budget, Ledger, Observer, Region, Stop};

use crate::admission::Admission;
use crate::candidate::Candidate;
use crate::schedule;
use crate::tuning::{MENDING_PASSES, READMITTED};

/// When to stop, besides at the end of the budget and at a proved optimum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    /// The search's passes in all.
    pub passes: Option<u32>,
    /// A maze with at least these leaves.
    pub enough: Option<u32>,
    /// Once the maze has long ceased to improve.
    pub stop_when_stalled: bool,
}

impl Goal {
    /// A stall ends a search that nothing else would end.
    pub fn within(self, budget: &Budget) -> Self {
        let is_endless = self.passes.is_none() && budget.remaining().is_none();
        Self { stop_when_stalled: self.stop_when_stalled || is_endless, ..self }
    }
}

/// The state of a search. It can stop after any wave, and go on from there.
pub struct Search {
    pub(crate) level: Level,
    admission: Admission,
    race: Vec<Candidate>,
    /// The passes that are over.
    passes: u32,
    /// The passes that were over when this race began.
    began: u32,
    /// The candidate that makes the next pass, once that has begun.
    turn: Option<usize>,
    /// The most leaves that the search has had at the end of a pass.
    best: u32,
    /// The most leaves of a leader, and the passes that were over when it got them.
    record: u32,
    record_pass: u32,
}

impl Search {
    /// A search that starts from the ledger's maze, if it has one.
    pub fn new(seed: u64, ledger: &Ledger) -> Self {
        let (admission, given) = Admission::new(seed, ledger);
        let race = Vec::from_iter(given);
        Self {
            level: Level::new(),
            admission,
            race,
            passes: 0,
            began: 0,
            turn: None,
            best: 0,
            record: 0,
            record_pass: 0,
        }
    }

    /// The passes that are over.
    pub fn passes(&self) -> u32 {
        self.passes
    }

    /// Whether the maze has long ceased to improve.
    pub fn has_stalled(&self) -> bool {
        schedule::has_stalled(self.passes, self.record_pass)
    }

    /// Goes on to the end of a pass, or says why it cannot.
    pub fn step(
        &mut self,
        ledger: &mut Ledger,
        goal: Goal,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        // Counted passes give the same maze wherever deadlines fall, so none may cut a first maze or a mending short.
        let growing = if goal.passes.is_some() { budget.without_deadline() } else { budget.clone() };
        if self.passes == 0 {
            self.admission.admit(&mut self.race, self.level, ledger, [budget, &growing], observer);
        }
        self.best = self.best.max(self.admission.best);
        if self.turn.is_none() {
            self.narrow(ledger, goal);
        }
        if let Some(stop) = self.stop(ledger, goal, budget) {
            return Some(stop);
        }
        if self.race.is_empty() {
            let regions =
                ledger.regions().by_rank().iter().copied().take_while(|it| it.count_bound() > self.best);
            let open = Vec::from_iter(
                regions.filter(|&region| is_open(region, self.best, ledger, goal)).take(READMITTED),
            );
            (self.race, self.began) =
                (self.admission.readmit(&open, self.level, ledger, observer), self.passes);
            self.best = self.best.max(self.admission.best);
        }
        let turn = self.turn.get_or_insert(0);
        for candidate in &mut self.race[*turn..] {
            if !candidate.advance(
                self.passes,
                self.level,
                &mut self.best,
                ledger,
                [budget, &growing],
                observer,
            ) {
                return None;
            }
            *turn += 1;
        }
        (self.passes, self.turn) = (self.passes + 1, None);
        None
    }

    /// Drops the candidates that cannot win, and those that are unlikely to.
    fn narrow(&mut self, ledger: &Ledger, goal: Goal) {
        self.race.sort_by_key(|candidate| Reverse(candidate.record));
        let lead = self.race.first().map_or(0, |leader| leader.record);
        if lead > self.record {
            (self.record, self.record_pass) = (lead, self.passes);
        }
        let age = self.passes - self.began;
        self.race.retain(|&Candidate { region, record, .. }| {
            let is_being_mended = record == 0 && age < MENDING_PASSES;
            is_open(region, self.best, ledger, goal)
                && (record == lead || is_being_mended || schedule::stays_in_race(record, lead, age))
        });
        self.race.truncate(schedule::places(age));
    }

    fn stop(&self, ledger: &Ledger, goal: Goal, budget: &Budget) -> Option<Stop> {
        let has_stalled = goal.stop_when_stalled && self.has_stalled();
        if ledger.is_closed() {
            Some(Stop::Optimal)
        } else if goal.enough.is_some_and(|enough| ledger.leaves() >= enough) {
            Some(Stop::Enough)
        } else if goal.passes.is_some_and(|passes| self.passes >= passes) {
            Some(Stop::Passes)
        } else {
            budget.stop().or(has_stalled.then_some(Stop::Stalled))
        }
    }
}

/// Whether a region could beat the search's `best` leaves. Counted passes go by the region's count alone, since its
/// bound in the ledger depends on how the passes were split into calls.
fn is_open(region: Region, best: u32, ledger: &Ledger, goal: Goal) -> bool {
    if goal.passes.is_some() { region.count_bound() > best } else { ledger.is_open(region) }
}
