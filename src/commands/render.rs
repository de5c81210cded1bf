//! `nowruz render`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use nowruz_bound::{Losses, Prices};
use nowruz_common::{Budget, Fault, Garden, Grid, Maze, judge};

use crate::arguments::{cores, mebibytes, seconds};
use crate::exit::{Exit, InvalidMaze};
use crate::files::{Kind, Overwrite, Source, Target};
use crate::picture::{self, Crop, LEAST_SCALE_WITH_EDGES, Legend, Picture, Shading};
use crate::signals;
use crate::summary::describe;
use crate::terminal::{self, say};

const MOST_SCALE: usize = 1000;

const EXAMPLES: &str = "Examples:
  nowruz render garden.in garden.out -o maze.png --crop 1,1,40,80
  nowruz render garden.in garden.out -o losses.png --loss --time 10
  nowruz render garden.in garden.out -o slide.svg --scale 40 --tree --legend";

/// Draw a garden or a maze
#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    /// Shade the maze by where it falls short of the bound
    #[arg(long, requires = "maze")]
    loss: bool,
    /// Wall time for the whole command with --loss, which goes to the bound's prices
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, requires = "loss")]
    time: Duration,
    /// The most memory for those prices. The limits of the process and its cgroup also hold [default: 1200]
    #[arg(long, value_name = "MIB", value_parser = mebibytes, requires = "loss")]
    memory: Option<usize>,
    /// Pixels along a cell's side [default: up to 18, for a picture of up to 2048]
    #[arg(long, value_name = "PIXELS", requires = "output")]
    scale: Option<NonZeroUsize>,
    /// Draw the tree's edges
    #[arg(long, requires_all = ["maze", "output"])]
    tree: bool,
    /// Add a key with the leaves to an SVG
    #[arg(long, requires = "output")]
    legend: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Svg,
}

impl Render {
    pub(super) fn run(self) -> Result<Exit> {
        let budget = Budget::of(self.time);
        self.maze.iter().try_for_each(|maze| maze.ensure_apart_from(&self.garden))?;
        let garden = self.garden.garden()?;
        let subject = self.maze.as_ref().unwrap_or(&self.garden);
        let (picture, verdict) = self.draw(&garden)?;
        let mut picture = self.cropped(picture)?;
        let file = self.output.as_ref().map(|path| self.open(path, &picture, subject)).transpose()?;
        let shading = match &verdict {
            Some(Ok(maze)) if self.loss => self.shade(&mut picture, &garden, maze, budget)?,
            _ => None,
        };
        match file {
            None => terminal::print_styled(&picture::text(&picture, terminal::colours()))?,
            Some((target, Format::Png, scale)) => save(&target, &picture::png(&picture, scale)?)?,
            Some((target, Format::Svg, scale)) => {
                let legend = self.legend.then(|| Legend { headline: headline(&garden, &verdict), shading });
                save(
                    &target,
                    picture::svg(&picture, scale, &subject.file_name(), legend.as_ref()).as_bytes(),
                )?
            }
        }
        let Some(Err(fault)) = verdict else { return Ok(Exit::Done) };
        say!("invalid, as marked: {subject}: {fault}");
        Ok(Exit::Invalid)
    }

    /// With the judge's verdict, if there is a maze.
    fn draw(&self, garden: &Garden) -> Result<(Picture, Option<Result<Maze, Fault>>)> {
        let Some(source) = &self.maze else { return Ok((picture::of_garden(garden), None)) };
        let plan = source.plan()?;
        let verdict = judge(garden, plan.clone());
        let mut picture = match &verdict {
            Err(fault @ Fault::WrongSize { .. }) => bail!(InvalidMaze(format!("{source}: {fault}"))),
            Err(_) => picture::of_invalid_maze(garden, &plan),
            Ok(_) => picture::of_maze(&plan),
        };
        if self.tree {
            picture::add_edges(&mut picture, &plan);
        }
        Ok((picture, Some(verdict)))
    }

    fn cropped<T: Copy>(&self, whole: Grid<T>) -> Result<Grid<T>> {
        Ok(self.crop.map(|crop| crop.apply(&whole)).transpose()?.unwrap_or(whole))
    }

    /// The file, its format and the scale. They are checked before any time goes to prices.
    fn open(&self, path: &Path, picture: &Picture, subject: &Source) -> Result<(Target, Format, usize)> {
        let target = Target::new(path, [&self.garden, subject], self.overwrite)?;
        target.fate(|kind| kind == Kind::Picture)?;
        let format =
            match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
                Some("png") => Format::Png,
                Some("svg") => Format::Svg,
                _ => bail!("cannot tell the format of {}: its name must end in .png or .svg", path.display()),
            };
        let scale = picture::scale(picture.size(), self.scale, self.tree);
        ensure!(scale <= MOST_SCALE, "--scale may be at most {MOST_SCALE}");
        if format == Format::Png {
            ensure!(!self.legend, "--legend needs an SVG");
            ensure!(
                !self.tree || scale >= LEAST_SCALE_WITH_EDGES,
                "--tree needs a --scale of {LEAST_SCALE_WITH_EDGES} or more in a PNG"
            );
            picture::pixels(picture, scale)?;
        }
        Ok((target, format, scale))
    }

    fn shade(
        &self,
        picture: &mut Picture,
        garden: &Garden,
        maze: &Maze,
        budget: Budget,
    ) -> Result<Option<Shading>> {
        let (budget, mut run) = (budget.or_until(&signals::interrupt()), nowruz::Run::new(garden, 0));
        self.memory.into_iter().for_each(|bytes| run.set_memory(bytes));
        let memory = run.memory_for_prices();
        let losses = nowruz_driver::on_threads(cores(), || {
            Losses::of(run.prices().0.regions(), maze, memory, &budget)
        });
        let Some(Losses { mut cells, bound, root, has_rival }) = losses else {
            say!("note: a maze without leaves lies in no region, so it has no losses to show");
            return Ok(None);
        };
        cells[root] = 0;
        let shading = picture::shade(picture, &self.cropped(cells)?);
        // Rounded up, it is still a bound.
        let bound = (100.0 * bound as f64 / f64::from(Prices::LEAF)).ceil() / 100.0;
        let (leaves, lost) = (maze.leaves(), bound - f64::from(maze.leaves()));
        let verdict = if lost < 1.0 { ", so no maze there has more" } else { "" };
        say!(
            "{leaves} leaves, and in all {lost:.2} lost against the bound of {bound:.2} for their region{verdict}"
        );
        if has_rival {
            say!("note: another region, which is not shaded, may hold more");
        }
        let Shading { darkest, spread } = shading;
        say!(
            "the shades go from 0 to {darkest} leaves lost in 100 cells, blurred over about {spread} x {spread}"
        );
        Ok(Some(shading))
    }
}

fn save(target: &Target, picture: &[u8]) -> Result<()> {
    target.write(target.fate(|kind| kind == Kind::Picture)?, |file| file.write_all(picture))
}

fn headline(garden: &Garden, verdict: &Option<Result<Maze, Fault>>) -> String {
    match verdict {
        None => format!("A garden of {}", garden.size()),
        Some(Ok(maze)) => describe(garden, maze.leaves()),
        Some(Err(_)) => "An invalid maze".into(),
    }
}
