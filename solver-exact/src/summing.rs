//! The sums of tiles of one run. Each can pause anywhere, and lowers its region's bound as it goes.

use std::collections::HashMap;

use nowruz_common::{Budget, Ledger, Observer, Region};

use crate::frontier::{self, Question, STATES_IN_A_CELLS_ROUND};
use crate::slices::{Resumed, Sliced};

/// Regions whose bounds are close take turns as the highest. This many sums can wait for theirs. The first gets half of
/// the memory, and each later one half as much.
const MOST_UNDER_WAY: usize = 4;

/// Each region gets one sum.
#[derive(Default)]
pub struct Summing {
    /// With the bytes that each may take.
    under_way: Vec<(Region, Sliced, usize)>,
    /// By the region's rank.
    standings: HashMap<usize, SumStanding>,
}

/// How far a region's sum has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct SumStanding {
    /// Its work up to its last report, as rounds of prices for the region. That is the same on any machine.
    pub rounds: u32,
    /// It has beaten the bound that the region had.
    pub has_lowered: bool,
    /// It can tell no more.
    pub has_ended: bool,
}

/// What a new sum may do.
#[derive(Clone, Copy, Debug)]
pub struct SumMeans {
    /// The most bytes for all sums together.
    pub memory: usize,
    /// A thin region is solved as one tile. That makes a single step of any length, so it suits only a limit on time.
    pub takes_thin_whole: bool,
}

impl Summing {
    /// Takes the region's sum to its next report, unless the budget ends first. If too many others are under way, the
    /// oldest of those goes on instead.
    pub fn step(
        &mut self,
        region: Region,
        means: SumMeans,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) {
        self.under_way.retain(|&(region, ..)| ledger.is_open(region));
        let own = self.under_way.iter().position(|&(its, ..)| its == region);
        let number = own.or((self.under_way.len() == MOST_UNDER_WAY).then_some(0)).unwrap_or_else(|| {
            let bytes = means.memory >> (1 + self.under_way.len());
            self.under_way.push((region, start(region, SumMeans { memory: bytes, ..means }, ledger), bytes));
            self.under_way.len() - 1
        });
        let (region, sum, _) = &mut self.under_way[number];
        let (resumed, standing) = (sum.resume(budget), self.standings.entry(region.rank()).or_default());
        if let Resumed::Reported(finding) | Resumed::Ended(finding) = &resumed {
            let rounds = sum.work() / (STATES_IN_A_CELLS_ROUND * region.cells()) as u64;
            standing.rounds = u32::try_from(rounds).unwrap_or(u32::MAX);
            // A thin region's proof says nothing of mazes that do not beat the best.
            let bound = finding.bound.max(ledger.leaves());
            standing.has_lowered |= bound < ledger.bound_of(*region);
            ledger.lower(*region, bound, observer);
        }
        if let Resumed::Ended(_) = resumed {
            standing.has_ended = true;
            self.under_way.remove(number);
        }
    }

    /// All is 0 or false before its first step.
    pub fn standing(&self, region: Region) -> SumStanding {
        self.standings.get(&region.rank()).copied().unwrap_or_default()
    }

    /// Whether any sum has beaten its region's bound.
    pub fn has_lowered_any(&self) -> bool {
        self.standings.values().any(|standing| standing.has_lowered)
    }

    /// The most bytes that the sums under way may take.
    pub fn bytes(&self) -> usize {
        self.under_way.iter().map(|&(.., bytes)| bytes).sum()
    }
}

fn start(region: Region, means: SumMeans, ledger: &Ledger) -> Sliced {
    let (plot, memory) = (ledger.regions().plot(region), frontier::usable(means.memory));
    let question = Question { to_beat: ledger.leaves(), bound: ledger.bound_of(region) };
    Sliced::new(|slice| async move {
        match means.takes_thin_whole && frontier::is_thin(&plot) {
            true => frontier::prove(&plot, question, memory, &slice).await,
            false => frontier::sum_of_tiles(&plot, question, memory, &slice).await,
        }
    })
}
