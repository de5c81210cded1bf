//! The frontier search: dynamic programming along the garden, pruned by prices.
//!
//! It takes a region in one of three ways. A narrow one is swept whole. One with walls is cut into [tiles], which are
//! solved alone and then joined. Any other is cut into swaths, whose sweeps guide that of the whole.
//!
//! ```text
//!   descent   falling targets, until a sweep finds a maze
//!   search    a sweep for one target, by prices or by halves
//!   seams     where to cut swaths
//!   trail     a sweep of the whole garden, for its best maze
//!   halves    a swath's two halves, and how far each must be solved
//!   diagram   a sweep of a swath, for all its good mazes; and the guide that two such diagrams make
//!   ceiling   the guide that prices make, with its cut and its classes
//!   sweep     one step for all states, and the layer that records it
//!   state     one step for one state, with its links
//!   step      what deciding each cell means, with its value
//!   swath     the cells that are decided, and the columns of each row
//! ```

mod ceiling;
mod classes;
mod columns;
mod cut;
mod descent;
mod diagram;
mod halves;
mod layer;
mod links;
mod overlap;
mod seams;
mod search;
mod state;
mod step;
mod swath;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod trail;
mod value;

use nowruz_bound::{Limits, Prices, instant_bound};
use nowruz_common::{Budget, Garden, Ground, Regions};

use self::columns::Columns;
pub(crate) use self::descent::Question;
use self::descent::Telling;
use self::sweep::Allowance;
use self::tiles::ByTiles;
pub(crate) use self::tiles::{STATES_IN_A_CELLS_ROUND, sum_of_tiles};
use crate::finding::{Finding, Obstacle};
use crate::slices::{Boxed, Slice};

/// The most columns of a row that may lie near free cells, unless the region can be joined from tiles. Few wider
/// gardens are in reach.
pub const MAX_WIDTH: usize = 48;
const _: () = assert!(MAX_WIDTH < columns::MAX_COLUMNS);

/// With up to this many free cells in a row a sweep has few states, whatever the slack.
pub const THIN_WIDTH: usize = 8;

/// Up to this many, halves do not repay their diagrams.
const WIDEST_WHOLE: usize = 10;

/// Without rocks the slack of prices hardly grows with the length, but that of seams does. So a garden up to this width
/// stays whole if it is empty, and at least twice as long as wide.
const WIDEST_EMPTY_WHOLE: usize = 14;

/// The rounds for the bound of a part of a garden, which need not be close.
const PART_ROUNDS: u32 = 16;

/// The allocator holds on to up to a third more than is in use.
pub(crate) fn usable(memory: usize) -> usize {
    memory / 4 * 3
}

/// It reports each bound on the way.
pub(crate) async fn prove(region: &Garden, question: Question, memory: usize, slice: &Slice) -> Finding {
    prove_any_way(region, question, Allowance { bytes: memory, slice }, Telling::Bounds).await
}

/// Whether its rows or its columns have at most [`THIN_WIDTH`] free cells each.
pub(crate) fn is_thin(region: &Garden) -> bool {
    most_free(region) <= THIN_WIDTH || most_free(&transposed(region)) <= THIN_WIDTH
}

/// Whether neither its rows nor its columns fit in a sweep.
pub(crate) fn is_too_wide(region: &Garden) -> bool {
    width(region).min(width(&transposed(region))) > MAX_WIDTH
}

/// How well a garden suits a sweep down its rows. The lower of two is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_too_wide: bool,
    needs_seams: bool,
    width: usize,
}

impl Fit {
    fn of(garden: &Garden) -> Self {
        let width = width(garden);
        Self { is_too_wide: width > MAX_WIDTH, needs_seams: !stays_whole(garden), width }
    }
}

