//! Codeforces 723D: fill the fewest cells so that exactly `k` lakes remain. Filling part of a lake never
//! removes it, so the smallest lakes are filled whole.

use std::fmt;

use nowruz_common::text::{Place, ReadError, SheetRules, read_sheet};
use nowruz_common::{Grid, Position};

use crate::MAX_SIDE;
use crate::mark::Mark;

const WATER: Mark = Mark::Dot;
const LAND: Mark = Mark::Star;

/// A body of water that does not touch the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lake {
    /// Its first cell in reading order.
    pub first: Position,
    /// Its size.
    pub cells: usize,
}

/// The lakes to fill. It displays as their cells in all, and then the new map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling {
    /// From the smallest.
    pub filled: Vec<Lake>,
    map: Grid<Mark>,
}

impl Filling {
    /// The cells that were filled.
    pub fn cells(&self) -> usize {
        self.filled.iter().map(|lake| lake.cells).sum()
    }

    /// The new map, with a line for each row.
    pub fn map(&self) -> String {
        self.map.to_string()
    }
}

/// Reads `n m k`, then the rows of the map.
pub fn solve(input: &[u8]) -> Result<Filling, ReadError> {
    let sheet = read_sheet(input, SheetRules { max_side: MAX_SIDE, has_count: true, is_size_checked: true })?;
    let k = sheet
        .count
        .ok_or_else(|| ReadError::new(Place::START, "the header must give rows, columns and k"))?;
    let mut map = sheet.grid;
    let mut lakes = lakes(map.clone());
    let surplus =
        usize::try_from(k.value).ok().and_then(|k| lakes.len().checked_sub(k)).ok_or_else(|| {
            let lakes = if lakes.len() == 1 { "1 lake".into() } else { format!("{} lakes", lakes.len()) };
            ReadError::new(k.place, format!("k is {}, but the map has {lakes}", k.value))
        })?;
    lakes.sort_by_key(|lake| lake.cells);
    lakes.truncate(surplus);
    for lake in &lakes {
        fill(&mut map, lake.first);
    }
    Ok(Filling { filled: lakes, map })
}

fn lakes(mut map: Grid<Mark>) -> Vec<Lake> {
    map.size().positions().filter_map(|at| (map[at] == WATER).then(|| fill(&mut map, at))?).collect()
}

/// Turns a body of water into land. `None` if it was the ocean's.
fn fill(map: &mut Grid<Mark>, first: Position) -> Option<Lake> {
    let size = map.size();
    let (mut cells, mut is_ocean, mut wet) = (0, false, vec![first]);
    map[first] = LAND;
    while let Some(at) = wet.pop() {
        cells += 1;
        is_ocean |= size.neighbours(at).count() < 4;
        wet.extend(size.neighbours(at).filter(|&beside| std::mem::replace(&mut map[beside], LAND) == WATER));
    }
    (!is_ocean).then_some(Lake { first, cells })
}

impl fmt::Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.cells(), self.map)
    }
}
