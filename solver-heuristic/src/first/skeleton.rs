//! A skeleton: thin paths through every bottleneck, laid before greedy growth can wall one in.
//!
//! A breadth-first search from the tree weighs each cell by the cells that lie behind it. Paths go to the
//! heaviest first. Each is laid from its far end back to where it first touches the tree, and a shortest path
//! never touches itself, so the tree stays induced.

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

/// Extends the tree until it passes within `least_weight` cells of nearly all that it can reach.
pub(super) fn grow(canvas: &mut Canvas, least_weight: u32, budget: &Budget) {
    let Some(reach) = Reach::search(canvas, budget) else { return };
    let mut weights = vec![1u32; reach.spots.len()];
    // The far end of the path that follows the heaviest child for as long as that is heavy enough.
    let mut tips: Vec<u32> = (0..reach.spots.len() as u32).collect();
    let mut heaviest_child = vec![0; reach.spots.len()];
    let mut paths = Vec::new();
    for (cell, &parent) in reach.parents.iter().enumerate().rev() {
        let (weight, tip, parent) = (weights[cell], tips[cell], parent as usize);
        if parent != cell {
            weights[parent] += weight;
        }
        if weight < least_weight {
            continue;
        }
        if parent == cell || weight <= heaviest_child[parent] {
            paths.push((weight, tip));
        } else {
            if heaviest_child[parent] > 0 {
                paths.push((heaviest_child[parent], tips[parent]));
            }
            (heaviest_child[parent], tips[parent]) = (weight, tip);
        }
    }
    paths.sort_unstable();
    let mut blocked = vec![false; reach.spots.len()];
    for &(_, tip) in paths.iter().rev().take_while(|_| !budget.is_spent()) {
        reach.lay_path(canvas, tip as usize, &mut blocked);
    }
}

impl Reach {
    fn search(canvas: &Canvas, budget: &Budget) -> Option<Self> {
        let mut unseen = vec![false; canvas.len()];
        let mut spots = Vec::new();
        for at in canvas.spots().filter(|&at| canvas[at] == Cell::Bush) {
            match canvas.degree(at) {
                0 => unseen[at.index()] = true,
                1 => spots.push(at),
                _ => {}
            }
        }
        let mut parents: Vec<u32> = (0..spots.len() as u32).collect();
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
