//! Prices for the cells of one tile, whose doors have prices that are given.
//!
//! The tile is a rectangle of a small garden, whose other cells are its halo. They have no patterns of their own. An
//! edge to them is a door if both its cells are free, and is free of charge otherwise.
//!
//! Patterns can dodge an exit by closing a cycle, which on open ground costs less than a door's toll. A sweep would see
//! that loss only at its very end. So the patterns pay no more for an exit than for a cycle, and the rest of the toll is
//! a *rebate*, which any filling with a piece is known to lack.

use std::ops::Range;

use itertools::Itertools;
use nowruz_common::{Budget, Garden, Position};

use crate::pattern::{Direction, EdgePrices, OVERLAPS, Overlap};
use crate::schedule::Start;
use crate::tier::Tier;
use crate::{Prices, region};

/// What a door's first cell earns and its second pays. With the first cell shut that is 0.
#[derive(Clone, Copy, Debug)]
pub struct DoorPrices {
    /// The left or upper cell.
    pub first: Position,
    /// Where the second lies.
    pub direction: Direction,
    /// If only the first is open.
    pub second_shut: i16,
    /// If both are, and the edge points into the tile.
    pub entering: i16,
}

/// Prices under way.
pub struct TileSearch<'a> {
    garden: &'a Garden,
    own: [Range<usize>; 2],
    /// In the order of their edges.
    doors: Vec<((Position, Direction), EdgePrices)>,
    rebate: i16,
    tier: Tier,
}

/// The sum over a tile's own cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTally {
    /// Of each cell's best pattern that is no root.
    pub worth: i64,
    /// The most that any one cell would gain by being the root.
    pub root_gain: i64,
    /// What a pattern with an exit is worth too much.
    pub rebate: i64,
}

impl<'a> TileSearch<'a> {
    /// `own` is the tile's rows and columns, and each exit pays the `toll`. `None` if the prices do not fit in the `memory`.
    pub fn new(
        garden: &'a Garden,
        own: [Range<usize>; 2],
        doors: &[DoorPrices],
        toll: i16,
        memory: usize,
    ) -> Option<Self> {
        let mut tier =
            Some(region::tiers(garden, usize::MAX).remove(0)).filter(|tier| tier.bytes() <= memory)?;
        let (start, exit_price) = Start::in_tile(garden);
        let rebate = (toll - exit_price).max(0);
        let by_edge = |door: &DoorPrices| {
            ((door.first, door.direction), door.by_overlap(owns(&own, door.first), toll - rebate))
        };
        let doors = doors.iter().map(by_edge).sorted_by_key(|&(edge, _)| edge).collect_vec();
        tier.enclose(&own, start, &doors);
        Some(Self { garden, own, doors, rebate, tier })
    }

    /// Makes one more round.
    pub fn advance(&mut self) {
        self.tier.advance(self.tier.updates_in(self.tier.rounds() + 1), &Budget::unlimited());
    }

    /// The most that it takes together with its prices.
    pub fn bytes(&self) -> usize {
        2 * self.tier.bytes()
    }

    /// The sum at the prices so far.
    pub fn tally(&mut self) -> TileTally {
        let tally = self.tier.tally();
        TileTally { worth: tally.worth, root_gain: tally.root_gain.into(), rebate: self.rebate.into() }
    }

    /// The prices as of the last tally. No cell may be a root.
    pub fn prices(&self) -> Prices {
        let is_inner =
            |from, direction: Direction| owns(&self.own, from) && owns(&self.own, direction.after(from));
        let prices =
            |from, direction| match self.doors.binary_search_by_key(&(from, direction), |door| door.0) {
                Ok(door) => self.doors[door].1,
                Err(_) if is_inner(from, direction) => self.tier.prices(from, direction),
                Err(_) => [0; OVERLAPS],
            };
        Prices::from_fn(self.garden, None, prices)
    }
}

fn owns([rows, cols]: &[Range<usize>; 2], at: Position) -> bool {
    rows.contains(&at.row) && cols.contains(&at.col)
}

impl DoorPrices {
    /// For the tile that `owns_first`, or else the second cell, if its exits pay this `toll`.
    pub fn by_overlap(self, owns_first: bool, toll: i16) -> EdgePrices {
        let backwards = if owns_first { self.entering } else { self.entering + toll };
        std::array::from_fn(|number| match Overlap::all()[number] {
            Overlap { forwards: true, .. } => backwards - toll,
            overlap if overlap.is_edge() => backwards,
            Overlap { first, .. } => self.second_shut * i16::from(first & 0b010 != 0),
        })
    }
}
