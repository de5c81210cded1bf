//! A region's tiles, their doors, and their shapes. Tiles with the same shape are solved once.

use hashbrown::HashMap;
use itertools::iproduct;
use nowruz_bound::Direction;
use nowruz_common::block::{Block, CENTRE, EAST, NORTH, SOUTH, WEST};
use nowruz_common::{Garden, Grid, Ground, Position, Size};

use super::door::{Side, open_flanks};
use super::patches::Patch;
use crate::constants::{MOST_DOORS, WIDEST_TILE};
use crate::frontier::area::Area;

/// The most rows of a shape whose fillings are listed. A listed cell's row must fit in a byte.
const LONGEST: usize = u8::MAX as usize;

pub(super) struct Tiling {
    pub(super) shapes: Vec<Shape>,
    pub(super) tiles: Vec<Tile>,
    /// Each door's first and second side.
    pub(super) doors: Vec<[Doorway; 2]>,
    pub(super) kept_cells: usize,
    /// What the tiles are expected to gain, for each free cell.
    pub(super) promise: f64,
}

pub(super) struct Tile {
    pub(super) shape: usize,
    /// In the order of its shape's.
    pub(super) doors: Vec<usize>,
    frame: Frame,
}

/// One side of a door.
#[derive(Clone, Copy, Default)]
pub(super) struct Doorway {
    pub(super) tile: usize,
    /// Its place among that tile's doors.
    pub(super) slot: usize,
}

/// A tile as a garden of its own, turned so that its rows are short. All is rock but its cells and its halo.
pub(super) struct Shape {
    pub(super) garden: Garden,
    /// The rows and the columns without the halo.
    pub(super) own: Area,
    pub(super) doors: Vec<ShapeDoor>,
    /// Those that have this shape.
    pub(super) tiles: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct ShapeDoor {
    pub(super) first: Position,
    pub(super) direction: Direction,
    pub(super) side: Side,
}

/// Where a shape's garden lies in the region. Transposing keeps the order of a door's cells.
#[derive(Clone, Copy)]
struct Frame {
    corner: Position,
    is_transposed: bool,
}

impl Tiling {
    pub(super) fn new(region: &Garden, patches: &[Patch]) -> Self {
        let mut owners = region.ground().map(|_| u32::MAX);
        for (patch, number) in patches.iter().zip(0..) {
            patch.cells().for_each(|at| owners[at] = number);
        }
        let (shapes, tiles, doors) = Default::default();
        let mut tiling = Self { shapes, tiles, doors, kept_cells: region.kept_cells(), promise: 0.0 };
        let (mut shape_numbers, mut door_numbers) = (HashMap::new(), HashMap::new());
        for (patch, tile) in patches.iter().zip(0..) {
            let (frame, ground, own) = cut_out(region, patch, |at| owners[at] == tile);
            let shape = *shape_numbers.entry((ground, own)).or_insert_with_key(|(ground, own)| {
                tiling.shapes.push(Shape::new(Garden::new(ground.clone(), None), own.clone()));
                tiling.shapes.len() - 1
            });
            tiling.add(shape, frame, &mut door_numbers);
        }
        tiling
    }

    fn add(&mut self, shape: usize, frame: Frame, door_numbers: &mut HashMap<[Position; 2], usize>) {
        let tile = self.tiles.len();
        let door = |(slot, door): (usize, &ShapeDoor)| {
            let number = *door_numbers.entry(door.cells().map(|at| frame.outer(at))).or_insert_with(|| {
                self.doors.push(Default::default());
                self.doors.len() - 1
            });
            self.doors[number][door.side as usize] = Doorway { tile, slot };
            number
        };
        let doors = self.shapes[shape].doors.iter().enumerate().map(door).collect();
        self.tiles.push(Tile { shape, doors, frame });
        self.shapes[shape].tiles.push(tile);
    }

    pub(super) fn open_flanks(&self, door: usize) -> usize {
        let [Doorway { tile, slot }, _] = self.doors[door];
        let shape = self.shape_of(tile);
        open_flanks(|at| shape.garden.is_free(at), shape.doors[slot].cells())
    }

