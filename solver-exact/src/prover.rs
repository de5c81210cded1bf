//! One job for each region: its [sums](crate::summing) lower the bound, and its proof closes the gap. Each can pause
//! anywhere, and what either finds passes the same checks.

use std::collections::HashMap;
use std::ops::ControlFlow;

use nowruz_common::{Budget, Garden, Incumbent, Ledger, Observer, Plan, Region, judge};

use crate::finding::{Finding, Obstacle, distrust, enter};
use crate::frontier::{Question, TileSum};
use crate::hints::Hints;
use crate::method::Method;
use crate::slices::{Allowance, Resumed, Slice, Sliced, usable};
use crate::summing::{SumStanding, UnderWay};
use crate::{enumeration, frontier, ilp};

/// A method with its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Means {
    /// The method for every region.
    pub method: Method,
    /// The most bytes that the frontier search may take.
    pub memory: usize,
}

/// The jobs of one run. Work that a budget has stopped goes on in the next call for its region.
#[derive(Default)]
pub struct Prover {
    /// By the region's rank.
    pub(crate) jobs: HashMap<usize, Job>,
    pub(crate) sums: Vec<UnderWay>,
    /// Those of the last sum of tiles that lowered a bound, which its region's proof takes over.
    pub(crate) tiles: Option<(Region, TileSum)>,
    paused: Option<(Attempt, Sliced)>,
    /// Those of all jobs.
    pub(crate) bytes_for_hints: usize,
}

#[derive(Default)]
pub(crate) struct Job {
    pub(crate) standing: SumStanding,
    pub(crate) hints: Option<Hints>,
    failure: Option<(Attempt, Obstacle)>,
}

/// What a proof was started with.
#[derive(Clone, Copy)]
struct Attempt {
    region: Region,
    means: Means,
    to_beat: u32,
}

