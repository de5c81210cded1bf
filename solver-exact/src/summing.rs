//! The first stage of a region's job: sums that lower its bound under that of the prices.
//!
//! Once the prices have stalled, a region with walls is summed from tiles, and a thin one is solved whole. If that gains
//! nothing the prices go on until they have converged, and then it is summed from parts.

use nowruz_bound::Pricing;
use nowruz_common::{Budget, Ledger, Observer, Region};

use crate::constants::*;
use crate::finding::{Finding, enter};
use crate::frontier::{self, Question, TileSum};
use crate::hints::Hints;
use crate::prover::Prover;
use crate::slices::{Allowance, Resumed, Sliced};

/// How far a region's sums have come.
#[derive(Clone, Copy, Debug, Default)]
pub struct SumStanding {
    /// The sum that is under way, or comes next.
    pub stage: SumStage,
    /// That one's work up to its last report, as rounds of prices for the region. It is the same on any machine.
    pub rounds: u32,
    /// One has beaten the bound that the region had.
    pub has_lowered: bool,
}

/// A region's sums, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SumStage {
    /// That of tiles.
    #[default]
    Tiles,
    /// That of parts.
    Parts,
    /// They can tell no more.
    Ended,
}

/// The most work for a region's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumCount {
    /// Only the budget limits it.
    Unlimited,
    /// That of so many rounds of prices.
    Rounds(u32),
    /// What is in proportion to so many rounds that the prices have had.
    After(u32),
}

/// A sum that waits to go on.
pub(crate) struct UnderWay {
    pub(crate) region: Region,
    sum: Sliced<(Finding, Option<TileSum>)>,
    to_beat: u32,
    /// The most that it may take.
    bytes: usize,
}

impl Prover {
    /// Whether the region's sum should have the next turn, and not its prices.
    pub fn is_sum_due(&self, region: Region, count: SumCount, pricing: &Pricing) -> bool {
        let SumStanding { stage, rounds, .. } = self.standing(region);
        let is_within_count = match (count, stage) {
            (SumCount::Unlimited, _) => true,
            // A thin region is solved in one step, which cannot be cut to a count.
            _ if may_be_thin(region) => false,
            (SumCount::After(priced), SumStage::Tiles) => {
                rounds < priced.saturating_mul(TILE_ROUNDS_FOR_A_ROUND)
            }
            (SumCount::After(most) | SumCount::Rounds(most), _) => rounds < most,
        };
        let has_begun = self.sums.iter().any(|sum| sum.region == region);
        is_within_count
            && match stage {
                SumStage::Tiles => has_begun || pricing.has_stalled(region),
                SumStage::Parts => has_begun || pricing.has_converged(region),
                SumStage::Ended => false,
            }
    }

    /// Takes the region's sum to its next report, unless the budget ends first. If too many others are under way, the
    /// oldest of those goes on instead. A new one gets a share of the `memory`.
    pub fn sum(
        &mut self,
        region: Region,
        (pricing, memory): (&mut Pricing, usize),
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) {
        self.sums.retain(|sum| ledger.is_open(sum.region));
        if self.sums.len() < MOST_SUMS_UNDER_WAY && self.sums.iter().all(|sum| sum.region != region) {
            let bytes = (memory / 4 * 3) >> self.sums.len();
            let sum = match self.standing(region).stage {
                SumStage::Tiles => Some(among_walls(region, bytes, ledger)),
                _ => of_parts(region, bytes, pricing, ledger, budget),
            };
            let Some(sum) = sum else { return };
            self.sums.push(UnderWay { region, sum, to_beat: ledger.leaves(), bytes });
        }
        let number = self.sums.iter().position(|sum| sum.region == region).unwrap_or(0);
        self.resume_sum(number, ledger, budget, observer);
    }