    pub(super) fn shape_of(&self, tile: usize) -> &Shape {
        &self.shapes[self.tiles[tile].shape]
    }
}

impl Tile {
    /// Where a cell of its shape lies in the region.
    pub(super) fn outer(&self, at: Position) -> Position {
        self.frame.outer(at)
    }
}

impl Frame {
    fn outer(self, at: Position) -> Position {
        let [row, col] = if self.is_transposed { [at.col, at.row] } else { [at.row, at.col] };
        Position { row: self.corner.row + row, col: self.corner.col + col }
    }
}

/// A patch's rectangle, with a line more on each side where the region has one.
fn cut_out(region: &Garden, patch: &Patch, owns: impl Fn(Position) -> bool) -> (Frame, Grid<Ground>, Area) {
    let ([rows, cols], size) = (patch.spans(), region.size());
    let corner = Position { row: rows.start.saturating_sub(1), col: cols.start.saturating_sub(1) };
    let frame = Frame { corner, is_transposed: cols.len() > rows.len() };
    let mut sides = [size.rows().min(rows.end + 1) - corner.row, size.cols().min(cols.end + 1) - corner.col];
    let mut own =
        [rows.start - corner.row..rows.end - corner.row, cols.start - corner.col..cols.end - corner.col];
    if frame.is_transposed {
        sides.reverse();
        own.reverse();
    }
    let ground = |at| match frame.outer(at) {
        at if owns(at) || size.neighbours(at).any(&owns) => region.ground()[at],
        _ => Ground::Rock,
    };
    let (size, [rows, cols]) = (Size::new(sides[0], sides[1]).expect("it lies within the region"), own);
    (frame, Grid::from_fn(size, ground), Area { rows, cols })
}

impl Shape {
    fn new(garden: Garden, own: Area) -> Self {
        let mut shape = Self { garden, own, doors: Vec::new(), tiles: Vec::new() };
        let door = |(first, direction): (Position, Direction)| {
            let cells = [first, direction.after(first)];
            let side = match cells.map(|at| shape.owns(at)) {
                [true, false] => Side::First,
                [false, true] => Side::Second,
                _ => return None,
            };
            cells.iter().all(|&at| shape.garden.is_free(at)).then_some(ShapeDoor { first, direction, side })
        };
        shape.doors = iproduct!(shape.garden.size().positions(), [Direction::Right, Direction::Down])
            .filter_map(door)
            .collect();
        shape
    }

    pub(super) fn can_be_listed(&self) -> bool {
        self.doors.len() <= MOST_DOORS && self.own.cols.len() <= WIDEST_TILE && self.own.rows.end <= LONGEST
    }

    pub(super) fn owns(&self, at: Position) -> bool {
        self.own.holds(at)
    }

    /// Its garden with rocks on the halo.
    pub(super) fn alone(&self) -> Garden {
        let ground = |at| if self.owns(at) { self.garden.ground()[at] } else { Ground::Rock };
        Garden::new(Grid::from_fn(self.garden.size(), ground), None)
    }

    /// Among its own.
    pub(super) fn kept_cells(&self) -> usize {
        self.garden.kept().filter(|&at| self.owns(at)).count()
    }
}

impl ShapeDoor {
    pub(super) fn cells(self) -> [Position; 2] {
        [self.first, self.direction.after(self.first)]
    }

    pub(super) fn own_cell(self) -> Position {
        self.cells()[self.side as usize]
    }

    /// Its first and its second cell, in the block of the tile's own.
    pub(super) fn in_block(self) -> [Block; 2] {
        match (self.side, self.direction) {
            (Side::First, Direction::Right) => [CENTRE, EAST],
            (Side::First, Direction::Down) => [CENTRE, SOUTH],
            (Side::Second, Direction::Right) => [WEST, CENTRE],
            (Side::Second, Direction::Down) => [NORTH, CENTRE],
        }
    }
}
