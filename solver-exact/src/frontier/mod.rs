//! The frontier search: dynamic programming along the garden, pruned by prices.
//!
//! ```text
//!   proof      the whole region as one part, for each target of the descent
//!   sum        many parts for a bound, with their partition and their seams
//!   tiles      rooms as parts with prices of their own, for both
//!   part       an area, its halves, and how deep each must be solved
//!   messages   what one half tells the other
//!   column     the diagram of a single column
//!   join       the sweep that joins two diagrams, with its states, their classes and their moves
//!   record     from a sweep to its diagram
//!   thin       the sweep without prices, for a thin garden in which they fail
//!   count      a diagram with all mazes that have some number of leaves
//!   paths      their count, their order and their shares, from that diagram
//! ```

mod area;
mod classes;
mod column;
mod count;
mod descent;
mod diagram;
mod join;
mod messages;
mod moves;
mod part;
mod partition;
mod paths;
mod proof;
mod record;
mod seams;
mod state;
mod sum;
#[cfg(test)]
mod tests;
mod thin;
mod tiles;
mod view;

use nowruz_bound::Prices;
use nowruz_common::Garden;

use self::classes::Classes;
pub(crate) use self::count::{count, ensure_countable};
pub(crate) use self::descent::Question;
use self::descent::{Telling, descend};
pub(crate) use self::paths::Paths;
use self::proof::ByParts;
pub(crate) use self::sum::sum_of_parts;
use self::thin::Thin;
use self::tiles::ByTiles;
pub(crate) use self::tiles::{TileSum, sum_of_tiles};
use self::view::View;
use crate::constants::*;
use crate::finding::Finding;
use crate::hints::Hints;
use crate::slices::{Allowance, Boxed};

const _: () = assert!(MAX_WIDTH <= Classes::MOST_COLUMNS);

/// It reports each bound on the way. `tiles` are those of the region's sum, if it has had one.
pub(crate) async fn prove(
    region: &Garden,
    tiles: Option<TileSum>,
    question: Question,
    allowance: Allowance<'_>,
) -> Finding {
    prove_any_way(region, tiles, question, allowance, Telling::Bounds).await
}

/// Shows hints for a checker, down to the leaves that the question has to beat: first those of the region's tiles, and then
/// those of the region as one part. Where the tiles come close, their prices guide that.
pub(crate) async fn find_hints(region: &Garden, question: Question, allowance: Allowance<'_>) {
    let tiled = tiles::hint_at_tiles(region, allowance).await;
    if tiled.as_ref().is_some_and(|&(_, bound)| bound <= question.to_beat) {
        return;
    }
    match guided_by_tiles(tiled, question.to_beat) {
        Some(_) if region.size().cols() > MAX_WIDTH => {}
        Some(parts) => drop(descend(parts, question, allowance, Telling::Bounds).await),
        None => {
            let views = View::both(region);
            prove_without_tiles(&views, thinnest(&views), question, allowance, Telling::Bounds).await;
        }
    }
}

/// The whole region on the prices of its tiles, if their bound is close to its `optimum`.
fn guided_by_tiles(tiled: Option<(Prices, u32)>, optimum: u32) -> Option<ByParts> {
    let is_close = |&(_, bound): &(_, u32)| bound <= optimum + optimum / LEAST_GAIN_PART + ROOT_AMONG_TILES;
    ByParts::new(tiled.filter(is_close)?.0)
}

/// Whether the frontier of a sweep along its rows or its columns has at most [`THIN_WIDTH`] cells.
pub(crate) fn is_thin(region: &Garden) -> bool {
    View::both(region).iter().any(|view| Thin::new(&view.garden, THIN_WIDTH).is_some())
}

/// Whether neither its rows nor its columns fit in a sweep.
pub(crate) fn is_too_wide(region: &Garden) -> bool {
    let views = View::both(region);
    views[0].width > MAX_WIDTH && thinnest(&views).is_none()
}

/// The region must be connected, as tiles need.
fn prove_any_way<'a>(
    region: &'a Garden,
    tiles: Option<TileSum>,
    question: Question,
    allowance: Allowance<'a>,
    telling: Telling,
) -> Boxed<'a, Finding> {
    Box::pin(async move {
        let views = View::both(region);
        let (width, thin) = (views[0].width, thinnest(&views));
        let is_too_wide = thin.is_none() && width > MAX_WIDTH;
        if thin.as_ref().is_none_or(|(_, thin)| thin.width > WIDEST_WITHOUT_TILES)
            && let Some(tiles) = ByTiles::new(region, tiles, !is_too_wide, allowance).await
            && let Some(finding) = tiles.prove(question, allowance, telling).await
            && (finding.obstacle.is_none() || is_too_wide)
        {
            return finding;
        }
        prove_without_tiles(&views, thin, question, allowance, telling).await
    })
}

async fn prove_without_tiles(
    views: &[View],
    thin: Option<(&View, Thin<'_>)>,
    question: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let Some((view, thin)) = thin else {
        return proof::prove(views, question, None, allowance, telling).await;
    };
    let show = |bound| telling.show(Some(Hints::of_plain_sweep(bound, view.is_transposed)), allowance.slice);

    let (as_for_plain, most_slack) = thin.limits_for_parts(allowance);
    let by_parts = proof::prove(views, question, Some(most_slack), as_for_plain, telling).await;
    if by_parts.plan.is_some() || by_parts.bound <= question.to_beat {
        if thin.states() <= MOST_STATES_FOR_A_PLAIN_HINT {
            show(by_parts.bound);
        }
        return by_parts;
    }
    telling.tell(by_parts.bound, allowance.slice).await;
    let best = match thin.best_maze(allowance).await {
        Ok(best) => best,
        Err(obstacle) => return Finding { obstacle: Some(obstacle), ..by_parts },
    };
    show(best.as_ref().map_or(0, |&(leaves, _)| leaves));
    match best.filter(|&(leaves, _)| leaves > question.to_beat) {
        Some((leaves, plan)) => Finding::optimum(leaves, view.in_region(plan)),
        None => Finding::at_most(question.to_beat),
    }
}

fn thinnest(views: &[View]) -> Option<(&View, Thin<'_>)> {
    let thin = views.iter().filter_map(|view| Some((view, Thin::new(&view.garden, WIDEST_PLAIN)?)));
    thin.min_by_key(|(_, thin)| thin.width)
}
