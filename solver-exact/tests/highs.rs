//! It counts the threads of its process, so it is alone in this file.
#![cfg(all(feature = "highs", target_os = "linux"))]

use std::thread::{sleep, spawn};
use std::time::Duration;

use nowruz_common::{Budget, Interrupt, Ledger, Size, generate};
use nowruz_exact::{Backend, Means, Method, Obstacle, Prover};

#[test]
fn an_interrupt_ends_the_thread_of_highs() {
    let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (before, interrupt) = (threads(), Interrupt::default());
    let budget = Budget::unlimited().or_until(&interrupt);
    let user = spawn(move || {
        sleep(Duration::from_secs(1));
        interrupt.raise();
    });
    // This garden is far beyond what HiGHS can prove.
    let mut ledger = Ledger::new(&generate(Size::new(20, 20).unwrap(), 0.0, 0));
    let means = Means { method: Method::Ilp(Backend::Highs), memory: 1 << 30 };
    let obstacle = pool.install(|| Prover::default().prove(means, &mut ledger, &budget, &mut ()));
    user.join().unwrap();
    assert_eq!(obstacle, Some(Obstacle::Budget));
    let has_ended = |_| {
        sleep(Duration::from_millis(100));
        threads() == before
    };
    assert!((0..3000).any(has_ended));
}
