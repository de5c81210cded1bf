//! Joining the pieces of a forest, each time by one bush, and cheapest first as in Kruskal's algorithm.
//!
//! A bridge costs the leaves beside it. Where it would touch one piece twice and so close a cycle, a leaf gives way:
//!
//! ```text
//!   A A A A A        A A A A A        A and B are pieces, and a is a leaf of A
//!   A X X X A        A X X X A
//!   A A X a A   ->   A A . X A
//!   A X B X X        A X B X X
//! ```

use itertools::Itertools;
use nowruz_common::Cell;
use petgraph::unionfind::UnionFind;

use crate::canvas::{Canvas, Rect, Spot};

/// The label of a shut cell.
const NONE: u32 = 0;

/// A bridge spoils at most this many leaves.
const DEAREST: usize = 4;

/// The open cells of a forest, by the piece that they lie in.
pub(super) struct Pieces {
    labels: Vec<u32>,
    sets: UnionFind<u32>,
    /// The cells with each label.
    sizes: Vec<u32>,
}

/// About how many cells lie in the greatest piece, in all the others, and in the greatest of those.
pub(super) struct Census {
    greatest: u32,
    pub(super) in_greatest: usize,
    pub(super) strays: usize,
    pub(super) greatest_stray: usize,
}

/// What opening a bush takes.
struct Bridge {
    /// In leaves.
    cost: usize,
    /// The leaves that give way.
    shut: [Option<Spot>; 4],
}

impl Pieces {
    /// Opens bridges where the pieces meet, and returns the pieces that remain.
    pub(super) fn bridged(canvas: &mut Canvas) -> Self {
        let mut pieces = Self::of(canvas);
        let mut waiting = canvas.find(&pieces.labels, |own, around| (own == NONE) & differ(around));
        waiting.retain(|&at| canvas[at] == Cell::Bush);
        for most in 0..=DEAREST {
            waiting.retain(|&at| match pieces.bridge(canvas, at) {
                Some(bridge) if bridge.cost <= most => {
                    pieces.open(canvas, at, bridge);
                    false
                }
                dearer => dearer.is_some(),
            });
        }
        pieces
    }

    /// Labels in two sweeps. In the first a cell takes the label above it or on its left, or else a new one.
    fn of(canvas: &Canvas) -> Self {
        let (mut labels, mut next) = (vec![NONE; canvas.len()], NONE + 1);
        let (Rect { rows, cols }, mut meetings) = (canvas.inside(), Vec::new());
        let mut in_row = vec![[NONE; 2]; cols.end];
        for row in rows {
            let [above, here] = [row - 1, row].map(|row| canvas.spot(row, 0).index());
            let (above, here) = labels[above..here + cols.end].split_at_mut(here - above);
            let (mut left, mut count) = (NONE, 0);
            // Branches would be mispredicted, so each meeting is written and then kept or not.
            for ((label, &up), &cell) in here.iter_mut().zip(&*above).zip(canvas.row(row)) {
                let is_open = cell == Cell::Open;
                in_row[count] = [left, up];
                count += usize::from(is_open & (left != NONE) & (up != NONE));
                let is_new = is_open & (left | up == NONE);
                left = u32::from(is_open) * left.max(up) + u32::from(is_new) * next;
                (*label, next) = (left, next + u32::from(is_new));
            }
            meetings.extend_from_slice(&in_row[..count]);
        }
        let mut sets = UnionFind::new(next as usize);
        meetings
            .into_iter()
            .for_each(|[one, other]| assert!(sets.union(one, other), "a forest has no cycle"));
        let (pieces, mut sizes) = (sets.into_labeling(), vec![0; next as usize]);
        for label in &mut labels {
            *label = pieces[*label as usize];
            sizes[*label as usize] += 1;
        }
        sizes[NONE as usize] = 0;
        Self { labels, sets: UnionFind::new(next as usize), sizes }
    }

    /// `None` if the bush would join no two pieces, or close a cycle that no leaf can break.
    fn bridge(&self, canvas: &Canvas, at: Spot) -> Option<Bridge> {
        let around = canvas.neighbours(at);
        let pieces = around.map(|beside| self.sets.find(self.labels[beside.index()]));
        let leaves = around.map(|beside| canvas.is_open(beside) && canvas.degree(beside) == 1);
        let (mut shut, mut joined) = ([None; 4], 0);
        for side in (0..4).filter(|&side| pieces[side] != NONE) {
            // Of each piece one cell stays, which is no leaf if it has such a one.
            let yields =
                |other: usize| pieces[other] == pieces[side] && (leaves[other], other) < (leaves[side], side);
            if (0..4).any(yields) {
                shut[side] = Some((leaves[side] && !canvas.is_kept(around[side])).then_some(around[side])?);
            } else {
                joined += 1;
            }
        }
        (joined > 1).then(|| Bridge { cost: leaves.into_iter().filter(|&is_leaf| is_leaf).count(), shut })
    }

    fn open(&mut self, canvas: &mut Canvas, at: Spot, bridge: Bridge) {
        for leaf in bridge.shut.into_iter().flatten() {
            canvas[leaf] = Cell::Bush;
            self.labels[leaf.index()] = NONE;
        }
        canvas[at] = Cell::Open;
        let labels = canvas.neighbours(at).map(|beside| self.labels[beside.index()]);
        for (one, other) in labels.into_iter().filter(|&label| label != NONE).tuple_windows() {
            self.sets.union(one, other);
            self.labels[at.index()] = one;
        }
    }

    pub(super) fn census(&self) -> Census {
        let mut sizes = vec![0; self.sizes.len()];
        for (&size, label) in self.sizes.iter().zip(0..).filter(|&(&size, _)| size > 0) {
            sizes[self.sets.find(label) as usize] += size as usize;
        }
        let greatest = sizes.iter().position_max().expect("shut cells have a label");
        let in_greatest = std::mem::take(&mut sizes[greatest]);
        let greatest_stray = sizes.iter().copied().max().unwrap_or(0);
        Census { greatest: greatest as u32, in_greatest, strays: sizes.iter().sum(), greatest_stray }
    }

    pub(super) fn shut_strays(self, &Census { greatest, .. }: &Census, canvas: &mut Canvas) {
        let pieces = self.sets.into_labeling();
        let is_stray = |label: u32, _| (label != NONE) & (pieces[label as usize] != greatest);
        for at in canvas.find(&self.labels, is_stray) {
            canvas[at] = Cell::Bush;
        }
    }
}

/// Whether these are the labels of several pieces.
#[inline]
fn differ(labels: [u32; 4]) -> bool {
    let all = labels.into_iter().fold(NONE, |all, label| all | label);
    labels.into_iter().fold(false, |differ, label| differ | (label != NONE) & (label != all))
}
