//! Fits the weights of the rank on generated gardens, from those in `src/weights.rs` on, and prints them.
//!
//! `cargo bench -p nowruz-heuristic --bench fit` takes about a quarter of an hour. It is a simultaneous perturbation: a trial moves
//! every weight up or down at random, and races that against the opposite move on the same garden. The weights
//! then take a step towards the winners. The search's tables are built once, so each run is a process of its own.
//!
//! The runs are short, and favour a large bonus. So race new weights over 40 passes before adopting them.

// The search is compiled into the benchmark, with weights that come from the environment.
#![allow(dead_code, unused_imports, unreachable_pub)]

include!("search_modules.in");
#[path = "../src/weights.rs"]
mod fitted;
#[path = "../src/workers.rs"]
mod workers;

use std::process::Command;
use std::time::Instant;

use itertools::Itertools;
use nowruz_common::Walls::{Diagonals, Lanes, Rooms};
use nowruz_common::{Budget, Ledger, Pitch, Size, Walls, generate, generate_walled};
use nowruz_heuristic::{Options, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::search::{Goal, Search};

/// Small gardens tell more in a second, since the moves of all weights blur each one's effect in any garden.
const SIDE: usize = 128;
const ROCKS: [f64; 5] = [0.08, 0.12, 0.15, 0.2, 0.25];
const WALLS: [(Walls, usize); 7] =
    [(Rooms, 5), (Rooms, 8), (Rooms, 13), (Lanes, 3), (Lanes, 5), (Diagonals, 4), (Diagonals, 7)];

/// The leaves after each of these passes count.
const PASSES: std::ops::RangeInclusive<u32> = 1..=4;

/// What a run may lose when its time falls by a factor of e. Weights move the number of states within the margin, too.
const LEAVES_FOR_TIME: f64 = 35.0;

/// The second half of the generations gives the result, as its mean.
const GENERATIONS: usize = 800;
const TRIALS: usize = 40;

/// A trial counts with at most this lead, since a bad move can lose a thousand leaves.
const LONGEST_LEAD: f64 = 25.0;

/// The part of a trial's move that is made for each leaf of its lead.
const RATE: f64 = 0.03 / TRIALS as f64;

/// The variable that hands a run its weights.
const VARIABLE: &str = "NOWRUZ_WEIGHTS";

mod weights {
    use std::sync::LazyLock;

    pub(crate) use crate::fitted::{ByBlock, Weights};

    pub(crate) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
        let text = std::env::var(crate::VARIABLE).unwrap();
        let mut numbers = text.split(' ').map(|number| number.parse().unwrap());
        let mut next = |_| numbers.next().unwrap();
        let (promise, bonus) = (std::array::from_fn(&mut next), std::array::from_fn(&mut next));
        Weights { promise, bonus, loyalty: next(0), shares: std::array::from_fn(next) }
    });
}

/// The mean of the leaves, less the price of the time. Every fourth garden has walls.
fn run(seed: u64) -> f64 {
    let (size, (walls, pitch)) = (Size::new(SIDE, SIDE).unwrap(), WALLS[seed as usize % WALLS.len()]);
    let garden = match seed % 4 {
        0 => generate_walled(size, walls, Pitch::new(pitch).unwrap(), seed),
        _ => generate(size, ROCKS[seed as usize % ROCKS.len()], seed),
    };
    let mut ledger = Ledger::new(&garden);
    let mut search = Search::new(seed, &ledger);
    let start = Instant::now();
    let leaves_after = |passes| {
        let goal = Goal { passes: Some(passes), ..Goal::default() };
        while search.step(&mut ledger, goal, &Budget::unlimited(), &mut ()).is_none() {}
        ledger.leaves()
    };
    let mean = f64::from(PASSES.map(leaves_after).sum::<u32>()) / PASSES.count() as f64;
    mean - LEAVES_FOR_TIME * start.elapsed().as_secs_f64().ln()
}

fn run_with(weights: impl Iterator<Item = f64>, seed: usize) -> f64 {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .env(VARIABLE, weights.map(|weight| weight.round() as i16).join(" "))
        .env("RAYON_NUM_THREADS", "1");
    String::from_utf8(command.arg(seed.to_string()).output().unwrap().stdout).unwrap().parse().unwrap()
}

/// Moves the weights by one generation. `steps` say how far a trial moves each.
fn evolve(weights: &mut [f64], steps: &[f64], generation: usize) {
    let trial = |seed: usize| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let moves = steps.iter().map(|step| if rng.random() { *step } else { -step }).collect_vec();
        let leaves =
            |sign: f64| run_with(weights.iter().zip(&moves).map(|(old, step)| old + sign * step), seed);
        ((leaves(1.0) - leaves(-1.0)).clamp(-LONGEST_LEAD, LONGEST_LEAD), moves)
    };
    let trials: Vec<_> =
        (generation * TRIALS..(generation + 1) * TRIALS).into_par_iter().map(trial).collect();
    for (lead, moves) in trials {
        weights.iter_mut().zip(moves).for_each(|(weight, step)| *weight += RATE * lead * step);
    }
}

fn main() {
    if std::env::var_os(VARIABLE).is_some() {
        return print!("{}", run(std::env::args().nth(1).unwrap().parse().unwrap()));
    }
    let fitted::Weights { promise, bonus, loyalty, shares } = fitted::WEIGHTS;
    let mut weights =
        [&promise[..], &bonus, &[loyalty], &shares].concat().into_iter().map(f64::from).collect_vec();
    let steps = [&[14.0; 256][..], &[5.0; 256], &[10.0], &[1.0; 2]].concat();
    let mut mean = vec![0.0; weights.len()];
    for generation in 0..GENERATIONS {
        evolve(&mut weights, &steps, generation);
        eprintln!("generation {} of {GENERATIONS}", generation + 1);
        if generation >= GENERATIONS / 2 {
            mean.iter_mut()
                .zip(&weights)
                .for_each(|(mean, weight)| *mean += weight / (GENERATIONS / 2) as f64);
        }
    }
    let mean = mean.into_iter().map(|weight| weight.round() as i16).collect_vec();
    let (promise, bonus, rest) = (&mean[..256], &mean[256..512], &mean[512..]);
    println!("promise: {promise:?},\nbonus: {bonus:?},\nloyalty: {},\nshares: {:?},", rest[0], &rest[1..]);
}
