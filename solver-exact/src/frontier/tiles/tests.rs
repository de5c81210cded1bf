//! Tiles against the enumeration and against the plain sweep, with seams where no wall is.

use itertools::{Itertools, iproduct};
use nowruz_common::{
    Budget, Clock, Garden, Grid, Ground, Pitch, Position, Regions, Size, Walls, generate, generate_walled,
    judge,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::door::Tariff;
use super::patches::{self, Cutter, Seam};
use super::proof::ByTiles;
use super::sum::{Goal, TileSum};
use super::table::Filling;
use super::tiling::Tiling;
use super::{stages, sum_of_tiles};
use crate::enumeration;
use crate::finding::Obstacle;
use crate::frontier::descent::Telling;
use crate::frontier::tests::{ANY_LEAVES, plain_optimum, regions, unlimited};
use crate::slices::tests::{ENDLESS, finish};
use crate::slices::{Allowance, Resumed, Sliced};
use crate::value::{LEAF, leaves_of, value_of};

const ONLY_PRICES: Goal = Goal { margin: 0, headroom: 0, effort: 0 };
const SHALLOW: Goal = Goal { margin: LEAF / 4, headroom: 1, effort: usize::MAX };
const COMPLETE: Goal = Goal { margin: 200 * LEAF, ..SHALLOW };

fn cut_along(region: &Garden, seams: &[Seam]) -> Tiling {
    let (mut cutter, whole) = Cutter::of(region);
    let cut = |patches: Vec<_>, &seam| patches.iter().flat_map(|patch| cutter.cut(patch, seam)).collect();
    Tiling::new(region, &seams.iter().fold(vec![whole], cut))
}

fn every_seam(size: Size) -> Vec<Seam> {
    [size.rows(), size.cols()]
        .into_iter()
        .zip(0..)
        .flat_map(|(lines, axis)| (1..lines).map(move |after| Seam { axis, after }))
        .collect()
}

fn deepen_all(sum: &mut TileSum, goal: Goal) {
    finish(sum.deepen(&Vec::from_iter(0..sum.tiling.shapes.len()), goal, unlimited())).unwrap();
}

fn shake(sum: &mut TileSum, by: i32, rng: &mut Xoshiro256PlusPlus) {
    for Tariff([_, prices @ ..]) in &mut sum.tariffs {
        prices.iter_mut().for_each(|price| *price += rng.random_range(-by..=by));
    }
}

/// The sum holds at any depth and any prices, and the proof ends at the optimum. Returns whether there was one, since
/// tiles with many doors may be past its limits.
fn assert_sound(region: &Garden, seams: &[Seam], optimum: u32, rng: &mut Xoshiro256PlusPlus) -> bool {
    let mut sum = TileSum::new(cut_along(region, seams));
    for goal in [ONLY_PRICES, SHALLOW, SHALLOW] {
        deepen_all(&mut sum, goal);
        assert!(sum.bound() >= optimum, "{seams:?}\n{region}");
        shake(&mut sum, 1500, rng);
        assert!(sum.bound() >= optimum, "{seams:?}\n{region}");
    }
    let Some(tiles) = ByTiles::of(region, TileSum::new(cut_along(region, seams)), false) else {
        return false;
    };
    let finding = finish(tiles.prove(ANY_LEAVES, unlimited(), Telling::Nothing)).unwrap();
    if finding.obstacle == Some(Obstacle::Memory) {
        assert!(finding.bound >= optimum, "{seams:?}\n{region}");
        return false;
    }
    let leaves = finding.plan.map_or(0, |plan| judge(region, plan).unwrap().leaves());
    assert_eq!(
        (leaves, finding.bound * u32::from(finding.bound > 1)),
        (optimum, optimum),
        "{seams:?}\n{region}"
    );
    true
}

#[test]
fn a_seam_at_any_place_and_seams_at_all_of_them_give_the_enumerated_optimum() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for region in regions(2..6, 45, rng) {
        let (optimum, seams) = (enumeration::prove(&region).bound, every_seam(region.size()));
        seams
            .chunks(1)
            .chain([&seams[..]])
            .for_each(|seams| assert!(assert_sound(&region, seams, optimum, rng)));
    }
}

