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
        let mut waiting = canvas.find(|at| (canvas[at] == Cell::Bush) & pieces.meet_at(canvas, at));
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

    /// Whether different labels lie beside a cell.
    #[inline]
    fn meet_at(&self, canvas: &Canvas, at: Spot) -> bool {
        let labels = canvas.neighbours(at).map(|beside| self.labels[beside.index()]);
        let highest = labels.into_iter().fold(NONE, u32::max);
        labels.into_iter().fold(false, |meet, label| meet | (label != NONE) & (label != highest))
    }

    /// `None` if the bush would join no two pieces, or close a cycle that no leaf can break.
    fn bridge(&self, canvas: &Canvas, at: Spot) -> Option<Bridge> {
        let mut around = canvas.neighbours(at).map(|beside| {
            let piece = self.sets.find(self.labels[beside.index()]);
            (piece, piece != NONE && canvas.degree(beside) == 1, beside)
        });
        // Of each piece the first cell stays, which is no leaf if it has such a one.
        around.sort_unstable_by_key(|&(piece, is_leaf, beside)| (piece, is_leaf, beside.index()));
        let (mut bridge, mut joined, mut last) = (Bridge { cost: 0, shut: [None; 4] }, 0, NONE);
        for ((piece, is_leaf, beside), shut) in around.into_iter().zip(&mut bridge.shut) {
            bridge.cost += usize::from(is_leaf);
            if piece != last {
                (joined, last) = (joined + 1, piece);
            } else if piece != NONE {
                *shut = Some((is_leaf && !canvas.is_kept(beside)).then_some(beside)?);
            }
        }
        (joined > 1).then_some(bridge)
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

    /// The sizes with their labels.
    fn by_size(&self) -> Vec<(usize, u32)> {
        let labelled = self.sizes.iter().zip(0..).filter(|&(&size, _)| size > 0);
        let sizes =
            labelled.map(|(&size, label)| (self.sets.find(label), size as usize)).into_grouping_map().sum();
        sizes.into_iter().map(|(piece, size)| (size, piece)).sorted().rev().collect()
    }

    /// About how many cells each piece has, the greatest first. The others are strays.
    pub(super) fn sizes(&self) -> Vec<usize> {
        self.by_size().into_iter().map(|(size, _)| size).collect()
    }

    pub(super) fn shut_strays(self, canvas: &mut Canvas) {
        let [(_, greatest), _, ..] = self.by_size()[..] else { return };
        let pieces = self.sets.into_labeling();
        let is_stray = |label: u32| (label != NONE) & (pieces[label as usize] != greatest);
        for at in canvas.find(|at| is_stray(self.labels[at.index()])) {
            canvas[at] = Cell::Bush;
        }
    }
}
