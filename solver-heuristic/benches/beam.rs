//! The cost of a beam step, by instruction set and width. An item is one step: one cell decided for all states.

// The kernels are private, so the benchmark compiles them into itself and leaves much of them unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/canvas.rs"]
mod canvas;
#[path = "../src/outline.rs"]
mod outline;
#[path = "../src/tuning.rs"]
mod tuning;
#[path = "../src/weights.rs"]
mod weights;
#[path = "../src/window/mod.rs"]
mod window;

use divan::Bencher;
use divan::counter::ItemsCount;
use fearless_simd::Level;
use nowruz_common::{Size, generate};

use crate::canvas::Canvas;
use crate::window::{Bias, Mates, Ring};

const WIDTHS: [usize; 4] = [16, 64, 256, 1024];

fn refill(bencher: Bencher, level: Level, width: usize) {
    let (rows, cols) = (10, 128);
    let garden = generate(Size::new(rows, cols).unwrap(), 0.1, 1);
    let mut options = nowruz_heuristic::Options::default();
    options.passes = Some(1);
    let maze = nowruz_heuristic::solve(&garden, &options, &nowruz_common::Budget::unlimited(), &mut ());
    let canvas = Canvas::of(maze.unwrap().plan());
    let detours = Mates::of(Ring::around(&canvas.inside()), []);
    let mut bias = Bias { noise: tuning::NOISE, ..Bias::default() };
    bencher.counter(ItemsCount::new((rows + 1) * (cols + 1))).bench_local(|| {
        // A new seed each time, or the processor would learn the branches by heart.
        bias.seed += 1;
        window::refill(canvas.clone(), &detours, width, bias, level)
    });
}

#[divan::bench(args = WIDTHS)]
fn widest(bencher: Bencher, width: usize) {
    refill(bencher, Level::new(), width);
}

#[cfg(target_arch = "x86_64")]
#[divan::bench(args = WIDTHS)]
fn avx2(bencher: Bencher, width: usize) {
    if let Some(avx2) = Level::new().as_avx2() {
        refill(bencher, Level::Avx2(avx2), width);
    }
}

#[divan::bench(args = WIDTHS)]
fn portable(bencher: Bencher, width: usize) {
    refill(bencher, Level::baseline(), width);
}

fn main() {
    divan::main();
}
