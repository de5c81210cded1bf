//! The search through all changes of up to three cells.
//!
//! They may lie far apart, as where one clears a bush and another breaks the cycle that this closes. But a cell that lies far
//! from the others has an effect of its own, so it can be looked up by the effect that they still lack. One that only adds or
//! removes a leaf cell is never needed there: it or the others would gain alone.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::{Itertools, chain};
use nowruz_common::{Budget, Garden, Grid, Maze, Plan, Position};

use super::change::{Effect, Tree, flipped, near};

/// A maze that differs in the fewest cells, up to three, and has at least `gain` more leaves. Where that is under 1 it may miss one.
pub(super) fn small_change(
    garden: &Garden,
    maze: &Maze,
    changeable: &Grid<bool>,
    gain: i32,
    budget: &Budget,
) -> Option<Maze> {
    let (plan, tree) = (maze.plan(), Tree::of(maze));
    let cells = plan.size().positions().filter(|&at| changeable[at]).collect_vec();
    let singles =
        cells.iter().map(|&at| (Effect::of(plan, &[at]), at)).filter(|(effect, _)| effect.euler != 0);
    let ranked = singles.sorted_by_key(|(effect, _)| Reverse(effect.leaves));
    let by_euler = ranked.map(|(effect, at)| (effect.euler, (effect.leaves, at))).into_group_map();
    let search = Search {
        plan,
        changeable,
        wanted: Effect { leaves: gain, euler: tree.wanted_euler },
        tree,
        by_euler,
    };

    let in_time = |_: &_| !budget.is_spent();
    let single = cells.iter().find_map(|&at| search.tried(&[], at));
    let near_pairs =
        || cells.iter().flat_map(|&at| search.near(at).filter(move |&it| it > at).map(move |it| [at, it]));
    let unbalanced = search.by_euler.values().flatten().map(|&(_, at)| at).sorted().collect_vec();
    let found = single
        .or_else(|| {
            cells.iter().take_while(|_| !budget.is_spent()).find_map(|&at| search.with_one_more(&[at]))
        })
        .or_else(|| near_pairs().take_while(in_time).find_map(|pair| search.with_one_more(&pair)))
        .or_else(|| {
            let mut far_pairs = unbalanced.iter().copied().array_combinations().take_while(in_time);
            far_pairs.find_map(|pair: [Position; 2]| search.with_one_far(&pair, pair[1]))
        });
    flipped(garden, maze, &found?)
}

struct Search<'a> {
    plan: &'a Plan,
    changeable: &'a Grid<bool>,
    tree: Tree<'a>,
    /// With at least these leaves.
    wanted: Effect,
    /// The cells that leave no tree when they are flipped alone, by falling leaves.
    by_euler: HashMap<i32, Vec<(i32, Position)>>,
}

impl Search<'_> {
    fn near(&self, at: Position) -> impl Iterator<Item = Position> {
        near(self.plan, at).filter(|&it| self.changeable[it])
    }

    fn with_one_more(&self, cells: &[Position]) -> Option<Vec<Position>> {
        let mut near = cells.iter().flat_map(|&at| self.near(at));
        near.find_map(|at| self.tried(cells, at)).or_else(|| self.with_one_far(cells, Position::default()))
    }

    /// Cells before the `first` have had their turn.
    fn with_one_far(&self, cells: &[Position], first: Position) -> Option<Vec<Position>> {
        let so_far = Effect::of(self.plan, cells);
        let fitting = self.by_euler.get(&(self.wanted.euler - so_far.euler))?.iter();
        let enough = fitting.take_while(|&&(leaves, _)| so_far.leaves + leaves >= self.wanted.leaves);
        enough.filter(|&&(_, at)| at >= first).find_map(|&(_, at)| self.tried(cells, at))
    }

    /// All of them, if flipping them gives a tree with the wanted leaves.
    fn tried(&self, cells: &[Position], more: Position) -> Option<Vec<Position>> {
        let all =
            (!cells.contains(&more)).then(|| chain(cells.iter().copied(), [more]).sorted().collect_vec())?;
        let Effect { leaves, euler } = Effect::of(self.plan, &all);
        (leaves >= self.wanted.leaves && euler == self.wanted.euler && self.tree.stays_acyclic(&all))
            .then_some(all)
    }
}
