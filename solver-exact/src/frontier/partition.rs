//! How a sector is cut into parts. Cheap neighbours merge from stage to stage, and a part that is too dear is cut again.
//!
//! ```text
//!   a b | c d        a b | c c        a a | c c
//!   a b | c d        a b | c c        a a | c c
//!   ----+----        ----+----        ----+ c c
//!   e f | g h        e e | g g        e f | c c
//! ```

use nowruz_common::Garden;

use super::area::Area;
use crate::constants::*;

pub(super) struct Partition {
    area: Area,
    /// While it is cut.
    halves: Option<Box<[Partition; 2]>>,
    /// The least effort that it is thought to need as one part.
    need: usize,
}

/// Sweeps run down the rows, so tall parts are the cheaper. A small region has time for square ones, which gain more.
pub(super) fn halves(area: &Area, garden: &Garden) -> [Area; 2] {
    let tallest = TALLEST_IN_HALVES[usize::from(garden.size().area() > LARGEST_SECTOR)];
    match 2 * area.rows.len() >= tallest * area.cols.len() || area.cols.len() == 1 {
        true => area.stacked(garden),
        false => area.side_by_side(garden),
    }
}

impl Partition {
    /// Its parts have at most `largest` cells.
    pub(super) fn new(area: Area, largest: usize, garden: &Garden) -> Self {
        let is_small = area.size() <= largest.max(1) && area.cols.len() <= MAX_WIDTH;
        let halves =
            (!is_small).then(|| Box::new(halves(&area, garden).map(|half| Self::new(half, largest, garden))));
        Self { area, halves, need: 0 }
    }

    pub(super) fn parts(&self) -> Vec<Area> {
        self.halves
            .as_ref()
            .map_or_else(|| vec![self.area.clone()], |halves| halves.iter().flat_map(Self::parts).collect())
    }

    /// `works` has the states that each part took in the last stage, unless it was too dear. An effort is the states that
    /// a part may take for each of its cells. Returns the work, if this was one part and was solved.
    pub(super) fn adapt(
        &mut self,
        works: &mut impl Iterator<Item = Option<usize>>,
        effort: usize,
        garden: &Garden,
    ) -> Option<usize> {
        let Some(both) = &mut self.halves else {
            let work = works.next().expect("each part has an outcome");
            let is_too_dear = work.is_none_or(|work| work > DEAREST_PART * effort * self.area.size());
            if is_too_dear && self.area.size() > SMALLEST_PART {
                let halves = halves(&self.area, garden).map(|area| Self { area, halves: None, need: 0 });
                (self.halves, self.need) = (Some(Box::new(halves)), EFFORT_FOR_A_RETRY * effort);
            }
            return work.filter(|_| !is_too_dear);
        };
        let [one, other] = both.each_mut().map(|half| half.adapt(works, effort, garden));
        let is_cheap = COST_OF_MERGING * (one? + other?) <= effort * self.area.size();
        if is_cheap && self.need <= effort && self.area.cols.len() <= MAX_WIDTH {
            self.halves = None;
        }
        None
    }
}
