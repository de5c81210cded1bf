//! `nowruz generate`

use std::num::NonZeroU32;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use nowruz::{Budget, Garden, Layout, Size, count, made_unique, reachable_k};

use crate::arguments::{RockKind, share};
use crate::exit::Exit;
use crate::terminal::{self, say};

/// Print a random garden
#[derive(Args)]
#[command(after_help = "Examples:
  nowruz generate 64 64 --rocks 0.1 --seed 7 > garden.in
  nowruz generate 10 10 --unique > puzzle.in
  nowruz generate 255 255 --kind rooms --pitch 8 > floor.in")]
pub(super) struct Generate {
    /// From 1 to 4096
    rows: usize,
    /// From 1 to 4096
    cols: usize,
    /// Where the rocks lie
    #[arg(long, value_enum, default_value_t = RockKind::Scattered)]
    kind: RockKind,
    /// Each cell's chance to be a scattered rock, from 0 to 1 [default: 0.1]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    rocks: Option<f64>,
    /// The cells from one wall to the next, from 2 on [default: 8 for rooms, and else 4]
    #[arg(long, value_name = "N")]
    pitch: Option<usize>,
    /// The seed of the rocks
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The leaves that earn full marks [default: what a quick solve reaches]
    #[arg(long, value_name = "N")]
    k: Option<NonZeroU32>,
    /// Add a few rocks, so that exactly one maze is optimal. Its leaves are k. The garden must be small enough for `count`
    #[arg(long, conflicts_with = "k")]
    unique: bool,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let size = Size::new(self.rows, self.cols)
            .with_context(|| format!("rows and columns must each be from 1 to {}", Size::MAX_SIDE))?;
        let layout =
            Layout::new(self.kind.walls(), self.rocks, self.pitch).map_err(|bad| anyhow!("--{bad}"))?;
        let garden = layout.generate(size, self.seed);
        if self.unique {
            return print_unique(&garden);
        }
        let k = self.k.map_or_else(|| reachable_k(&garden, &Budget::unlimited()), Ok)?;
        terminal::print(garden.with_k(k))?;
        Ok(Exit::Done)
    }
}

fn print_unique(garden: &Garden) -> Result<Exit> {
    match made_unique(garden, &Budget::of(count::TIME)) {
        Ok(unique) => terminal::print(unique).map(|()| Exit::Done),
        Err(no_count) => {
            say!("--unique must count the optimal mazes, and has {no_count}");
            Ok(Exit::Unfinished)
        }
    }
}
