//! The grid problems at their largest, reading and writing included, by the percentage of stars.

use divan::Bencher;
use nowruz_companions::{MAX_SIDE, lakes, tape};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const PERCENTAGES: [u32; 11] = [0, 20, 40, 50, 60, 70, 80, 90, 95, 99, 100];

fn grid(percentage: u32) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut row = || {
        (0..MAX_SIDE).map(|_| if rng.random_ratio(percentage, 100) { '*' } else { '.' }).collect::<String>()
    };
    (0..MAX_SIDE).map(|_| row() + "\n").collect()
}

#[divan::bench(args = PERCENTAGES, sample_count = 3)]
fn fill_every_lake(bencher: Bencher, percentage: u32) {
    let input = format!("{MAX_SIDE} {MAX_SIDE} 0\n{}", grid(percentage));
    bencher.bench(|| lakes::solve(input.as_bytes()).unwrap().to_string());
}

#[divan::bench(args = PERCENTAGES, sample_count = 3)]
fn tape_every_hole(bencher: Bencher, percentage: u32) {
    let input = grid(percentage);
    bencher.bench(|| tape::solve(input.as_bytes()).unwrap().0.to_string());
}

fn main() {
    divan::main();
}
