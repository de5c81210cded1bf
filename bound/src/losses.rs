//! Where one maze beats another.
//!
//! The bound is the sum of each cell's best pattern, and the worths of a maze's own patterns add up to its leaves.
//! So the gap is the sum of the cells' *losses*: the best worth less that of the maze's pattern. Even an optimal maze has
//! losses, which are the bound's own slack. That cancels in the difference between two mazes' losses.

use nowruz_common::block::{self, Block, CENTRE, EAST, NORTH, SOUTH, WEST};
use nowruz_common::{Budget, Garden, Grid, Plan, Position};

use crate::pattern::{LATER, Pattern};
use crate::tally::Tally;
use crate::tier::Tier;
use crate::tuning::MOST_ROUNDS;
use crate::{region, schedule};

/// The prices have settled when a doubling of their rounds lowers the bound by less than one part in this many.
const SETTLED_PART: i64 = 2000;
const FEWEST_ROUNDS_TO_SETTLE: u32 = 64;

/// In the unit of [`Prices::LEAF`](crate::Prices::LEAF).
pub struct Comparison {
    /// For each cell, its loss in the first maze less that in the second. They add up to the leaves that the second has more.
    pub gains: Grid<i32>,
    /// The plot's bound, before it is rounded.
    pub bound: i64,
}

impl Comparison {
    /// Of two mazes with leaves, on the plot of one region. The prices get at least one round, and stop once they have settled.
    pub fn of(plot: &Garden, mazes: [&Plan; 2], memory: usize, budget: &Budget) -> Self {
        let (trees, tiers) = (Tree::pair(mazes), region::tiers(plot, memory));
        let (mut gains, mut tallies, count) = (plot.ground().map(|_| 0), Vec::new(), tiers.len());
        for mut tier in tiers {
            price(&mut tier, &budget.share(1.0 / (count - tallies.len()) as f64));
            tier.losses(|at| trees[0].pattern(at), |at, loss| gains[at] += loss);
            tallies.push(tier.losses(|at| trees[1].pattern(at), |at, loss| gains[at] -= loss));
        }
        Self { gains, bound: tallies.into_iter().sum::<Tally>().total() }
    }
}

/// Stops at a checkpoint if it can, since soft rounds leave a loss in every cell.
fn price(tier: &mut Tier, budget: &Budget) {
    tier.advance(tier.updates_in(1), &Budget::unlimited());
    let (started, mut rounds, mut before) = (budget.now(), 1, i64::MAX);
    while rounds < MOST_ROUNDS && !budget.is_spent() {
        if rounds.is_power_of_two() {
            let total = tier.tally().total();
            let fall = std::mem::replace(&mut before, total).saturating_sub(total);
            if rounds >= FEWEST_ROUNDS_TO_SETTLE && fall <= total / SETTLED_PART {
                break;
            }
        }
        let next = schedule::next_checkpoint(rounds);
        let needs = (budget.now() - started) / rounds * (next - rounds);
        if schedule::softness(rounds) > 0 && budget.remaining().is_some_and(|left| left < needs) {
            break;
        }
        tier.advance(tier.updates_in(next), budget);
        rounds = next;
    }
}

/// A maze with a root. Any cell will do that has no open cell after it in its block. Prices resist a tree that points
/// to the plot's last cells, and a root there would leave a trail of losses, so the middle one is taken.
struct Tree<'a> {
    plan: &'a Plan,
    /// The side of each cell's parent, or 0.
    parents: Grid<u16>,
}

impl<'a> Tree<'a> {
    /// They share their root if they can, so that its loss cancels.
    fn pair(plans: [&'a Plan; 2]) -> [Self; 2] {
        let middle_root = |plans: &[&Plan]| {
            let can_be_root =
                |&at: &Position| plans.iter().all(|plan| block::open(plan, at) & (CENTRE | LATER) == CENTRE);
            let roots = || plans[0].size().positions().filter(can_be_root);
            roots().nth(roots().count() / 2)
        };
        let shared = middle_root(&plans);
        plans.map(|plan| {
            Self::of(plan, shared.or_else(|| middle_root(&[plan])).expect("the last open cell can be a root"))
        })
    }

    fn of(plan: &'a Plan, root: Position) -> Self {
        let (mut parents, mut stack) = (plan.map(|_| 0), vec![(root, root)]);
        while let Some((at, parent)) = stack.pop() {
            for child in plan.open_neighbours(at).filter(|&beside| beside != parent) {
                parents[child] = side(child, at) as u16;
                stack.push((child, at));
            }
        }
        Self { plan, parents }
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
    use nowruz_common::{Cell, Maze, Regions, Size, generate, judge};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Prices;

    /// Grown at random from a random cell, so it has its root anywhere.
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
    fn the_gains_add_up_to_the_difference_in_leaves_and_the_bound_holds() {
        for (seed, memory) in itertools::iproduct!(0..20, [usize::MAX, 1]) {
            let size = Size::new(3 + seed * 7 % 50, 2 + seed * 11 % 30).unwrap();
            let regions = Regions::of(&generate(size, 0.1 * (seed % 5) as f64, seed as u64));
            let plot = regions.plot(regions.by_rank()[0]);
            let [one, other] = [0, 100].map(|more| random_maze(&plot, seed as u64 + more));
            if one.leaves().min(other.leaves()) == 0 {
                continue;
            }
            let Comparison { gains, bound } =
                Comparison::of(&plot, [one.plan(), other.plan()], memory, &Budget::unlimited());
            let [one, other] = [one, other].map(|maze| i64::from(maze.leaves()) * i64::from(Prices::LEAF));
            assert_eq!(gains.values().map(|&gain| i64::from(gain)).sum::<i64>(), other - one);
            assert!(bound >= one.max(other));
        }
    }
}
