//! Where to cut a garden into swaths.
//!
//! Each edge across a seam leaves some slack, and each free cell in a swath's row about doubles its states. The seams
//! with the least sum of both follow walls where there are any, and are about six columns apart on open ground.

use nowruz_common::{Garden, Position};

/// An edge across a seam costs as much as a row with this many free cells, the halo's included.
const CELLS_FOR_A_CROSSING: u32 = 9;

const WIDEST_SWATH: usize = 10;

/// The column on the right of each seam. There is at least one, if the garden has two columns.
pub(super) fn choose(garden: &Garden) -> Vec<usize> {
    let cheapest = cheapest(garden);
    let starts = std::iter::successors(cheapest.last(), |&&(_, start)| (start > 0).then(|| &cheapest[start]));
    let mut seams = Vec::from_iter(starts.map(|&(_, start)| start).filter(|&start| start > 0));
    seams.reverse();
    seams
}

/// For each number of columns from the left, the least cost of swaths that cover them, and where the last of those starts.
fn cheapest(garden: &Garden) -> Vec<(u64, usize)> {
    let (rows, cols) = (garden.size().rows(), garden.size().cols());
    let is_free = |row, col| u32::from(garden.is_free(Position { row, col }));
    let mut cheapest = vec![(u64::MAX, 0); cols + 1];
    cheapest[0].0 = 0;
    for start in 0..cols {
        let mut free =
            Vec::from_iter((0..rows).map(|row| is_free(row, start.wrapping_sub(1)) + is_free(row, start)));
        let crossings = free.iter().filter(|&&cells| cells == 2).count() as u64;
        let before = cheapest[start].0 + (crossings << CELLS_FOR_A_CROSSING);
        for end in (start + 1..=cols).take(WIDEST_SWATH.min(cols.max(2) - 1)) {
            free.iter_mut().enumerate().for_each(|(row, cells)| *cells += is_free(row, end));
            let cost = before + free.iter().map(|&cells| 1 << cells).sum::<u64>();
            cheapest[end] = cheapest[end].min((cost, start));
        }
    }
    cheapest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seams_follow_walls_that_are_unevenly_spaced() {
        let garden = format!("{}{}\n", "....#......#...#.....\n".repeat(12), ".".repeat(21)).parse().unwrap();
        let walls = choose(&garden)
            .into_iter()
            .map(|seam| [4, 11, 15].iter().position(|&wall| seam - wall.min(seam) <= 1 && seam >= wall));
        assert_eq!(walls.collect::<Vec<_>>(), [Some(0), Some(1), Some(2)]);
    }
}
