//! No hints show less than the enumeration's optimum, and full ones show just that.
//!
//! So a rule of the checker that is too strict fails a test here, and so does one that is too lax.

use std::ops::Range;
use std::time::Duration;

use nowruz::certificate::{Limit, verify_within};
use nowruz::exact::{self, Method};
use nowruz::{Budget, Garden, Ground, Size, generate};
use nowruz_common::{Region, Regions};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::file::File;

const LEAF: u32 = 4096;

type Rng = Xoshiro256PlusPlus;

/// Every third has kept cells, and the rocky ones have several regions. Each comes with its optimum, or 0.
fn gardens(count: usize, rng: &mut Rng) -> Vec<(Garden, u32)> {
    let garden = |number: usize| {
        let size = Size::new(rng.random_range(2..6), rng.random_range(2..6)).unwrap();
        let rocky = generate(size, [0.0, 0.1, 0.2, 0.45][number % 4], rng.random());
        let keep = |&it: &Ground| {
            if it == Ground::Free && number % 3 == 2 && rng.random_bool(0.25) { Ground::Kept } else { it }
        };
        let garden = Garden::new(rocky.ground().map(keep), None);
        let solution =
            exact::solve(&garden, &exact::Options::new(Method::Enumeration), &Budget::unlimited(), &mut ());
        (garden, solution.map_or(0, |it| it.bound))
    };
    (0..count).map(garden).collect()
}

/// Each region that could hold a maze, turned at random: its hint's `region`, and its plot.
fn places(garden: &Garden, rng: &mut Rng) -> Vec<(Value, Garden)> {
    let regions = Regions::of(garden);
    let place = |&region: &Region| {
        let (at, plot, transposed) = (region.first_cell(), regions.plot(region), rng.random_bool(0.5));
        let plot = if transposed { Garden::new(plot.ground().transposed(), None) } else { plot };
        (json!({ "cell": [at.row + 1, at.col + 1], "transposed": transposed }), plot)
    };
    regions.by_rank().iter().map(place).collect()
}

fn cuts(width: usize, depths: &Range<u32>, rng: &mut Rng) -> Value {
    let (depth, left) = (rng.random_range(depths.clone()), rng.random_range(1..width.max(2)));
    if width == 1 {
        json!([depth])
    } else {
        json!([depth, [cuts(left, depths, rng), cuts(width - left, depths, rng)]])
    }
}

fn part(rows: Range<usize>, cols: Range<usize>, depths: &Range<u32>, rng: &mut Rng) -> Value {
    json!({ "row": rows.start + 1, "col": cols.start + 1, "height": rows.len(), "cuts": cuts(cols.len(), depths, rng) })
}

/// Each region is one part. Its halves are looked at to any depth, and the whole of it deep enough.
fn whole_proof(garden: &Garden, rng: &mut Rng) -> (File, u32) {
    let (mut file, mut highest_root) = (File::blank(garden), 0);
    for (region, plot) in places(garden, rng) {
        let root_price = file.add_prices(&plot, 300, rng) + rng.random_range(-2000..2000);
        let mut whole = part(0..plot.size().rows(), 0..plot.size().cols(), &(0..LEAF), rng);
        whole["cuts"][0] = json!(if plot.kept_cells() > 1 { u32::MAX } else { 8 * LEAF });
        file.add("sums", json!({ "region": region, "root_price": root_price, "parts": [whole] }));
        highest_root = highest_root.max(root_price.max(0) as u32 / LEAF);
    }
    (file, highest_root)
}

