//! A strip: the prices of 16 rows, and the two walks along them.
//!
//! The edges between two strips are a *border*. Its prices are stored apart, by column. A strip copies them in
//! before it works on a cell and back afterwards, so each edge has one price for both its cells.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use nowruz_common::{Position, Size};

use crate::diagonal::{Around, Cells, Edges, LANES, live};
use crate::messages::{Messenger, Round};
use crate::pattern::{ABOVE, BELOW, Direction, EdgePrices, OVERLAPS, Pattern, RIGHT};
use crate::store::Store;
use crate::tally::{Tally, Teller};

/// The edges of a border that have prices, from the left.
pub(crate) type Border = Vec<EdgePrices>;

pub(crate) struct Strip {
    diagonals: Vec<Cells>,
    /// Those before each diagonal, and those after the last. Empty while the strip has no prices.
    edges: Store,
    is_filled: bool,
    has_kept: bool,
}

impl Strip {
    pub(crate) fn new(diagonals: Vec<Cells>) -> Self {
        let has_kept = diagonals.iter().any(|cells| cells.kept != [0; LANES]);
        Self { diagonals, edges: Store::default(), is_filled: false, has_kept }
    }

    /// The memory that its prices take.
    pub(crate) fn bytes(&self) -> usize {
        (self.diagonals.len() + 1) * size_of::<Edges>()
    }

    /// The most memory that the strips of a plot of this size take.
    pub(crate) fn bytes_for(size: Size) -> usize {
        (size.rows().div_ceil(LANES) * (size.cols() + LANES)).saturating_mul(size_of::<Edges>())
    }

    /// The edges with prices in the border above it, and in the one below.
    pub(crate) fn border_lengths(&self) -> [usize; 2] {
        [0, 1].map(|border| self.diagonals.iter().filter(|cells| cells.crosses_border[border]).count())
    }

    /// Keeps the prices of the border [`ABOVE`] or [`BELOW`] as they are.
    pub(crate) fn freeze(&mut self, side: usize) {
        let lane = if side == ABOVE { 0 } else { LANES - 1 };
        self.diagonals.iter_mut().for_each(|cells| cells.flags[lane] &= !live(side));
    }

    /// As [`Cells::enclose`].
    pub(crate) fn enclose(&mut self, top: usize, own: &[Range<usize>; 2]) {
        self.diagonals.iter_mut().for_each(|cells| cells.enclose(top, own));
    }

    /// For an edge from a free cell, once the strip is filled.
    pub(crate) fn set_prices(&mut self, lane: usize, col: usize, direction: Direction, prices: &EdgePrices) {
        let number = self.diagonals.partition_point(|cells| cells.number < col + lane);
        let edges = &mut self.edges[number + 1];
        match direction {
            Direction::Right => edges.right.iter_mut().zip(prices).for_each(|(lanes, &it)| lanes[lane] = it),
            Direction::Down => edges.set_down_lane(lane + 1, prices),
        }
    }

    /// Its own copy of the border under it.
    pub(crate) fn lower_border(&self) -> Border {
        let crossing =
            self.diagonals.iter().zip(&self.edges[1..]).filter(|(cells, _)| cells.crosses_border[1]);
        crossing.map(|(_, edges)| edges.down_lane(LANES)).collect()
    }

    /// Sets memory aside. Strips that do so together can share huge pages.
    pub(crate) fn reserve(&mut self) {
        self.edges = Store::zeroed(self.diagonals.len() + 1);
    }

