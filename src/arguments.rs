//! Arguments that several subcommands share.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

/// Parses a time in seconds, which may be a fraction.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

pub(crate) fn share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a share from 0 to 1, such as 0.15 for 15%".into())
}

#[derive(Args)]
pub(crate) struct Threads {
    /// Threads to use, up to one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` where the solvers find that many threads.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        // More would only take turns, and each wave would wait for the last of them.
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        on_threads(self.threads.map_or(0, |threads| cores.min(threads.into())), work)
    }
}

/// Runs `work` on a pool of its own. Zero threads stand for all cores.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.context("cannot start the threads")?.install(work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_never_more_threads_than_cores() {
        let threads =
            |threads| Threads { threads: Some(threads) }.run(|| Ok(rayon::current_num_threads())).unwrap();
        assert_eq!(
            [1, 1024].map(threads),
            [1, std::thread::available_parallelism().unwrap().get().min(1024)]
        );
    }
}
