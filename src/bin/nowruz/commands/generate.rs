//! `nowruz generate`

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use clap::Args;
use nowruz::{Size, generate, reachable_k};

use crate::arguments::share;
use crate::exit::Exit;
use crate::terminal;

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
    /// The leaves that earn full marks [default: what a quick solve reaches]
    #[arg(long, value_name = "N")]
    k: Option<NonZeroU32>,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let size = Size::new(self.rows, self.cols)
            .with_context(|| format!("rows and columns must each be from 1 to {}", Size::MAX_SIDE))?;
        let garden = generate(size, self.rocks, self.seed);
        let k = self.k.unwrap_or_else(|| reachable_k(&garden));
        terminal::print(garden.with_k(k))?;
        Ok(Exit::Done)
    }
}
