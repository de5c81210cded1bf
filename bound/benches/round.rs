//! The cost of finding prices on one thread. An item is one cell in one round, with set-up and sums included.

use divan::Bencher;
use divan::counter::ItemsCount;
use nowruz_bound::{Limits, bound};
use nowruz_common::{Budget, Size, generate};

/// The first 32 rounds take hard maxima, and the later ones soft.
#[divan::bench(args = [(256, 32), (256, 256), (1024, 32)], sample_count = 3)]
fn side_and_rounds(bencher: Bencher, (side, rounds): (usize, u32)) {
    let garden = generate(Size::new(side, side).unwrap(), 0.15, 1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let items = ItemsCount::new(side * side * rounds as usize);
    bencher
        .counter(items)
        .bench(|| pool.install(|| bound(&garden, Limits::rounds(rounds), &Budget::unlimited())));
}

fn main() {
    divan::main();
}
