//! Making a shape's table: prices for its cells, sweeps that look ever further under them, and the listing.

use itertools::Itertools;
use nowruz_bound::{Prices, TileSearch};

use super::door::Tariff;
use super::listing::{bytes_for_a_walker, list};
use super::table::Table;
use super::tiling::{Shape, ShapeDoor};
use crate::constants::*;
use crate::finding::Obstacle;
use crate::frontier::join::Wanted;
use crate::frontier::part::Part;
use crate::slices::Allowance;

/// How far to solve a shape.
pub(super) struct Request {
    /// For each door. All have the same toll, as a sweep needs.
    pub(super) tariffs: Vec<Tariff>,
    /// The most states of a sweep, for each free cell. With none it gets only its prices.
    pub(super) effort: usize,
    /// The first sweep looks this far under what the prices allow.
    pub(super) slack: i64,
    /// The last looks this far under the best filling, and down to the `least` value.
    pub(super) depth: i64,
    pub(super) least: i64,
}

pub(super) struct Solved {
    pub(super) table: Table,
    /// That of the last sweep that ended. `None` if none did.
    pub(super) slack: Option<i64>,
    /// More effort would give no deeper table.
    pub(super) is_at_limit: bool,
}

/// It fails only if not even the prices fit in the memory.
pub(super) async fn solve(
    shape: &Shape,
    request: &Request,
    allowance: Allowance<'_>,
) -> Result<Solved, Obstacle> {
    let rounds = if shape.can_be_listed() { 0 } else { request.effort / TILE_ROUNDS };
    let rounds = rounds.clamp(TILE_ROUNDS, MOST_TILE_ROUNDS);
    let mut search = find_prices(shape, &request.tariffs, rounds, allowance).await?;
    let earnings = shape.doors.iter().zip(&request.tariffs).map(|(door, tariff)| tariff.for_side(door.side));
    let tally = search.tally();
    let table = Table::by_prices(earnings.collect(), tally);
    let mut solved = Solved { table, slack: None, is_at_limit: rounds == MOST_TILE_ROUNDS };
    if request.effort > 0 && shape.can_be_listed() {
        let (prices, allowance) = (search.prices(), allowance.less(search.bytes()));
        let part = Part::new(&prices, &shape.own, TILE_STRIDE).expect("a tile has cells");
        solved
            .deepen(Sweeps { shape, request, prices: &prices, part, rebate: tally.rebate }, allowance)
            .await;
    }
    Ok(solved)
}

async fn find_prices<'a>(
    shape: &'a Shape,
    tariffs: &[Tariff],
    rounds: usize,
    allowance: Allowance<'_>,
) -> Result<TileSearch<'a>, Obstacle> {
    let door = |(door, tariff): (&ShapeDoor, &Tariff)| tariff.at_door(door.first, door.direction, door.side);
    let (doors, toll) = (shape.doors.iter().zip(tariffs).map(door).collect_vec(), tariffs[0].toll() as i16);
    allowance.slice.pause_if_spent().await;
    let mut search = TileSearch::new(
        &shape.garden,
        [shape.own.rows.clone(), shape.own.cols.clone()],
        &doors,
        toll,
        allowance.bytes,
    )
    .ok_or(Obstacle::Memory)?;
    for _ in 0..rounds {
        allowance.slice.pause_if_spent().await;
        allowance.slice.count(STATES_IN_A_CELLS_ROUND * shape.garden.size().area().max(LEAST_AREA));
        search.advance();
    }
    Ok(search)
}

/// A shape as a part with prices of its own.
struct Sweeps<'a> {
    shape: &'a Shape,
    request: &'a Request,
    prices: &'a Prices,
    part: Part,
    rebate: i64,
}

/// What stopped a sweep or a listing.
#[derive(PartialEq, Eq)]
enum Limit {
    Effort,
    Memory,
}

impl Solved {
    /// Lists the fillings down to ever lower values, until the request is met or that takes too much.
    async fn deepen(&mut self, mut sweeps: Sweeps<'_>, allowance: Allowance<'_>) {
        let (by_prices, unit, request) = (self.table.floor, self.table.unit(), sweeps.request);
        let mut least = self.table.at_most(by_prices - request.slack);
        let (mut stride, mut last_work) = (unit, 0);
        loop {
            let before = sweeps.part.work();
            if let Err(limit) = sweeps.list_down_to(least, &mut self.table, allowance).await {
                self.is_at_limit = limit == Limit::Memory;
                return;
            }
            self.slack = Some(by_prices - least);
            let best = self.table.best_listed(&self.table.swept);
            let wanted =
                best.map_or(self.table.lowest_value(), |best| request.least.min(best - request.depth));
            if self.table.floor < wanted {
                return;
            }
            // Where a stride hardly adds work, the next is longer. None goes further than is wanted.
            let work = sweeps.part.work() - before;
            stride = if 2 * work < 3 * last_work { 2 * stride } else { unit };
            least = (self.table.floor + unit - stride).max(self.table.at_most(wanted + unit - 1));
            last_work = work;
        }
    }
}

impl Sweeps<'_> {
    /// Makes the table hold each filling with the `least` value or more.
    async fn list_down_to(
        &mut self,
        least: i64,
        table: &mut Table,
        allowance: Allowance<'_>,
    ) -> Result<(), Limit> {
        let Self { shape, request: &Request { effort, .. }, prices, ref mut part, rebate } = *self;
        let least_worth = least + if least > table.best_empty() { rebate } else { 0 };
        let limit = (part.worth - least_worth).clamp(-1, i32::MAX.into()) as i32;

        let for_effort = effort.saturating_mul(shape.garden.free_cells() * BYTES_FOR_A_STATE);
        let (bytes, cause) = tighter(allowance.bytes, for_effort);
        let looked = part.look(prices, limit, Wanted::All, Allowance { bytes, ..allowance }).await;
        // No filling loses less than this, so the floor may fall even if the sweep did not end.
        table.lower_floor(part.worth - i64::from(part.least()), rebate);
        let Some(diagram) = looked.map_err(|_| cause)? else { return Ok(()) };

        let for_memory =
            allowance.less(part.bytes() + diagram.bytes()).bytes / bytes_for_a_walker(shape, &part.cells);
        let (most, cause) = tighter(for_memory.min(MOST_WALKERS), effort.saturating_mul(4));
        let listed = list(shape, (&part.cells, &diagram), limit - part.least(), most, allowance.slice);
        table.fill(shape, listed.await.ok_or(cause)?);
        table.lower_floor(least_worth - 1, rebate);
        Ok(())
    }
}

fn tighter(for_memory: usize, for_effort: usize) -> (usize, Limit) {
    if for_memory <= for_effort { (for_memory, Limit::Memory) } else { (for_effort, Limit::Effort) }
}
