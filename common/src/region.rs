//! Free regions: the sets of free cells that rocks cut off from each other.
//!
//! A tree lies within one region, so solvers work on each as a garden of its own. With kept cells, only their region counts.
//! Regions with the same shape are *copies* of the first of them. They share its rank, and so all that is known of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::no_maze::kept_cycle;
use crate::{Cell, Fault, Garden, Grid, Ground, Maze, NoMaze, Plan, Position, Size, judge};

const UNLABELLED: u32 = 0;

/// The regions of a garden that can hold a leaf: those with two or more cells, and with all the kept cells.
pub struct Regions {
    garden: Garden,
    labels: Grid<u32>,
    by_rank: Vec<Region>,
    copies: Vec<Region>,
    /// How many regions have each number of cells, whether they can hold a maze or not.
    pub(crate) sizes: BTreeMap<usize, usize>,
    conflict: Option<NoMaze>,
}

/// One free region. It is kept small, since a garden can have millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    rank: u32,
    label: u32,
    count_bound: u32,
    cells: u32,
    /// Its first cell in reading order has this column.
    first_col: u16,
    top_left: [u16; 2],
    bottom_right: [u16; 2],
}

impl Regions {
    /// Finds the regions, in time linear in the area.
    pub fn of(garden: &Garden) -> Self {
        let mut labels = garden.ground().map(|_| UNLABELLED);
        let (mut by_rank, mut sizes) = (Vec::new(), BTreeMap::new());
        let (mut copies, mut by_shape) = (Vec::new(), HashMap::new());
        for at in garden.size().positions() {
            if (labels[at] == UNLABELLED) & garden.is_free(at) && garden.free_neighbours(at).next().is_some()
            {
                let (region, fingerprint) =
                    flood(garden, &mut labels, at, (by_rank.len() + copies.len()) as u32 + 1);
                *sizes.entry(region.cells()).or_default() += 1;
                // Kept cells make a region unlike any.
                let original: Region = *by_shape.entry(fingerprint).or_insert(region);
                match original != region
                    && garden.kept_cells() == 0
                    && have_same_shape(&labels, [original, region])
                {
                    true => copies.push((original.label, region)),
                    false => by_rank.push(region),
                }
            }
        }
        let (conflict, home) = (conflict(garden, &labels), garden.kept().next().map(|at| labels[at]));
        by_rank.retain(|region| conflict.is_none() && home.is_none_or(|home| home == region.label));
        let copies = rank(&mut by_rank, copies);
        Self { garden: garden.clone(), labels, by_rank, copies, sizes, conflict }
    }

    /// The whole garden.
    pub fn garden(&self) -> &Garden {
        &self.garden
    }

    /// The cells of the largest region.
    pub fn largest(&self) -> usize {
        // A lone free cell is no region for the solvers, but it is one for whoever asks for the largest.
        self.sizes.keys().last().copied().unwrap_or_else(|| self.garden.free_cells().min(1))
    }

    /// Why the kept cells rule out any maze, if that shows at a glance. There is then no region.
    pub(crate) fn conflict(&self) -> Option<&NoMaze> {
        self.conflict.as_ref()
    }

    /// The regions by falling [`Region::count_bound`], without their copies.
    pub fn by_rank(&self) -> &[Region] {
        &self.by_rank
    }

    /// The regions and their copies, in no order.
    pub fn all(&self) -> impl Iterator<Item = Region> {
        self.by_rank.iter().chain(&self.copies).copied()
    }

    /// The region's rectangle as a garden, with rocks on every cell outside the region.
    pub fn plot(&self, region: Region) -> Garden {
        Garden::new(self.cut(region, self.garden.ground(), Ground::Rock), None)
    }

    /// The region that holds a maze's tree, and the maze laid out on its [plot](Self::plot).
    pub fn crop(&self, maze: &Maze) -> Option<(Region, Plan)> {
        let whole = maze.plan();
        let open = whole.size().positions().find(|&at| whole[at] == Cell::Open)?;
        let region = self.all().find(|&region| self.holds(region, open))?;
        Some((region, self.cut(region, whole, Cell::Rock)))
    }

    /// The region's rectangle of a grid, with `rock` outside the region.
    fn cut<T: Copy>(&self, region: Region, whole: &Grid<T>, rock: T) -> Grid<T> {
        let (size, Position { row: top, col: left }) = (region.size(), region.outer(Position::default()));
        let mut cells = Vec::with_capacity(size.area());
        for row in top..top + size.rows() {
            let labelled = whole.row(row)[left..][..size.cols()].iter().zip(&self.labels.row(row)[left..]);
            cells.extend(labelled.map(|(&cell, &label)| if label == region.label { cell } else { rock }));
        }
        Grid::from_cells(size, cells)
    }

    /// The maze of the whole garden that has the open cells of a plan on the region's [plot](Self::plot).
    pub fn embed(&self, region: Region, plan: &Plan) -> Result<Maze, Fault> {
        let mut whole = Plan::planted(&self.garden, |_| false);
        let Position { row: top, col: left } = region.outer(Position::default());
        for (cells, row) in plan.rows().zip(top..) {
            for (outer, &cell) in whole.row_mut(row)[left..].iter_mut().zip(cells) {
                *outer = if cell == Cell::Open { cell } else { *outer };
            }
        }
        judge(&self.garden, whole)
    }