#[test]
fn no_parts_cuts_or_depths_show_less_than_the_optimum() {
    let (rng, mut lowered, mut tight) = (&mut Rng::seed_from_u64(1), 0, 0);
    for (garden, optimum) in gardens(600, rng) {
        let (mut file, noise) = (File::blank(&garden), [0, 200, 1500][rng.random_range(0..3)]);
        for (region, plot) in places(&garden, rng) {
            let root_price = file.add_prices(&plot, noise, rng) + rng.random_range(-3000..3000);
            let (rows, cols, depths) =
                (plot.size().rows(), plot.size().cols(), 0..rng.random_range(1..4 * LEAF));
            let (row, col) = (rng.random_range(0..rows), rng.random_range(0..cols));
            let areas = itertools::iproduct!([0..row, row..rows], [0..col, col..cols]);
            let areas = areas.filter(|(rows, cols)| !rows.is_empty() && !cols.is_empty());
            let parts = Vec::from_iter(areas.map(|(rows, cols)| part(rows, cols, &depths, rng)));
            file.add("sums", json!({ "region": region, "root_price": root_price, "parts": parts }));
        }
        let bound = file.verify(&garden).unwrap().bound;
        assert!(bound >= optimum, "{}\n{garden}", file.header);
        file.header["sums"].as_array_mut().unwrap().iter_mut().for_each(|sum| sum["parts"] = json!([]));
        let is_lowered = bound < file.verify(&garden).unwrap().bound;
        (lowered, tight) =
            (lowered + usize::from(is_lowered), tight + usize::from(is_lowered && bound == optimum));
    }
    assert!(lowered > 60 && tight > 20, "the parts must matter: {lowered} {tight}");
}

/// The filling with no open cell is worth the root's price.
#[test]
fn one_part_that_is_deep_enough_shows_the_optimum() {
    let (rng, mut impossible) = (&mut Rng::seed_from_u64(2), 0);
    for (garden, optimum) in gardens(300, rng) {
        let (file, root) = whole_proof(&garden, rng);
        let verified = file.verify(&garden).unwrap();
        let most = if garden.kept_cells() == 0 { optimum.max(root) } else { optimum };
        assert!(
            (optimum..=most).contains(&verified.bound),
            "{verified:?} {optimum}\n{}\n{garden}",
            file.header
        );
        impossible += usize::from(verified.is_impossible());
    }
    assert!(impossible > 5, "{impossible}");
}

/// The best maze has 7 leaves. The whole ring needs no root, and would be worth its six teeth and the root's price of 3.
#[test]
fn a_cycle_is_no_filling_wherever_the_cuts_are() {
    let garden = "##.#.##\n#.....#\n..###..\n#.....#\n##.#.##".parse().unwrap();
    for seed in 0..8 {
        let (mut file, _) = whole_proof(&garden, &mut Rng::seed_from_u64(seed));
        file.header["sums"][0]["root_price"] = json!(3 * LEAF);
        assert_eq!(file.verify(&garden).unwrap().bound, 7, "{}", file.header);
    }
}

#[test]
fn a_plain_sweep_shows_the_optimum() {
    let rng = &mut Rng::seed_from_u64(3);
    for (garden, optimum) in gardens(400, rng) {
        let mut file = File::blank(&garden);
        places(&garden, rng).into_iter().for_each(|(region, _)| file.add("sweeps", region));
        assert_eq!(file.verify(&garden).unwrap().bound, optimum, "\n{garden}");
    }
}

#[test]
fn hints_for_a_region_serve_its_copies_and_no_other() {
    let bound = |text: &str| {
        let garden = text.parse().unwrap();
        let mut file = File::blank(&garden);
        file.add("sweeps", json!({ "cell": [1, 1], "transposed": false }));
        file.verify(&garden).unwrap().bound
    };
    assert_eq!(bound("3 7\n...#...\n...#...\n...#..."), 4);
    // They have the same cells and rectangle, but the second is no ring, and only its count bounds it.
    assert_eq!(bound("3 7\n...#...\n.#.#...\n...#..#"), 6);
    // The kept cells of the first leave it a path, and the second can hold no maze.
    assert_eq!(bound("3 7\nooo#...\no.o#...\no.o#..."), 2);
    assert_eq!(bound("3 7\n...#ooo\n...#o.o\n...#o.o"), 4);
}

#[test]
fn kept_cells_that_form_a_cycle_or_lie_apart_need_no_hints() {
    let is_impossible = |text: &str| {
        let garden = text.parse().unwrap();
        File::blank(&garden).verify(&garden).unwrap().is_impossible()
    };
    let texts = ["2 3\noo.\noo.", "2 3\no#o\n.#.", "2 3\nooo\no.o", "1 3\no#."];
    assert_eq!(texts.map(is_impossible), [true, true, false, false]);
}

