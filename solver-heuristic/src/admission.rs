//! Entering the race: the given maze, and a first maze for each region that could beat the best.

use std::ops::ControlFlow;

use fearless_simd::Level;
use nowruz_common::{Budget, Cell, Incumbent, Ledger, Observer, Region};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::candidate::{Candidate, note_try};
use crate::canvas::Canvas;
use crate::first::{self, Draft, is_far_reaching, mend_and_fill};
use crate::lattice::{self, Lattice};
use crate::schedule::{self, Origin};
use crate::tuning::{DRAFT_SHARE, RACE_AREA, RACE_AREA_FLOOR};

pub(crate) struct Admission {
    seed: u64,
    /// The rank of the region that is next.
    next: usize,
    /// The area of plots that may still enter.
    room: usize,
    /// The region and the leaves of the given maze.
    given: Option<(Region, u32)>,
    /// The first maze that a deadline has cut short.
    unfinished: Option<Entrant>,
    /// The most leaves of the given maze and the first mazes.
    pub(crate) best: u32,
}

/// A region on its way to a first maze.
struct Entrant {
    region: Region,
    draft: Draft,
    lattices: &'static [Lattice],
    rng: Xoshiro256PlusPlus,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Drafting,
    /// A deadline may have cut the mending of the whole draft short. That gets one more try.
    Hurried,
}

impl Admission {
    /// With the candidate of the ledger's maze, if it has one.
    pub(crate) fn new(seed: u64, ledger: &Ledger) -> (Self, Option<Candidate>) {
        let mut admission =
            Self { seed, next: 0, room: room(ledger), given: None, unfinished: None, best: ledger.leaves() };
        let given = ledger.incumbent().map(|best| admission.given(best, ledger, &Budget::unlimited()));
        (admission, given)
    }

    /// The candidate of a given tree. If that shuts kept cells, it is mended within the budget.
    fn given(&mut self, tree: &Incumbent, ledger: &Ledger, budget: &Budget) -> Candidate {
        let Incumbent { region, ref plan, .. } = *tree;
        // The maze stirs the seed, so that a run differs from the one that it goes on from.
        self.seed = plan.values().fold(self.seed, |hash, &cell| {
            (hash ^ u64::from(cell == Cell::Open)).wrapping_mul(ODD).rotate_left(23)
        });
        let (plot, mut rng) = (ledger.regions().plot(region), Xoshiro256PlusPlus::seed_from_u64(!self.seed));
        let mut canvas = Canvas::in_garden(&plot, plan);
        if canvas.shut_kept().next().is_some() {
            mend_and_fill(&mut canvas, &mut rng, budget);
        }
        let candidate = Candidate::new(region, canvas, Origin::Given, lattice::of_maze(&plot, plan), 0, rng);
        self.given = Some((region, candidate.record));
        candidate
    }

    /// Adds a start that needs mending, and the regions that have not had their turn. However short the time, one gets a first maze. The
    /// second budget is for growing one first maze.
    pub(crate) fn admit(
        &mut self,
        race: &mut Vec<Candidate>,
        level: Level,
        ledger: &mut Ledger,
        [budget, growing]: [&Budget; 2],
        observer: &mut dyn Observer,
    ) {
        if let Some(start) = ledger.take_broken_start() {
            let mended = self.given(&start, ledger, growing);
            self.offer(start.region, &mended.canvas, ledger, observer);
            race.push(mended);
        }
        ledger.each_open(self.next, |ledger, region| {
            if ledger.leaves() > 0 && budget.is_spent() {
                return ControlFlow::Break(());
            }
            if region.size().area() <= self.room && !self.is_served(region, level, ledger) {
                let unfinished = self.unfinished.take().filter(|entrant| entrant.region == region);
                let entrant = unfinished.unwrap_or_else(|| self.entrant(region, ledger));
                let Some(candidates) = self.grow(entrant, ledger.leaves(), level, ledger, growing, observer)
                else {
                    return ControlFlow::Break(());
                };
                self.room -= region.size().area();
                race.extend(candidates);
            }
            self.next = region.rank() + 1;
            ControlFlow::Continue(())
        });
    }

    /// Fills an empty race from the regions that are still open. They had dropped out behind a leader that is now
    /// proved, so only they can hold a better maze.
    pub(crate) fn readmit(
        &mut self,
        open: &[Region],
        level: Level,
        ledger: &mut Ledger,
        observer: &mut dyn Observer,
    ) -> Vec<Candidate> {
        (self.seed, self.given, self.room) = (self.seed.wrapping_add(ODD), None, room(ledger));
        let mut race = Vec::new();
        for &region in open {
            let Some(left) = self.room.checked_sub(region.size().area()) else { break };
            self.room = left;
            let entrant = self.entrant(region, ledger);
            race.extend(
                self.grow(entrant, 0, level, ledger, &Budget::unlimited(), observer).into_iter().flatten(),
            );
        }
        race
    }

