//! `nowruz import`

use std::num::{NonZeroU32, NonZeroUsize};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use nowruz::import::{Error, Imported, Labels, Options};
use nowruz::{Budget, Garden, Position, reachable_k};

use crate::arguments::place;
use crate::exit::Exit;
use crate::files::Source;
use crate::terminal::{self, counted, say};

const FORMATS: &str = "Formats:
  Moving AI map      `.`, `G` and `S` are free, and `@`, `O`, `T` and `W` are rocks
  Table of 0 and 1   1 is a rock. Cells are separated by commas, semicolons, tabs or spaces
  Any other symbols  In a map, a table, or text with a character for each cell: name them with --free or --rock
  PNG                A dark pixel is a rock. Name any third colour, as in --keep '#ff0000'
  Garden             It keeps its k, unless a flag sets another or changes a cell

Examples:
  nowruz import Berlin_1_256.map > berlin.in
  nowruz import garden.in --k-from best.out > harder.in
  nowruz import level.txt --rock '#' --keep S,E > level.in
  nowruz import plan.png --cell 5 --keep-at 1,12 | nowruz solve -";

/// Print the garden of a map, a table or a picture
#[derive(Args)]
#[command(after_help = FORMATS)]
pub(super) struct Import {
    /// The file, or - for standard input
    file: Source,
    /// The symbols of free cells, parted by commas. Without --rock, all others are rocks
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    free: Vec<String>,
    /// The symbols of rocks. Without --free, all others are free
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    rock: Vec<String>,
    /// The symbols of kept cells, which every maze must leave open
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    keep: Vec<String>,
    /// Keep this cell, counted from 1, even if it is a rock. It may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    keep_at: Vec<Position>,
    /// The margins of a table that are labels, where it does not show that itself: none, top, left or both
    #[arg(long, value_name = "WHICH")]
    labels: Option<Labels>,
    /// Swap rocks and free cells
    #[arg(long)]
    invert: bool,
    /// Take N by N pixels of a PNG as one cell, by majority. A tie is a rock [default: 1]
    #[arg(long, value_name = "N")]
    cell: Option<NonZeroUsize>,
    /// The grey of a PNG under which a pixel is rock, from 0 for black to 255 for white [default: 128, if the
    /// picture has no third colour]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// The leaves that earn full marks [default: what a quick solve reaches]
    #[arg(long, value_name = "N")]
    k: Option<NonZeroU32>,
    /// Take k from the leaves of this maze
    #[arg(long, value_name = "MAZE", conflicts_with = "k")]
    k_from: Option<Source>,
}

impl Import {
    pub(super) fn run(self) -> Result<Exit> {
        self.k_from.iter().try_for_each(|maze| maze.ensure_apart_from(&self.file))?;
        let Imported { garden, format, warnings, .. } = self.read()?;
        self.file.warn(&warnings);
        let k = match &self.k_from {
            Some(maze) => Ok(NonZeroU32::new(maze.maze(&garden)?.leaves())
                .with_context(|| format!("{maze} has no leaves, and k must be at least 1"))?),
            None => self.k.or(garden.k()).map_or_else(|| reachable_k(&garden, &Budget::unlimited()), Ok),
        };
        let (size, rocks) = (garden.size(), 1.0 - garden.free_cells() as f64 / garden.size().area() as f64);
        terminal::print(Garden::new(garden.ground().clone(), k.as_ref().ok().copied()))?;
        let kept = match garden.kept_cells() {
            0 => String::new(),
            count => format!(" and {}", counted(count as u64, "kept cell", "kept cells")),
        };
        say!("read {format}: {size}, with {:.1}% rocks{kept}", 100.0 * rocks);
        k.err().iter().for_each(|no_maze| say!("warning: the garden has no k, since {no_maze}"));
        Ok(Exit::Done)
    }

    fn read(&self) -> Result<Imported> {
        let mut options = Options::default();
        (options.invert, options.cell, options.threshold) = (self.invert, self.cell, self.threshold);
        (options.free, options.rock) = (self.free.clone(), self.rock.clone());
        (options.keep, options.keep_at) = (self.keep.clone(), self.keep_at.clone());
        options.labels = self.labels;
        nowruz::import::read(&self.file.bytes()?, &options)
            .map_err(|error| anyhow!("{}: {error}{}", self.file, advice(&error)))
    }
}

/// The flag that deals with an error.
fn advice(error: &Error) -> String {
    match error {
        Error::TooManyCells(..) => "; see --cell".into(),
        Error::Symbol { .. } => "; name them with --free LIST, --rock LIST and --keep LIST".into(),
        Error::NoSymbols | Error::AlreadyGarden => "; --keep-at keeps a cell of it".into(),
        Error::Labels(_) => "; say which are labels with --labels none, top, left or both".into(),
        Error::ThirdGrey { grey, .. } => {
            let by_grey = grey.checked_add(1).map(|above| {
                format!(
                    ". Or --threshold {above} makes the first a rock, and --threshold {grey} makes it free"
                )
            });
            let names = "; name all the rocks with --rock LIST, or all that is free with --free LIST, and doors with --keep LIST";
            format!("{names}{}", by_grey.unwrap_or_default())
        }
        _ => String::new(),
    }
}