#[test]
fn parts_that_overlap_or_leave_the_rectangle_are_refused() {
    let (garden, rng) = (generate(Size::new(4, 4).unwrap(), 0.0, 0), &mut Rng::seed_from_u64(4));
    let (good, _) = whole_proof(&garden, rng);
    let mut at = |rows, cols| part(rows, cols, &(0..1), rng);
    let with = |field: &str, value: Value| {
        let mut file = good.clone();
        file.header["sums"][0][field] = value;
        file.verify(&garden).map_err(|error| error.to_string())
    };
    assert!(with("parts", json!([at(0..2, 0..4), at(2..4, 1..3)])).is_ok());
    assert!(with("parts", json!([at(0..3, 0..4), at(2..4, 3..4)])).unwrap_err().contains("part 2 of"));
    for (bad, cause) in
        [(at(0..5, 0..1), "part 1 of"), (at(0..1, 3..5), "part 1 of"), (at(1..1, 0..1), "nonzero")]
    {
        assert!(with("parts", json!([bad])).unwrap_err().contains(cause));
    }
}

#[test]
fn at_a_limit_the_bound_is_higher_and_says_which() {
    let (garden, rng) = (generate(Size::new(5, 5).unwrap(), 0.0, 0), &mut Rng::seed_from_u64(5));
    let (by_parts, mut by_sweep) = (whole_proof(&garden, rng).0, File::blank(&garden));
    by_sweep.add("sweeps", json!({ "cell": [1, 1], "transposed": false }));
    for file in [by_parts, by_sweep] {
        let mut last = None;
        let mut within = |budget: Budget, memory| {
            let verified =
                verify_within(&garden, file.zipped(), &budget, memory, &mut |it| last = Some(it)).unwrap();
            (verified.bound > 8, verified.limit)
        };
        assert_eq!(within(Budget::of(Duration::ZERO), None), (true, Some(Limit::Time)));
        assert_eq!(within(Budget::unlimited(), Some(1000)), (true, Some(Limit::Memory)));
        assert_eq!(within(Budget::unlimited(), None), (false, None));
        assert!(last.is_some_and(|it| it.states > 1000 && it.bytes > 1000));
    }
}

/// Puts an odd value in a random place, at any depth.
fn spoil(value: &mut Value, rng: &mut Rng) {
    let odd = [
        json!(0),
        json!(1),
        json!(-1),
        json!(i32::MIN),
        json!(i32::MAX),
        json!(u32::MAX),
        json!(u64::MAX),
        json!([]),
        json!(true),
        Value::Null,
    ];
    let mut inner: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && rng.random_bool(0.95) => items.iter_mut().collect(),
        Value::Object(fields) if rng.random_bool(0.95) => fields.values_mut().collect(),
        _ => return *value = odd[rng.random_range(0..odd.len())].clone(),
    };
    let chosen = rng.random_range(0..inner.len());
    spoil(inner[chosen], rng);
}

#[test]
fn odd_values_give_an_error_or_a_true_bound_in_little_memory() {
    let (rng, mut outcomes) = (&mut Rng::seed_from_u64(6), [0; 2]);
    for (garden, optimum) in gardens(60, rng) {
        let (good, _) = whole_proof(&garden, rng);
        for _ in 0..20 {
            let mut file = good.clone();
            spoil(&mut file.header["sums"], rng);
            let verified =
                verify_within(&garden, file.zipped(), &Budget::unlimited(), Some(1 << 20), &mut |_| {});
            outcomes[usize::from(verified.is_ok())] += 1;
            assert!(verified.ok().is_none_or(|it| it.bound >= optimum), "{}\n{garden}", file.header);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn of_two_copies_the_lower_bound_holds_for_both_in_either_order() {
    let garden: Garden = "...#...\n...#...".parse().unwrap();
    for depths in [[0, 8 * LEAF], [8 * LEAF, 0]] {
        let (mut file, rng) = (File::blank(&garden), &mut Rng::seed_from_u64(0));
        for (col, depth) in [1, 5].into_iter().zip(depths) {
            let root_price = file.add_prices(&"...\n...".parse().unwrap(), 3000, rng).min(0);
            let region = json!({ "cell": [1, col], "transposed": false });
            let whole = part(0..2, 0..3, &(4 * depth..4 * depth + 1), rng);
            file.add("sums", json!({ "region": region, "root_price": root_price, "parts": [whole] }));
        }
        assert_eq!(file.verify(&garden).unwrap().bound, 3);
        file.header["version"] = json!(2);
        assert!(file.verify(&garden).unwrap_err().to_string().contains("need version 3"));
    }
}
