//! The result of a count, from which mazes are made on demand.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use nowruz_common::{Cell, Garden, Grid, Maze, Plan, Position, Region, Regions, judge};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::symmetry::Symmetries;
use crate::frontier::Paths;

/// All mazes of a garden that have one number of leaves. Two differ if their open cells do, and each has at least one.
///
/// They have an order that depends on the garden alone. Regions come by their first cell. Within one, the earlier of two
/// mazes is open at the first cell where they differ. Cells go by rows, or by columns in a region that is wider than tall.
/// Where only the other way is narrow enough for a sweep, they go that way. Single cells, which have no leaf, go by rows.
///
/// A clone is cheap. It displays as `20 leaves, in 976 mazes`.
#[derive(Clone)]
pub struct Mazes(Arc<Counted>);

struct Counted {
    regions: Arc<Regions>,
    leaves: u32,
    count: BigUint,
    /// Each region that may hold some, with the number of mazes before its own.
    homes: Vec<(Region, BigUint)>,
    /// By a region's rank, which its copies share.
    paths: HashMap<usize, Paths>,
    symmetries: OnceLock<Symmetries>,
}

impl Mazes {
    /// For fewer than two leaves. A single cell has none, and no maze has one.
    pub(super) fn of_lone_cells(regions: Arc<Regions>, leaves: u32) -> Self {
        let count = if leaves == 0 { lone_cells(regions.garden()).count() } else { 0 }.into();
        Self(
            Counted {
                regions,
                leaves,
                count,
                homes: Vec::new(),
                paths: HashMap::new(),
                symmetries: OnceLock::new(),
            }
            .into(),
        )
    }

    pub(super) fn of_regions(regions: Arc<Regions>, leaves: u32, paths: HashMap<usize, Paths>) -> Self {
        let (mut count, mut homes) = (BigUint::ZERO, Vec::new());
        let counted = regions.all().filter(|region| paths.contains_key(&region.rank()));
        for region in counted.sorted_by_key(|region| region.first_cell()) {
            homes.push((region, count.clone()));
            count += paths[&region.rank()].len();
        }
        Self(Counted { regions, leaves, count, homes, paths, symmetries: OnceLock::new() }.into())
    }

    /// Their garden.
    pub fn garden(&self) -> &Garden {
        self.0.regions.garden()
    }

    /// The leaves of each.
    pub fn leaves(&self) -> u32 {
        self.0.leaves
    }

    /// How many there are, exactly.
    pub fn count(&self) -> &BigUint {
        &self.0.count
    }

    /// The maze at this place in the order, counted from 0. `None` past the last.
    pub fn get(&self, place: &BigUint) -> Option<Maze> {
        let Counted { regions, leaves, count, homes, paths, .. } = &*self.0;
        let mut plan = (place < count).then(|| Plan::planted(regions.garden(), |_| false))?;
        let open = match homes[..homes.partition_point(|(_, before)| before <= place)].last() {
            Some((region, before)) => {
                paths[&region.rank()].nth(place - before).into_iter().map(|at| region.outer(at)).collect()
            }
            None => vec![lone_cells(regions.garden()).nth(place.to_usize()?)?],
        };
        open.into_iter().for_each(|at| plan[at] = Cell::Open);
        let maze = judge(regions.garden(), plan).ok().filter(|maze| maze.leaves() == *leaves);
        Some(maze.expect("a counted maze does not pass the judge, which is a fault in this program"))
    }

