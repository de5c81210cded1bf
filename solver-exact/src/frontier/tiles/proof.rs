//! A proof from the tiles. A maze lies within one, or crosses a door.

use nowruz_bound::{GuideSearch, Limits, instant_bound};
use nowruz_common::{Budget, Cell, Garden, Plan, Regions};

use super::door::Signature;
use super::sum::{Goal, TileSum};
use super::{find_tiles, joining, order, stages};
use crate::constants::*;
use crate::finding::{Finding, Obstacle};
use crate::frontier::descent::{Question, Sweeper, Swept, Telling, descend};
use crate::frontier::proof::sum_after;
use crate::frontier::prove_any_way;
use crate::slices::Allowance;
use crate::value::{leaves_of, value_of};

const _: () = assert!(MOST_FRONTIER_DOORS <= Signature::CAPACITY);

/// A region whose tiles can all be listed, and have an order with few doors on its frontier.
pub(in crate::frontier) struct ByTiles<'a> {
    region: &'a Garden,
    sum: TileSum,
    order: Vec<usize>,
    /// Parts could take the region too.
    has_rival: bool,
}

impl<'a> ByTiles<'a> {
    pub(in crate::frontier) async fn new(
        region: &'a Garden,
        summed: Option<TileSum>,
        has_rival: bool,
        mut allowance: Allowance<'_>,
    ) -> Option<Self> {
        (region.free_cells() <= MOST_CELLS_FOR_TILES).then_some(())?;
        let sum = match summed {
            Some(sum) => sum,
            None => TileSum::new(find_tiles(region, &mut allowance).await?),
        };
        let doors = sum.tiling.doors.len();
        let wide = (0..doors).filter(|&door| sum.tiling.open_flanks(door) == 2).count();
        // Among dense rocks parts are quicker, so against them the tiles must promise twice as much.
        let loses = has_rival && (sum.tiling.promise < 2.0 * LEAST_PROMISE || WIDE_PART * wide >= doors);
        if loses { None } else { Self::of(region, sum, has_rival) }
    }

    pub(super) fn of(region: &'a Garden, sum: TileSum, has_rival: bool) -> Option<Self> {
        sum.tiling.shapes.iter().all(|shape| shape.can_be_listed()).then_some(())?;
        let order = order::best_order(&sum.tiling, MOST_FRONTIER_DOORS)?;
        Some(Self { region, sum, order, has_rival })
    }

    /// `None` if it leaves the region to the parts, since the sum of tiles is hardly under the bound of the prices.
    pub(in crate::frontier) async fn prove(
        mut self,
        question: Question,
        allowance: Allowance<'_>,
        telling: Telling,
    ) -> Option<Finding> {
        let needed = match self.has_rival {
            true => {
                let mut search = GuideSearch::new(self.region, usize::MAX).expect("there is no limit");
                let priced = leaves_of(sum_after(&mut search, RIVAL_ROUNDS, allowance.slice).await);
                (priced - priced / LEAST_GAIN_PART).max(question.to_beat + 1)
            }
            false => u32::MAX,
        };
        match stages::settle(&mut self.sum, Question { bound: needed, ..question }, allowance, telling).await
        {
            Ok(bound) if bound <= question.to_beat => return Some(Finding::at_most(bound)),
            Ok(bound) if bound > needed => return None,
            Ok(_) => {}
            Err(obstacle) => return Some(Finding::nothing(obstacle)),
        }
        let within = self.prove_within(question, allowance).await;
        if within.obstacle.is_some() {
            return Some(within);
        }
        let question =
            Question { to_beat: within.bound, ..question.at_most(leaves_of(self.sum.crossing_bound())) };
        let crossing = descend(self, question, allowance, telling).await;
        Some(Finding {
            plan: crossing.plan.or(within.plan),
            bound: crossing.bound.max(within.bound),
            ..crossing
        })
    }

    /// Asks about the mazes within each shape. If all searches end, the bound is the best count found, or `to_beat` if
    /// that is higher.
    async fn prove_within(&self, mut question: Question, allowance: Allowance<'_>) -> Finding {
        let (tiling, mut plan) = (&self.sum.tiling, None);
        for shape in &tiling.shapes {
            let finding =
                prove_alone(&shape.alone(), tiling.kept_cells, question, allowance.less(self.sum.bytes()))
                    .await;
            if let Some(own) = finding.plan {
                let (mut is_open, tile) =
                    (self.region.ground().map(|_| false), &tiling.tiles[shape.tiles[0]]);
                own.size().positions().for_each(|at| is_open[tile.outer(at)] = own[at] == Cell::Open);
                (plan, question.to_beat) =
                    (Some(Plan::planted(self.region, |at| is_open[at])), finding.bound);
            }
            if finding.obstacle.is_some() {
                return Finding { plan, bound: question.bound, obstacle: finding.obstacle };
            }
        }
        Finding { plan, bound: question.to_beat, obstacle: None }
    }
}

impl Sweeper for ByTiles<'_> {
    /// It finds only mazes that cross a door. First each table must list all that loses no more than the slack.
    async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        while let slack @ 0.. = self.sum.crossing_bound() - value_of(target) {
            let short = self.sum.short_of(slack);
            if short.is_empty() {
                let left = allowance.less(self.sum.bytes());
                return joining::best_maze(self.region, &self.sum, &self.order, target, left).await;
            }
            if short.iter().any(|&shape| self.sum.is_at_limit(shape)) {
                return Err(Obstacle::Memory);
            }
            for batch in short.chunks(DEEP_BATCH) {
                self.sum
                    .deepen(batch, Goal { margin: slack, headroom: 1, effort: usize::MAX }, allowance)
                    .await?;
            }
        }
        Ok(Swept::default())
    }
}

/// Asks about the mazes that lie within a tile, in a garden with this many kept cells. If the search ends, the returned
/// bound is the best count found, or `to_beat` if that is higher.
async fn prove_alone(
    tile: &Garden,
    kept_cells: usize,
    question: Question,
    allowance: Allowance<'_>,
) -> Finding {
    let regions = Regions::of(tile);
    let is_hopeful =
        |&&region: &&_| tile.kept_cells() == kept_cells && instant_bound(region) > question.to_beat;
    // A tile is connected, so it has one region at most.
    let Some(&region) = regions.by_rank().first().filter(is_hopeful) else {
        return Finding::at_most(question.to_beat);
    };
    allowance.slice.pause_if_spent().await;
    // Nearly always a rough bound is answer enough.
    let (plot, limits) =
        (regions.plot(region), Limits { reached: question.to_beat, ..Limits::rounds(TILE_ROUNDS as u32) });
    let open = question.at_most(nowruz_bound::bound(&plot, limits, &Budget::unlimited()));
    if open.bound <= open.to_beat {
        return Finding::at_most(question.to_beat);
    }
    let finding =
        prove_any_way(&plot, None, open, allowance, Telling::Nothing).await.or_at_most(question.to_beat);
    let embed = |own: Plan| regions.embed(region, &own).expect("a sweep finds only trees").plan().clone();
    Finding { plan: finding.plan.map(embed), ..finding }
}
