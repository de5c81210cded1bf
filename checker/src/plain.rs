//! The optimum of a thin region, by a sweep that needs no prices.
//!
//! It decides the free cells in reading order. The *frontier* is the decided open cells that have an undecided free
//! neighbour. For each frontier it keeps the most leaves among the cells that have left it.

use nowruz_common::{Garden, Position};

use crate::diagram::IndexMap;
use crate::{Meter, Stopped};

/// A cell of the frontier.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Open {
    at: [u16; 2],
    /// Cells that are joined have the same. Between two steps it is the place of the first of them.
    piece: u16,
    /// Its open neighbours so far, counted up to two.
    degree: u16,
}

/// The most leaves of any maze, or 0 if there is none.
pub(crate) fn optimum(plot: &Garden, meter: &mut Meter) -> Result<i64, Stopped> {
    let (mut states, mut best) = (IndexMap::<Vec<Open>, i64>::from_iter([(Vec::new(), 0)]), 0);
    let last_kept = plot.kept().last();
    for at in plot.size().positions().filter(|&at| plot.is_free(at)) {
        let is_done = |[row, col]: [usize; 2]| plot.free_neighbours(Position { row, col }).all(|it| it <= at);
        let (mut next, widest) = (IndexMap::default(), states.keys().map(Vec::len).fold(0, usize::max));
        for (frontier, &leaves) in &states {
            meter.tick((states.len() + next.len()) * (128 + 2 * widest * size_of::<Open>()))?;
            let shut = (!plot.is_kept(at)).then(|| frontier.clone());
            for mut frontier in shut.into_iter().chain(opened(frontier, at)) {
                let gone = Vec::from_iter(frontier.extract_if(.., |open| is_done(open.at.map(usize::from))));
                let leaves = leaves + gone.iter().filter(|open| open.degree == 1).count() as i64;
                let is_whole = frontier.is_empty() && gone.iter().all(|it| it.piece == gone[0].piece);
                if gone.iter().all(|gone| frontier.iter().any(|open| open.piece == gone.piece)) {
                    let most = next.entry(renamed(frontier)).or_insert(0);
                    *most = leaves.max(*most);
                } else if is_whole && last_kept <= Some(at) {
                    // A piece that leaves the frontier can be joined to no other, so it must be the whole maze.
                    best = best.max(leaves);
                }
            }
        }
        states = next;
    }
    Ok(best)
}

/// With one more open cell, which joins the pieces beside it. `None` if that closes a cycle.
fn opened(frontier: &[Open], at: Position) -> Option<Vec<Open>> {
    let mut new = Open { at: [at.row as u16, at.col as u16], piece: frontier.len() as u16, degree: 0 };
    let mut after = Vec::with_capacity(frontier.len() + 1);
    after.extend(frontier);
    for (place, beside) in frontier.iter().enumerate() {
        if beside.at[0].abs_diff(new.at[0]) + beside.at[1].abs_diff(new.at[1]) == 1 {
            let Open { piece, degree, .. } = after[place];
            if piece == new.piece {
                return None;
            }
            (after[place].degree, new.degree) = (2.min(degree + 1), new.degree + 1);
            after.iter_mut().filter(|open| open.piece == piece).for_each(|open| open.piece = new.piece);
        }
    }
    after.push(new);
    Some(after)
}

/// Names each piece by the place of its first cell, so that equal frontiers are equal lists.
fn renamed(frontier: Vec<Open>) -> Vec<Open> {
    let name = |open: &Open| frontier.iter().take_while(|other| other.piece != open.piece).count() as u16;
    frontier.iter().map(|open| Open { piece: name(open), ..*open }).collect()
}
