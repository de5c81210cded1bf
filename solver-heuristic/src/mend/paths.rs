//! Joining the pieces of a forest by short paths, as Mehlhorn's heuristic for Steiner trees does.
//!
//! A breadth-first search spreads from all pieces at once. Where the fronts of two meet, the ways back to both make a path.
//!
//! ```text
//!   A a a a b b b B      A, B and C are pieces, and each small letter is a bush that its piece has reached
//!   a a a c b b b b
//!   a a c c c b b b
//!   a c c C c c b b
//! ```

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::forest::Forest;
use crate::canvas::Spot;

/// The cells of paths that would join the forest's pieces, if the `planned` cells were open too. Each of them could be
/// opened alone.
pub(super) fn between(forest: &Forest, planned: impl IntoIterator<Item = Spot>) -> Vec<Spot> {
    let canvas = forest.canvas();
    let mut queue = canvas.spots().filter(|&at| canvas.is_open(at)).chain(planned).collect_vec();
    let mut spread =
        Spread { parents: vec![None; canvas.len()], sets: UnionFind::new(canvas.len()), pieces: 0 };
    for &at in &queue {
        spread.claim(at, at);
        spread.pieces += 1;
        canvas.neighbours(at).into_iter().for_each(|beside| spread.meet([at, beside], &mut Vec::new()));
    }
    let (mut next, mut paths) = (0, Vec::new());
    while let Some(&at) = queue.get(next).filter(|_| spread.pieces > 1) {
        next += 1;
        for beside in canvas.neighbours(at) {
            if spread.parents[beside.index()].is_none() && forest.can_open(beside) {
                spread.claim(beside, at);
                queue.push(beside);
            }
            spread.meet([at, beside], &mut paths);
        }
    }
    paths
}

struct Spread {
    /// The cell that each one was reached from. A cell of a piece, or of a path that is laid, is its own parent.
    parents: Vec<Option<Spot>>,
    /// Each piece, with the cells that it has reached.
    sets: UnionFind<u32>,
    pieces: usize,
}

impl Spread {
    fn claim(&mut self, at: Spot, parent: Spot) {
        self.parents[at.index()] = Some(parent);
        self.sets.union(parent.index() as u32, at.index() as u32);
    }

    /// Adds the ways back from two neighbours, if different pieces have reached them.
    fn meet(&mut self, [one, other]: [Spot; 2], paths: &mut Vec<Spot>) {
        if self.parents[other.index()].is_none() || !self.sets.union(one.index() as u32, other.index() as u32)
        {
            return;
        }
        self.pieces -= 1;
        for mut at in [one, other] {
            while let Some(parent) = self.parents[at.index()].replace(at).filter(|&parent| parent != at) {
                paths.push(at);
                at = parent;
            }
        }
    }
}
