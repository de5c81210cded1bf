//! What each cell is drawn as, in any format.

use nowruz_common::block::{self, CENTRE, SIDES};
use nowruz_common::{Cell, Garden, Grid, Ground, Plan, flawed_cells};

use crate::paint::{Colour, Paint};

pub(crate) type Tiles = Grid<Tile>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) colour: Colour,
    /// The sides of its block on which an edge of the tree is drawn.
    pub(crate) edges: u16,
}

impl From<Paint> for Tile {
    fn from(paint: Paint) -> Self {
        Self { colour: Colour { paint, shade: None }, edges: 0 }
    }
}

pub(crate) fn of_garden(garden: &Garden) -> Tiles {
    garden.ground().map(|ground| match ground {
        Ground::Rock => Paint::Rock.into(),
        Ground::Free => Paint::Path.into(),
        Ground::Kept => Paint::Kept.into(),
    })
}

pub(crate) fn of_maze(garden: &Garden, plan: &Plan) -> Tiles {
    let paint = |at| match plan[at] {
        Cell::Rock => Paint::Rock,
        Cell::Bush => Paint::Bush,
        Cell::Open if garden.is_kept(at) => Paint::Kept,
        Cell::Open if plan.is_leaf(at) => Paint::Leaf,
        Cell::Open => Paint::Path,
    };
    Grid::from_fn(plan.size(), |at| paint(at).into())
}

/// The plan must have the garden's size.
pub(crate) fn of_invalid_maze(garden: &Garden, plan: &Plan) -> Tiles {
    let (mut tiles, flawed) = (of_maze(garden, plan), flawed_cells(garden, plan));
    plan.size().positions().filter(|&at| flawed[at]).for_each(|at| tiles[at] = Paint::Flaw.into());
    tiles
}

/// Joins each two open neighbours.
pub(crate) fn add_edges(tiles: &mut Tiles, plan: &Plan) {
    for at in plan.size().positions() {
        let open = block::open(plan, at);
        tiles[at].edges = if open & CENTRE == 0 { 0 } else { (open & SIDES) as u16 };
    }
}
