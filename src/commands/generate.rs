//! `nowruz generate`

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use clap::Args;
use nowruz_common::{Budget, Garden, Size, generate};
use nowruz_driver::on_threads;
use nowruz_heuristic::Options;

use crate::arguments::{cores, share};
use crate::exit::Exit;
use crate::terminal;

/// The effort behind the default `k`. It counts passes and not time, so that the garden is repeatable.
const QUICK_PASSES: u32 = 2;

/// Print a random garden
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz generate 64 64 --rocks 0.1 --seed 7 > garden.in")]
pub(super) struct Generate {
    /// From 1 to 4096
    rows: usize,
    /// From 1 to 4096
    cols: usize,
    /// Each cell's chance to be a rock, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = share)]
    rocks: f64,
    /// The seed of the rocks
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    full_marks: FullMarks,
}

#[derive(Args)]
pub(super) struct FullMarks {
    /// The leaves that earn full marks [default: what a quick solve reaches]
    #[arg(long, value_name = "N")]
    k: Option<NonZeroU32>,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let size = Size::new(self.rows, self.cols)
            .with_context(|| format!("rows and columns must each be from 1 to {}", Size::MAX_SIDE))?;
        terminal::print(self.full_marks.add_to(generate(size, self.rocks, self.seed)))?;
        Ok(Exit::Done)
    }
}

impl FullMarks {
    pub(super) fn add_to(&self, garden: Garden) -> Garden {
        let k = self.k.unwrap_or_else(|| {
            let mut options = Options::default();
            options.passes = Some(QUICK_PASSES);
            let reached = on_threads(cores(), || {
                nowruz_heuristic::solve(&garden, &options, &Budget::unlimited(), &mut ()).leaves()
            });
            NonZeroU32::new(reached).unwrap_or(NonZeroU32::MIN)
        });
        Garden::new(garden.ground().clone(), Some(k))
    }
}
