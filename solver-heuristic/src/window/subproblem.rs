//! The problem of a window: all that the outside means for the search, laid out column by column.

use nowruz_common::Cell;

use super::links::{Links, MAX_ENDS};
use super::ring::{Port, Ring, Side};
use super::{Detour, Loose};
use crate::canvas::{Canvas, FRAME};
use crate::tuning::{CLASS_PRICE, LEAF};

/// How a cell's neighbourhood is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It is in the ring, and scores nothing itself.
    Ring,
    /// It is in the window.
    Plain,
    /// It is in the window, and a leaf of the ring hangs on it whenever it is open.
    Sheltered,
}

/// A cell of the window or its ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) role: Role,
    /// Whether it is open now.
    pub(super) open: bool,
    /// Whether it must stay as it is.
    pub(super) fixed: bool,
    /// What opening it wins or loses in the ring.
    pub(super) bonus: i16,
}

/// What becomes of a strand that runs out at the bottom or the right of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// It comes back in further on.
    Waits,
    /// It meets the strand that has waited the shortest.
    Joins,
}

/// The ends of the outline that the search meets along one column of cell corners.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    /// A strand comes in at the top whose other end is further on.
    pub(super) starts_strand: bool,
    pub(super) bottom: Option<Exit>,
    /// No strand is new to the search after this column, so the loop may close.
    pub(super) may_close: bool,
}

pub(super) struct Subproblem {
    /// Cells in a column, ring included.
    pub(super) stride: usize,
    /// Column by column, ring included.
    pub(super) sites: Vec<Site>,
    pub(super) start: Links<u32>,
    /// One for each column of the window, and one for the right side of the ring.
    pub(super) columns: Vec<Column>,
    /// From the bottom up.
    pub(super) right: Vec<Exit>,
}

impl Subproblem {
    /// `None` if the outside strands nest too deep for a state. `loose` are the leaves lifted from the ring.
    pub(super) fn of(patch: &Canvas, detours: &[Detour], loose: &[Loose]) -> Option<Self> {
        let ring = Ring::around(&patch.inside());
        let mut mates = vec![None; ring.len()];
        for detour in detours {
            mates[detour.exit.0] = Some(detour.entry);
            mates[detour.entry.0] = Some(detour.exit);
        }
        let mut problem = Self {
            stride: ring.height + 2,
            sites: sites(patch),
            start: Links::EMPTY,
            columns: vec![Column::default(); ring.width + 1],
            right: Vec::new(),
        };
        problem.place_ends(ring, &mates)?;
        problem.price_ring(patch, ring);
        problem.force_sole_contacts(patch, ring, &mates);
        for &(_, holder) in loose {
            let site = problem.site(holder);
            site.role = Role::Sheltered;
            site.bonus += LEAF;
        }
        Some(problem)
    }

    fn site(&mut self, (row, col): (usize, usize)) -> &mut Site {
        &mut self.sites[(col + 1 - FRAME) * self.stride + row + 1 - FRAME]
    }

    /// A strand with both ends still ahead on the same way round stays out of the state until it is met.
    fn place_ends(&mut self, ring: Ring, mates: &[Option<Port>]) -> Option<()> {
        let on_top = |port: Port| port < ring.port(Side::Left(0));
        let underneath = |port: Port| port >= ring.port(Side::Bottom(0));
        let ends = || mates.iter().enumerate().filter_map(|(port, &mate)| Some((Port(port), mate?)));
        let is_known = |&(port, mate): &(Port, Port)| {
            !(on_top(port) && on_top(mate) || underneath(port) && underneath(mate))
        };
        let (mut above, mut below) = (Depth::default(), Depth::default());
        for (port, _) in ends().filter(is_known) {
            if on_top(port) {
                self.start.before <<= 1;
                above.step(true);
            } else if underneath(port) {
                below.step(true);
            }
        }
        for (port, mate) in ends().rev().filter(|end| is_known(end) && !on_top(end.0)) {
            self.start.after = self.start.after << 1 | u32::from(mate > port);
        }
        let mut first_closable = 0;
        for (port, mate) in ends().rev() {
            if let Side::Top(col) = ring.side(port) {
                self.columns[col].starts_strand = mate < port;
                above.step(mate < port);
                first_closable = if mate < port { col } else { first_closable };
            }
        }
        for (port, mate) in ends().filter(|&(port, _)| underneath(port)) {
            let exit = if mate > port { Exit::Waits } else { Exit::Joins };
            let col = match ring.side(port) {
                Side::Bottom(col) => {
                    self.columns[col].bottom = Some(exit);
                    below.step(exit == Exit::Waits);
                    col
                }
                _ => {
                    self.right.push(exit);
                    ring.width
                }
            };
            first_closable = first_closable.max(if exit == Exit::Waits { col + 1 } else { 0 });
        }
        self.columns.iter_mut().skip(first_closable).for_each(|column| column.may_close = true);
        (above.most.max(below.most) + self.stride <= MAX_ENDS).then_some(())
    }

    /// An open cell next to the ring makes an edge, and spoils a leaf if the ring cell was one without it.
    fn price_ring(&mut self, patch: &Canvas, ring: Ring) {
        for port in (0..ring.len()).map(Port) {
            if let ((row, col), Some(inward)) = ring.cell_after(port) {
                let (cell, site) = (patch.spot(row, col), self.site(inward));
                let spoils = patch.degree(cell) - u8::from(site.open) == 1;
                site.bonus += i16::from(patch.is_open(cell)) * (CLASS_PRICE / 2 - i16::from(spoils) * LEAF);
            }
        }
    }

    /// A piece of the tree that only one cell of the window can hold fixes that cell, which tells the lookahead.
    fn force_sole_contacts(&mut self, patch: &Canvas, ring: Ring, mates: &[Option<Port>]) {
        let at = |(row, col)| patch.spot(row, col);
        for (port, &mate) in mates.iter().enumerate() {
            let Some(Port(mate)) = mate.filter(|mate| mate.0 > port) else { continue };
            if !patch.is_open(at(ring.cell_after(Port(port)).0))
                || mates[port + 1..mate].iter().any(Option::is_some)
            {
                continue;
            }
            let mut contacts = (port..mate)
                .filter_map(|along| ring.cell_after(Port(along)).1)
                .filter(|&inward| patch[at(inward)] != Cell::Rock);
            if let (Some(only), None) = (contacts.next(), contacts.next()) {
                let site = self.site(only);
                site.fixed |= site.open;
            }
        }
    }
}

fn sites(patch: &Canvas) -> Vec<Site> {
    let window = patch.inside();
    let ringed = window.grown(1);
    let mut sites = Vec::with_capacity(ringed.rows.len() * ringed.cols.len());
    for col in ringed.cols {
        sites.extend(ringed.rows.clone().map(|row| {
            let cell = patch[patch.spot(row, col)];
            let in_window = window.rows.contains(&row) & window.cols.contains(&col);
            let role = if in_window { Role::Plain } else { Role::Ring };
            Site { role, open: cell == Cell::Open, fixed: !in_window | (cell == Cell::Rock), bonus: 0 }
        }));
    }
    sites
}

/// The height of a stack of waiting ends.
#[derive(Default)]
struct Depth {
    now: usize,
    most: usize,
}

impl Depth {
    fn step(&mut self, pushes: bool) {
        self.now = if pushes { self.now + 1 } else { self.now - 1 };
        self.most = self.most.max(self.now);
    }
}
