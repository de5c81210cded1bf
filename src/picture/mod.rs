//! Pictures of gardens and mazes.

mod crop;
mod legend;
mod paint;
mod png;
mod shading;
mod svg;
mod text;

use std::num::NonZeroUsize;

use nowruz_common::block::{self, CENTRE, SIDES};
use nowruz_common::{Cell, Garden, Grid, Ground, Plan, Size, flawed_cells};

pub(crate) use self::crop::Crop;
pub(crate) use self::legend::Legend;
use self::paint::{Colour, Paint};
pub(crate) use self::png::{pixels, png};
pub(crate) use self::shading::{Shading, shade};
pub(crate) use self::svg::svg;
pub(crate) use self::text::text;

pub(crate) type Picture = Grid<Tile>;

/// What a cell is drawn as.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    colour: Colour,
    /// The sides of its block on which an edge of the tree is drawn.
    edges: u16,
}

impl From<Paint> for Tile {
    fn from(paint: Paint) -> Self {
        Self { colour: Colour { paint, shade: None }, edges: 0 }
    }
}

pub(crate) fn of_garden(garden: &Garden) -> Picture {
    garden.ground().map(|&ground| if ground == Ground::Rock { Paint::Rock } else { Paint::Path }.into())
}

pub(crate) fn of_maze(plan: &Plan) -> Picture {
    let paint = |at| match plan[at] {
        Cell::Rock => Paint::Rock,
        Cell::Bush => Paint::Bush,
        Cell::Open if plan.is_leaf(at) => Paint::Leaf,
        Cell::Open => Paint::Path,
    };
    Grid::from_fn(plan.size(), |at| paint(at).into())
}

/// The plan must have the garden's size.
pub(crate) fn of_invalid_maze(garden: &Garden, plan: &Plan) -> Picture {
    let mut picture = of_maze(plan);
    let flawed = flawed_cells(garden, plan);
    plan.size().positions().filter(|&at| flawed[at]).for_each(|at| picture[at] = Paint::Flaw.into());
    picture
}

/// Whether these are the first bytes of a PNG or an SVG that this or an earlier release drew.
pub(crate) fn is_ours(start: &[u8]) -> bool {
    png::is_ours(start) || svg::is_ours(start)
}

/// Joins each two open neighbours.
pub(crate) fn add_edges(picture: &mut Picture, plan: &Plan) {
    for at in plan.size().positions() {
        let open = block::open(plan, at);
        picture[at].edges = if open & CENTRE == 0 { 0 } else { (open & SIDES) as u16 };
    }
}

/// An edge needs a pixel on either side.
pub(crate) const LEAST_SCALE_WITH_EDGES: usize = 3;

/// The pixels along a cell's side: as asked, or else as many as a screen has room for.
pub(crate) fn scale(size: Size, asked: Option<NonZeroUsize>, has_edges: bool) -> usize {
    const LONGEST_SIDE: usize = 2048;
    const LARGEST_CELL: usize = 18;
    let least = if has_edges { LEAST_SCALE_WITH_EDGES } else { 1 };
    asked.map_or((LONGEST_SIDE / size.rows().max(size.cols())).clamp(least, LARGEST_CELL), usize::from)
}
