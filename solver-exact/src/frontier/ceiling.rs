//! The most leaves that a partial maze can end with, in exact integers.
//!
//! The past counts as it is, and the future as in the bound. Prices between settled cells cancel, so only those
//! on the *cut* are left: the edges from a settled cell to the frontier.
//!
//! ```text
//!   s s s s s      s  settled: its true leaf
//!   s s>n n n      >  the price of the overlap across this edge
//!   n n b b b      n  its best pattern that fits the overlap with the first of its neighbours that settled
//!   b b b b b      b  its best pattern
//! ```
//!
//! Prices depend on which way a crossing points, and that is not known yet. But the root is not settled, so each
//! class has exactly one crossing that points forwards, out of it. So all are priced as pointing backwards, and
//! then the best of each class is turned. If turning adds 5, -2 and -3 to the crossings `a b a`, the ceiling gains
//! 5 - 2.

use std::array::from_fn;
use std::collections::VecDeque;

use nowruz_bound::{Direction, Overlap, Prices};
use nowruz_common::block::{self, Block, CENTRE, EAST, SOUTH};

use super::staircase::{Place, Spot, Staircase};
use super::step::{Crossing, Directions, NO_EXIT, Outcome, Step, blocks, columns, lines, rows};

/// The prices of one edge of the cut, by the [`lines`] of its overlap.
#[derive(Clone)]
struct Edge {
    /// If the edge points backwards or is not in the tree. `None` where the overlap holds an open square.
    backwards: [Option<i32>; 64],
    /// What pointing forwards adds.
    turning: [i32; 64],
    /// Its settled cell and its direction, if both its cells lie in the garden.
    from: Option<(Spot, Direction)>,
}

impl Edge {
    /// An edge without prices is free.
    fn new(prices: &[i32], from: Option<(Spot, Direction)>) -> Self {
        let mut edge = Self { backwards: [None; 64], turning: [0; 64], from };
        for (number, overlap) in Overlap::all().iter().enumerate() {
            let lines = lines(overlap.first.into(), overlap.second.into());
            let price = prices.get(number).copied().unwrap_or(0);
            edge.turning[lines] += if overlap.forwards { price } else { -price };
            if !overlap.forwards {
                edge.backwards[lines] = Some(price);
            }
        }
        edge
    }
}

/// The cut, as it moves through the garden.
pub(super) struct Ceiling<'a> {
    prices: &'a Prices,
    /// Edge `i` lies between the diagonals with bits `i` and `i + 1`.
    cut: VecDeque<Edge>,
    /// The root's price and the best patterns of the cells with no settled neighbour, less the target.
    rest: i64,
}

impl<'a> Ceiling<'a> {
    pub(super) fn new(staircase: &Staircase, prices: &'a Prices, target: u32) -> Self {
        let rest = prices.sum() - i64::from(target) * i64::from(Prices::LEAF);
        Self { prices, cut: vec![Edge::new(&[], None); staircase.bits()].into(), rest }
    }

    pub(super) fn shift(&mut self, by: u32) {
        for _ in 0..by {
            self.cut.pop_back();
            self.cut.push_front(Edge::new(&[], None));
        }
    }

    /// Moves the cut past the cell that settles when this one is decided.
    pub(super) fn advance(&mut self, staircase: &Staircase, (row, col): Spot) -> Step {
        let (bit, settled) = (staircase.bit((row, col)), (row - 1, col - 1));
        let (crossings, before) = (self.crossings(staircase), self.directions());
        let [below, right] =
            [Direction::Down, Direction::Right].map(|way| self.edge(staircase, settled, way));
        let (left, above) = (&self.cut[bit as usize - 1], &self.cut[bit as usize]);
        let outcomes = from_fn(|block| outcome(block, [left, above], [&below, &right]));
        (self.cut[bit as usize - 1], self.cut[bit as usize]) = (below, right);
        let (blocks, directions) = (blocks(staircase, (row, col)), [before, self.directions()]);
        Step { bit, blocks, outcomes, crossings, directions, least: -self.rest }
    }

    /// The new edge from a cell that settles. The first such edge to reach a cell also takes in its best pattern.
    fn edge(&mut self, staircase: &Staircase, (row, col): Spot, direction: Direction) -> Edge {
        // The neighbour's other edge from the past is on the cut if `beyond` is decided.
        let (neighbour, beyond) = match direction {
            Direction::Down => ((row + 1, col), (row + 2, col)),
            Direction::Right => ((row, col + 1), (row, col + 2)),
        };
        let Some(to) = staircase.in_garden(neighbour) else { return Edge::new(&[], None) };
        let from = staircase.in_garden((row, col));
        let place = from.map(|_| ((row, col), direction));
        if staircase.is_decided(beyond) {
            return from.map_or(Edge::new(&[], None), |from| {
                Edge::new(&self.prices.of_edge(from, direction), place)
            });
        }
        self.rest -= self.prices.best(to);
        Edge::new(&self.prices.best_given(to, direction), place)
    }

    fn crossings(&self, staircase: &Staircase) -> Vec<Crossing> {
        let crossing = |edge: &Edge| {
            let place = |cell: usize| {
                let (along, across) = (cell as isize / 3, cell as isize % 3 - 1);
                edge.from.map_or(Place::default(), |((row, col), direction)| match direction {
                    Direction::Down => staircase.place((row + along, col + across)),
                    Direction::Right => staircase.place((row + across, col + along)),
                })
            };
            Crossing { overlap: from_fn(place), turning: edge.turning }
        };
        self.cut.iter().map(crossing).collect()
    }

    fn directions(&self) -> Directions {
        let edges = |wanted| {
            let leads = |edge: &Edge| edge.from.is_some_and(|(_, direction)| direction == wanted);
            self.cut.iter().rfold(0, |edges, edge| edges << 1 | u64::from(leads(edge)))
        };
        Directions { down: edges(Direction::Down), right: edges(Direction::Right) }
    }
}

fn outcome(block: Block, [left, above]: [&Edge; 2], [below, right]: [&Edge; 2]) -> Option<Outcome> {
    let gained = below.backwards[rows(block, 1)]? + right.backwards[columns(block, 1)]?;
    let paid = above.backwards[rows(block, 0)]? + left.backwards[columns(block, 0)]?;
    let exit = |side: Block, turning: i32| (block & (CENTRE | side) == CENTRE | side).then_some(turning);
    let (down, across) =
        (exit(SOUTH, below.turning[rows(block, 1)]), exit(EAST, right.turning[columns(block, 1)]));
    let crossings = u8::from(down.is_some()) | u8::from(across.is_some()) << 1;
    let exit = down.max(across).unwrap_or(NO_EXIT);
    (!block::is_alone(block)).then_some(Outcome { prices: gained - paid, crossings, exit })
}
