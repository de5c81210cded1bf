//! Each problem against brute force, with its witness checked, and against bad input.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use nowruz_companions::{lakes, meet, stones, tape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Cells = BTreeSet<(usize, usize)>;

fn cells(rows: usize, cols: usize, chosen: &[bool]) -> Cells {
    iproduct!(0..rows, 0..cols).zip(chosen).filter(|(_, chosen)| **chosen).map(|(cell, _)| cell).collect()
}

fn drawn(rows: usize, cols: usize, stars: &Cells) -> String {
    (0..rows)
        .map(|row| (0..cols).map(|col| if stars.contains(&(row, col)) { '*' } else { '.' }).join("") + "\n")
        .collect()
}

/// The fewest of `sets` that cover `wanted`.
fn fewest(wanted: &Cells, sets: &[Cells]) -> usize {
    let Some(first) = wanted.first() else { return 0 };
    1 + sets.iter().filter(|set| set.contains(first)).map(|set| fewest(&(wanted - set), sets)).min().unwrap()
}

/// Merges neighbours until nothing changes, which shares no idea with a flood.
fn count_lakes(rows: usize, cols: usize, land: &Cells) -> usize {
    let mut bodies =
        iproduct!(0..rows, 0..cols).filter(|cell| !land.contains(cell)).map(|cell| vec![cell]).collect_vec();
    let touch = |a: &[(usize, usize)], b: &[(usize, usize)]| {
        iproduct!(a, b).any(|(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1)
    };
    while let Some([a, b]) =
        (0..bodies.len()).array_combinations().find(|&[a, b]| touch(&bodies[a], &bodies[b]))
    {
        let merged = bodies.remove(b);
        bodies[a].extend(merged);
    }
    bodies
        .iter()
        .filter(|body| body.iter().all(|&(row, col)| row % (rows - 1) != 0 && col % (cols - 1) != 0))
        .count()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 300, ..Default::default() })]

    #[test]
    fn lakes_fills_the_fewest_cells(rows in 3..6usize, cols in 3..6usize, land in vec(prop::bool::weighted(0.72), 25), k in 0..3usize) {
        let land = cells(rows, cols, &land);
        let answer = lakes::solve(format!("{rows} {cols} {k}\n{}", drawn(rows, cols, &land)).as_bytes());
        let count = count_lakes(rows, cols, &land);
        if count < k {
            let wanted = format!("has {count} lake");
            prop_assert!(answer.unwrap_err().to_string().contains(&wanted));
            return Ok(());
        }
        let water = iproduct!(0..rows, 0..cols).filter(|cell| !land.contains(cell));
        let best = water.powerset().find(|more| count_lakes(rows, cols, &land.iter().chain(more).copied().collect()) == k);
        let answer = answer.unwrap();
        let after = cells(rows, cols, &answer.map().chars().filter(|&c| c != '\n').map(|c| c == '*').collect_vec());
        prop_assert_eq!(answer.cells(), best.unwrap().len());
        prop_assert!(after.is_superset(&land) && after.len() == land.len() + answer.cells());
        prop_assert_eq!((count_lakes(rows, cols, &after), answer.filled.len()), (k, count - k));
        prop_assert!(answer.filled.iter().all(|lake| (&after - &land).contains(&(lake.first.row, lake.first.col))));
    }

    #[test]
    fn tape_covers_just_the_holes_with_the_fewest_strips(rows in 1..4usize, cols in 1..5usize, holes in vec(prop::bool::weighted(0.65), 16)) {
        let holes = cells(rows, cols, &holes);
        let span = |a: (usize, usize), b: (usize, usize)| iproduct!(a.0..=b.0, a.1..=b.1).collect::<Cells>();
        let lines = iproduct!(&holes, &holes).filter(|(a, b)| a <= b && (a.0 == b.0 || a.1 == b.1));
        let possible = lines.map(|(&a, &b)| span(a, b)).filter(|strip| strip.is_subset(&holes)).collect_vec();
        let strips = tape::solve(drawn(rows, cols, &holes).as_bytes()).unwrap().0.strips;
        let strips = strips.iter().map(|strip| span((strip.first.row, strip.first.col), (strip.last.row, strip.last.col))).collect_vec();
        prop_assert!(strips.iter().all(|strip| possible.contains(strip)));
        prop_assert_eq!(&strips.iter().flatten().copied().collect::<Cells>(), &holes);
        prop_assert_eq!(strips.len(), fewest(&holes, &possible));
    }

    #[test]
    fn stones_are_cleared_by_the_fewest_lines(stones in vec((0..8usize, 0..8usize), 0..20)) {
        let listed = stones.iter().map(|(row, col)| format!("{} {}", row + 1, col + 1)).join("\n");
        let answer = stones::solve(format!("8 {}\n{listed}", stones.len()).as_bytes()).unwrap();
        prop_assert!(stones.iter().all(|(row, col)| answer.rows.contains(row) || answer.cols.contains(col)));
        let lines = (0..8).flat_map(|line| [(0..8).map(|col| (line, col)).collect(), (0..8).map(|row| (row, line)).collect()]);
        prop_assert_eq!(answer.rows.len() + answer.cols.len(), fewest(&stones.into_iter().collect(), &lines.collect_vec()));
    }

    #[test]
    fn friends_meet_where_they_walk_least(friends in vec(-30..30i64, 1..9)) {
        let walk = |point: i64| friends.iter().map(|friend| u128::from(friend.abs_diff(point))).sum::<u128>();
        let meeting = meet::solve(friends.iter().join(" ").as_bytes()).unwrap().0;
        prop_assert_eq!([meeting.distance; 2], [walk(meeting.point), (-30..30).map(walk).min().unwrap()]);
    }
}

