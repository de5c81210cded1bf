//! Making a shape's table: prices for its cells, sweeps that look ever further under them, and the listing.

use itertools::Itertools;
use nowruz_bound::{DoorPrices, Prices, TileSearch};

use super::door::{Passage, Tariff};
use super::listing::{bytes_for_a_walker, list};
use super::table::Table;
use super::tiling::{Shape, ShapeDoor};
use crate::finding::Obstacle;
use crate::frontier::ceiling::Ceiling;
use crate::frontier::diagram::Diagram;
use crate::frontier::layer::Node;
use crate::frontier::swath::Swath;
use crate::frontier::sweep::Allowance;

/// The states of a sweep that take as long as a round does for one cell.
pub(crate) const STATES_IN_A_CELLS_ROUND: usize = 3;

/// A round on a smaller garden takes as long, since it leaves lanes empty.
const LEAST_AREA: usize = 256;

/// The rounds for a shape's first bound, and for prices that guide a sweep.
const FIRST_ROUNDS: usize = 16;
const GUIDE_ROUNDS: usize = 32;

/// A shape that cannot be listed spends its effort on rounds, up to this many.
const MOST_ROUNDS: usize = 1024;

/// A listing that is too long is tried this often, each time with half the depth.
const LISTINGS: usize = 3;

/// A table of more entries would take too long to make in one step, and to use.
const MOST_WALKERS: usize = 1 << 17;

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
    let rounds = match (request.effort, shape.can_be_listed()) {
        (0, _) => FIRST_ROUNDS,
        (_, true) => GUIDE_ROUNDS,
        (effort, false) => (effort / 16).min(MOST_ROUNDS),
    };
    let mut search = find_prices(shape, &request.tariffs, rounds, allowance).await?;
    let earnings = shape.doors.iter().zip(&request.tariffs).map(|(door, tariff)| tariff.for_side(door.side));
    let table = Table::by_prices(earnings.collect(), search.settle());
    let mut solved = Solved { table, slack: None, is_at_limit: rounds == MOST_ROUNDS };
    if request.effort > 0 && shape.can_be_listed() {
        let allowance = allowance.less(Prices::bytes_for(shape.garden.size(), shape.garden.size().cols()));
        let prices = search.prices();
        let swath = Swath::part(&shape.garden, &prices, shape.own.clone());
        if let Some(diagram) = solved.sweep(&swath, request, allowance).await {
            solved.list(shape, &diagram, request, allowance.less(diagram.bytes())).await;
        }
    }
    Ok(solved)
}

async fn find_prices<'a>(
    shape: &'a Shape,
    tariffs: &[Tariff],
    rounds: usize,
    allowance: Allowance<'_>,
) -> Result<TileSearch<'a>, Obstacle> {
    let door = |(&ShapeDoor { first, direction, side }, Tariff(prices)): (&ShapeDoor, &Tariff)| {
        let [second_shut, entering] =
            [Passage::SecondShut, side.entering()].map(|it| prices[it as usize] as i16);
        DoorPrices { first, direction, second_shut, entering }
    };
    let (doors, toll) = (shape.doors.iter().zip(tariffs).map(door).collect_vec(), tariffs[0].toll() as i16);
    allowance.slice.pause_if_spent().await;
    let mut search = TileSearch::new(&shape.garden, shape.own.clone(), &doors, toll, allowance.bytes)
        .ok_or(Obstacle::Memory)?;
    for _ in 0..rounds {
        allowance.slice.pause_if_spent().await;
        allowance.slice.count(STATES_IN_A_CELLS_ROUND * shape.garden.size().area().max(LEAST_AREA));
        search.advance();
    }
    Ok(search)
}

impl Request {
    /// The least value that the table should list.
    fn least_under(&self, diagram: &Diagram) -> i64 {
        self.least.min(diagram.best - self.depth)
    }
}

impl Solved {
    /// Sweeps for ever lower values, until the request is met or a sweep takes too much. Each lowers the floor to just
    /// under its value. Returns the last diagram, which holds all that is over the floor.
    async fn sweep(
        &mut self,
        swath: &Swath<'_>,
        request: &Request,
        allowance: Allowance<'_>,
    ) -> Option<Diagram> {
        // A diagram has a node for each state, so its memory limits the effort too.
        let for_effort = request.effort.saturating_mul(swath.garden.free_cells() * size_of::<Node>());
        let (by_prices, unit) = (self.table.floor, self.table.unit());
        let mut least = self.table.at_most(by_prices - request.slack);
        let (mut stride, mut last_work, mut diagram) = (unit, 0, None);
        loop {
            let for_memory = allowance.less(diagram.as_ref().map_or(0, Diagram::bytes)).bytes;
            let capped = Allowance { bytes: for_memory.min(for_effort), ..allowance };
            let Ok((built, work)) = Diagram::build(swath, self.guide(swath, least), least, capped).await
            else {
                self.is_at_limit = for_memory <= for_effort;
                return diagram;
            };
            diagram = built;
            self.slack = Some(by_prices - least);
            self.table.lower_floor(least - unit);
            let wanted = diagram.as_ref().map_or(self.table.lowest_value(), |it| request.least_under(it));
            if self.table.floor < wanted {
                return diagram;
            }
            // Where a stride hardly adds work, the next is longer. None goes further than is wanted.
            stride = if 2 * work < 3 * last_work { 2 * stride } else { unit };
            least = (least - stride).max(self.table.at_most(wanted + unit - 1));
            last_work = work;
        }
    }

    /// It lets through each filling with the `least` value or more.
    fn guide<'a>(&self, swath: &'a Swath<'a>, least: i64) -> Ceiling<'a> {
        // Any filling but an empty one has an exit, which the patterns count a rebate too high.
        let rebate = if least > self.table.best_empty() { swath.rebate.into() } else { 0 };
        Ceiling::new(swath, swath.best_patterns() - rebate - least)
    }

    /// Lists what the diagram holds, or its upper part if that is too much. The floor rises to what is left out.
    async fn list(&mut self, shape: &Shape, diagram: &Diagram, request: &Request, allowance: Allowance<'_>) {
        let for_effort = request.effort.saturating_mul(4);
        let for_memory = MOST_WALKERS.min(allowance.bytes / bytes_for_a_walker(shape, diagram));
        let mut depth = diagram.best - request.least_under(diagram).max(self.table.floor + 1);
        for _ in 0..LISTINGS {
            if let Some(listed) =
                list(shape, diagram, depth, for_memory.min(for_effort), allowance.slice).await
            {
                return self.table.fill(shape, listed, diagram.best, diagram.best - depth - 1);
            }
            self.is_at_limit |= for_memory <= for_effort;
            depth /= 2;
        }
        self.table.floor = diagram.best;
    }
}
