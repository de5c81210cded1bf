//! From a tile's diagram to its best filling for each signature.
//!
//! The sweep that made the diagram forgets a door once it has passed it, or its states would multiply. The diagram
//! has only the good fillings, which are few. So they are walked once more, and this time the doors are remembered.

use hashbrown::HashMap;
use nowruz_common::Position;

use super::door::{CROSSED, Renaming, Signature};
use super::patches::{MOST_DOORS, WIDEST};
use super::tiling::Shape;
use crate::frontier::diagram::Diagram;
use crate::slices::Slice;

/// A mark that no piece has yet.
const NEW_PIECE: u8 = 63;

pub(super) struct Listed {
    pub(super) signature: Signature,
    /// What it lacks of the diagram's best.
    pub(super) loss: i64,
    /// The tile's own.
    pub(super) open: Vec<[u8; 2]>,
}

/// The marks of the doors so far, and of the last own cell in each column, where 0 is shut.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Marks {
    doors: [u8; MOST_DOORS],
    columns: [u8; WIDEST],
}

#[derive(Clone, Copy)]
struct Walker {
    node: usize,
    marks: Marks,
    loss: i64,
}

/// How a walker came about: from which one of the last layer, and whether it opened the cell.
type Origin = (u32, bool);

/// About the most that a listing takes, for each walker of its widest layer.
pub(super) fn bytes_for_a_walker(shape: &Shape, diagram: &Diagram) -> usize {
    5 * size_of::<Walker>() + diagram.layers.len() * size_of::<Origin>() + 2 * shape.garden.free_cells()
}

/// Lists those that lose at most the `slack`. `None` if a layer would take more than `most` walkers.
pub(super) async fn list(
    shape: &Shape,
    diagram: &Diagram,
    slack: i64,
    most: usize,
    slice: &Slice,
) -> Option<Vec<Listed>> {
    let mut walkers = vec![Walker { node: 0, marks: Marks { doors: [0; _], columns: [0; _] }, loss: 0 }];
    let (mut trail, mut numbers) = (Vec::new(), HashMap::new());
    for (cell, nodes) in &diagram.layers {
        slice.pause_if_spent().await;
        slice.count(2 * walkers.len());
        let (mut next, mut origins): (Vec<Walker>, Vec<Origin>) = Default::default();
        numbers.clear();
        for (walker, parent) in walkers.iter().zip(0..) {
            for (arc, open) in nodes[walker.node].into_iter().zip([false, true]) {
                let Some(arc) = arc.filter(|arc| walker.loss + i64::from(arc.loss) <= slack) else {
                    continue;
                };
                let (marks, loss) =
                    (walker.marks.decided(shape, *cell, open), walker.loss + i64::from(arc.loss));
                let (successor, origin) = (Walker { node: arc.to(), marks, loss }, (parent, open));
                let number = *numbers.entry((arc.to(), marks)).or_insert(next.len());
                if number == next.len() {
                    next.push(successor);
                    origins.push(origin);
                } else if loss < next[number].loss {
                    (next[number], origins[number]) = (successor, origin);
                }
            }
        }
        walkers = Some(next).filter(|next| next.len() <= most)?;
        trail.push((*cell, origins));
    }
    Some(best_of_each(shape, &walkers, &trail))
}

fn best_of_each(shape: &Shape, walkers: &[Walker], trail: &[(Position, Vec<Origin>)]) -> Vec<Listed> {
    let signature = |walker: &Walker| Signature::of(walker.marks.doors.into_iter());
    let mut ends =
        Vec::from_iter(walkers.iter().zip(0u32..).map(|(it, number)| (signature(it), it.loss, number)));
    ends.sort_unstable();
    ends.dedup_by_key(|&mut (signature, ..)| signature);
    let listed = |(signature, loss, mut number): (Signature, i64, u32)| {
        let open = trail.iter().rev().filter_map(|&(cell, ref origins)| {
            let is_open;
            (number, is_open) = origins[number as usize];
            (is_open && shape.owns(cell)).then_some([cell.row as u8, cell.col as u8])
        });
        Listed { signature, loss, open: open.collect() }
    };
    ends.into_iter().map(listed).collect()
}

impl Marks {
    fn decided(mut self, shape: &Shape, cell: Position, open: bool) -> Self {
        let column = |at: Position| at.col - shape.own[1].start;
        if shape.owns(cell) {
            self.columns[column(cell)] = if open { self.join_neighbours(column(cell)) } else { 0 };
        }
        for (mark, door) in self.doors.iter_mut().zip(&shape.doors) {
            let cells = door.cells();
            if open && cell == cells[0] {
                *mark = 1;
            } else if open && cell == cells[1] && *mark == 1 {
                *mark = self.columns[column(cells[door.side as usize])];
            }
        }
        let mut names = Renaming::default();
        self.doors[..shape.doors.len()].iter_mut().for_each(|mark| *mark = names.of(*mark));
        self.columns[..shape.own[1].len()].iter_mut().for_each(|mark| *mark = names.of(*mark));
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
