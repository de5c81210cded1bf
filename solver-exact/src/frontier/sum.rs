//! The sum of parts: the bound of the prices, less the least loss of each part. docs/internals/parts.md has the argument.
//!
//! The region is cut into *sectors*, which take turns. The prices between sectors never change, so each keeps the lowest
//! sum that it has had. In a sector's stage its parts are solved, the seams between them are tuned, and the cheap ones merge.

use std::sync::Arc;

use nowruz_bound::{PriceCopy, Prices};

use super::area::Area;
use super::part::Part;
use super::partition::{Partition, halves};
use super::seams::{Seams, Solved};
use crate::constants::*;
use crate::finding::Finding;
use crate::hints::{Hints, PartHint};
use crate::slices::{Allowance, Boxed, Slice, join};
use crate::value::leaves_of;

struct Sector {
    number: usize,
    area: Area,
    partition: Partition,
    seams: Seams,
    /// The sum of its cells' best patterns at the first prices.
    first_worth: Option<i64>,
    /// The most that a stage has taken off that.
    gain: i64,
    /// The states of all its stages.
    work: usize,
    /// The stages since one last gained much.
    idle_stages: usize,
}

/// What a stage made of one part.
#[derive(Default)]
struct Outcome {
    worth: i64,
    least: i32,
    work: usize,
    is_solved: bool,
    /// Unless it has only rocks, or was too dear.
    solved: Option<Solved>,
    /// Unless it loses nothing.
    hint: Option<PartHint>,
}

/// Each sector as it was at its lowest sum.
struct Best {
    prices: Prices,
    /// By sector.
    parts: Vec<Arc<[PartHint]>>,
    /// The region's unrounded bound.
    sum: i64,
}

/// Reports ever lower bounds, until no sector can gain any more.
pub(crate) async fn sum_of_parts(copy: PriceCopy, allowance: Allowance<'_>) -> Finding {
    let PriceCopy { mut prices, sum, .. } = copy;
    let mut sectors = Vec::new();
    add_sectors(Area { rows: 0..prices.rows(), ..Area::of(prices.garden().size()) }, &prices, &mut sectors);
    let mut best = Best { prices: prices.clone(), parts: vec![Arc::default(); sectors.len()], sum };
    while sectors.iter().any(Sector::may_gain) {
        for sector in sectors.iter_mut().filter(|sector| sector.may_gain()) {
            sector.stage(&mut prices, &mut best, allowance).await;
        }
    }
    Finding::at_most(leaves_of(best.sum))
}

fn add_sectors(area: Area, prices: &Prices, sectors: &mut Vec<Sector>) {
    match area.size() {
        0 => {}
        size @ ..=LARGEST_SECTOR => {
            let (partition, seams) =
                (Partition::new(area.clone(), first_part_size(size), prices.garden()), Seams::default());
            sectors.push(Sector {
                number: sectors.len(),
                area,
                partition,
                seams,
                first_worth: None,
                gain: 0,
                work: 0,
                idle_stages: 0,
            });
        }
        _ => halves(&area, prices.garden()).into_iter().for_each(|half| add_sectors(half, prices, sectors)),
    }
}

/// A small region can afford to start small, which pays among walls.
fn first_part_size(sector: usize) -> usize {
    (sector / FEWEST_FIRST_PARTS).clamp(SMALLEST_PART, FIRST_PART_SIZE).min(sector / 3)
}

impl Sector {
    fn may_gain(&self) -> bool {
        self.idle_stages < MOST_IDLE_STAGES
    }

    /// The states that a part may take for each cell. It grows with the work so far, so that neither tuning small parts nor
    /// solving large ones takes all the time.
    fn effort(&self) -> usize {
        FIRST_PART_EFFORT.max(self.work / self.area.size() / 2)
    }

