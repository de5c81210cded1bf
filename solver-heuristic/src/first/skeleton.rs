//! A skeleton: thin paths through every bottleneck, laid before greedy growth can wall one in.
//!
//! A breadth-first search from the tree weighs each cell by the cells that lie behind it. Paths go to the
//! heaviest first. Each is laid from its far end back to where it first touches the tree, and a shortest path
//! never touches itself, so the tree stays induced.

use std::collections::VecDeque;

use nowruz_common::{Budget, Cell};

use crate::canvas::{Canvas, Spot};

/// How often a loop over all cells looks at the clock.
const CHECK_EVERY: usize = 1 << 14;

/// The search tree over the cells that the maze can still reach, in the order found.
struct Reach {
    spots: Vec<Spot>,
    /// The place of each cell's parent. A cell next to the maze is its own.
    parents: Vec<u32>,
}

/// A path that follows the heaviest child for as long as that is heavy enough.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    /// Of its first cell.
    weight: u32,
    /// Its far end.
    tip: u32,
}

/// What a cell has gathered from its children.
struct Subtree {
    cell: u32,
    weight: u32,
    heaviest: Option<Path>,
}

/// Extends the tree until it passes within `least_weight` cells of nearly all that it can reach.
pub(super) fn grow(canvas: &mut Canvas, least_weight: u32, budget: &Budget) {
    let Some(reach) = Reach::search(canvas, budget) else { return };
    let mut paths = reach.paths(least_weight);
    paths.sort_unstable();
    let mut blocked = vec![false; reach.spots.len()];
    for &Path { tip, .. } in paths.iter().rev().take_while(|_| !budget.is_spent()) {
        reach.lay_path(canvas, tip as usize, &mut blocked);
    }
}

impl Reach {
    fn search(canvas: &Canvas, budget: &Budget) -> Option<Self> {
        let mut unseen = vec![false; canvas.len()];
        // Vectors that grow would take up to twice the memory.
        let bushes = canvas.spots().filter(|&at| canvas[at] == Cell::Bush).count();
        let (mut spots, mut parents) = (Vec::with_capacity(bushes), Vec::with_capacity(bushes));
        for at in canvas.spots().filter(|&at| canvas[at] == Cell::Bush) {
            match canvas.degree(at) {
                0 => unseen[at.index()] = true,
                1 => spots.push(at),
                _ => {}
            }
        }
        parents.extend(0..spots.len() as u32);
        let mut next = 0;
        while let Some(&at) = spots.get(next) {
            if next % CHECK_EVERY == 0 && budget.is_spent() {
                return None;
            }
            for beside in canvas.neighbours(at) {
                if std::mem::take(&mut unseen[beside.index()]) {
                    spots.push(beside);
                    parents.push(next as u32);
                }
            }
            next += 1;
        }
        Some(Self { spots, parents })
    }

    /// Goes from the last cell to the first. Parents then come up in that order too, so a short queue holds their sums.
    fn paths(&self, least_weight: u32) -> Vec<Path> {
        let (mut paths, mut waiting) = (Vec::new(), VecDeque::<Subtree>::new());
        for (cell, &parent) in (0..self.parents.len() as u32).zip(&self.parents).rev() {
            let own =
                waiting.front().is_some_and(|it| it.cell == cell).then(|| waiting.pop_front()).flatten();
            let (weight, heaviest) = own.map_or((1, None), |own| (own.weight, own.heaviest));
            let mut path =
                (weight >= least_weight).then(|| Path { weight, tip: heaviest.map_or(cell, |it| it.tip) });
            if parent != cell {
                if waiting.back().is_none_or(|it| it.cell != parent) {
                    waiting.push_back(Subtree { cell: parent, weight: 1, heaviest: None });
                }
                let above = waiting.back_mut().expect("the parent is waiting");
                above.weight += weight;
                if path.is_some() && above.heaviest.is_none_or(|rival| weight > rival.weight) {
                    std::mem::swap(&mut path, &mut above.heaviest);
                }
            }
            paths.extend(path);
        }
        paths
    }

    /// Opens the path from `tip` back to the tree, unless it would touch the tree twice on arrival.
    fn lay_path(&self, canvas: &mut Canvas, tip: usize, blocked: &mut [bool]) {
        let mut path = vec![tip];
        let mut last = tip;
        while !blocked[last] && canvas.degree(self.spots[last]) == 0 {
            last = self.parents[last] as usize;
            path.push(last);
        }
        if !blocked[last] && canvas.degree(self.spots[last]) == 1 {
            path.into_iter().for_each(|cell| canvas[self.spots[cell]] = Cell::Open);
        } else {
            path.into_iter().for_each(|cell| blocked[cell] = true);
        }
    }
}
