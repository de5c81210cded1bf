//! Pictures of gardens and mazes, as PNG, SVG, text and a table.

mod crop;
mod error;
mod legend;
mod paint;
mod png;
mod ruler;
mod shading;
mod shares;
mod source;
mod svg;
mod table;
mod text;
mod tiles;

use std::num::NonZeroUsize;

use nowruz_common::{Fault, Garden, Grid, Plan, Size, judge};

pub use self::crop::Crop;
pub use self::error::Error;
use self::legend::{Key, Legend};
pub use self::paint::Paint;
use self::ruler::Ruler;
pub use self::shading::Shading;
pub use self::shares::table_of_shares;
pub use self::text::Colours;
use self::tiles::Tiles;

/// By default a picture fits a screen, and a cell is no larger than it needs to be.
const DEFAULT_SIDE: usize = 2048;
const DEFAULT_SCALE: usize = 18;
const MOST_SCALE: usize = 1000;

/// An edge needs a pixel on either side, and a cell some pixels between its lines.
const LEAST_SCALE_WITH_EDGES: usize = 3;

/// What to draw. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Only this part.
    pub crop: Option<Crop>,
    /// The pixels along a cell's side, up to 1,000. By default up to 18, for a picture of up to 2,048.
    pub scale: Option<NonZeroUsize>,
    /// Also the tree's edges.
    pub tree: bool,
    /// Also lines between the cells, and the numbers of the rows and columns. Text gets only the numbers.
    pub grid: bool,
    /// Only two paints: [`Paint::Path`] for each open cell, and [`Paint::Rock`] for rocks and bushes. Flaws are still marked.
    pub plain: bool,
    /// A PNG or an SVG also holds the whole garden and the plan as text, for [`Picture::read`].
    pub source: bool,
}

impl Options {
    fn has_lines(&self) -> bool {
        self.tree || self.grid
    }
}

/// A garden or a maze, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Picture {
    tiles: Tiles,
    options: Options,
    scale: usize,
    /// For the legend.
    headline: String,
    fault: Option<Fault>,
    key: Key,
    source: Option<String>,
}

impl Picture {
    /// A garden, or a plan for it. In a plan that is no valid maze, every flawed cell is marked.
    ///
    /// # Errors
    /// If the plan has another size, the crop lies outside the garden, or the scale is too large.
    pub fn new(garden: &Garden, plan: Option<&Plan>, options: &Options) -> Result<Self, Error> {
        let verdict = plan.map(|plan| (plan, judge(garden, plan.clone())));
        let (mut tiles, headline, fault) = match verdict {
            None => (tiles::of_garden(garden), format!("A garden of {}", garden.size()), None),
            Some((_, Err(fault @ Fault::WrongSize { .. }))) => return Err(Error::Plan(fault)),
            Some((plan, Err(fault))) => {
                (tiles::of_invalid_maze(garden, plan), "An invalid maze".into(), Some(fault))
            }
            Some((plan, Ok(maze))) => (tiles::of_maze(garden, plan), garden.describe(maze.leaves()), None),
        };
        if options.plain {
            tiles = tiles.map(|tile| tile.colour.paint.plain().into());
        }
        if let Some(plan) = plan.filter(|_| options.tree) {
            tiles::add_edges(&mut tiles, plan);
        }
        let source = options.source.then(|| source::text(garden, plan));
        Ok(Self { fault, source, ..Self::of_tiles(tiles, headline, options)? })
    }

    /// A map of how often each cell is open among some mazes. One that is open in all is drawn as a kept cell, and one that is
    /// open in none as a bush. The others are the darker the more often they are shut. The `headline` is for the legend.
    ///
    /// # Errors
    /// If the shares are for a garden of another size, the crop lies outside the garden, or the scale is too large.
    pub fn of_shares(
        garden: &Garden,
        shares: &Grid<f64>,
        headline: &str,
        options: &Options,
    ) -> Result<Self, Error> {
        let tiles = shares::tiles(garden, shares).ok_or(Error::Shares)?;
        Ok(Self { key: Key::Shares, ..Self::of_tiles(tiles, headline.into(), options)? })
    }

