//! The tour: the order in which the outline visits the windows of one band.
//!
//! It tells each window how the outside is connected. Windows that were refilled at the same time may
//! together split the outline although each alone does not, and the tour finds that out too.
//!
//! Visits are numbered along the walk, so outside the windows exit `n` always leads to entry `n + 1`. A
//! refill changes only which exit each entry leads to. Say that window A has the visits 0 and 2, and B has 1
//! and 3. If A sent entry 0 to exit 2 and entry 2 to exit 0, there would be two loops: 0, 3 and 1, 2.

use itertools::Itertools;
use nowruz_common::Cell;

use super::seam::Seam;
use crate::canvas::{Canvas, Rect};
use crate::outline::{Edge, Heading};
use crate::window::{Detour, Port};

#[derive(Clone, Copy)]
struct Visit {
    number: u32,
    entry: Edge,
    exit: Edge,
}

pub(super) struct Tour {
    /// By window, in the order of the walk.
    visits: Vec<Vec<Visit>>,
    /// For each entry, the visit by whose exit the outline leaves again. The next entry has the next number.
    exits: Vec<u32>,
    /// The entries that the loop must pass.
    length: usize,
}

impl Tour {
    /// Walks once around the tree. The seams must lie just outside the rings of the windows.
    pub(super) fn walk(canvas: &Canvas, windows: &[Rect], above: &Seam, below: &Seam) -> Self {
        const OUTSIDE: u16 = u16::MAX;
        let rows = windows[0].rows.clone();
        let mut owners = vec![OUTSIDE; canvas.row(0).len()];
        for (window, number) in windows.iter().zip(0..) {
            owners[window.cols.start..=window.cols.end].fill(number);
        }
        let owner =
            |edge: Edge| if (rows.start..=rows.end).contains(&edge.row) { owners[edge.col] } else { OUTSIDE };
        let next = |edge: Edge| below.skip(above.skip(edge.next(canvas)));

        let mut visits = vec![Vec::new(); windows.len()];
        let mut count = 0;
        let first = rows.clone().find_map(|row| {
            let col = canvas.row(row).iter().position(|&cell| cell == Cell::Open)?;
            Some(Edge { row, col, heading: Heading::North })
        });
        let around = |first| {
            std::iter::successors(Some(first), move |&edge| Some(next(edge)).filter(|&edge| edge != first))
        };
        if let Some(start) = first.and_then(|first| around(first).find(|&edge| owner(edge) == OUTSIDE)) {
            let mut edge = start;
            loop {
                edge = next(edge);
                let (window, entry) = (owner(edge), edge);
                if window != OUTSIDE {
                    let rect = &windows[usize::from(window)];
                    while edge.ends_in(rect) {
                        edge = edge.next(canvas);
                    }
                    visits[usize::from(window)].push(Visit { number: count, entry, exit: edge });
                    count += 1;
                }
                if edge == start {
                    break;
                }
            }
        }
        Self { visits, exits: (0..count).collect(), length: count as usize }
    }

    /// How the outline runs outside one window.
    pub(super) fn detours(&self, number: usize, window: &Rect) -> Vec<Detour> {
        let detour = |(from, to): (&Visit, &Visit)| Detour {
            exit: Port::of_exit(from.exit, window),
            entry: Port::of_entry(to.entry, window),
            exit_number: from.number,
            entry_number: to.number,
        };
        self.visits[number].iter().circular_tuple_windows().map(detour).collect()
    }

    /// Takes the new routes through these windows, if the outline then is still one loop.
    pub(super) fn reroute<'a>(&mut self, changes: impl Iterator<Item = (usize, &'a [(u32, u32)])>) -> bool {
        let (mut exits, mut length, mut start) = (self.exits.clone(), self.length, None);
        for (window, routes) in changes {
            length -= self.visits[window].len() - routes.len();
            for &(entry, exit) in routes {
                exits[entry as usize] = exit;
                start = Some(entry);
            }
        }
        let next = |&entry: &u32| {
            let after = exits[entry as usize] + 1;
            Some(if after as usize == exits.len() { 0 } else { after }).filter(|&entry| Some(entry) != start)
        };
        let is_one_loop = std::iter::successors(start, next).count() == length;
        if is_one_loop {
            (self.exits, self.length) = (exits, length);
        }
        is_one_loop
    }
}
