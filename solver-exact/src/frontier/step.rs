//! The steps of a sweep: all that deciding a cell means, whatever the state.
//!
//! Cells are decided row by row, so each diagonal has a last decided cell. Those are the *frontier*, and a diagonal's
//! bit is that of the column in which it meets the current row. A cell behind the frontier is *settled*: its whole
//! 3 x 3 block is decided. Deciding `?` takes `s` off the frontier, and settles it.
//!
//! ```text
//!   . . . . . .         the frontier's bits
//!   . . s f f f             5 6 7 8
//!   f f f ?             2 3 4
//! ```

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;
use nowruz_common::Position;
use nowruz_common::block::Block;

use super::columns::Renumbering;
use super::swath::Swath;
use super::value::Gains;

pub(super) struct Step<'a> {
    /// It may lie in the halo, or outside the garden.
    pub(super) cell: Position,
    /// The bit of its diagonal.
    pub(super) bit: u32,
    /// What it may be, with 0 for shut and 1 for open.
    pub(super) choices: Range<usize>,
    /// It lies in the halo above the swath or on its left, so the cells before it are not known.
    pub(super) is_in_early_halo: bool,
    /// No kept cell comes after it, so the tree may end.
    pub(super) may_end: bool,
    /// The cell diagonally behind it, if that is one of the swath's own.
    pub(super) settled: Option<Position>,
    /// The sides of the settled cell that lie on a seam.
    pub(super) seams: Block,
    pub(super) gains: Cow<'a, Gains>,
    /// If it ends its row.
    pub(super) next_row: Option<Renumbering>,
    /// After the step, the cells behind the frontier that a seam's price is still to depend on.
    pub(super) beside_seams: u64,
}

/// Makes the steps of one swath.
pub(super) struct Steps<'a> {
    swath: &'a Swath<'a>,
    plain_gains: Gains,
    last_kept: Option<Position>,
    /// For each free cell that a seam's price depends on, the last own cell that pays or earns such a price.
    needed_until: HashMap<Position, Position>,
}

impl<'a> Steps<'a> {
    pub(super) fn of(swath: &'a Swath<'a>) -> Self {
        let priced = swath.own_cells().flat_map(|own| swath.seam_edges(own).map(move |edge| (edge, own)));
        let priced = priced.filter(|&(edge, _)| swath.counts(edge));
        let needs = priced.flat_map(|(edge, own)| edge.overlap().map(move |cell| (cell, own)));
        let needed_until = needs.filter(|&(cell, _)| swath.garden.is_free(cell)).collect();
        let (plain_gains, last_kept) = (Gains::plain(swath.piece_price), swath.garden.kept().last());
        Self { swath, plain_gains, last_kept, needed_until }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Step<'_>> {
        self.swath.decided_rows().flat_map(move |row| {
            self.swath.columns(row).with_bits().map(move |(col, bit)| self.step(Position { row, col }, bit))
        })
    }

    fn step(&self, cell: Position, bit: u32) -> Step<'_> {
        let (swath, columns) = (self.swath, self.swath.columns(cell.row));
        let behind = Position { row: cell.row.wrapping_sub(1), col: cell.col.wrapping_sub(1) };
        let settled = swath.owns(behind).then_some(behind);
        let next_row = (bit == columns.last_bit()).then(|| columns.renumbering(swath.columns(cell.row + 1)));
        let beside_seams = self.beside_seams(cell);
        Step {
            cell,
            bit,
            choices: usize::from(swath.garden.is_kept(cell))..1 + usize::from(swath.garden.is_free(cell)),
            is_in_early_halo: cell.row < swath.rows.start || cell.col < swath.cols.start,
            may_end: self.last_kept <= Some(cell),
            settled,
            seams: settled.map_or(0, |at| swath.seam_edges(at).map(|edge| edge.side).sum()),
            gains: settled.map_or(Cow::Borrowed(&Gains::NONE), |at| self.plain_gains.with_seams(swath, at)),
            beside_seams: next_row.as_ref().map_or(beside_seams, |next| next.apply(beside_seams)),
            next_row,
        }
    }

    /// A cell behind the frontier has the bit after its column's in the last row, and the next one in the row before.
    fn beside_seams(&self, decided: Position) -> u64 {
        if self.needed_until.is_empty() {
            return 0;
        }
        let is_unsettled = |own: &Position| Position { row: own.row + 1, col: own.col + 1 } > decided;
        let is_needed = |row: Option<usize>, col| {
            row.and_then(|row| self.needed_until.get(&Position { row, col })).is_some_and(is_unsettled)
        };
        let columns = self.swath.columns(decided.row);
        let ends_row = columns.bit(decided.col) == Some(columns.last_bit());
        let bits = columns.with_bits().map(|(col, bit)| {
            let last = (col < decided.col || ends_row) && is_needed(decided.row.checked_sub(1), col);
            let before = col + 1 >= decided.col && !ends_row && is_needed(decided.row.checked_sub(2), col);
            u64::from(last) << (bit + 1) | u64::from(before) << (bit + 2)
        });
        bits.fold(0, |all, bits| all | bits)
    }
}