#[test]
fn the_widest_spread_of_friends_does_not_overflow() {
    let friends = format!("{0} {0} {1} {1}", i64::MIN, i64::MAX);
    assert_eq!(meet::solve(friends.as_bytes()).unwrap().0.distance, 2 * u128::from(u64::MAX));
}

#[test]
fn pasted_numbers_read_as_clean_ones() {
    assert_eq!(
        meet::solve("\u{feff}Input\r\n```\r\n7\u{a0}1\t4\r\n```\r\nThanks".as_bytes()).unwrap().0.distance,
        6
    );
    assert_eq!(stones::solve(b"3\n2\n\n1 1 // first\r2 2\x1a").unwrap().to_string(), "2\n");
}

#[test]
fn typeset_numbers_keep_their_thousands_and_their_sign() {
    let distance = |text: &str| meet::solve(text.as_bytes()).unwrap().0.distance;
    assert_eq!(distance("1\u{202f}000 \u{2212}2\u{2009}000\u{2009}500"), 2_001_500);
    assert_eq!(["1\u{a0}000 2", "1\u{a0}200 2"].map(distance), [998, 199]);
    assert_eq!(distance("7\u{202f}1\u{202f}4"), 6);
    assert_eq!(distance("\u{2013}5 \u{2013}1\n3"), 8);
}

#[test]
fn bad_input_names_its_line() {
    let errors = [
        (stones::solve(b"3 2\n1 1\n4 1").unwrap_err(), "line 3, column 1: a stone's row is 4"),
        (stones::solve(b"3 2\n1 1\n").unwrap_err(), "line 2, column 4: the input ends after 1 of 2"),
        (stones::solve(b"3 1\n1 1\n2 2").unwrap_err(), "line 3, column 1: one stone too many"),
        (stones::solve(b"3 2\n1\n1 2 2").unwrap_err(), "line 2, column 2: a line must hold whole pairs"),
        (stones::solve(b"1025 0").unwrap_err(), "line 1, column 1: the side of the field is 1025"),
        (stones::solve(b"9 200001").unwrap_err(), "line 1, column 3: the number of stones is 200001"),
        (meet::solve(b"1\n99999999999999999999").unwrap_err(), "line 2, column 1: this number is too large"),
        (meet::solve(b"1 2\nthree").unwrap_err(), "line 2, column 1: \"three\" is not a whole number"),
        (
            meet::solve("\u{2014}5 1".as_bytes()).unwrap_err(),
            "line 1, column 1: \"\u{2014}5\" is not a whole",
        ),
        (meet::solve(b"I2\n5\n9\n").unwrap_err(), "line 1, column 1: `I2` could be damaged data"),
        (
            meet::solve(b"Positions: 7 1\n4").unwrap_err(),
            "line 1, column 1: `Positions: 7 1` could be damaged",
        ),
        (meet::solve(b"```\n1\n```\n4").unwrap_err(), "line 4, column 1: `4` could be damaged data"),
        (meet::solve(b"\x967\n1\n4").unwrap_err(), "line 1, column 1: this character is not UTF-8"),
        (stones::solve(b"I0 2\n2 1\n1 1").unwrap_err(), "line 1, column 1: `I0 2` could be damaged data"),
        (tape::solve(b"oo\n**").unwrap_err(), "line 1, column 1: `oo` could be damaged data"),
        (meet::solve(b"\n").unwrap_err(), "line 1, column 1: found no positions"),
        (tape::solve(b"2 2\n**\n*").unwrap_err(), "line 3, column 2: this row is 1 wide"),
        (tape::solve(b"1 1025\n*").unwrap_err(), "line 1, column 3: the header gives 1025 columns"),
        (lakes::solve(b"1 1\n*").unwrap_err(), "line 1, column 1: the header must give"),
        (lakes::solve(b"1 1 -1\n*").unwrap_err(), "line 1, column 5: k is -1"),
    ];
    for (error, message) in errors {
        assert!(error.to_string().starts_with(message), "{error}");
    }
}