    /// Whether a cell of the garden lies in the region.
    pub fn holds(&self, region: Region, at: Position) -> bool {
        self.labels[at] == region.label
    }
}

/// Each copy comes with its original's label, and is returned with its rank.
fn rank(originals: &mut [Region], copies: Vec<(u32, Region)>) -> Vec<Region> {
    originals.sort_by_key(|region| Reverse(region.count_bound));
    originals.iter_mut().zip(0..).for_each(|(region, rank)| region.rank = rank);
    let ranks: HashMap<_, _> = originals.iter().map(|region| (region.label, region.rank)).collect();
    copies.into_iter().map(|(label, copy)| Region { rank: ranks[&label], ..copy }).collect()
}

fn have_same_shape(labels: &Grid<u32>, [one, other]: [Region; 2]) -> bool {
    let holds = |region: Region, at| labels[region.outer(at)] == region.label;
    one.size() == other.size() && one.size().positions().all(|at| holds(one, at) == holds(other, at))
}

/// Kept cells in two regions, or on a cycle. A lone cell has no label, and is a region of its own.
fn conflict(garden: &Garden, labels: &Grid<u32>) -> Option<NoMaze> {
    let mut kept = garden.kept();
    let first = kept.next()?;
    let apart = kept.find(|&at| labels[at] != labels[first] || labels[at] == UNLABELLED);
    apart.map(|other| NoMaze::Apart([first, other])).or_else(|| kept_cycle(garden).map(NoMaze::Cycle))
}

/// The region of the cell `first`, and a hash of its shape. It is labelled run by run, which is faster than cell by cell.
fn flood(garden: &Garden, labels: &mut Grid<u32>, first: Position, label: u32) -> (Region, u64) {
    let (mut top_left, mut bottom_right) = (first, first);
    let (mut cells, mut forks, mut fingerprint) = (0, 0, 0u64);
    let mut seeds = vec![first];
    while let Some(seed @ Position { row, .. }) = seeds.pop() {
        if labels[seed] != UNLABELLED {
            continue;
        }
        let run = free_run(garden, seed);
        labels.row_mut(row)[run.clone()].fill(label);
        let (mut contacts, mut ends_touch) = (0, [false; 2]);
        for beside in [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < garden.size().rows()) {
            let (grounds, labels) =
                (&garden.ground().row(beside)[run.clone()], &labels.row(beside)[run.clone()]);
            let mut was_free = false;
            for ((&ground, &label), col) in grounds.iter().zip(labels).zip(run.clone()) {
                let is_free = ground != Ground::Rock;
                // A branch would be mispredicted.
                seeds.push(Position { row: beside, col });
                seeds.truncate(seeds.len() - usize::from(!is_free | was_free | (label != UNLABELLED)));
                (was_free, contacts) = (is_free, contacts + u32::from(is_free));
            }
            ends_touch = [ends_touch[0] | (grounds[0] != Ground::Rock), ends_touch[1] | was_free];
        }
        // Within a run each contact is a third or fourth neighbour. At its ends the first is only the second.
        if run.len() > 1 {
            forks += contacts - u32::from(ends_touch[0]) - u32::from(ends_touch[1]);
        }
        top_left.col = top_left.col.min(run.start);
        bottom_right = Position { row: bottom_right.row.max(row), col: bottom_right.col.max(run.end - 1) };
        let offset = ((row - first.row) << 13) + Size::MAX_SIDE + run.start - first.col;
        let word = (offset as u64) << 13 | run.len() as u64;
        fingerprint = (fingerprint.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        cells += run.len() as u32;
    }
    // A tree has 2 + sum(degree - 2) leaves, summed over its inner cells, and no degree is above 4.
    let count_bound = (2 + forks).min(2 * (cells + 1) / 3);
    let [top_left, bottom_right] = [top_left, bottom_right].map(|at| [at.row as u16, at.col as u16]);
    (
        Region { rank: 0, label, count_bound, cells, first_col: first.col as u16, top_left, bottom_right },
        fingerprint,
    )
}

/// The columns of the free cells that lie in one piece with `at` in its row.
fn free_run(garden: &Garden, at: Position) -> Range<usize> {
    let (left, right) = garden.ground().row(at.row).split_at(at.col);
    let is_free = |ground: &&Ground| **ground != Ground::Rock;
    at.col - left.iter().rev().take_while(is_free).count()..at.col + right.iter().take_while(is_free).count()
}

impl Region {
    /// Its place in [`Regions::by_rank`], or its original's.
    pub fn rank(self) -> usize {
        self.rank as usize
    }

    /// A number of leaves that no tree in the region exceeds, from counting alone.
    pub fn count_bound(self) -> u32 {
        self.count_bound
    }

    /// The number of its cells.
    pub fn cells(self) -> usize {
        self.cells as usize
    }

    /// Its first cell in reading order.
    pub fn first_cell(self) -> Position {
        Position { row: self.top_left[0].into(), col: self.first_col.into() }
    }

    /// The size of the smallest rectangle around the region.
    pub fn size(self) -> Size {
        let side = |axis: usize| usize::from(self.bottom_right[axis] - self.top_left[axis]) + 1;
        Size::new(side(0), side(1)).expect("a region lies within its garden")
    }

    /// Where a cell of its [plot](Regions::plot) lies in the garden.
    pub fn outer(self, at: Position) -> Position {
        let [top, left] = self.top_left.map(usize::from);
        Position { row: top + at.row, col: left + at.col }
    }
}