    fn of_tiles(tiles: Tiles, headline: String, options: &Options) -> Result<Self, Error> {
        let tiles = options.crop.map(|crop| crop.apply(&tiles)).transpose()?.unwrap_or(tiles);
        let scale = scale(tiles.size(), options)?;
        Ok(Self {
            tiles,
            options: options.clone(),
            scale,
            headline,
            fault: None,
            key: Key::Paints,
            source: None,
        })
    }

    /// Why the plan is no valid maze, if it is none.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// Each cell's paint, for a front end that draws by itself.
    pub fn paints(&self) -> Grid<Paint> {
        self.tiles.map(|tile| tile.colour.paint)
    }

    /// Each cell's [shade](Self::shade), from 0 for no loss to 9.
    pub fn shades(&self) -> Grid<u8> {
        self.tiles.map(|tile| tile.colour.shade.unwrap_or(0))
    }

    fn ruler(&self) -> Option<Ruler> {
        let corner = self.options.crop.map(|crop| crop.corner).unwrap_or_default();
        self.options.grid.then_some(Ruler { corner, size: self.tiles.size(), scale: self.scale })
    }

    /// Shades the picture by the leaves that each cell of the garden loses.
    ///
    /// # Errors
    /// If the losses do not cover the picture.
    pub fn shade(&mut self, losses: &Grid<f32>) -> Result<Shading, Error> {
        let cropped = self.options.crop.map(|crop| crop.apply(losses)).transpose()?;
        let losses = Some(cropped.as_ref().unwrap_or(losses)).filter(|it| it.size() == self.tiles.size());
        let shading = shading::shade(&mut self.tiles, losses.ok_or(Error::Losses)?);
        self.key = Key::Losses(shading);
        Ok(shading)
    }

    /// The width and the height of [`Self::png`], without the work of drawing it.
    ///
    /// # Errors
    /// If a side is too long, or the scale too small for the tree's edges or the grid.
    pub fn png_size(&self) -> Result<[u32; 2], Error> {
        if self.options.has_lines() && self.scale < LEAST_SCALE_WITH_EDGES {
            return Err(Error::TooSmallForEdges);
        }
        png::pixels(&self.tiles, self.scale, self.ruler())
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// As [`Self::png_size`].
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        Ok(png::png(&self.tiles, self.scale, self.ruler(), self.png_size()?, self.source.as_deref())
            .expect("a PNG in memory cannot fail"))
    }

    /// The text of an SVG file, with a key under it if it has a `legend`.
    pub fn svg(&self, title: &str, legend: bool) -> String {
        let legend = legend.then_some(Legend { headline: &self.headline, key: self.key });
        svg::svg(&self.tiles, self.scale, self.ruler(), title, legend.as_ref(), self.source.as_deref())
    }

    /// Lines for a terminal that has these colours.
    pub fn text(&self, colours: Colours) -> String {
        let text = text::text(&self.tiles, colours);
        self.ruler().map(|ruler| text::numbered(&text, ruler, colours)).unwrap_or(text)
    }

    /// CSV with no header, for a game engine: 0 for a path, 1 a rock, 2 a bush, 3 a leaf and 4 a kept cell.
    ///
    /// # Errors
    /// If the plan is no valid maze, since a table cannot mark its flaws.
    pub fn table(&self) -> Result<String, Error> {
        self.fault.map_or_else(|| Ok(table::table(&self.tiles)), |fault| Err(Error::Plan(fault)))
    }

    /// The garden and the plan of an unchanged [table](Self::table), or of a picture that holds its [source](Options::source).
    pub fn read(file: &[u8]) -> Option<(Garden, Option<Plan>)> {
        source::read(file)
    }

    /// Whether a file is this [table](Self::table), or that of another maze among the same rocks.
    pub fn is_table_like(file: &[u8], table: &str) -> bool {
        table::is_like(file, table.as_bytes())
    }

    /// Whether these are the first bytes of a PNG or an SVG that this or an earlier release drew.
    pub fn is_ours(start: &[u8]) -> bool {
        png::is_ours(start) || svg::is_ours(start)
    }
}

fn scale(size: Size, options: &Options) -> Result<usize, Error> {
    let least = if options.has_lines() { LEAST_SCALE_WITH_EDGES } else { 1 };
    let fitting = (DEFAULT_SIDE / size.rows().max(size.cols())).clamp(least, DEFAULT_SCALE);
    Some(options.scale.map_or(fitting, usize::from)).filter(|&scale| scale <= MOST_SCALE).ok_or(Error::Scale)
}
