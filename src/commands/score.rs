//! `nowruz score`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::exit::Exit;
use crate::folder::{Row, Standings, Task, survey};

/// Score a folder of mazes as the contest does
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz score inputs outputs")]
pub(super) struct Score {
    #[command(flatten)]
    folders: Folders,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct Folders {
    /// The folder of gardens
    inputs: PathBuf,
    /// The folder of mazes, with NAME.out for NAME.in
    outputs: PathBuf,
}

impl Folders {
    pub(super) fn tasks(&self) -> Result<impl Iterator<Item = Task>> {
        ensure!(self.outputs.is_dir(), "there is no folder {}", self.outputs.display());
        survey(&self.inputs, &self.outputs)
    }
}

impl Score {
    pub(super) fn run(self) -> Result<Exit> {
        Standings::new(self.folders.tasks()?.map(|task| Row::judged(&task)).collect()).print(self.json)
    }
}
