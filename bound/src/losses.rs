//! Where a maze falls short of the bound.
//!
//! The bound is the sum of each cell's best pattern, and the worths of a maze's own patterns add up to its leaves.
//! So the gap is the sum of the cells' *losses*: the best worth less that of the maze's pattern. The root is
//! measured against the most that any cell would gain by being the root.

use nowruz_common::block::{self, Block, CENTRE, EAST, NORTH, SOUTH, WEST};
use nowruz_common::{Budget, Grid, Incumbent, Plan, Position, Regions};

use crate::part::Part;
use crate::pattern::{LATER, Pattern};
use crate::tally::Tally;
use crate::tuning::MOST_ROUNDS;
use crate::{instant_bound, region, schedule};

/// In the unit of [`Prices::LEAF`](crate::Prices::LEAF).
pub struct Losses {
    /// For each cell of the garden. None is negative.
    pub cells: Grid<i32>,
    /// The bound of the maze's region, before it is rounded.
    pub bound: i64,
    /// Its loss comes from the choice of a root, and says nothing of the maze around it.
    pub root: Position,
    /// Whether the count of another region is above that bound.
    pub has_rival: bool,
}

impl Losses {
    /// By the prices that the budget allows, which have at least one round.
    pub fn of(regions: &Regions, maze: &Incumbent, memory: usize, budget: &Budget) -> Self {
        Self::within(regions, maze, memory, MOST_ROUNDS, budget)
    }

    fn within(regions: &Regions, maze: &Incumbent, memory: usize, rounds: u32, budget: &Budget) -> Self {
        let (garden, &Incumbent { region, ref plan, leaves }) = (regions.garden(), maze);
        let (tree, parts) = (Tree::of(plan), region::parts(&regions.plot(region), memory));
        let (mut cells, mut tallies, count) = (Grid::from_fn(garden.size(), |_| 0), Vec::new(), parts.len());
        for mut part in parts {
            // Only a whole region can show that the maze is optimal.
            let is_enough = |tally: Tally| count == 1 && tally.leaves() == leaves;
            price(&mut part, rounds, is_enough, &budget.share(1.0 / (count - tallies.len()) as f64));
            tallies.push(part.losses(|at| tree.pattern(at), |at, loss| cells[region.outer(at)] = loss));
        }
        let tally: Tally = tallies.into_iter().sum();
        let root = region.outer(tree.root);
        cells[root] += tally.root_gain;
        let rival = regions.by_rank().iter().find(|other| other.rank() != region.rank());
        let has_rival = rival.is_some_and(|&rival| instant_bound(rival) > tally.leaves());
        Self { cells, bound: tally.total(), root, has_rival }
    }
}

/// Stops at a checkpoint if it can, since soft rounds leave a loss in every cell.
fn price(part: &mut Part, most: u32, is_enough: impl Fn(Tally) -> bool, budget: &Budget) {
    part.advance(part.updates_in(1), &Budget::unlimited());
    let (started, mut rounds) = (budget.now(), 1);
    while rounds < most && !budget.is_spent() && !is_enough(part.tally()) {
        let next = schedule::next_checkpoint(rounds).min(most);
        let needs = (budget.now() - started) / rounds * (next - rounds);
        if schedule::softness(rounds) > 0 && budget.remaining().is_some_and(|left| left < needs) {
            break;
        }
        part.advance(part.updates_in(next), budget);
        rounds = next;
    }
}

/// A maze with a root. Any cell will do that has no open cell after it in its block. Prices resist a tree that points
/// to the plot's last cells, and a root there would leave a trail of losses, so the middle one is taken.
struct Tree<'a> {
    plan: &'a Plan,
    root: Position,
    /// The side of each cell's parent, or 0.
    parents: Grid<u16>,
}

impl<'a> Tree<'a> {
    fn of(plan: &'a Plan) -> Self {
        let can_be_root = |&at: &Position| block::open(plan, at) & (CENTRE | LATER) == CENTRE;
        let roots: Vec<_> = plan.size().positions().filter(can_be_root).collect();
        let root = roots[roots.len() / 2];
        let (mut parents, mut stack) = (plan.map(|_| 0), vec![(root, root)]);
        while let Some((at, parent)) = stack.pop() {
            for child in plan.open_neighbours(at).filter(|&beside| beside != parent) {
                parents[child] = side(child, at) as u16;
                stack.push((child, at));
            }
        }
        Self { plan, root, parents }
    }