impl Prover {
    /// Tries to close each open region. Says what stood in the way on the highest that is left.
    pub fn prove(
        &mut self,
        means: Means,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Obstacle> {
        ledger.each_open(0, |ledger, region| match self.close(region, means, ledger, budget, observer) {
            Err(Obstacle::Budget) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        let highest = ledger.highest_open()?;
        Some(self.failure(highest, means, ledger).cloned().unwrap_or(Obstacle::Budget))
    }

    /// Tries to close one region.
    pub fn close(
        &mut self,
        region: Region,
        means: Means,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<(), Obstacle> {
        if let Some(obstacle) = self.failure(region, means, ledger) {
            return Err(obstacle.clone());
        }
        if self.paused.is_none() {
            offer_smallest(region, ledger, observer);
        }
        if budget.is_spent() {
            return Err(Obstacle::Budget);
        }
        let paused = self.paused.take().filter(|(attempt, _)| attempt.suits(region, means));
        let (attempt, mut proof) = paused.unwrap_or_else(|| {
            let tiles = self.tiles.take_if(|&mut (its, _)| its == region);
            start(region, means, tiles.map(|(_, tiles)| tiles), ledger)
        });
        let outcome = follow(attempt, &mut proof, ledger, budget, observer);
        self.keep_hints(region, proof.take_hints(), means.memory);
        match outcome {
            Ok(ControlFlow::Continue(())) => {
                self.paused = Some((attempt, proof));
                Err(Obstacle::Budget)
            }
            Ok(ControlFlow::Break(())) => Ok(()),
            // HiGHS cannot pause, and starts again.
            Err(Obstacle::Budget) => Err(Obstacle::Budget),
            Err(obstacle) => {
                // The proof's memory must be free before another begins.
                drop(proof);
                self.jobs.entry(region.rank()).or_default().failure = Some((attempt, obstacle));
                self.close(region, means, ledger, budget, observer)
            }
        }
    }

    /// Why a proof failed, unless a better maze, more memory or another method gives it a new chance.
    pub fn failure(&self, region: Region, means: Means, ledger: &Ledger) -> Option<&Obstacle> {
        let (tried, obstacle) = self.jobs.get(&region.rank())?.failure.as_ref()?;
        let has_new_chance = tried.means.method != means.method
            || *obstacle == Obstacle::Memory
                && (means.memory > tried.means.memory || ledger.leaves() > tried.to_beat);
        (!has_new_chance).then_some(obstacle)
    }

    /// The region of the proof that waits to go on, and the most bytes that it holds.
    pub fn paused(&self, ledger: &Ledger) -> Option<(Region, usize)> {
        let (attempt, _) = self.paused.as_ref().filter(|(attempt, _)| ledger.is_open(attempt.region))?;
        Some((attempt.region, usable(attempt.means.memory)))
    }

    /// The memory that the paused proof was given.
    pub fn paused_memory(&self) -> usize {
        self.paused.as_ref().map_or(0, |(attempt, _)| attempt.means.memory)
    }

    /// Frees the work on regions that were closed in some other way.
    pub fn tidy(&mut self, ledger: &Ledger) {
        self.paused.take_if(|(attempt, _)| !ledger.is_open(attempt.region));
        self.tiles.take_if(|&mut (region, _)| !ledger.is_open(region));
        self.sums.retain(|sum| ledger.is_open(sum.region));
    }
}

impl Attempt {
    fn suits(self, region: Region, means: Means) -> bool {
        (self.region, self.means.method) == (region, means.method) && self.means.memory <= means.memory
    }
}

fn start(region: Region, means: Means, tiles: Option<TileSum>, ledger: &Ledger) -> (Attempt, Sliced) {
    let (plot, question) = (ledger.regions().plot(region), Question::about(region, ledger));
    let chosen = Means { method: means.method.for_region(ledger.regions(), Some(region)), ..means };
    let proof = Sliced::new(|slice| async move { ask(&plot, tiles, chosen, question, &slice).await });
    (Attempt { region, means, to_beat: question.to_beat }, proof)
}

async fn ask(
    plot: &Garden,
    tiles: Option<TileSum>,
    means: Means,
    question: Question,
    slice: &Slice,
) -> Finding {
    let cells = plot.free_cells();
    let too_many = |limit| Finding::nothing(Obstacle::TooManyCells { cells, limit });
    match means.method {
        Method::Auto(_) => unreachable!("a method was chosen"),
        Method::Frontier => {
            frontier::prove(plot, tiles, question, Allowance::within(means.memory, slice)).await
        }
        Method::Ilp(backend) if cells > backend.max_cells() => too_many(backend.max_cells()),
        Method::Ilp(backend) => ilp::prove(plot, backend, question.to_beat, slice).await,
        Method::Enumeration if cells > enumeration::MAX_CELLS => too_many(enumeration::MAX_CELLS),
        Method::Enumeration => enumeration::prove(plot),
    }
}

/// Enters the proof's findings until the region is closed, which breaks, or the budget is spent, which continues.
fn follow(
    attempt: Attempt,
    proof: &mut Sliced,
    ledger: &mut Ledger,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Result<ControlFlow<()>, Obstacle> {
    while ledger.is_open(attempt.region) {
        let (finding, has_ended) = match proof.resume(budget) {
            Resumed::Paused => return Ok(ControlFlow::Continue(())),
            Resumed::Reported(finding) => (finding, false),
            Resumed::Ended(finding) => (finding, true),
        };
        let obstacle = enter(attempt.region, finding.or_at_most(attempt.to_beat), ledger, observer)?;
        if has_ended && ledger.is_open(attempt.region) {
            return Err(obstacle.unwrap_or_else(|| distrust("its bound does not match its maze")));
        }
    }
    Ok(ControlFlow::Break(()))
}

/// Gives a ledger without leaves the kept cells, or else a pair of cells, if that is a maze. Then any tree that is
/// still to be found has an inner cell, as the ILP needs.
fn offer_smallest(region: Region, ledger: &mut Ledger, observer: &mut dyn Observer) {
    if ledger.leaves() > 0 {
        return;
    }
    let plot = ledger.regions().plot(region);
    let free = plot.size().positions().filter(|&at| plot.is_free(at));
    let first = plot.kept().chain(free).next().expect("a region has cells");
    let second = plot.free_neighbours(first).next().filter(|_| plot.kept_cells() <= 1);
    let plan = Plan::planted(&plot, |at| plot.is_kept(at) || at == first || Some(at) == second);
    if let Ok(maze) = judge(&plot, plan.clone()) {
        ledger.offer(Incumbent { region, plan, leaves: maze.leaves() }, observer);
    }
}