    /// All of them, in their order. Each is made when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Maze> + Send + Sync + use<> {
        let (mazes, places) = (self.clone(), std::iter::successors(Some(BigUint::ZERO), |it| Some(it + 1u8)));
        places.map_while(move |place| mazes.get(&place)).fuse()
    }

    /// As [`Self::iter`], with only those that [come first](Self::is_first_of_its_kind) of their kind.
    pub fn distinct(&self) -> impl Iterator<Item = Maze> + Send + Sync + use<> {
        let mazes = self.clone();
        self.iter().filter(move |maze| mazes.is_first_of_its_kind(maze))
    }

    /// Whether no turn or reflection of the whole garden makes an earlier one of this.
    ///
    /// # Panics
    /// It may if the maze is not one of them.
    pub fn is_first_of_its_kind(&self, maze: &Maze) -> bool {
        let (symmetries, own) =
            (self.0.symmetries.get_or_init(|| Symmetries::of(self.garden())), self.key(maze.plan()));
        symmetries.images(maze.plan()).all(|image| own <= self.key(&image))
    }

    /// The sort key of a maze: its region's first cell, and whether each cell there is shut.
    fn key(&self, plan: &Plan) -> (Position, Vec<bool>) {
        let first =
            plan.size().positions().find(|&at| plan[at] == Cell::Open).expect("each has an open cell");
        let mut homes = self.0.homes.iter().map(|&(region, _)| region);
        let Some(region) = homes.find(|&region| self.0.regions.holds(region, first)) else {
            return (first, Vec::new());
        };
        let cells = self.0.paths[&region.rank()].open_cells();
        (region.first_cell(), cells.map(|(at, _)| plan[region.outer(at)] != Cell::Open).collect())
    }

    /// Mazes at random, without end unless there are none. They are exactly uniform and independent, so one may repeat.
    /// The same seed gives the same ones on any machine.
    pub fn sample(&self, seed: u64) -> impl Iterator<Item = Maze> + Send + Sync + use<> {
        let (mazes, mut rng) = (self.clone(), Xoshiro256PlusPlus::seed_from_u64(seed));
        // A number with as many bits as the count is under it at least every other time.
        let (bits, words) = (self.count().bits(), self.count().iter_u32_digits().len());
        let mut draw =
            move || BigUint::new((0..words).map(|_| rng.next_u32()).collect()) >> (32 * words as u64 - bits);
        std::iter::from_fn(move || (bits > 0).then(|| mazes.get(&draw()))).flatten()
    }

    /// For each cell, the share of them that leave it open. It is 0 or 1 only where that is exact, and 0 if there are none.
    pub fn shares(&self) -> Grid<f64> {
        let Counted { regions, leaves, count, homes, paths, .. } = &*self.0;
        let mut shares = regions.garden().ground().map(|_| 0.0);
        if *leaves == 0 {
            let each = share(&1u8.into(), count);
            lone_cells(regions.garden()).for_each(|at| shares[at] = each);
        }
        for (region, _) in homes {
            // Regions' rectangles can overlap, so a rock of one may be a cell of another.
            for (at, open) in paths[&region.rank()].open_cells().filter(|(_, open)| open.bits() > 0) {
                shares[region.outer(at)] = share(open, count);
            }
        }
        shares
    }
}

impl fmt::Display for Mazes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Counted { leaves, count, .. } = &*self.0;
        let mazes = if *count == 1u8.into() { "maze" } else { "mazes" };
        write!(out, "{leaves} {}, in {count} {mazes}", if *leaves == 1 { "leaf" } else { "leaves" })
    }
}

impl fmt::Debug for Mazes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Mazes").field("leaves", &self.0.leaves).field("count", &self.0.count).finish()
    }
}

/// Those that are a maze all by themselves.
fn lone_cells(garden: &Garden) -> impl Iterator<Item = Position> {
    let is_maze =
        |&at: &Position| garden.is_free(at) && garden.kept_cells() == usize::from(garden.is_kept(at));
    garden.size().positions().filter(is_maze)
}

/// The `part` is not 0. Both may be past the range of a float, and the share is never rounded to 0 or to 1.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    let surplus = whole.bits().saturating_sub(f64::MAX_EXP as u64 - 1);
    let [top, bottom] =
        [part, whole].map(|number| (number >> surplus).to_f64().expect("any number has a float"));
    if part == whole { 1.0 } else { (top / bottom).clamp(f64::MIN_POSITIVE, 1f64.next_down()) }
}
