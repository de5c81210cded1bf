//! Asking a method about each open region, and checking its answers before they enter the ledger.

use std::collections::HashMap;
use std::ops::ControlFlow;

use nowruz_common::{Budget, Garden, Incumbent, Ledger, Observer, Plan, Region, judge};

use crate::finding::{Finding, Obstacle};
use crate::frontier::Question;
use crate::method::Method;
use crate::slices::{Resumed, Slice, Sliced};
use crate::{enumeration, frontier, ilp};

/// A method with its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Means {
    /// The method for every region.
    pub method: Method,
    /// The most bytes that the frontier search may take.
    pub memory: usize,
}

/// The proofs of one run. One that a budget has stopped goes on in the next call for its region.
#[derive(Default)]
pub struct Prover {
    paused: Option<(Attempt, Sliced)>,
    /// By the region's rank.
    failures: HashMap<usize, (Attempt, Obstacle)>,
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
        let (attempt, mut proof) = paused.unwrap_or_else(|| start(region, means, ledger));
        match follow(attempt, &mut proof, ledger, budget, observer) {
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
                self.failures.insert(region.rank(), (attempt, obstacle));
                self.close(region, means, ledger, budget, observer)
            }
        }
    }

    /// Why a proof failed, unless a better maze, more memory or another method gives it a new chance.
    pub fn failure(&self, region: Region, means: Means, ledger: &Ledger) -> Option<&Obstacle> {
        let (tried, obstacle) = self.failures.get(&region.rank())?;
        let has_new_chance = tried.means.method != means.method
            || *obstacle == Obstacle::Memory
                && (means.memory > tried.means.memory || ledger.leaves() > tried.to_beat);
        (!has_new_chance).then_some(obstacle)
    }

    /// The region of the proof that waits to go on, and the most bytes that it holds.
    pub fn paused(&self, ledger: &Ledger) -> Option<(Region, usize)> {
        let (attempt, _) = self.paused.as_ref().filter(|(attempt, _)| ledger.is_open(attempt.region))?;
        Some((attempt.region, frontier::usable(attempt.means.memory)))
    }

    /// The memory that the paused proof was given.
    pub fn paused_memory(&self) -> usize {
        self.paused.as_ref().map_or(0, |(attempt, _)| attempt.means.memory)
    }

    /// Frees a paused proof whose region was closed in some other way.
    pub fn tidy(&mut self, ledger: &Ledger) {
        self.paused.take_if(|(attempt, _)| !ledger.is_open(attempt.region));
    }
}

impl Attempt {
    fn suits(self, region: Region, means: Means) -> bool {
        (self.region, self.means.method) == (region, means.method) && self.means.memory <= means.memory
    }
}

fn start(region: Region, means: Means, ledger: &Ledger) -> (Attempt, Sliced) {
    let question = Question { to_beat: ledger.leaves(), bound: ledger.bound_of(region) };
    let plot = ledger.regions().plot(region);
    let chosen = Means { method: means.method.for_region(ledger.regions(), Some(region)), ..means };
    let proof = Sliced::new(|slice| async move { ask(&plot, chosen, question, &slice).await });
    (Attempt { region, means, to_beat: question.to_beat }, proof)
}

async fn ask(plot: &Garden, means: Means, question: Question, slice: &Slice) -> Finding {
    let cells = plot.free_cells();
    let too_many = |limit| Finding::nothing(Obstacle::TooManyCells { cells, limit });
    match means.method {
        Method::Auto(_) => unreachable!("a method was chosen"),
        Method::Frontier => frontier::prove(plot, question, frontier::usable(means.memory), slice).await,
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
        match proof.resume(budget) {
            Resumed::Paused => return Ok(ControlFlow::Continue(())),
            Resumed::Reported(finding) => enter(attempt, finding.plan, finding.bound, ledger, observer)?,
            Resumed::Ended(Finding { plan, bound, obstacle }) => {
                enter(attempt, plan, bound, ledger, observer)?;
                if ledger.is_open(attempt.region) {
                    return Err(obstacle.unwrap_or_else(|| distrust("its bound does not match its maze")));
                }
            }
        }
    }
    Ok(ControlFlow::Break(()))
}

fn enter(
    Attempt { region, to_beat, .. }: Attempt,
    plan: Option<Plan>,
    bound: u32,
    ledger: &mut Ledger,
    observer: &mut dyn Observer,
) -> Result<(), Obstacle> {
    let bound = bound.max(to_beat);
    if let Some(plan) = plan {
        let verdict = judge(&ledger.regions().plot(region), plan.clone());
        let leaves = verdict.map_err(|fault| distrust(&format!("its maze is invalid: {fault}")))?.leaves();
        if leaves > ledger.leaves() {
            ledger.offer(Incumbent { region, plan, leaves }, observer);
        }
    }
    if ledger.incumbent().is_some_and(|best| best.region.rank() == region.rank() && best.leaves > bound) {
        return Err(distrust("a maze beats its bound"));
    }
    ledger.lower(region, bound, observer);
    Ok(())
}

fn distrust(cause: &str) -> Obstacle {
    Obstacle::Backend(cause.into())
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
