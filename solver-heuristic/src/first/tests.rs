//! Drafts, their bridges, and first mazes that a deadline cuts short.

use fearless_simd::Level;
use nowruz_common::{
    Budget, Cell, Garden, Grid, Ground, Pitch, Plan, Position, Regions, Size, Walls, generate,
    generate_walled, judge,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::time::Duration;

use super::bridges::Pieces;
use super::{Draft, tree};
use crate::canvas::Canvas;

fn plan(text: &str) -> Plan {
    Plan::read(text.replace(' ', "\n").as_bytes()).unwrap()
}

fn bridged(mut canvas: Canvas) -> Plan {
    Pieces::bridged(&mut canvas);
    canvas.to_plan()
}

fn largest_region(garden: &Garden) -> Option<Garden> {
    let regions = Regions::of(garden);
    Some(regions.plot(*regions.by_rank().first()?))
}

/// The leaves of the tree from the draft as it stands.
fn leaves(garden: &Garden, draft: &Draft, budget: &Budget) -> u32 {
    let canvas = tree(draft.forest(budget), &mut Xoshiro256PlusPlus::seed_from_u64(1), budget);
    judge(garden, canvas.to_plan()).unwrap().leaves()
}

fn whole_draft(garden: &Garden, seed: u64) -> Draft {
    let mut draft = Draft::new(garden, None, seed);
    draft.advance(Level::new(), &Budget::unlimited());
    draft
}

#[test]
fn a_leaf_gives_way_to_a_bridge_as_pictured_unless_it_is_kept() {
    let forest = plan("..... .###. ..X.. .#.##");
    assert_eq!(bridged(Canvas::of(&forest)), plan("..... .###. ...X. .#.##"));

    let kept = [Position { row: 2, col: 1 }, Position { row: 2, col: 3 }];
    let ground = |at| if kept.contains(&at) { Ground::Kept } else { forest.ground()[at] };
    let garden = Garden::new(Grid::from_fn(forest.size(), ground), None);
    assert_eq!(bridged(Canvas::in_garden(&garden, &forest)), forest);
}

#[test]
fn the_bridge_that_spoils_the_fewest_leaves_is_opened() {
    assert_eq!(bridged(Canvas::of(&plan("... XXX ..."))), plan("... X.X ..."));
}

#[test]
fn a_draft_is_close_to_what_many_passes_reach() {
    let size = Size::new(150, 140).unwrap();
    let rooms = generate_walled(size, Walls::Rooms, Pitch::new(8).unwrap(), 1);
    for garden in [generate(size, 0.08, 1), generate(size, 0.25, 1), rooms] {
        let garden = largest_region(&garden).unwrap();
        let options = crate::Options { passes: Some(8), ..Default::default() };
        let later = crate::solve(&garden, &options, &Budget::unlimited(), &mut ()).unwrap().leaves();
        let first = leaves(&garden, &whole_draft(&garden, 1), &Budget::unlimited());
        assert!(100 * first >= 95 * later, "{first} against {later}");
    }
}

#[test]
fn a_draft_without_time_fills_the_garden_and_goes_on_to_the_same_forest() {
    let garden = largest_region(&generate(Size::new(80, 900).unwrap(), 0.15, 1)).unwrap();
    let (whole, spent) = (whole_draft(&garden, 7), Budget::unlimited().at_most(Duration::ZERO));
    let mut draft = Draft::new(&garden, None, 7);
    let mut steps = Vec::new();
    while !draft.is_over() {
        draft.advance(Level::new(), &spent);
        steps.push(leaves(&garden, &draft, &spent));
    }
    assert_eq!(draft.forest(&spent), whole.forest(&spent));
    assert!(steps.len() == 4 && steps.is_sorted() && 10 * steps[0] > 8 * steps[3], "{steps:?}");
}

#[test]
fn a_draft_gets_past_rings_that_nest_too_deep_for_a_window() {
    let size = Size::new(121, 121).unwrap();
    let ground = |Position { row, col }: Position| {
        let is_wall = row.abs_diff(60).max(col.abs_diff(60)) % 4 == 3 && (col != 60 || row < 60);
        if is_wall { Ground::Rock } else { Ground::Free }
    };
    let garden = Garden::new(Grid::from_fn(size, ground), None);
    let first = leaves(&garden, &whole_draft(&garden, 1), &Budget::unlimited());
    assert!(4 * first as usize > garden.free_cells(), "{first}");
}

#[test]
fn a_first_maze_keeps_any_share_of_a_good_maze() {
    let plain = largest_region(&generate_walled(
        Size::new(99, 99).unwrap(),
        Walls::Rooms,
        Pitch::new(14).unwrap(),
        1,
    ))
    .unwrap();
    let options = crate::Options { passes: Some(4), ..Default::default() };
    let good = crate::solve(&plain, &options, &Budget::unlimited(), &mut ()).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for share in [0.01, 0.1, 0.3, 0.5] {
        let is_kept = good.plan().map(|&cell| cell == Cell::Open && rng.random_bool(share));
        let ground = |at| if is_kept[at] { Ground::Kept } else { plain.ground()[at] };
        let garden = Garden::new(Grid::from_fn(plain.size(), ground), None);
        assert!(
            2 * leaves(&garden, &whole_draft(&garden, 1), &Budget::unlimited()) > good.leaves(),
            "{share}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 100, ..Default::default() })]

    #[test]
    fn every_draft_gives_a_tree_with_leaves(rows in 1..60usize, cols in 1..600usize, rocks in 0.0..0.5, seed: u64) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let Some(garden) = largest_region(&garden) else { return Ok(()) };
        let budget = Budget::unlimited();
        prop_assert!(leaves(&garden, &Draft::new(&garden, None, seed), &budget) >= 2);
        prop_assert!(leaves(&garden, &whole_draft(&garden, seed), &budget) >= 2);
    }
}

#[test]
fn greedy_growth_takes_the_middle_of_a_corridor() {
    let garden = generate(Size::new(3, 200).unwrap(), 0.0, 0);
    assert!(leaves(&garden, &Draft::new(&garden, None, 1), &Budget::unlimited()) >= 150);
}
