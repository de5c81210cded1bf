//! `nowruz score`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::exit::Exit;
use crate::folder::{Gardens, Mazes, Row, Spelling, Standings};

/// Score a folder or zip of mazes as the contest does
#[derive(Args)]
#[command(
    after_help = "Examples:\n  nowruz score inputs outputs\n  nowruz score inputs submission.zip --shift 1"
)]
pub(super) struct Score {
    #[command(flatten)]
    folders: Folders,
    /// Add this to a garden's number to get its maze's, as `pack` does
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    shift: i32,
    #[command(flatten)]
    spelling: Spelling,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct Folders {
    /// The folder or zip of gardens
    inputs: PathBuf,
    /// The folder or zip of mazes, each with its garden's name or number
    outputs: PathBuf,
}

impl Folders {
    pub(super) fn open(&self, shift: i32) -> Result<(Gardens, Mazes)> {
        let gardens = Gardens::open(&self.inputs)?;
        let mazes = Mazes::open(&self.outputs, &gardens, shift)?;
        Ok((gardens, mazes))
    }
}

impl Score {
    pub(super) fn run(self) -> Result<Exit> {
        let (gardens, mazes) = self.folders.open(self.shift)?;
        let judged = |task| {
            let found = mazes.find(&task);
            (Row::judged(&task, &mazes, &found, self.spelling), found)
        };
        let (rows, matches): (_, Vec<_>) = gardens.survey()?.map(judged).unzip();
        mazes.tell_of_the_rest(&matches);
        Standings::new(rows, true).print(self.json)
    }
}
