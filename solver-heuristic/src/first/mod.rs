//! The first maze of a region: a forest is [drafted](draft), and its pieces are joined by [bridges] into a tree.

mod bridges;
mod draft;
mod stars;
#[cfg(test)]
mod tests;

use nowruz_common::{Budget, Cell};
use rand::{Rng, RngExt};

use self::bridges::{Census, Pieces};
pub(crate) use self::draft::Draft;
use crate::canvas::Canvas;
use crate::mend::mend;
use crate::tuning::{CELLS_PER_STRAY, GIVEN_CELLS_PER_LEAF, GIVEN_CELLS_PER_UNREACHED, GREATEST_STRAY};

/// Makes one tree of a forest, and lets it grow into the gaps.
pub(crate) fn tree(mut canvas: Canvas, rng: &mut impl Rng, budget: &Budget) -> Canvas {
    // A bridge is one bush, so the pieces first grow towards each other.
    stars::grow(&mut canvas, &budget.without_deadline());
    let pieces = Pieces::bridged(&mut canvas);
    let census = pieces.census();
    let mut afresh = None;
    if needs_mending(&canvas, &census, budget) {
        mend(&mut canvas, rng, budget);
    } else {
        // This serves a tiny region, which does not pay for an island, and long corridors when there is no time to mend.
        afresh = (census.in_greatest <= census.strays).then(|| rooted(canvas.bare(), rng));
        pieces.shut_strays(&census, &mut canvas);
    }
    let grown = |mut canvas| {
        stars::grow(&mut canvas, &budget.without_deadline());
        canvas
    };
    afresh.into_iter().chain([canvas]).map(grown).max_by_key(Canvas::leaves).expect("there is a canvas")
}

/// Opens one bush at random.
fn rooted(mut canvas: Canvas, rng: &mut impl Rng) -> Canvas {
    let bushes = || canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    let root = bushes().nth(rng.random_range(0..bushes().count())).expect("a region has cells");
    canvas[root] = Cell::Open;
    canvas
}

/// Mending can take as long as two passes, so small strays are just shut. Without time that goes for all.
fn needs_mending(canvas: &Canvas, census: &Census, budget: &Budget) -> bool {
    let Census { in_greatest, strays, greatest_stray, .. } = *census;
    if canvas.has_kept() {
        strays > 0 || canvas.shut_kept().next().is_some()
    } else {
        (strays * CELLS_PER_STRAY > in_greatest + strays || greatest_stray > GREATEST_STRAY)
            && !budget.is_spent()
    }
}

/// Makes a tree hold more kept cells, and fills the gaps that this leaves.
pub(crate) fn mend_and_fill(canvas: &mut Canvas, rng: &mut impl Rng, budget: &Budget) {
    mend(canvas, rng, budget);
    stars::grow(canvas, &budget.without_deadline());
}

/// Whether a given maze has spread all over its garden.
pub(crate) fn is_far_reaching(canvas: &Canvas, leaves: u32) -> bool {
    let cells = canvas.spots().filter(|&at| canvas[at] != Cell::Rock).count();
    leaves as usize * GIVEN_CELLS_PER_LEAF >= cells
        && out_of_reach(canvas) * GIVEN_CELLS_PER_UNREACHED <= cells
}

/// The free cells that are more than two steps from the tree.
fn out_of_reach(canvas: &Canvas) -> usize {
    let is_clear = |at| canvas[at] == Cell::Rock || canvas.degree(at) == 0;
    let bushes = canvas.spots().filter(|&at| canvas[at] == Cell::Bush);
    bushes.filter(|&at| is_clear(at) && canvas.neighbours(at).into_iter().all(is_clear)).count()
}
