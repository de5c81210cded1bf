//! `nowruz render`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use nowruz::picture::{Crop, Error, Options, Picture, Shading};
use nowruz::{Budget, Garden, Losses, Maze, Resources, judge};

use crate::arguments::{mebibytes, seconds};
use crate::exit::{Exit, InvalidMaze};
use crate::files::{Format, Overwrite, PictureFile, Source, Target};
use crate::runs::new_run;
use crate::signals;
use crate::terminal::{self, counted, say};

const EXAMPLES: &str = "Examples:
  nowruz render garden.in garden.out -o maze.png --crop 1,1,40,80
  nowruz render garden.in garden.out -o losses.png --loss --time 10
  nowruz render garden.in garden.out -o slide.svg --scale 40 --tree --legend
  nowruz render garden.in garden.out -o level.csv";

/// Draw a garden or a maze
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Render {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The maze's file, or - for standard input
    maze: Option<Source>,
    /// A .png or .svg file, or a .csv with 0 for a path, 1 a rock, 2 a bush, 3 a leaf and 4 a kept cell [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw only this part: its first row and column, counted from 1, and its size
    #[arg(long, value_name = "ROW,COL,ROWS,COLS")]
    crop: Option<Crop>,
    /// Shade the maze by the leaves that a better one wins in each place
    #[arg(long, requires = "maze")]
    loss: bool,
    /// The most wall time with --loss, which searches for a better maze
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, requires = "loss")]
    time: Duration,
    /// Threads to use for that, up to one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), requires = "loss")]
    threads: Option<u16>,
    /// The most memory for its bound. The limits of the process and its cgroup also hold [default: 1200]
    #[arg(long, value_name = "MIB", value_parser = mebibytes, requires = "loss")]
    memory: Option<usize>,
    /// Pixels along a cell's side [default: up to 18, for a picture of up to 2048]
    #[arg(long, value_name = "PIXELS", requires = "output")]
    scale: Option<NonZeroUsize>,
    /// Draw open cells in one colour, and rocks and bushes in another. A .csv then has 0 and 1
    #[arg(long, conflicts_with_all = ["loss", "legend"])]
    plain: bool,
    /// Draw the tree's edges
    #[arg(long, requires_all = ["maze", "output"])]
    tree: bool,
    /// Draw lines between the cells, and number the rows and columns
    #[arg(long)]
    grid: bool,
    /// Add a key with the leaves to an SVG
    #[arg(long, requires = "output")]
    legend: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Render {
    pub(super) fn run(self) -> Result<Exit> {
        let budget = Budget::of(self.time);
        self.maze.iter().try_for_each(|maze| maze.ensure_apart_from(&self.garden))?;
        let (garden, subject) = (self.garden.garden()?, self.maze.as_ref().unwrap_or(&self.garden));
        let plan = self.maze.as_ref().map(Source::plan).transpose()?;
        let mut options = Options::default();
        (options.crop, options.scale, options.tree) = (self.crop, self.scale, self.tree);
        (options.grid, options.plain) = (self.grid, self.plain);
        let mut picture =
            Picture::new(&garden, plan.as_ref(), &options).map_err(|error| with_flag(error, subject))?;
        let file = self.output.as_ref().map(|path| self.open(path, &picture, subject)).transpose()?;
        if let Some(maze) = plan.filter(|_| self.loss).and_then(|plan| judge(&garden, plan).ok()) {
            self.shade(&mut picture, &garden, &maze, budget)?;
        }
        match file {
            None => terminal::print_styled(&picture.text(terminal::colours()))?,
            Some(file) if file.format == Format::Table => {
                let table = picture.table().map_err(|error| with_flag(error, subject))?;
                // A table may be the map that the garden was made of, so only one that was drawn for these rocks is replaced.
                file.save_table(&table, |old| Picture::is_table_like(old, &table))?
            }
            Some(file) => file.save(&picture, &subject.file_name(), self.legend)?,
        }
        let Some(fault) = picture.fault() else { return Ok(Exit::Done) };
        say!("invalid, as marked: {subject}: {fault}");
        Ok(Exit::Invalid)
    }

    /// The file is checked before any time goes to losses.
    fn open(&self, path: &Path, picture: &Picture, subject: &Source) -> Result<PictureFile> {
        let file @ PictureFile { format, .. } =
            PictureFile::open(Target::new(path, [&self.garden, subject], self.overwrite)?)?;
        let is_bare = !(self.loss || self.tree || self.grid || self.legend || self.scale.is_some());
        ensure!(
            is_bare || format != Format::Table,
            "a table has no --loss, --tree, --grid, --legend or --scale"
        );
        if format == Format::Png {
            ensure!(!self.legend, "--legend needs an SVG");
            picture.png_size().map_err(|error| with_flag(error, subject))?;
        }
        Ok(file)
    }

    fn shade(&self, picture: &mut Picture, garden: &Garden, maze: &Maze, budget: Budget) -> Result<()> {
        let threads = Resources::available().within(self.threads.map(usize::from), None).threads;
        let mut run = new_run(garden, Some(maze), 0, threads, self.memory)?;
        let Some(Losses { cells, best, bound, has_rival, .. }) =
            run.losses(&budget.or_until(&signals::interrupt()))
        else {
            say!("note: a maze without leaves lies in no region, so it has no losses to show");
            return Ok(());
        };
        drop(run);
        let Shading { darkest, spread, .. } = picture.shade(&cells)?;
        let (leaves, bound) = (maze.leaves(), bound as u32);
        let verdict = match best - leaves {
            0 if bound == leaves => ", and no maze there has more".into(),
            0 => ", and no better maze was found".into(),
            lost => format!(", and {lost} lost against a better maze with {best}"),
        };
        say!("{}{verdict}; the bound for their region is {bound}", counted(leaves, "leaf", "leaves"));
        if has_rival {
            say!("note: another region, which is not shaded, may hold more");
        }
        if best > leaves {
            say!(
                "the shades go from 0 to {darkest} leaves lost in 100 cells, blurred over about {spread} x {spread}"
            );
        }
        Ok(())
    }
}

/// Names the file or the flags that an error comes from.
fn with_flag(error: Error, subject: &Source) -> anyhow::Error {
    match error {
        Error::Plan(fault) => InvalidMaze(format!("{subject}: {fault}")).into(),
        Error::Crop(..) => anyhow!("{error}; see --crop"),
        Error::TooLarge(..) => anyhow!("{error}; see --scale and --crop"),
        _ => anyhow!("{error}; see --scale"),
    }
}
