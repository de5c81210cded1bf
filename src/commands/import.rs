//! `nowruz import`

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};
use clap::Args;
use nowruz_common::{Garden, Ground, text};

use super::generate::FullMarks;
use crate::exit::Exit;
use crate::files::Source;
use crate::import::Foreign;
use crate::terminal::{self, say};

const FORMATS: &str = "Formats:
  Moving AI map      `.`, `G` and `S` are free, and `@`, `O`, `T` and `W` are rocks
  Table of 0 and 1   1 is a rock. Cells are separated by commas, semicolons, tabs or spaces
  PNG                A dark pixel is a rock

Examples:
  nowruz import Berlin_1_256.map > berlin.in
  nowruz import plan.png --cell 5 | nowruz solve -";

/// Print the garden of a map, a table or a picture
#[derive(Args)]
#[command(after_help = FORMATS)]
pub(super) struct Import {
    /// The file, or - for standard input
    file: Source,
    /// Swap rocks and free cells
    #[arg(long)]
    invert: bool,
    /// Take N by N pixels of a PNG as one cell, by majority [default: 1]
    #[arg(long, value_name = "N")]
    cell: Option<NonZeroUsize>,
    #[command(flatten)]
    full_marks: FullMarks,
}

impl Import {
    pub(super) fn run(self) -> Result<Exit> {
        let bytes = self.file.bytes()?;
        let kind = match Foreign::of(&bytes) {
            Some(kind) => kind,
            None if Garden::read(&bytes).is_ok() => bail!("{} is a garden already", self.file),
            None if text::decode(&bytes).is_err() => bail!("{} is neither text nor a PNG", self.file),
            // Its reader says best what is wrong.
            None => Foreign::Table,
        };
        let ground = kind.read(&self.file, &bytes, self.cell).with_context(|| self.file.to_string())?;
        let swapped = |&cell: &Ground| if cell == Ground::Rock { Ground::Free } else { Ground::Rock };
        let garden =
            self.full_marks.add_to(Garden::new(if self.invert { ground.map(swapped) } else { ground }, None));
        terminal::print(&garden)?;
        let rocks = 1.0 - garden.free_cells() as f64 / garden.size().area() as f64;
        say!("read {kind}: {}, with {:.1}% rocks", garden.size(), 100.0 * rocks);
        Ok(Exit::Done)
    }
}
