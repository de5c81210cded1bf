//! Fits the weights of the rank on generated gardens, from those in `src/weights.rs` on, and prints them.
//!
//! `cargo bench -p nowruz-heuristic --bench fit` takes some minutes. It is an evolution strategy: a trial moves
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

use itertools::Itertools;
use nowruz_common::{Budget, Ledger, Size, generate};
use nowruz_heuristic::{Options, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::fitted::SHAPES;
use crate::search::{Goal, Search};

const ROCKS: [f64; 4] = [0.06, 0.12, 0.2, 0.25];
const PASSES: u32 = 5;
const GENERATIONS: usize = 24;
const TRIALS: usize = 48;

/// The last generations, whose mean is the result.
const SETTLED: usize = 8;

/// The variable that hands a run its weights.
const VARIABLE: &str = "NOWRUZ_WEIGHTS";

mod weights {
    use std::sync::LazyLock;

    pub(crate) use crate::fitted::{SHAPES, Weights};

    pub(crate) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
        let text = std::env::var(crate::VARIABLE).unwrap();
        let mut numbers = text.split(' ').map(|number| number.parse().unwrap());
        let mut next = |_| numbers.next().unwrap();
        let (promise, bonus) = (std::array::from_fn(&mut next), std::array::from_fn(&mut next));
        Weights { promise, bonus, loyalty: next(0), shares: std::array::from_fn(next) }
    });
}

/// The leaves after the last passes, added up.
fn run(seed: u64) -> u32 {
    let garden = generate(Size::new(256, 256).unwrap(), ROCKS[seed as usize % ROCKS.len()], seed);
    let mut ledger = Ledger::new(&garden);
    let mut search = Search::new(seed, &ledger);
    let leaves_after = |passes| {
        let goal = Goal { passes: Some(passes), ..Goal::default() };
        while search.step(&mut ledger, goal, &Budget::unlimited(), &mut ()).is_none() {}
        ledger.leaves()
    };
    (PASSES - 2..=PASSES).map(leaves_after).sum()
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
        // Only who wins counts, since a bad move can lose a thousand leaves.
        (leaves(1.0).total_cmp(&leaves(-1.0)) as i8, moves)
    };
    let trials: Vec<_> =
        (generation * TRIALS..(generation + 1) * TRIALS).into_par_iter().map(trial).collect();
    for (winner, moves) in trials {
        weights
            .iter_mut()
            .zip(moves)
            .for_each(|(weight, step)| *weight += f64::from(winner) * step / TRIALS as f64);
    }
}

fn main() {
    if std::env::var_os(VARIABLE).is_some() {
        return print!("{}", run(std::env::args().nth(1).unwrap().parse().unwrap()));
    }
    let fitted::Weights { promise, bonus, loyalty, shares } = fitted::WEIGHTS;
    let mut weights =
        [&promise[..], &bonus, &[loyalty], &shares].concat().into_iter().map(f64::from).collect_vec();
    let steps = [&[14.0; SHAPES][..], &[4.0; SHAPES], &[12.0], &[1.2; 2]].concat();
    let mut mean = vec![0.0; weights.len()];
    for generation in 0..GENERATIONS {
        evolve(&mut weights, &steps, generation);
        eprintln!("generation {} of {GENERATIONS}", generation + 1);
        if generation + SETTLED >= GENERATIONS {
            mean.iter_mut().zip(&weights).for_each(|(mean, weight)| *mean += weight / SETTLED as f64);
        }
    }
    let mean = mean.into_iter().map(|weight| weight.round() as i16).collect_vec();
    let (promise, bonus, rest) = (&mean[..SHAPES], &mean[SHAPES..2 * SHAPES], &mean[2 * SHAPES..]);
    println!("promise: {promise:?},\nbonus: {bonus:?},\nloyalty: {},\nshares: {:?},", rest[0], &rest[1..]);
}
