//! Showing in a garden of any size that its kept cells cannot be joined, by two rules that feed each other.
//!
//! 1. A cell that touches one piece of kept cells twice would close a cycle, so it is as good as a rock.
//! 2. A cell that lies on every path between two kept cells is as good as kept.
//!
//! ```text
//!   o o o        o o o
//!   o . o        o # o      By the first rule, nothing is left that could join the lowest cell.
//!   # o #        # o #
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use nowruz_common::{Garden, Grid, Ground, Position};
use petgraph::unionfind::UnionFind;

/// A garden's ground, with the rocks and the kept cells that follow from it so far.
pub struct Deduction(Grid<Ground>);

/// A cell on the path of the depth-first search.
struct Visit {
    at: [u16; 2],
    sides_tried: u8,
    /// The low-link: the earliest place in the search's order that its subtree touches.
    lowest: u32,
    /// The kept cells in its subtree.
    kept: u32,
}

impl Deduction {
    /// Nothing is deduced yet.
    pub fn new(garden: &Garden) -> Self {
        Self(garden.ground().clone())
    }

    /// Applies each rule to all cells, and says whether that showed anything new. If it shows that there is no maze, it
    /// breaks with a cell near the cause.
    pub fn advance(&mut self) -> ControlFlow<Position, bool> {
        self.shut_cycles()?;
        self.keep_cut_cells()
    }

    fn shut_cycles(&mut self) -> ControlFlow<Position> {
        let (size, ground) = (self.0.size(), &mut self.0);
        let number = |at: Position| (at.row * size.cols() + at.col) as u32;
        let mut pieces = UnionFind::new(size.area());
        for at in size.positions().filter(|&at| ground[at] == Ground::Kept) {
            let mut earlier =
                size.neighbours(at).filter(|&beside| beside < at && ground[beside] == Ground::Kept);
            if !earlier.all(|beside| pieces.union(number(beside), number(at))) {
                return Break(at);
            }
        }
        for at in size.positions() {
            let kept = size.neighbours(at).filter(|&beside| ground[beside] == Ground::Kept);
            let mut pairs = kept.map(number).array_combinations();
            if ground[at] == Ground::Free && pairs.any(|[one, other]| pieces.equiv(one, other)) {
                ground[at] = Ground::Rock;
            }
        }
        Continue(())
    }

    /// Finds the cut vertices as Hopcroft and Tarjan do, from a kept cell. Says whether any was not kept yet.
    fn keep_cut_cells(&mut self) -> ControlFlow<Position, bool> {
        let (size, ground) = (self.0.size(), &self.0);
        let all_kept = || size.positions().filter(|&at| ground[at] == Ground::Kept);
        let Some(root) = all_kept().next() else { return Continue(false) };
        // Each cell's place in the order of the search, from 1.
        let (mut order, mut count, mut cuts) = (ground.map(|_| 0), 0, Vec::new());
        let (mut path, mut next): (Vec<Visit>, _) = (Vec::new(), Some(root));
        let reached = loop {
            if let Some(at) = next.take() {
                count += 1;
                order[at] = count;
                path.push(Visit::new(at, count, ground[at]));
            }
            let visit = path.last_mut().expect("the root is the last to be left");
            if let Some(beside) = size.neighbours(visit.position()).nth(visit.sides_tried.into()) {
                visit.sides_tried += 1;
                match order[beside] {
                    0 => next = Some(beside).filter(|&beside| ground[beside] != Ground::Rock),
                    earlier => visit.lowest = visit.lowest.min(earlier),
                }
                continue;
            }
            let Visit { lowest, kept, .. } = *visit;
            path.pop();
            let Some(parent) = path.last_mut() else { break kept as usize };
            (parent.lowest, parent.kept) = (parent.lowest.min(lowest), parent.kept + kept);
            let at = parent.position();
            cuts.extend((kept > 0 && lowest >= order[at] && ground[at] == Ground::Free).then_some(at));
        };
        if let Some(stray) = all_kept().find(|&at| order[at] == 0) {
            // The side with fewer kept cells is the one that is cut off.
            return Break(if 2 * reached < all_kept().count() { root } else { stray });
        }
        cuts.iter().for_each(|&at| self.0[at] = Ground::Kept);
        Continue(!cuts.is_empty())
    }
}

impl Visit {
    fn new(at: Position, order: u32, ground: Ground) -> Self {
        let kept = u32::from(ground == Ground::Kept);
        Self { at: [at.row as u16, at.col as u16], sides_tried: 0, lowest: order, kept }
    }

    fn position(&self) -> Position {
        Position { row: self.at[0].into(), col: self.at[1].into() }
    }
}