    /// Gives these prices to every edge that has any, unless that was done before.
    pub(crate) fn fill(&mut self, first: &EdgePrices) {
        if std::mem::replace(&mut self.is_filled, true) {
            return;
        }
        for (cells, edges) in self.diagonals.iter().zip(&mut self.edges[1..]) {
            let [has_right, has_down] =
                [RIGHT, BELOW].map(|side| cells.flags.map(|flags| -i16::from(flags & live(side) != 0)));
            for (overlap, price) in first.iter().enumerate() {
                edges.right[overlap] = has_right.map(|has| has & price);
                edges.down[overlap][1..].copy_from_slice(&has_down.map(|has| has & price));
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.edges, self.is_filled) = (Store::default(), false);
    }

    /// Passes messages to the bottom right, and back.
    pub(crate) fn update(&mut self, borders: &mut [Border; 2], round: Round, level: Level) {
        let kept = self.has_kept;
        match round.softness {
            0 => {
                dispatch!(level, simd => self.there_and_back(borders, Messenger::<_, false>::new(simd, round, kept)))
            }
            _ => {
                dispatch!(level, simd => self.there_and_back(borders, Messenger::<_, true>::new(simd, round, kept)))
            }
        }
    }

    #[inline(always)]
    fn there_and_back<S: Simd, const SOFT: bool>(
        &mut self,
        borders: &mut [Border; 2],
        mut messenger: Messenger<S, SOFT>,
    ) {
        let edges = self.edges.as_ptr();
        let mut incoming = borders.each_ref().map(|border| border.iter());
        for number in 0..self.diagonals.len() {
            let mut around = self.around(number);
            copy_in(&mut around, &mut incoming);
            messenger.visit::<true>(&mut around, edges.wrapping_add(number + 2));
        }
        let [mut above, mut below] = borders.each_mut().map(|border| border.iter_mut().rev());
        for number in (0..self.diagonals.len()).rev() {
            let mut around = self.around(number);
            messenger.visit::<false>(&mut around, edges.wrapping_add(number).wrapping_sub(1));
            if around.cells.crosses_border[0] {
                *above.next().expect(BORDER_FITS) = around.before.down_lane(0);
            }
            if around.cells.crosses_border[1] {
                *below.next().expect(BORDER_FITS) = around.after.down_lane(LANES);
            }
        }
    }

    /// The exact sum over the strip's cells. Afterwards its copy of the borders is up to date.
    pub(crate) fn tally(&mut self, borders: &[Border; 2], level: Level) -> Tally {
        self.tally_with(borders, level, |_, _| {})
    }

    /// The tally, and the loss of each cell near a free one, if it has this pattern and is no root. Rows are counted in the strip.
    pub(crate) fn losses(
        &mut self,
        borders: &[Border; 2],
        level: Level,
        pattern: impl Fn(Position) -> &'static Pattern,
    ) -> (Tally, Vec<(Position, i32)>) {
        let mut losses = Vec::with_capacity(LANES * self.diagonals.len());
        let tally = self.tally_with(borders, level, |around, bests| {
            for at in around.cells.near_free() {
                let own = pattern(at).worth(|side, overlap| around.prices(side, overlap)[at.row]);
                losses.push((at, bests[at.row] - own));
            }
        });
        (tally, losses)
    }

    /// `visit` sees each diagonal, with its cells' best worths.
    fn tally_with(
        &mut self,
        borders: &[Border; 2],
        level: Level,
        mut visit: impl FnMut(&mut Around, [i32; LANES]),
    ) -> Tally {
        let mut incoming = borders.each_ref().map(|border| border.iter());
        let mut tallies = Vec::with_capacity(self.diagonals.len());
        dispatch!(level, simd => {
            let mut teller = Teller::new(simd);
            for number in 0..self.diagonals.len() {
                let mut around = self.around(number);
                copy_in(&mut around, &mut incoming);
                let (tally, bests) = teller.tally(&mut around);
                tallies.push(tally);
                visit(&mut around, bests);
            }
        });
        tallies.into_iter().sum()
    }

    /// The prices on an edge from one of the strip's cells, as of the last tally.
    pub(crate) fn prices(&self, lane: usize, col: usize, direction: Direction) -> EdgePrices {
        let found = self.diagonals.binary_search_by_key(&(col + lane), |cells| cells.number);
        let Ok(edges) = found.map(|number| &self.edges[number + 1]) else { return [0; OVERLAPS] };
        match direction {
            Direction::Right => std::array::from_fn(|overlap| edges.right[overlap][lane]),
            Direction::Down => edges.down_lane(lane + 1),
        }
    }

    #[inline(always)]
    fn around(&mut self, number: usize) -> Around<'_> {
        let [before, after] = &mut self.edges[number..number + 2] else { unreachable!("the range has two") };
        Around { cells: &self.diagonals[number], before, after }
    }
}

const BORDER_FITS: &str = "both strips of a border see the same edges";

#[inline(always)]
fn copy_in(around: &mut Around, [above, below]: &mut [std::slice::Iter<EdgePrices>; 2]) {
    if around.cells.crosses_border[0] {
        around.before.set_down_lane(0, above.next().expect(BORDER_FITS));
    }
    if around.cells.crosses_border[1] {
        around.after.set_down_lane(LANES, below.next().expect(BORDER_FITS));
    }
}