    async fn stage(&mut self, prices: &mut Prices, best: &mut Best, allowance: Allowance<'_>) {
        let before = self.gain;
        let outcomes = self.solve_parts(prices, best, allowance).await;
        let worth: i64 = outcomes.iter().map(|outcome| outcome.worth).sum();
        let least: i64 = outcomes.iter().map(|outcome| i64::from(outcome.least)).sum();
        let gain = *self.first_worth.get_or_insert(worth) - (worth - least);
        let is_exact = outcomes.len() == 1 && outcomes[0].is_solved;
        self.idle_stages = match gain > before + LEAST_GAIN {
            _ if is_exact => MOST_IDLE_STAGES,
            true => 0,
            false => self.idle_stages + 1,
        };
        self.report(gain, (prices, &outcomes), best, allowance.slice).await;

        self.work += outcomes.iter().map(|outcome| outcome.work).sum::<usize>();
        let (mut works, effort) = (outcomes.iter().map(|it| it.is_solved.then_some(it.work)), self.effort());
        self.partition.adapt(&mut works, effort, prices.garden());
        let solved = Vec::from_iter(outcomes.into_iter().filter_map(|outcome| outcome.solved));
        self.work += self.seams.tune(prices, &solved, allowance.slice).await;
    }

    /// Keeps a `gain` that is the best so far, with the prices and the parts that show it.
    async fn report(
        &mut self,
        gain: i64,
        (prices, outcomes): (&Prices, &[Outcome]),
        best: &mut Best,
        slice: &Slice,
    ) {
        if gain > self.gain {
            best.sum -= gain - std::mem::replace(&mut self.gain, gain);
            best.prices.take_from(prices, self.area.rows.clone(), self.area.cols.clone());
            best.parts[self.number] = outcomes.iter().filter_map(|outcome| outcome.hint.clone()).collect();
            if prices.rows() == prices.garden().size().rows() {
                slice.show(Hints::of_sum(&best.prices, best.parts.clone(), best.sum, false));
            }
        }
        slice.report(Finding::at_most(leaves_of(best.sum))).await;
    }

    /// Parts that are solved side by side share the memory evenly, whatever the threads, so that the bound is repeatable.
    async fn solve_parts(
        &mut self,
        prices: &Prices,
        best: &mut Best,
        mut allowance: Allowance<'_>,
    ) -> Vec<Outcome> {
        let (areas, mut outcomes) = (self.partition.parts(), Vec::<Outcome>::new());
        let effort = self.effort();
        let wanted = |area: &Area| (BYTES_FOR_A_STATE * area.size()).saturating_mul(effort);
        let largest = areas.iter().map(wanted).fold(1, usize::max);
        let side_by_side = (allowance.bytes / largest).clamp(2, MOST_PARTS_AT_ONCE);
        for batch in areas.chunks(side_by_side) {
            let work = |area: &Area| -> Boxed<Outcome> {
                let share = Allowance { bytes: wanted(area).min(allowance.bytes / batch.len()), ..allowance };
                Box::pin(solve(prices, area.clone(), share))
            };
            for outcome in join(batch.iter().map(work).collect()).await {
                allowance = allowance.less(outcome.solved.as_ref().map_or(0, Solved::bytes));
                outcomes.push(outcome);
            }
            // At the first prices each part counts at once.
            let so_far =
                outcomes.iter().filter(|_| self.first_worth.is_none()).map(|it| i64::from(it.least)).sum();
            self.report(so_far, (prices, &outcomes), best, allowance.slice).await;
        }
        outcomes
    }
}

/// A part that is too dear counts with what its sweeps have shown.
async fn solve(prices: &Prices, area: Area, allowance: Allowance<'_>) -> Outcome {
    allowance.slice.pause_if_spent().await;
    let Some(mut part) = Part::new(prices, &area, SUM_STRIDE) else {
        return Outcome { is_solved: true, ..Outcome::default() };
    };
    let diagram = part.solve(prices, TUNING_DEPTH, allowance).await.ok();
    let (worth, least, work, is_solved) = (part.worth, part.least(), part.work(), diagram.is_some());
    let hint = (least > 0).then(|| part.hint());
    let solved = diagram.map(|diagram| Solved { area: part.area, cells: part.cells, diagram });
    Outcome { worth, least, work, is_solved, solved, hint }
}
