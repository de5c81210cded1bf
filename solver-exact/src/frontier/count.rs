//! The sweep that makes a diagram of all mazes with some number of leaves.
//!
//! A proof takes whichever view is quicker. But a diagram's layers set the order of a list, so here the view depends on the
//! region alone.

use nowruz_bound::Prices;
use nowruz_common::Garden;

use super::guided_by_tiles;
use super::paths::{Choices, Paths};
use super::proof::ByParts;
use super::thin::Thin;
use super::tiles::hint_at_tiles;
use super::view::View;
use crate::constants::*;
use crate::finding::Obstacle;
use crate::slices::Allowance;

/// The mazes of two or more cells that have exactly these `leaves`, unless all have fewer. None may exceed the `bound`.
pub(crate) async fn count(
    region: &Garden,
    leaves: u32,
    bound: u32,
    allowance: Allowance<'_>,
) -> Result<Option<Paths>, Obstacle> {
    let view = view_of(region)?;
    let Some(mut choices) = choices(&view, leaves, bound, allowance).await? else { return Ok(None) };
    choices.cells.iter_mut().for_each(|at| *at = view.cell_in_region(*at));
    Paths::count(choices, leaves, allowance).await.map(Some)
}

/// Fails at once if the region is too wide for a count.
pub(crate) fn ensure_countable(region: &Garden) -> Result<(), Obstacle> {
    view_of(region).map(drop)
}

/// By rows, or by columns if the region is wider than tall. The other way serves only where that one cannot.
fn view_of(region: &Garden) -> Result<View, Obstacle> {
    let (mut views, is_wide) = (View::both(region), region.size().cols() > region.size().rows());
    let too_wide = Obstacle::TooWide { width: views[0].width, limit: MAX_WIDTH };
    views.sort_by_key(|view| view.is_transposed != is_wide);
    let fits = |view: &View| view.width <= MAX_WIDTH || Thin::new(&view.garden, WIDEST_PLAIN).is_some();
    views.into_iter().find(fits).ok_or(too_wide)
}

async fn choices<'a>(
    view: &View,
    leaves: u32,
    bound: u32,
    allowance: Allowance<'a>,
) -> Result<Option<Choices>, Obstacle> {
    let beside_prices = |allowance: Allowance<'a>| allowance.less(Prices::bytes_for(view.garden.size()));
    let Some(thin) = Thin::new(&view.garden, WIDEST_PLAIN) else {
        let parts = match guided_by_tiles(hint_at_tiles(&view.garden, allowance).await, bound) {
            Some(parts) => parts,
            None => ByParts::priced(view, allowance).await?,
        };
        return parts.choices(leaves, beside_prices(allowance)).await;
    };
    let (as_for_plain, most_slack) = thin.limits_for_parts(allowance);
    if thin.states() > MOST_STATES_FOR_A_PLAIN_COUNT
        && view.width <= MAX_WIDTH
        && let Ok(parts) = ByParts::priced(view, as_for_plain).await
        && parts.bound() <= leaves + most_slack
        && let Ok(choices) = parts.choices(leaves, beside_prices(as_for_plain)).await
    {
        return Ok(choices);
    }
    thin.choices(leaves, bound, allowance).await
}