    fn resume_sum(
        &mut self,
        number: usize,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) {
        let UnderWay { region, ref mut sum, to_beat, bytes } = self.sums[number];
        let (finding, ending) = match sum.resume(budget) {
            Resumed::Paused => return,
            Resumed::Reported(finding) => (finding, None),
            Resumed::Ended((finding, tiles)) => (finding, Some(tiles)),
        };
        let (hints, work) = (sum.take_hints(), sum.work());
        self.keep_hints(region, hints, bytes);
        let (job, before) = (self.jobs.entry(region.rank()).or_default(), ledger.bound_of(region));
        let is_trusted = enter(region, finding.or_at_most(to_beat), ledger, observer).is_ok();
        let rounds = work / (STATES_IN_A_CELLS_ROUND * region.cells()) as u64;
        job.standing.rounds = u32::try_from(rounds).unwrap_or(u32::MAX);
        job.standing.has_lowered |= ledger.bound_of(region) < before;
        if ending.is_some() || !is_trusted {
            let SumStanding { stage, has_lowered, .. } = job.standing;
            let stage =
                if stage == SumStage::Tiles && !has_lowered { SumStage::Parts } else { SumStage::Ended };
            job.standing = SumStanding { stage, rounds: 0, has_lowered };
            self.tiles =
                ending.flatten().filter(|_| has_lowered).map(|tiles| (region, tiles)).or(self.tiles.take());
            self.sums.remove(number);
        }
    }

    /// Makes the sum of parts the region's next, whatever walls it has.
    pub fn skip_tiles(&mut self, region: Region) {
        let standing = &mut self.jobs.entry(region.rank()).or_default().standing;
        if standing.stage == SumStage::Tiles {
            standing.stage = SumStage::Parts;
        }
    }

    /// That of a region that has had no sum is the default.
    pub fn standing(&self, region: Region) -> SumStanding {
        self.jobs.get(&region.rank()).map(|job| job.standing).unwrap_or_default()
    }

    /// Whether any sum has beaten its region's bound.
    pub fn has_lowered_any(&self) -> bool {
        self.jobs.values().any(|job| job.standing.has_lowered)
    }

    /// The most bytes that the sums under way may take, the tables that wait for a proof, and the hints.
    pub fn bytes_for_sums(&self) -> usize {
        // A sum's hints share its prices.
        let beyond_hints =
            |sum: &UnderWay| sum.bytes.saturating_sub(self.hints(sum.region).map_or(0, Hints::bytes));
        let tiles = self.tiles.as_ref().map_or(0, |(_, tiles)| tiles.bytes());
        self.sums.iter().map(beyond_hints).sum::<usize>() + tiles + self.bytes_for_hints
    }
}

/// Whether it has few cells for its length.
pub fn may_be_thin(region: Region) -> bool {
    region.cells() <= THIN_WIDTH * region.size().rows().max(region.size().cols())
}

fn among_walls(region: Region, bytes: usize, ledger: &Ledger) -> Sliced<(Finding, Option<TileSum>)> {
    let (plot, question) = (ledger.regions().plot(region), Question::about(region, ledger));
    Sliced::new(|slice| async move {
        let allowance = Allowance::within(bytes, &slice);
        match may_be_thin(region) && frontier::is_thin(&plot) {
            true => (frontier::prove(&plot, None, question, allowance).await, None),
            false => frontier::sum_of_tiles(&plot, question, allowance).await,
        }
    })
}

/// `None` if the budget ends before the prices are copied.
fn of_parts(
    region: Region,
    bytes: usize,
    pricing: &mut Pricing,
    ledger: &Ledger,
    budget: &Budget,
) -> Option<Sliced<(Finding, Option<TileSum>)>> {
    let copy = pricing.copy(region, ledger, bytes / 4 * 3, budget)?;
    Some(Sliced::new(|slice| async move {
        let allowance = Allowance::within(bytes - copy.bytes.min(bytes), &slice);
        (frontier::sum_of_parts(copy, allowance).await, None)
    }))
}
