//! Seeded random gardens. The same arguments give the same garden on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Garden, Grid, Ground, Position, Size};

/// The share of a diagonal wall's cells that are gaps.
const GAP_SHARE: f64 = 0.15;

/// A kind of garden with walls, here with a pitch of 3:
///
/// ```text
///   rooms        lanes        diagonals
///   ........     ........     ..#..#..
///   ..#..#..     ........     .#.....#
///   .##.##.#     ######..     ...#..#.
///   .....#..     ........     ..#.....
///   ..#.....     ........     .#......
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walls {
    /// Square rooms, with a door in each wall.
    Rooms,
    /// Corridors that fork and never meet again.
    Lanes,
    /// Walls that slant, with gaps at random.
    Diagonals,
}

/// The cells from one wall to the next, wall included. It is at least 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch(usize);

impl Pitch {
    /// `None` under 2, or over [`Size::MAX_SIDE`].
    pub fn new(cells: usize) -> Option<Self> {
        (2..=Size::MAX_SIDE).contains(&cells).then_some(Self(cells))
    }
}

/// Where the rocks of a random garden lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout(Rocks);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rocks {
    Scattered { share: f64 },
    Walled(Walls, Pitch),
}

/// An option that makes no [`Layout`]. Each message begins with the option's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadLayout {
    #[error("rocks must be a share from 0 to 1, such as 0.15 for 15%")]
    Share,
    #[error("pitch must be from 2 to {}", Size::MAX_SIDE)]
    Pitch,
    #[error("pitch needs a kind with walls")]
    PitchWithoutWalls,
    #[error("rocks is for scattered rocks, and not for a kind with walls")]
    ShareWithWalls,
}

impl Layout {
    /// Without `walls`, scattered rocks, whose share is 0.1 by default. The `pitch` is the cells from one wall to the
    /// next, wall included. By default it is 8 for rooms, and else 4.
    pub fn new(walls: Option<Walls>, rocks: Option<f64>, pitch: Option<usize>) -> Result<Self, BadLayout> {
        Ok(Self(match (walls, rocks, pitch) {
            (None, Some(share), None) if !(0.0..=1.0).contains(&share) => return Err(BadLayout::Share),
            (None, share, None) => Rocks::Scattered { share: share.unwrap_or(0.1) },
            (Some(walls), None, pitch) => {
                let usual = if walls == Walls::Rooms { 8 } else { 4 };
                Rocks::Walled(walls, Pitch::new(pitch.unwrap_or(usual)).ok_or(BadLayout::Pitch)?)
            }
            (None, ..) => return Err(BadLayout::PitchWithoutWalls),
            (Some(_), ..) => return Err(BadLayout::ShareWithWalls),
        }))
    }

    /// A garden without `k`. The same arguments give the same garden on every machine and in every release.
    pub fn generate(self, size: Size, seed: u64) -> Garden {
        match self.0 {
            Rocks::Scattered { share } => generate(size, share, seed),
            Rocks::Walled(walls, pitch) => generate_walled(size, walls, pitch, seed),
        }
    }
}

/// A garden without `k` in which each cell is a rock with chance `rock_share`.
///
/// The same arguments give the same garden on every machine and in every release.
pub fn generate(size: Size, rock_share: f64, seed: u64) -> Garden {
    let mut dice = Dice::new(seed);
    Garden::new(Grid::from_fn(size, |_| rock_if(dice.unit() < rock_share)), None)
}

/// A garden without `k` that has walls.
pub fn generate_walled(size: Size, walls: Walls, Pitch(pitch): Pitch, seed: u64) -> Garden {
    let mut dice = Dice::new(seed);
    let ground = match walls {
        Walls::Rooms => FloorPlan::new(size, pitch).with_doors(&mut dice),
        Walls::Lanes => FloorPlan::new(size, pitch).with_lanes(&mut dice),
        Walls::Diagonals => Grid::from_fn(size, |at| {
            rock_if((at.row + at.col) % pitch == pitch - 1 && dice.unit() >= GAP_SHARE)
        }),
    };
    Garden::new(ground, None)
}

fn rock_if(is_rock: bool) -> Ground {
    if is_rock { Ground::Rock } else { Ground::Free }
}

/// It takes raw bits, since rand's distributions may change between its versions.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get((self.unit() * choices.len() as f64) as usize).copied()
    }
}

/// Square rooms, with a closed wall between each two. Those at the right and the bottom may be cut short.
struct FloorPlan {
    ground: Grid<Ground>,
    pitch: usize,
    /// The rows and columns of rooms.
    rooms: Size,
}

impl FloorPlan {
    fn new(size: Size, pitch: usize) -> Self {
        let ground =
            Grid::from_fn(size, |at| rock_if(at.row % pitch == pitch - 1 || at.col % pitch == pitch - 1));
        let rooms = Size::new(size.rows().div_ceil(pitch), size.cols().div_ceil(pitch));
        Self { ground, pitch, rooms: rooms.expect("there are no more rooms than cells") }
    }

    /// The cells of the wall between two neighbouring rooms, without its corners.
    fn wall(&self, one: Position, other: Position) -> Vec<Position> {
        let (room, last) = (one.min(other), self.pitch - 1);
        let cell = |along| {
            let (row, col) = if one.row == other.row { (along, last) } else { (last, along) };
            Position { row: room.row * self.pitch + row, col: room.col * self.pitch + col }
        };
        (0..last).map(cell).filter(|&at| self.ground.size().contains(at)).collect()
    }

    fn with_doors(mut self, dice: &mut Dice) -> Grid<Ground> {
        for room in self.rooms.positions() {
            for next in self.rooms.neighbours(room).filter(|&next| next > room) {
                let door = dice.pick(&self.wall(room, next)).expect("a wall has cells");
                self.ground[door] = Ground::Free;
            }
        }
        self.ground
    }

    /// A random walk that backs up at dead ends, and takes away each wall that it goes through.
    fn with_lanes(mut self, dice: &mut Dice) -> Grid<Ground> {
        let (mut path, mut is_new) =
            (vec![Position::default()], Grid::from_fn(self.rooms, |at| at != Position::default()));
        while let Some(room) = path.pop() {
            let ways = Vec::from_iter(self.rooms.neighbours(room).filter(|&next| is_new[next]));
            if let Some(next) = dice.pick(&ways) {
                self.wall(room, next).into_iter().for_each(|at| self.ground[at] = Ground::Free);
                is_new[next] = false;
                path.extend([room, next]);
            }
        }
        self.ground
    }
}
