//! `nowruz render`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use nowruz_common::{Fault, judge};

use crate::exit::{Exit, InvalidMaze};
use crate::files::{Source, Target};
use crate::picture::{self, Crop, Picture};
use crate::terminal::{self, say};

/// Draw a garden or a maze
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz render garden.in garden.out -o maze.png --crop 1,1,40,80")]
pub(super) struct Render {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The maze's file, or - for standard input
    maze: Option<Source>,
    /// A .png or .svg file [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw only this part: its first row and column, counted from 1, and its size
    #[arg(long, value_name = "ROW,COL,ROWS,COLS")]
    crop: Option<Crop>,
}

impl Render {
    pub(super) fn run(self) -> Result<Exit> {
        self.maze.iter().try_for_each(|maze| maze.ensure_apart_from(&self.garden))?;
        let garden = self.garden.garden()?;
        let subject = self.maze.as_ref().unwrap_or(&self.garden);
        let (picture, fault) = match self.maze.as_ref().map(Source::plan).transpose()? {
            None => (picture::of_garden(&garden), None),
            Some(plan) => match judge(&garden, plan.clone()).err() {
                Some(fault @ Fault::WrongSize { .. }) => bail!(InvalidMaze(format!("{subject}: {fault}"))),
                None => (picture::of_maze(&plan), None),
                fault => (picture::of_invalid_maze(&garden, &plan), fault),
            },
        };
        let picture = self.crop.map(|crop| crop.apply(&picture)).transpose()?.unwrap_or(picture);
        match &self.output {
            Some(path) => {
                Target::new(path, [&self.garden, subject])?.write(&encode(&picture, path, subject)?)?
            }
            None => terminal::print_styled(&picture::text(&picture, terminal::colours()))?,
        }
        Ok(fault.map_or(Exit::Done, |fault| {
            say!("invalid, as marked: {subject}: {fault}");
            Exit::Invalid
        }))
    }
}

fn encode(picture: &Picture, path: &Path, subject: &Source) -> Result<Vec<u8>> {
    match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => picture::png(picture),
        Some("svg") => Ok(picture::svg(picture, &subject.file_name()).into_bytes()),
        _ => bail!("cannot tell the format of {}: its name must end in .png or .svg", path.display()),
    }
}
