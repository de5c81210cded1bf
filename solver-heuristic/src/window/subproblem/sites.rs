//! The cells of a window and its ring, each with what it is worth to the leaves outside.

use itertools::Itertools;
use nowruz_common::Cell;

use super::Detours;
use crate::canvas::{Canvas, FRAME, Rect};
use crate::tuning::{KEPT_BONUS, LEAF, MOST_KEPT_BONUSES};
use crate::window::Loose;
use crate::window::ring::{Port, Ring};

/// How a cell's block is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is in the ring, and scores nothing itself.
    Ring,
    /// It is in the window.
    Plain,
    /// It is in the window, and a leaf of the ring hangs on it whenever it is open.
    Sheltered,
}

/// A cell of the window or its ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) role: Role,
    /// Whether it is open now.
    pub(crate) open: bool,
    /// Whether it must stay as it is.
    pub(crate) fixed: bool,
    /// What opening it wins or loses in the ring.
    pub(crate) bonus: i16,
}

/// The sites of a patch, while they learn about its ring.
pub(super) struct Sites<'a> {
    patch: &'a Canvas,
    ring: Ring,
    pub(super) all: Vec<Site>,
}

impl<'a> Sites<'a> {
    pub(super) fn of(patch: &'a Canvas, ring: Ring) -> Self {
        let window = patch.inside();
        let ringed = window.grown(1);
        let mut all = Vec::with_capacity(ringed.rows.len() * ringed.cols.len());
        for col in ringed.cols {
            all.extend(ringed.rows.clone().map(|row| {
                let cell = patch[patch.spot(row, col)];
                let in_window = window.rows.contains(&row) & window.cols.contains(&col);
                let role = if in_window { Role::Plain } else { Role::Ring };
                Site { role, open: cell == Cell::Open, fixed: !in_window | (cell == Cell::Rock), bonus: 0 }
            }));
        }
        Self { patch, ring, all }
    }

    fn at(&mut self, (row, col): (usize, usize)) -> &mut Site {
        &mut self.all[(col + 1 - FRAME) * self.ring.stride() + row + 1 - FRAME]
    }

    /// A kept cell that is open stays so, and one that is shut is worth opening.
    pub(super) fn honour_kept(&mut self) {
        let Self { patch, .. } = *self;
        if !patch.has_kept() {
            return;
        }
        let bonus = (MOST_KEPT_BONUSES / patch.shut_kept().count().max(1)).min(KEPT_BONUS as usize) as i16;
        let Rect { rows, cols } = patch.inside();
        for place in rows.cartesian_product(cols).filter(|&(row, col)| patch.is_kept(patch.spot(row, col))) {
            let site = self.at(place);
            if site.open { site.fixed = true } else { site.bonus += bonus }
        }
    }

    /// An open cell next to the ring makes an edge, and spoils a leaf if the ring cell was one without it.
    pub(super) fn price_ring(&mut self, class_price: i16) {
        let Self { patch, ring, .. } = *self;
        for port in (0..ring.len()).map(Port::new) {
            if let ((row, col), Some(inward)) = ring.cell_after(port) {
                let (cell, site) = (patch.spot(row, col), self.at(inward));
                let spoils = patch.degree(cell) - u8::from(site.open) == 1;
                site.bonus += i16::from(patch.is_open(cell)) * (class_price / 2 - i16::from(spoils) * LEAF);
            }
        }
    }

    /// A piece of the tree that only one cell of the window can hold fixes that cell, which tells the
    /// lookahead.
    pub(super) fn fix_sole_contacts(&mut self, detours: &Detours) {
        let Self { patch, ring, .. } = *self;
        let at = |(row, col)| patch.spot(row, col);
        for (&(port, mate), &(next, _)) in detours.iter().tuple_windows() {
            let runs_around_one_piece = mate == next && patch.is_open(at(ring.cell_after(port).0));
            if !runs_around_one_piece {
                continue;
            }
            let mut contacts = (port.number()..mate.number())
                .filter_map(|along| ring.cell_after(Port::new(along)).1)
                .filter(|&inward| patch[at(inward)] != Cell::Rock);
            if let (Some(only), None) = (contacts.next(), contacts.next()) {
                let site = self.at(only);
                site.fixed |= site.open;
            }
        }
    }

    /// A lifted leaf comes back if its holder is open, so the holder scores it.
    pub(super) fn shelter(&mut self, loose: &[Loose]) {
        for &(_, holder) in loose {
            let site = self.at(holder);
            site.role = Role::Sheltered;
            site.bonus += LEAF;
        }
    }
}
