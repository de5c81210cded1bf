//! From a tile's diagram to its best filling for each signature.
//!
//! The sweep that made the diagram forgets a door once it has passed it, or its states would multiply. The diagram
//! has only the good fillings, which are few. So they are walked once more, and this time the doors are remembered.

use std::cmp::Reverse;

use hashbrown::HashMap;
use nowruz_common::Position;
use nowruz_common::block::{Block, CENTRE, is_leaf};

use super::door::{CROSSED, Renaming, Signature};
use super::table::Entry;
use super::tiling::Shape;
use crate::constants::{MOST_DOORS, WIDEST_TILE};
use crate::frontier::diagram::{Diagram, Node};
use crate::slices::Slice;

/// A mark that no piece has yet.
const NEW_PIECE: u8 = 63;

/// The marks of the doors so far, and of the last own cell in each column, where 0 is shut.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Marks {
    doors: [u8; MOST_DOORS],
    columns: [u8; WIDEST_TILE],
}

#[derive(Clone, Copy)]
struct Walker {
    node: Node,
    marks: Marks,
    /// The least of all paths that lead here.
    loss: i32,
    /// The most of those paths.
    leaves: u32,
}

/// How a walker got its leaves: from which one of the last layer, and whether it opened the cell.
type Origin = (u32, bool);

/// About the most that a listing takes, for each walker of its widest layer.
pub(super) fn bytes_for_a_walker(shape: &Shape, cells: &[Position]) -> usize {
    5 * size_of::<Walker>() + cells.len() * size_of::<Origin>() + 2 * shape.garden.free_cells()
}

/// Lists the paths that lose at most the `slack`. `None` if a layer would take more than `most` walkers.
pub(super) async fn list(
    shape: &Shape,
    (cells, diagram): (&[Position], &Diagram),
    slack: i32,
    most: usize,
    slice: &Slice,
) -> Option<Vec<Entry>> {
    let marks = Marks { doors: [0; _], columns: [0; _] };
    let mut walkers = vec![Walker { node: diagram.start(), marks, loss: 0, leaves: 0 }];
    let (mut trail, mut numbers) = (Vec::new(), HashMap::new());
    for &cell in cells {
        slice.pause_if_spent().await;
        slice.count(2 * walkers.len());
        let (mut next, mut origins): (Vec<Walker>, Vec<Origin>) = Default::default();
        numbers.clear();
        for (walker, parent) in walkers.iter().zip(0..) {
            for arc in diagram.arcs(walker.node, slack - walker.loss) {
                let open = arc.pattern().open;
                let (marks, loss) = (walker.marks.decided(shape, cell, open), walker.loss + arc.loss());
                let (leaves, origin) =
                    (walker.leaves + u32::from(is_leaf(open)), (parent, open & CENTRE != 0));
                let number = *numbers.entry((arc.to, marks)).or_insert(next.len());
                let Some(twin) = next.get_mut(number) else {
                    next.push(Walker { node: arc.to, marks, loss, leaves });
                    origins.push(origin);
                    continue;
                };
                twin.loss = twin.loss.min(loss);
                if leaves > twin.leaves {
                    (twin.leaves, origins[number]) = (leaves, origin);
                }
            }
        }
        walkers = Some(next).filter(|next| next.len() <= most)?;
        trail.push((cell, origins));
    }
    Some(best_of_each(&walkers, &trail))
}

fn best_of_each(walkers: &[Walker], trail: &[(Position, Vec<Origin>)]) -> Vec<Entry> {
    let signature = |walker: &Walker| Signature::of(walker.marks.doors.into_iter());
    let mut ends = Vec::from_iter(
        walkers.iter().zip(0u32..).map(|(it, number)| (signature(it), Reverse(it.leaves), number)),
    );
    ends.sort_unstable();
    ends.dedup_by_key(|&mut (signature, ..)| signature);
    let entry = |(signature, Reverse(leaves), mut number): (Signature, _, u32)| {
        let open = trail.iter().rev().filter_map(|&(cell, ref origins)| {
            let is_open;
            (number, is_open) = origins[number as usize];
            is_open.then_some([cell.row as u8, cell.col as u8])
        });
        Entry { signature, leaves, open: open.collect() }
    };
    ends.into_iter().map(entry).collect()
}

impl Marks {
    /// After one of the tile's own cells, whose block has these cells `open`.
    fn decided(mut self, shape: &Shape, cell: Position, open: Block) -> Self {
        let column = cell.col - shape.own.cols.start;
        self.columns[column] = if open & CENTRE != 0 { self.join_neighbours(column) } else { 0 };
        for (mark, door) in
            self.doors.iter_mut().zip(&shape.doors).filter(|(_, door)| door.own_cell() == cell)
        {
            *mark = match door.in_block().map(|cell| open & cell != 0) {
                [true, true] => self.columns[column],
                [first_is_open, _] => first_is_open.into(),
            };
        }
        let mut names = Renaming::default();
        self.doors[..shape.doors.len()].iter_mut().for_each(|mark| *mark = names.of(*mark));
        self.columns[..shape.own.cols.len()].iter_mut().for_each(|mark| *mark = names.of(*mark));
        self
    }

    /// The piece of a new open cell, which joins those above it and on its left.
    fn join_neighbours(&mut self, column: usize) -> u8 {
        let (above, left) =
            (self.columns[column], column.checked_sub(1).map_or(0, |left| self.columns[left]));
        if above.min(left) >= CROSSED {
            let marks = self.doors.iter_mut().chain(&mut self.columns);
            marks.for_each(|mark| *mark = if *mark == left { above } else { *mark });
        }
        [above, left].into_iter().find(|&mark| mark >= CROSSED).unwrap_or(NEW_PIECE)
    }
}
