//! Open cells without a cycle, in pieces that grow together.

use itertools::Itertools;
use nowruz_common::Cell;
use petgraph::unionfind::UnionFind;

use crate::canvas::{Canvas, Spot};

pub(super) struct Forest<'a> {
    canvas: &'a mut Canvas,
    sets: UnionFind<u32>,
    pieces: usize,
}

/// The size of a set of joined cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    pub(super) kept: u32,
    pub(super) cells: u32,
}

impl<'a> Forest<'a> {
    /// Leaves only the kept cells open. They must hold no cycle.
    pub(super) fn of_kept(canvas: &'a mut Canvas) -> Self {
        for at in canvas.spots() {
            if canvas.is_open(at) {
                canvas[at] = Cell::Bush;
            }
        }
        let kept = canvas.shut_kept().collect_vec();
        let mut forest = Self { sets: UnionFind::new(canvas.len()), canvas, pieces: 0 };
        kept.into_iter().for_each(|at| forest.add(at));
        forest
    }

    pub(super) fn canvas(&self) -> &Canvas {
        self.canvas
    }

    pub(super) fn pieces(&self) -> usize {
        self.pieces
    }

    /// The number of an open cell's piece, until that grows.
    fn piece(&self, at: Spot) -> usize {
        self.sets.find(at.index() as u32) as usize
    }

    /// Whether it is a bush that would close no cycle.
    pub(super) fn can_open(&self, at: Spot) -> bool {
        let are_apart = || {
            let pieces = self.canvas.neighbours(at).map(|it| self.canvas.is_open(it).then(|| self.piece(it)));
            (1..4).all(|side| pieces[side].is_none() || !pieces[..side].contains(&pieces[side]))
        };
        self.canvas[at] == Cell::Bush && (self.canvas.degree(at) < 2 || are_apart())
    }

    /// Opens the cell if it [can](Self::can_open).
    pub(super) fn open(&mut self, at: Spot) {
        if self.can_open(at) {
            self.add(at);
        }
    }

    fn add(&mut self, at: Spot) {
        self.canvas[at] = Cell::Open;
        self.pieces += 1;
        for beside in self.canvas.neighbours(at).into_iter().filter(|&beside| self.canvas.is_open(beside)) {
            assert!(self.sets.union(beside.index() as u32, at.index() as u32), "a forest has no cycle");
            self.pieces -= 1;
        }
    }

    /// Shuts each piece that passes a test. Its second argument says whether the piece is the greatest.
    pub(super) fn shut_pieces(&mut self, test: impl Fn(Piece, bool) -> bool) {
        if self.pieces == 1 {
            return;
        }
        let open = self.canvas.spots().filter(|&at| self.canvas.is_open(at)).collect_vec();
        let mut pieces = vec![Piece::default(); self.canvas.len()];
        for &at in &open {
            let Piece { kept, cells } = &mut pieces[self.piece(at)];
            (*kept, *cells) = (*kept + u32::from(self.canvas.is_kept(at)), *cells + 1);
        }
        let greatest = pieces.iter().position_max();
        for at in open {
            let number = self.piece(at);
            if test(pieces[number], Some(number) == greatest) {
                self.canvas[at] = Cell::Bush;
                self.pieces -= usize::from(number == at.index());
            }
        }
    }
}
