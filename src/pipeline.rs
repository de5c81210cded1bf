//! The solvers together: a maze from the heuristic, a bound beside it, and a proof where one is in reach.

use std::time::Duration;

use nowruz_common::{Budget, Garden, Maze, Observer, Size};
use nowruz_exact::Method;
use nowruz_heuristic::Options;

/// The most of the time that goes to the bound, and the most that it can use well for a cell.
const BOUND_SHARE: f64 = 0.1;
const BOUND_TIME_PER_CELL: Duration = Duration::from_micros(6);
/// With less for a cell not even one round would end, so the search keeps that time.
const LEAST_BOUND_TIME_PER_CELL: Duration = Duration::from_nanos(400);

/// Up to this area the bound takes under a second. It then comes first, so that the search can stop at it.
const BOUND_FIRST_AREA: usize = 1 << 17;

/// Before a proof the heuristic gets this share of the time, and the proof this share of the rest.
const WARM_UP_SHARE: f64 = 0.25;
const PROOF_SHARE: f64 = 0.6;

/// A run that was given a time may use all of a contest garden's memory for a proof. Any other gives up
/// after a second or two, and by a count of states, which is repeatable.
const PROOF_MEMORY: usize = 400 << 20;
const QUICK_PROOF_MEMORY: usize = 24 << 20;

/// A maze, and how far from the best it can be at most.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The best maze that was found.
    pub maze: Maze,
    /// No maze of the garden has more leaves.
    pub bound: u32,
}

impl Solution {
    fn new(maze: Maze, bound: u32) -> Self {
        assert!(maze.leaves() <= bound, "a maze beats the bound, which is a fault in this program");
        Self { maze, bound }
    }

    /// Whether it is proved that no maze has more leaves.
    pub fn is_optimal(&self) -> bool {
        self.maze.leaves() == self.bound
    }
}

/// Searches until the options or the budget say to stop, or the maze is proved optimal.
///
/// # Panics
/// If `options.start` is a maze of another garden.
pub fn solve(garden: &Garden, options: &Options, budget: &Budget, observer: &mut dyn Observer) -> Solution {
    let size = garden.size();
    if is_worth_a_proof(size) {
        return search_and_prove(garden, options, budget, observer);
    }
    let bound_time = bound_time(size, budget);
    let bound = |reached| prove_bound(garden, options, reached, bound_time, budget);
    if size.area() <= BOUND_FIRST_AREA {
        let bound = bound(options.start.as_ref().map_or(0, Maze::leaves));
        return Solution::new(search_up_to(bound, garden, options, budget, observer), bound);
    }
    let search_time = budget.remaining().zip(bound_time).map(|(left, bound)| left.saturating_sub(bound));
    let maze = nowruz_heuristic::solve(
        garden,
        options,
        &search_time.map_or_else(|| budget.clone(), |time| budget.at_most(time)),
        observer,
    );
    let bound = bound(maze.leaves());
    Solution::new(maze, bound)
}

fn is_worth_a_proof(size: Size) -> bool {
    let width = size.rows().min(size.cols());
    size.area() <= 640 && width <= 20 || size.area() <= 4096 && width <= 8
}

fn search_and_prove(
    garden: &Garden,
    options: &Options,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Solution {
    let fills_the_time =
        options.passes.is_none() && !options.stop_when_stalled && budget.remaining().is_some();
    let mut warm_up = options.clone();
    warm_up.stop_when_stalled |= options.passes.is_none();
    let share = if options.passes.is_some() { 1.0 } else { WARM_UP_SHARE };

    let mut proof = nowruz_exact::Options::new(Method::Frontier);
    proof.memory = if fills_the_time { PROOF_MEMORY } else { QUICK_PROOF_MEMORY };
    proof.start = Some(nowruz_heuristic::solve(garden, &warm_up, &budget.share(share), observer));
    let outcome = nowruz_exact::solve(garden, &proof, &budget.share(PROOF_SHARE), observer);
    let (mut maze, mut bound) = (outcome.maze, outcome.bound);
    if maze.leaves() < bound {
        // A proof that gave up before it had prices has only counted cells.
        bound =
            bound.min(prove_bound(garden, options, maze.leaves(), bound_time(garden.size(), budget), budget));
    }
    if maze.leaves() < bound && fills_the_time {
        let mut rest = options.clone();
        (rest.start, rest.seed) = (Some(maze), !options.seed);
        maze = search_up_to(bound, garden, &rest, budget, observer);
    }
    Solution::new(maze, bound)
}

fn prove_bound(
    garden: &Garden,
    options: &Options,
    reached: u32,
    time: Option<Duration>,
    budget: &Budget,
) -> u32 {
    let mut bounding = nowruz_bound::Options::default();
    (bounding.reached, bounding.rounds) = (reached, bound_rounds(garden.size(), options, budget));
    nowruz_bound::bound(garden, &bounding, &budget.at_most(time.unwrap_or(Duration::MAX)))
}

fn search_up_to(
    bound: u32,
    garden: &Garden,
    options: &Options,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Maze {
    let mut options = options.clone();
    options.enough = Some(options.enough.map_or(bound, |enough| enough.min(bound)));
    nowruz_heuristic::solve(garden, &options, budget, observer)
}

fn bound_time(size: Size, budget: &Budget) -> Option<Duration> {
    let cells = size.area() as u32;
    let time = budget.remaining()?.mul_f64(BOUND_SHARE).min(BOUND_TIME_PER_CELL * cells.max(1 << 15));
    Some(if time < LEAST_BOUND_TIME_PER_CELL * cells { Duration::ZERO } else { time })
}

/// Where passes or nothing limit the search, rounds limit the bound. Five of them cost about one pass.
fn bound_rounds(size: Size, options: &Options, budget: &Budget) -> Option<u32> {
    match options.passes {
        Some(passes) if size.area() > BOUND_FIRST_AREA => Some((passes / 2).saturating_sub(2).min(64)),
        Some(passes) => Some((passes / 2).clamp(4, 256)),
        None => budget.remaining().is_none().then_some(64),
    }
}
