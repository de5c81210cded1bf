//! The diagrams of parts and of the plain sweep hold the same mazes, each once.

use itertools::Itertools;
use nowruz_common::{Garden, Position, Size};
use num_bigint::BigUint;

use super::{garden_of, noisy_prices, plain_optimum, regions, rng, unlimited};
use crate::count_induced_trees;
use crate::frontier::paths::{Choices, Paths};
use crate::frontier::proof::ByParts;
use crate::frontier::thin::Thin;
use crate::slices::tests::finish;

fn counted(choices: Option<Choices>, leaves: u32) -> Option<Paths> {
    Some(finish(Paths::count(choices?, leaves, unlimited())).unwrap())
}

fn plainly(garden: &Garden, leaves: u32) -> Option<Paths> {
    let bound = plain_optimum(garden).max(leaves);
    counted(finish(Thin::new(garden, 12).unwrap().choices(leaves, bound, unlimited())).unwrap(), leaves)
}

fn by_parts(garden: &Garden, leaves: u32, seed: u64) -> Option<Paths> {
    let parts = ByParts::new(noisy_prices(garden, 200, &mut rng(seed))).unwrap();
    counted(finish(parts.choices(leaves, unlimited())).unwrap(), leaves)
}

/// The count, how often each cell is open, and some mazes from all over the order.
fn summary(paths: &Paths) -> (BigUint, Vec<(Position, BigUint)>, Vec<Vec<Position>>) {
    let open = paths.open_cells().filter(|(_, open)| open.bits() > 0).map(|(at, open)| (at, open.clone()));
    let places = (0..7u8).map(|seventh| paths.len() * seventh / 7u8).filter(|place| place < paths.len());
    (paths.len().clone(), open.collect(), places.map(|place| paths.nth(place)).collect())
}

#[test]
fn parts_on_noisy_prices_and_the_plain_sweep_agree_on_count_order_and_shares() {
    let mut mazes = BigUint::ZERO;
    for (garden, seed) in regions(1..9, 120, &mut rng(35)).iter().zip(0..) {
        let optimum = plain_optimum(garden);
        for leaves in optimum.saturating_sub(2).max(2)..=optimum + 1 {
            let [plain, parts] = [plainly(garden, leaves), by_parts(garden, leaves, seed)];
            assert_eq!(
                plain.as_ref().map(summary),
                parts.as_ref().map(summary),
                "{leaves} leaves in {garden}"
            );
            assert_eq!(plain.is_some(), leaves <= optimum);
            mazes += plain.iter().map(Paths::len).sum::<BigUint>();
        }
    }
    assert!(mazes.bits() > 16);
}

#[test]
fn the_counts_of_parts_for_all_leaves_add_up_to_the_enumerations() {
    let empty = garden_of(Size::new(5, 5).unwrap(), |_| true);
    for garden in regions(1..6, 40, &mut rng(36)).into_iter().chain([empty]) {
        let paths = (2..).map_while(|leaves| by_parts(&garden, leaves, 0)).collect_vec();
        let lone = [garden.free_cells(), 1].get(garden.kept_cells()).copied().unwrap_or(0);
        let all = paths.iter().map(Paths::len).sum::<BigUint>() + lone;
        assert_eq!(all, count_induced_trees(&garden).unwrap().into(), "{garden}");
    }
}
