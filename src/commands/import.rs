//! `nowruz import`

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use clap::Args;
use nowruz_import::{Error, Options};

use super::generate::FullMarks;
use crate::exit::Exit;
use crate::files::Source;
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
    /// The grey of a PNG under which a pixel is rock, from 0 for black to 255 for white [default: 128, if the
    /// picture has no third grey]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    #[command(flatten)]
    full_marks: FullMarks,
}

impl Import {
    pub(super) fn run(self) -> Result<Exit> {
        let mut options = Options::default();
        (options.invert, options.cell, options.threshold) = (self.invert, self.cell, self.threshold);
        let imported = nowruz_import::read(&self.file.bytes()?, &options)
            .map_err(|error| anyhow!("{}: {error}{}", self.file, advice(&error)))?;
        self.file.warn(&imported.warnings);
        let (kind, garden) = (imported.format, self.full_marks.add_to(imported.garden));
        terminal::print(&garden)?;
        let rocks = 1.0 - garden.free_cells() as f64 / garden.size().area() as f64;
        say!("read {kind}: {}, with {:.1}% rocks", garden.size(), 100.0 * rocks);
        Ok(Exit::Done)
    }
}

/// The flag that deals with an error.
fn advice(error: &Error) -> String {
    match error {
        Error::Indivisible(..) | Error::TooManyCells(..) | Error::Tie(_) => "; see --cell".into(),
        Error::ThirdGrey { grey, .. } => {
            format!("; --threshold {} makes it rock, and --threshold {grey} makes it free", grey + 1)
        }
        _ => String::new(),
    }
}
