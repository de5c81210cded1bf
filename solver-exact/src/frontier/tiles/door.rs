//! Doors, and what a maze does at them.

use nowruz_bound::{Direction, DoorPrices, Prices};
use nowruz_common::Position;

/// How a tile sees one of its doors. The first cell is the left or upper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    /// The second cell may be either.
    FirstShut,
    /// The first cell is open.
    SecondShut,
    /// The maze crosses the door, which is an exit of the first cell's tile.
    Forwards,
    /// It is an exit of the second cell's tile.
    Backwards,
}

/// The cell of a door that a tile owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    First,
    Second,
}

/// For each [`Passage`] of one door, what the first cell's tile earns and the other pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tariff(pub(super) [i32; 4]);

/// What a maze does at each of some doors, whichever way its edges point. It has a mark for each door:
///
/// ```text
///   0  first shut      2, 3, ...  crossed. Doors with the same mark are joined on our side of them.
///   1  second shut
/// ```
///
/// The marks from 2 on first occur in rising order, so equal signatures have equal bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Signature(u128);

/// The lowest mark of a door that is crossed.
pub(super) const CROSSED: u8 = 2;

const MARK_BITS: usize = 5;

impl Side {
    /// The passage in which the door is an exit of this side's tile.
    pub(super) fn leaving(self) -> Passage {
        if self == Self::First { Passage::Forwards } else { Passage::Backwards }
    }

    /// The one in which it is an exit of the other tile.
    pub(super) fn entering(self) -> Passage {
        self.other().leaving()
    }

    pub(super) fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

impl Passage {
    /// That of a mark in a [`Signature`], with this one for a door that is crossed.
    pub(super) fn of(mark: u8, crossed: Self) -> Self {
        [Self::FirstShut, Self::SecondShut].get(usize::from(mark)).copied().unwrap_or(crossed)
    }
}

impl Tariff {
    /// Far beyond any useful price, and sums of a few still fit in 16 bits.
    pub(super) const DEAREST: i32 = 4 * Prices::LEAF;

    /// Before any tuning. A tile gets a leaf for each door that enters it, and pays one for each exit. Beside an open
    /// flank, both cells of a door also pay half a leaf for being open alone, and half as much each for being joined.
    pub(super) fn first(has_open_flank: bool) -> Self {
        let (leaf, charge) = (Prices::LEAF, i32::from(has_open_flank) * Prices::LEAF / 2);
        Self([0, -charge, -leaf - charge / 2, leaf - charge / 2])
    }

    /// What this side's tile gets for each passage.
    pub(super) fn for_side(self, side: Side) -> [i32; 4] {
        self.0.map(|price| if side == Side::First { price } else { -price })
    }

    /// For the prices of the tile on this `side` of a door.
    pub(super) fn at_door(self, first: Position, direction: Direction, side: Side) -> DoorPrices {
        let [second_shut, entering] =
            [Passage::SecondShut, side.entering()].map(|it| self.0[it as usize] as i16);
        DoorPrices { first, direction, second_shut, entering }
    }

    /// What either tile gets less for leaving than for entering.
    pub(super) fn toll(self) -> i32 {
        self.0[Passage::Backwards as usize] - self.0[Passage::Forwards as usize]
    }
}

impl Signature {
    /// The most doors.
    pub(super) const CAPACITY: usize = u128::BITS as usize / MARK_BITS;

    /// The marks from 2 to 63 may be in any order.
    pub(super) fn of(marks: impl Iterator<Item = u8>) -> Self {
        let mut names = Renaming::default();
        Self(marks.enumerate().map(|(door, mark)| u128::from(names.of(mark)) << (MARK_BITS * door)).sum())
    }

    pub(super) fn mark(self, door: usize) -> u8 {
        (self.0 >> (MARK_BITS * door)) as u8 & ((1 << MARK_BITS) - 1)
    }

    /// The sets of joined doors, if it has this many doors.
    pub(super) fn pieces(self, doors: usize) -> u8 {
        (0..doors).map(|door| self.mark(door) + 1).max().unwrap_or(0).saturating_sub(CROSSED)
    }
}

/// Numbers the marks from 2 on in the order in which they are asked for.
pub(super) struct Renaming {
    names: [u8; 64],
    next: u8,
}

impl Default for Renaming {
    fn default() -> Self {
        Self { names: [0; 64], next: CROSSED }
    }
}

impl Renaming {
    #[inline]
    pub(super) fn of(&mut self, mark: u8) -> u8 {
        let name = &mut self.names[usize::from(mark)];
        if mark >= CROSSED && *name == 0 {
            *name = self.next;
            self.next += 1;
        }
        if mark >= CROSSED { *name } else { mark }
    }
}

/// Of the two edges beside a door and along its seam, how many have two free cells. It is 0 for a gap of one cell in a wall.
pub(super) fn open_flanks(is_free: impl Fn(Position) -> bool, [first, second]: [Position; 2]) -> usize {
    let beside = |at: Position, by: isize| match first.row == second.row {
        true => Position { row: at.row.wrapping_add_signed(by), ..at },
        false => Position { col: at.col.wrapping_add_signed(by), ..at },
    };
    [-1, 1].into_iter().filter(|&by| is_free(beside(first, by)) && is_free(beside(second, by))).count()
}