/// The middle tile has doors on all sides, and a maze can leave it and come back.
#[test]
fn seams_both_ways_give_the_optimum_of_the_plain_sweep() {
    let (rng, mut proofs) = (&mut Xoshiro256PlusPlus::seed_from_u64(2), 0);
    for region in regions(5..8, 12, rng) {
        let seams = every_seam(region.size()).into_iter().filter(|_| rng.random_bool(0.4)).collect_vec();
        proofs +=
            usize::from(!seams.is_empty() && assert_sound(&region, &seams, plain_optimum(&region), rng));
    }
    assert!(proofs >= 8, "{proofs}");
}

/// A proof may need any of them, so it is not enough that the best is there.
#[test]
fn a_shallow_table_has_all_that_a_complete_one_has_over_its_floor_and_bounds_the_rest() {
    let (rng, mut compared) = (&mut Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for (pitch, seed) in iproduct!([4, 5, 6], 0..3) {
        let region = generate_walled(
            Size::new(3 * pitch - 1, 3 * pitch - 1).unwrap(),
            Walls::Rooms,
            Pitch::new(pitch).unwrap(),
            seed,
        );
        let seams = iproduct!(0..2, 1..3)
            .map(|(axis, wall)| Seam { axis, after: wall * pitch - seed as usize % 2 })
            .collect_vec();
        let [mut shallow, mut complete] = [(); 2].map(|()| TileSum::new(cut_along(&region, &seams)));
        shake(&mut shallow, 1000 * seed as i32, rng);
        deepen_all(&mut shallow, SHALLOW);
        deepen_all(&mut complete, COMPLETE);
        shake(&mut shallow, 6000, rng);
        for tile in 0..shallow.tiling.tiles.len() {
            let other_prices = shallow.earnings(tile);
            assert!(shallow.best_of(tile) >= complete.table_of(tile).best_listed(&other_prices).unwrap());
            let [ours, all] = [&shallow, &complete].map(|sum| sum.table_of(tile));
            let is_good = |filling: &&Filling| filling.value(&ours.swept) > ours.floor;
            assert!(
                all.fillings.iter().filter(is_good).eq(ours.fillings.iter().filter(is_good)),
                "tile {tile}\n{region}"
            );
            compared += usize::from(ours.fillings.len() < all.fillings.len());
        }
    }
    assert!(compared > 60, "{compared}");
}

/// Without any one of its terms the sum is false on some garden, so the tests above would notice a wrong one.
#[test]
fn each_term_of_the_sum_is_needed() {
    let sum_of = |text: &str, after, goal| {
        let region: Garden = text.parse().unwrap();
        let mut sum = TileSum::new(cut_along(&region, &[Seam { axis: 1, after }]));
        deepen_all(&mut sum, goal);
        (sum, enumeration::prove(&region).bound)
    };
    // The toll: two crosses have six leaves, of which their tiles count four.
    let (sum, optimum) = sum_of("#.##.#\n......\n#.##.#", 3, COMPLETE);
    assert_eq!(
        (optimum, leaves_of(sum.crossing_bound()), leaves_of(sum.crossing_bound() - sum.highest_toll())),
        (6, 6, 4)
    );

    // The mazes within a tile: the only way to the door closes a cycle of kept cells.
    let (sum, optimum) = sum_of("2 3\noo#\no..", 2, COMPLETE);
    assert!(optimum == 2 && sum.bound() >= 2 && sum.crossing_bound() < value_of(2));

    // The fillings that are not listed: at other prices one of them is the best.
    let (mut sum, optimum) = sum_of("#.##.#\n......\n#.##.#", 3, SHALLOW);
    sum.tariffs[0] = Tariff([0, Tariff::DEAREST, -Tariff::DEAREST, -Tariff::DEAREST]);
    let listed = |tile| sum.table_of(tile).best_listed(&sum.earnings(tile)).unwrap();
    assert!(listed(0) < sum.best_of(0) && sum.bound() >= optimum);
}

fn rooms(side: usize, pitch: usize, seed: u64) -> Garden {
    generate_walled(Size::new(side, side).unwrap(), Walls::Rooms, Pitch::new(pitch).unwrap(), seed)
}

#[test]
fn the_seams_follow_walls_that_are_unevenly_spaced_and_end_at_other_walls() {
    let is_wall = |Position { row, col }| match (row, col) {
        (3, 8) | (20, 8) | (7, 2) | (15, 5) | (11, 14) => false,
        _ => col == 8 || col < 8 && [7, 15].contains(&row) || col > 8 && row == 11,
    };
    let ground =
        Grid::from_fn(Size::new(24, 18).unwrap(), |at| if is_wall(at) { Ground::Rock } else { Ground::Free });
    let region = Garden::new(ground, None);
    let tiling = Tiling::new(&region, &finish(patches::find(&region, &ENDLESS)).0);
    assert_eq!((tiling.tiles.len(), tiling.doors.len()), (5, 5));
}

#[test]
fn scattered_rocks_have_no_tiles() {
    let regions = Regions::of(&generate(Size::new(80, 80).unwrap(), 0.15, 1));
    assert_eq!(finish(patches::find(&regions.plot(regions.by_rank()[0]), &ENDLESS)).0.len(), 1);
}

#[test]
fn equal_rooms_share_a_shape_unless_one_has_a_kept_cell() {
    let shapes = |kept: Option<Position>| {
        let ground = |at: Position| match [at.row % 8, at.col % 8] {
            _ if Some(at) == kept => Ground::Kept,
            [7, 3] | [3, 7] => Ground::Free,
            [7, _] | [_, 7] => Ground::Rock,
            _ => Ground::Free,
        };
        let region = Garden::new(Grid::from_fn(Size::new(63, 63).unwrap(), ground), None);
        let walls = iproduct!(0..2, 1..8).map(|(axis, wall)| Seam { axis, after: 8 * wall }).collect_vec();
        cut_along(&region, &walls).shapes.len()
    };
    assert_eq!([None, Some(Position { row: 26, col: 26 })].map(shapes), [7, 8]);
}

#[test]
fn tuning_lowers_the_sum_where_gaps_are_two_cells_wide() {
    let region = generate_walled(Size::new(17, 17).unwrap(), Walls::Lanes, Pitch::new(3).unwrap(), 1);
    let seams = iproduct!(0..2, [6, 12]).map(|(axis, after)| Seam { axis, after }).collect_vec();
    let mut sum = TileSum::new(cut_along(&region, &seams));
    deepen_all(&mut sum, COMPLETE);
    let untuned = sum.crossing_bound();
    finish(sum.tune(&ENDLESS));
    assert!(sum.crossing_bound() < untuned);
}

#[test]
fn a_sum_reports_the_same_bounds_and_work_however_often_it_pauses() {
    let reports = |budget: Budget| {
        let mut sum = Sliced::new(|slice| async move {
            sum_of_tiles(&rooms(23, 6, 1), ANY_LEAVES, Allowance { bytes: 1 << 30, slice: &slice }).await.0
        });
        let (mut reports, mut pauses) = (Vec::new(), 0);
        loop {
            match sum.resume(&budget) {
                Resumed::Paused => pauses += 1,
                Resumed::Reported(finding) => reports.push((finding.bound, sum.work())),
                Resumed::Ended(finding) => return (reports, finding.bound, pauses > 100),
            }
        }
    };
    let (whole, sliced) =
        (reports(Budget::unlimited()), reports(Clock::ticking().budget().at_most(Clock::TICK)));
    assert_eq!((whole.0, whole.1, true), sliced);
}

#[test]
fn with_too_little_memory_for_its_sweeps_a_sum_is_higher_and_still_ends() {
    let region = rooms(23, 8, 1);
    let bound = |bytes| {
        let mut sum = TileSum::new(Tiling::new(&region, &finish(patches::find(&region, &ENDLESS)).0));
        finish(stages::settle(&mut sum, ANY_LEAVES, Allowance { bytes, ..unlimited() }, Telling::Nothing))
    };
    assert!(bound(1 << 30).unwrap() < bound(200 << 10).unwrap() && bound(1000).is_err());
}
