//! Greedy growth: always open every possible neighbour of the tree cell that has the most of them.

use std::collections::VecDeque;

use nowruz_common::{Budget, Cell};

use crate::canvas::{Canvas, Spot};

/// The turns that even an interrupt waits for. They take a few hundredths of a second, and fill a contest garden.
const UNBROKEN_TURNS: u32 = 1 << 20;

/// Grows the canvas's trees until no cell can be added.
pub(super) fn grow(canvas: &mut Canvas, budget: &Budget) {
    let buds = canvas.find(canvas.cells(), is_bud);
    let stems =
        buds.into_iter().flat_map(|bud| canvas.neighbours(bud)).filter(|&at| canvas.is_open(at)).collect();
    grow_from(canvas, stems, budget);
}

/// Grows a tree from every bush that those before it have left clear.
pub(super) fn grow_forest(canvas: &mut Canvas) {
    let budget = Budget::unlimited();
    // From a root beside a wall the stem would run along it, with leaves on one side only.
    for needs_room in [true, false] {
        for at in canvas.spots() {
            let has_room = || canvas.neighbours(at).into_iter().all(|beside| canvas[beside] != Cell::Rock);
            if canvas[at] == Cell::Bush && canvas.degree(at) == 0 && (!needs_room || has_room()) {
                canvas[at] = Cell::Open;
                grow_from(canvas, [at].into(), &budget);
            }
        }
    }
}

#[inline]
fn can_open(canvas: &Canvas, at: Spot) -> bool {
    is_bud(canvas[at], canvas.neighbours(at).map(|beside| canvas[beside]))
}

/// A bush that would be a leaf.
#[inline]
fn is_bud(cell: Cell, around: [Cell; 4]) -> bool {
    (cell == Cell::Bush) & (around.into_iter().map(|cell| u8::from(cell == Cell::Open)).sum::<u8>() == 1)
}

fn grow_from(canvas: &mut Canvas, stems: VecDeque<Spot>, budget: &Budget) {
    let gain = |canvas: &Canvas, at: Spot| {
        canvas.neighbours(at).iter().filter(|&&beside| can_open(canvas, beside)).count()
    };
    // Gains only fall, so a cell waits under an old gain and is looked at again when its turn comes.
    let mut waiting: [VecDeque<Spot>; 4] = Default::default();
    waiting[3] = stems;
    for turn in 0u32.. {
        let Some((hoped, at)) = (1..4).rev().find_map(|gain| Some((gain, waiting[gain].pop_front()?))) else {
            return;
        };
        if turn >= UNBROKEN_TURNS && turn % 4096 == 0 && budget.is_spent() {
            return;
        }
        match gain(canvas, at) {
            0 => {}
            less if less < hoped => waiting[less].push_back(at),
            _ => {
                for beside in canvas.neighbours(at) {
                    if can_open(canvas, beside) {
                        canvas[beside] = Cell::Open;
                        waiting[3].push_back(beside);
                    }
                }
            }
        }
    }
}