/// The region must be connected, as tiles need.
fn prove_any_way<'a>(
    region: &'a Garden,
    question: Question,
    allowance: Allowance<'a>,
    telling: Telling,
) -> Boxed<'a, Finding> {
    Box::pin(async move {
        let turned = transposed(region);
        let fits = [region, &turned].map(Fit::of);
        let Fit { is_too_wide, needs_seams, width } = fits[0].min(fits[1]);
        if (needs_seams || is_too_wide)
            && let Some(tiles) = ByTiles::new(region, !is_too_wide, allowance).await
            && let Some(finding) = tiles.prove(question, allowance, telling).await
            && (finding.obstacle.is_none() || is_too_wide)
        {
            return finding;
        }
        if is_too_wide {
            return Finding::nothing(Obstacle::TooWide { width, limit: MAX_WIDTH });
        }
        let for_prices =
            Prices::bytes_for(if fits[1] < fits[0] { turned.size() } else { region.size() }, width);
        if for_prices > allowance.bytes {
            return Finding::nothing(Obstacle::Memory);
        }
        let turns = is_quicker_turned([region, &turned], fits, allowance.slice).await;
        let garden = if turns { &turned } else { region };
        let seams = if needs_seams { seams::choose(garden) } else { Vec::new() };
        let finding = search::prove(garden, &seams, question, allowance.less(for_prices), telling).await;
        Finding { plan: finding.plan.map(|plan| if turns { plan.transposed() } else { plan }), ..finding }
    })
}

/// Of two ways that are about as wide, the one whose seams leave less slack is nearly always the quicker.
async fn is_quicker_turned([region, turned]: [&Garden; 2], [own, other]: [Fit; 2], slice: &Slice) -> bool {
    let (better, worse) = (own.min(other), own.max(other));
    let is_close = better.needs_seams && !worse.is_too_wide && 8 * worse.width <= 9 * better.width;
    match is_close && turned != region {
        true => search::first_ceiling(turned, slice).await < search::first_ceiling(region, slice).await,
        false => other < own,
    }
}

/// Asks about the mazes that lie in a part of a garden with this many kept cells. A part may fall into several regions.
/// Unless it meets an obstacle, the bound is the leaves that are then to beat.
async fn prove_part(
    part: &Garden,
    kept_cells: usize,
    mut question: Question,
    allowance: Allowance<'_>,
) -> Finding {
    let (regions, mut plan) = (Regions::of(part), None);
    for &region in regions.by_rank().iter().filter(|_| part.kept_cells() == kept_cells) {
        if instant_bound(region) <= question.to_beat {
            continue;
        }
        // Nearly always a rough bound is answer enough.
        allowance.slice.pause_if_spent().await;
        let (plot, limits) =
            (regions.plot(region), Limits { reached: question.to_beat, ..Limits::rounds(PART_ROUNDS) });
        let open = question.at_most(nowruz_bound::bound(&plot, limits, &Budget::unlimited()));
        if open.bound <= open.to_beat {
            continue;
        }
        let finding = prove_any_way(&plot, open, allowance, Telling::Nothing).await;
        if let Some(own) = finding.plan {
            let maze = regions.embed(region, &own).expect("a sweep finds only trees");
            (plan, question.to_beat) = (Some(maze.plan().clone()), maze.leaves());
        }
        if finding.obstacle.is_some() {
            return Finding { plan, bound: question.bound, obstacle: finding.obstacle };
        }
    }
    Finding { plan, bound: question.to_beat, obstacle: None }
}

fn transposed(garden: &Garden) -> Garden {
    Garden::new(garden.ground().transposed(), None)
}

/// The most columns that a sweep decides in a row, without the line of rocks after them.
fn width(garden: &Garden) -> usize {
    let (rows, cols) = (garden.size().rows(), garden.size().cols());
    (0..rows).map(|row| Columns::of(garden, row, 0..cols + 1).len().saturating_sub(1)).fold(0, usize::max)
}

/// The most free cells in a row.
fn most_free(garden: &Garden) -> usize {
    garden.ground().rows().map(|row| row.iter().filter(|&&it| it != Ground::Rock).count()).fold(0, usize::max)
}

fn is_empty(garden: &Garden) -> bool {
    garden.free_cells() == garden.size().area()
}

fn stays_whole(garden: &Garden) -> bool {
    let is_long_and_empty = garden.size().rows() >= 2 * garden.size().cols() && is_empty(garden);
    most_free(garden) <= if is_long_and_empty { WIDEST_EMPTY_WHOLE } else { WIDEST_WHOLE }
}
