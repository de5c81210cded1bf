//! `nowruz export`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use nowruz::export::{Model, ModelFormat};

use crate::exit::Exit;
use crate::files::{Kind, Overwrite, Source, Target};
use crate::terminal::say;

/// Write a garden's integer program for another solver
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz export garden.in -o model.lp")]
pub(super) struct Export {
    /// The garden's file, or - for standard input
    garden: Source,
    /// A .lp or .mps file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The file's format [default: by its extension]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// CPLEX's LP format
    Lp,
    /// Free MPS, which minimises minus the leaves
    Mps,
}

impl Export {
    pub(super) fn run(self) -> Result<Exit> {
        let by_extension = || Format::from_str(self.output.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_extension).with_context(|| {
            format!(
                "cannot tell the format of {}: end it in .lp or .mps, or give --format",
                self.output.display()
            )
        })?;
        let garden = self.garden.garden()?;
        let target = Target::new(&self.output, [&self.garden], self.overwrite)?;
        let model = Model::of(&garden).with_context(|| self.garden.to_string())?;
        let format = match format {
            Format::Lp => ModelFormat::Lp,
            Format::Mps => ModelFormat::Mps,
        };
        target.write(target.fate(|kind| kind == Kind::Model)?, |file| model.write(format, file))?;
        let (variables, constraints) = model.size();
        say!("variables: {variables}, constraints: {constraints}");
        Ok(Exit::Done)
    }
}
