//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use nowruz::{Garden, Maze, Run};

use crate::files::{Kind, Overwrite, Source, Target};
use crate::folder::Share;
use crate::watch::Log;

/// Parses a time in seconds, which may be a fraction.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

pub(crate) fn share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a share from 0 to 1, such as 0.15 for 15%".into())
}

/// Parses mebibytes, and gives bytes.
pub(crate) fn mebibytes(text: &str) -> Result<usize, String> {
    let mebibytes =
        text.parse::<std::num::NonZeroUsize>().map_err(|_| "expected a number of MiB, such as 500")?;
    Ok(mebibytes.get().saturating_mul(1 << 20))
}

/// The arguments of every subcommand that runs a solver.
#[derive(Args)]
pub(crate) struct RunArgs {
    /// Threads to use, up to one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for the bound's prices and for proofs. The limits of the process and its cgroup also hold
    /// [default: 1200 for prices, and for a proof 450 in `solve` and 4096 in `exact`]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    pub(crate) memory: Option<usize>,
    /// Write seconds, leaves and bound to this CSV file as the run goes
    #[arg(long, value_name = "FILE")]
    pub(crate) log: Option<PathBuf>,
    /// Show no progress
    #[arg(short, long)]
    pub(crate) quiet: bool,
    #[command(flatten)]
    pub(crate) overwrite: Overwrite,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl RunArgs {
    /// More threads than cores would only take turns, and each wave would wait for the last of them.
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or(usize::MAX, usize::from).min(cores())
    }

    /// All that a folder's gardens may take together.
    pub(crate) fn share(&self) -> Share {
        Share {
            threads: self.threads(),
            memory: self.memory.unwrap_or(usize::MAX).min(nowruz_driver::available_memory()),
        }
    }

    pub(crate) fn start(&self, garden: &Garden, start: Option<&Maze>, seed: u64) -> Result<Run> {
        let mut run = Run::with_start(garden, start, seed)?;
        self.memory.into_iter().for_each(|bytes| run.set_memory(bytes));
        Ok(run)
    }

    /// `output` is the command's other output. The log of a run that `is_resumed` does not supersede the last one.
    pub(crate) fn open_log<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Source>,
        output: Option<&Path>,
        is_resumed: bool,
    ) -> Result<Option<Log>> {
        let Some(path) = &self.log else { return Ok(None) };
        let target = Target::new(path, inputs, self.overwrite)?;
        output.map(|output| target.ensure_apart_from(output)).transpose()?;
        let fate = target.fate(|kind| kind == Kind::Log && !is_resumed)?;
        Ok(Some(Log::create(target, fate)?))
    }
}
