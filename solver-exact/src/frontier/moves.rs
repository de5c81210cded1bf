//! What choosing a pattern does to a sweep.
//!
//! Of a part's filling, a larger part needs to know only the tree's edges and the overlaps on the border. So an arc of a
//! diagram is *labelled* with the first pattern that agrees with its own in those. Nodes whose patterns differ only in
//! the corners of their blocks then merge.

use std::array::from_fn;
use std::sync::LazyLock;

use nowruz_bound::{ABOVE, BELOW, LEFT, PATTERNS, Pattern, RIGHT};
use nowruz_common::block::{self, Block, CENTRE, EAST, NORTH, SIDES, SOUTH, WEST};

use super::area::Sides;

/// By the number of a pattern.
pub(super) type Moves = [Move; block::COUNT];

/// The edges that it counts are those of the tree within the part.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    /// The edges from the left and from above.
    pub(super) arrivals: u8,
    /// Those down and to the right.
    pub(super) departures: u8,
    pub(super) goes_down: bool,
    pub(super) parent: Parent,
    pub(super) is_open: bool,
    pub(super) is_root: bool,
    pub(super) overlaps: [u8; 4],
    pub(super) label: u16,
}

/// The edge that leads to a cell's parent.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Parent {
    FirstArrival,
    SecondArrival,
    Departure,
    /// It leaves the part, or there is none.
    #[default]
    Outside,
}

/// For a cell with these sides on the part's border.
pub(super) fn moves(border: Sides) -> &'static Moves {
    static ALL: LazyLock<Vec<Moves>> = LazyLock::new(|| (0..16).map(table).collect());
    &ALL[border]
}

fn table(border: Sides) -> Moves {
    let mut labels = hashbrown::HashMap::new();
    from_fn(|number| {
        let Some(pattern) = PATTERNS.get(number) else { return Move::default() };
        let edges = if pattern.open & CENTRE == 0 { 0 } else { pattern.open & SIDES };
        let on_border: [_; 4] = from_fn(|side| (border >> side & 1 == 1).then_some(pattern.overlaps[side]));
        let label = *labels.entry((edges, pattern.parent, on_border)).or_insert(number as u16);
        Move::new(pattern, edges, border, label)
    })
}

impl Move {
    fn new(pattern: &Pattern, edges: Block, border: Sides, label: u16) -> Self {
        let is_inner = |side: usize, cell: Block| edges & cell != 0 && border >> side & 1 == 0;
        let (right, down) = (is_inner(RIGHT, EAST), is_inner(BELOW, SOUTH));
        let (left, above) = (is_inner(LEFT, WEST), is_inner(ABOVE, NORTH));
        let parent = match pattern.parent {
            Some(WEST) if left => Parent::FirstArrival,
            Some(NORTH) if above && left => Parent::SecondArrival,
            Some(NORTH) if above => Parent::FirstArrival,
            Some(EAST) if right => Parent::Departure,
            Some(SOUTH) if down => Parent::Departure,
            _ => Parent::Outside,
        };
        Self {
            arrivals: u8::from(left) + u8::from(above),
            departures: u8::from(down) + u8::from(right),
            goes_down: down,
            parent,
            is_open: edges != 0,
            is_root: pattern.is_root(),
            overlaps: pattern.overlaps,
            label,
        }
    }
}
