//! What more cores would give, as a model, and what two cores give in fact.
//!
//! It times every task of a run on one thread, from reading the garden to writing the maze. Then it replays the
//! run: what lies between two calls of the workers stays serial, and each task goes to the core that is free first.
//! The model knows nothing of shared caches or of clock rates that fall under load.

// The search is compiled into the benchmark, with workers that keep the time.
#![allow(dead_code, unused_imports, unreachable_pub)]

include!("search_modules.in");
#[path = "../src/weights.rs"]
mod weights;

use std::time::{Duration, Instant};

use itertools::Itertools;
use nowruz_common::{Budget, Garden, Ledger, Size, generate};
use nowruz_heuristic::{Options, solve};

use crate::search::{Goal, Search};

const SIZES: [(usize, usize); 3] = [(256, 256), (1024, 128), (1024, 1024)];
const PASSES: u32 = 20;

/// The runs for each time. The least counts, since other programs can only add to it.
const REPEATS: usize = 3;

/// What a call is assumed to cost for each core that has to be woken.
const HAND_OVER: Duration = Duration::from_micros(10);

mod workers {
    use std::sync::Mutex;
    use std::time::{Duration, Instant};

    /// The time of each task, by call.
    pub(crate) static CALLS: Mutex<Vec<Vec<Duration>>> = Mutex::new(Vec::new());

    pub(crate) fn map<T, R>(tasks: Vec<T>, work: impl Fn(T) -> R) -> Vec<R> {
        let timed = |task| {
            let started = Instant::now();
            (work(task), started.elapsed())
        };
        let (results, times) = tasks.into_iter().map(timed).unzip();
        CALLS.lock().unwrap().push(times);
        results
    }
}

struct Trace {
    serial: Duration,
    calls: Vec<Vec<Duration>>,
}

impl Trace {
    fn of(text: &str) -> Self {
        let started = Instant::now();
        let garden: Garden = text.parse().unwrap();
        let mut ledger = Ledger::new(&garden);
        let (mut search, goal) = (Search::new(0, &ledger), Goal { passes: Some(PASSES), ..Goal::default() });
        while search.step(&mut ledger, goal, &Budget::unlimited(), &mut ()).is_none() {}
        std::hint::black_box(ledger.maze().unwrap().to_string());
        let (all, calls) = (started.elapsed(), std::mem::take(&mut *workers::CALLS.lock().unwrap()));
        Self { serial: all - calls.iter().flatten().sum(), calls }
    }

    fn least(mut self, other: Self) -> Self {
        let tasks = self.calls.iter_mut().flatten().zip_eq(other.calls.into_iter().flatten());
        tasks.for_each(|(ours, theirs)| *ours = theirs.min(*ours));
        Self { serial: self.serial.min(other.serial), ..self }
    }

    fn time_on(&self, cores: usize) -> Duration {
        let call = |tasks: &Vec<Duration>| {
            let mut busy_until =
                (0..cores.min(tasks.len())).map(|core| HAND_OVER * core as u32).collect_vec();
            tasks.iter().for_each(|&task| *busy_until.iter_mut().min().unwrap() += task);
            busy_until.into_iter().max().unwrap_or_default()
        };
        self.serial + self.calls.iter().map(call).sum::<Duration>()
    }
}

fn real_time(text: &str, threads: usize) -> Duration {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut options = Options::default();
    options.passes = Some(PASSES);
    let started = Instant::now();
    let maze = pool.install(|| solve(&text.parse().unwrap(), &options, &Budget::unlimited(), &mut ()));
    std::hint::black_box(maze.unwrap().to_string());
    started.elapsed()
}

fn main() {
    println!("| Garden | One thread | Serial | Real, 2 | Modelled, 2 | 4 | 8 | 16 |\n|{}", "---|".repeat(8));
    for (rows, cols) in SIZES {
        let text = generate(Size::new(rows, cols).unwrap(), 0.15, 1).to_string();
        let trace = (0..REPEATS).map(|_| Trace::of(&text)).reduce(Trace::least).unwrap();
        let real = (0..REPEATS).map(|_| [1, 2].map(|threads| real_time(&text, threads))).collect_vec();
        let [one, two] = [0, 1].map(|threads| real.iter().map(|times| times[threads]).min().unwrap());
        let speed_up = |cores| format!("{:.2}", trace.time_on(1).div_duration_f64(trace.time_on(cores)));
        println!(
            "| {rows} x {cols} | {:.2} s | {:.1}% | {:.2} | {} |",
            one.as_secs_f64(),
            100.0 * trace.serial.div_duration_f64(trace.time_on(1)),
            one.div_duration_f64(two),
            [2, 4, 8, 16].map(speed_up).join(" | ")
        );
    }
}