    fn pattern(&self, at: Position) -> &'static Pattern {
        Pattern::with(block::open(self.plan, at), Some(self.parents[at].into()).filter(|&side| side != 0))
    }
}

fn side(of: Position, neighbour: Position) -> Block {
    match (neighbour.row == of.row, neighbour < of) {
        (true, true) => WEST,
        (true, false) => EAST,
        (false, true) => NORTH,
        (false, false) => SOUTH,
    }
}

#[cfg(test)]
mod tests {
    use nowruz_common::{Cell, Garden, Maze, Size, generate, judge};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Prices;
    use crate::tests::{priced, tally};

    fn losses(regions: &Regions, maze: &Maze, memory: usize, rounds: u32) -> Losses {
        let (region, plan) = regions.crop(maze).unwrap();
        let maze = Incumbent { region, plan, leaves: maze.leaves() };
        Losses::within(regions, &maze, memory, rounds, &Budget::unlimited())
    }

    /// Grown at random from a random cell, so it lies in any region and has its root anywhere.
    fn random_maze(garden: &Garden, seed: u64) -> Maze {
        let (mut rng, mut plan) = (Xoshiro256PlusPlus::seed_from_u64(seed), Plan::planted(garden, |_| false));
        let free: Vec<_> = garden.size().positions().filter(|&at| garden.is_free(at)).collect();
        let mut buds = vec![free[rng.random_range(0..free.len())]];
        for _ in 0..rng.random_range(1..3 * free.len()) {
            let Some(at) = (!buds.is_empty()).then(|| buds.swap_remove(rng.random_range(0..buds.len())))
            else {
                break;
            };
            if plan[at] == Cell::Bush && plan.open_neighbours(at).count() <= 1 {
                plan[at] = Cell::Open;
                buds.extend(garden.free_neighbours(at));
            }
        }
        judge(garden, plan).unwrap()
    }

    #[test]
    fn the_losses_add_up_to_the_regions_unrounded_bound_less_the_leaves() {
        for (seed, memory) in itertools::iproduct!(0..40, [usize::MAX, 1]) {
            let size = Size::new(3 + seed * 7 % 50, 2 + seed * 11 % 30).unwrap();
            let garden = generate(size, 0.1 * (seed % 5) as f64, seed as u64);
            let (maze, regions) = (random_maze(&garden, seed as u64), Regions::of(&garden));
            if maze.leaves() == 0 {
                continue;
            }
            let losses = losses(&regions, &maze, memory, 1);
            // The same prices, summed cell by cell.
            let plot = regions.plot(regions.crop(&maze).unwrap().0);
            let mut parts = priced(&plot, memory, 1);
            let root_price = tally(&mut parts).root_gain;
            let part_of = |at: Position| parts.iter().find(|part| part.rows().contains(&at.row)).unwrap();
            let bound = Prices::from_fn(&plot, root_price, |at, way| part_of(at).prices(at, way)).sum();

            let lost: i64 = losses.cells.values().map(|&loss| i64::from(loss)).sum();
            assert_eq!(
                (losses.bound, lost),
                (bound, bound - i64::from(maze.leaves()) * i64::from(Prices::LEAF))
            );
            assert!(losses.cells.values().all(|&loss| loss >= 0));
        }
    }

    #[test]
    fn the_root_leaves_no_trail_in_the_last_corner_of_a_good_maze() {
        let garden: Garden = include_str!("../../inputs/05.in").parse().unwrap();
        let maze = judge(&garden, Plan::read(include_bytes!("../../outputs/05.out")).unwrap()).unwrap();
        let losses = losses(&Regions::of(&garden), &maze, usize::MAX, 512);
        let corner = garden.size().positions().filter(|at| at.row.min(at.col) >= 61);
        assert!(corner.map(|at| losses.cells[at]).sum::<i32>() < Prices::LEAF / 4);
    }
}