    /// Whether the given maze lies in this region and is likely to beat a first maze.
    fn is_served(&self, region: Region, level: Level, ledger: &Ledger) -> bool {
        let given = ledger.incumbent().filter(|best| self.given == Some((region, best.leaves)));
        self.unfinished.is_none()
            && given.is_some_and(|given| {
                let maze = Canvas::of(&given.plan);
                is_far_reaching(&maze, given.leaves)
                    && !self.entrant(region, ledger).draft.beats(&maze, level)
            })
    }

    fn entrant(&self, region: Region, ledger: &Ledger) -> Entrant {
        let plot = ledger.regions().plot(region);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (region.rank() as u64).wrapping_mul(ODD));
        let lattices = lattice::to_race(&plot);
        let favoured = if let [Lattice::Wanted(colour)] = *lattices { Some(colour) } else { None };
        Entrant {
            region,
            draft: Draft::new(&plot, favoured, rng.next_u64()),
            lattices,
            rng,
            stage: Stage::New,
        }
    }

    /// The candidates of a region's first maze, unless that is too far behind the leaves `to_beat`. `None` if the
    /// budget ends first.
    fn grow(
        &mut self,
        mut entrant: Entrant,
        to_beat: u32,
        level: Level,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Vec<Candidate>> {
        let Some(canvas) = self.first_maze(&mut entrant, level, ledger, budget, observer) else {
            self.unfinished = Some(entrant);
            return None;
        };
        let (Entrant { region, draft, lattices, mut rng, .. }, leaves) = (entrant, canvas.leaves());
        // Racing a first maze against a better start would only halve the passes that the start gets.
        let is_outdone =
            self.given.is_some_and(|(home, given)| home.rank() == region.rank() && given >= leaves);
        if is_outdone || leaves < to_beat && !schedule::stays_in_race(leaves, to_beat, 0) {
            return Some(Vec::new());
        }
        let candidate = |&lattice| {
            let rng = Xoshiro256PlusPlus::seed_from_u64(rng.next_u64());
            Candidate::new(region, canvas.clone(), Origin::Grown, lattice, draft.islands.surcharge(), rng)
        };
        Some(lattices.iter().map(candidate).collect())
    }

    /// Goes on with a first maze, and offers it. If there is no maze at all as the budget nears its end, one with
    /// greedy growth stands in.
    fn first_maze(
        &mut self,
        Entrant { region, draft, rng, stage, .. }: &mut Entrant,
        level: Level,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Canvas> {
        let mut offer_tree = |forest: Canvas, ledger: &mut Ledger| {
            let canvas = first::tree(forest, &mut rng.clone(), budget);
            self.offer(*region, &canvas, ledger, observer);
            canvas
        };
        if *stage == Stage::New && ledger.leaves() == 0 {
            draft.advance(level, &budget.share(DRAFT_SHARE));
            if !draft.is_over() {
                offer_tree(draft.forest(budget), ledger);
            }
        }
        if !budget.is_spent() {
            draft.advance(level, budget);
        }
        if !draft.is_over() {
            *stage = Stage::Drafting;
            return None;
        }
        let canvas = offer_tree(draft.forest(budget), ledger);
        // Where the draft is in the way of a kept cell, the kept cells alone often give a poor maze at once.
        if ledger.leaves() == 0
            && !budget.is_spent()
            && let Some(bare) = draft.bare()
        {
            offer_tree(bare, ledger);
        }
        let tries_again = budget.is_spent() && *stage != Stage::Hurried;
        *stage = Stage::Hurried;
        (!tries_again).then_some(canvas)
    }

    fn offer(&mut self, region: Region, canvas: &Canvas, ledger: &mut Ledger, observer: &mut dyn Observer) {
        let leaves = canvas.leaves();
        if canvas.shut_kept().next().is_some() {
            note_try(canvas, region, ledger);
        } else if leaves > self.best {
            self.best = leaves;
            ledger.offer(Incumbent { region, plan: canvas.to_plan(), leaves }, observer);
        }
    }
}

fn room(ledger: &Ledger) -> usize {
    RACE_AREA * ledger.regions().garden().size().area() + RACE_AREA_FLOOR
}

/// A multiplier that spreads bits well: 2^64 over the golden ratio.
const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
