//! How big a proof `solve` tries. It gives up on a region by a count of states, which is repeatable.

use nowruz_common::{Region, Size};
use nowruz_exact::{Means, Method, THIN_WIDTH, may_be_thin};

use crate::Resources;
use crate::work::Work;

#[derive(Clone, Copy)]
pub(super) struct Ambition {
    /// The most cells in a region's rectangle, unless it is narrow.
    area: usize,
    memory: usize,
}

/// With `passes`: proofs of about a tenth of a second.
pub(super) const QUICK: Ambition = Ambition { area: 640, memory: 50 << 20 };
/// Until the search stalls: proofs of about a second.
pub(super) const BRIEF: Ambition = Ambition { area: 1100, memory: 200 << 20 };
/// To fill the time: the same regions, with all of a contest garden's memory.
pub(super) const FULL: Ambition = Ambition { memory: 450 << 20, ..BRIEF };
/// To fill the time after a stall: these proofs can take minutes, but soon lower the bound further than prices do.
pub(super) const SPARE: Ambition = Ambition { area: 48 * 48, ..FULL };

/// The most regions that a call proves, unless it has time to fill.
pub(super) const FEW_REGIONS: usize = 16;

/// The most cells of a narrow region. Its sweep has few states whatever the slack, so it is quick even if it is long.
const NARROW_CELLS: usize = 4096;

/// The threads that a proof can use, if it is not quick.
const PROOF_THREADS: usize = 8;

impl Ambition {
    pub(super) fn takes(self, region: Region) -> bool {
        region.size().area() <= self.area || may_be_thin(region) && region.cells() <= NARROW_CELLS
    }

    pub(super) fn means(self, work: &Work) -> Means {
        Means { method: Method::Frontier, memory: work.memory_for_proof(self.memory) }
    }
}

pub(crate) fn useful_resources(size: Size) -> Resources {
    let has_hard_proof =
        (QUICK.area + 1..=SPARE.area).contains(&size.area()) && size.rows().min(size.cols()) > THIN_WIDTH;
    Resources {
        threads: nowruz_heuristic::useful_threads(size).max(if has_hard_proof { PROOF_THREADS } else { 1 }),
        memory: nowruz_bound::price_bytes(size, nowruz_bound::DEFAULT_MEMORY) + FULL.memory,
    }
}
