//! Tests on reference data from outside the repository, in the folder that `NOWRUZ_SHARED` names.

use std::fs;
use std::path::PathBuf;

use nowruz::Budget;

use crate::support::{Desk, Printed};

/// A path in the reference data. Tests that call this are marked as ignored, and `--include-ignored` runs them.
pub(crate) fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("NOWRUZ_SHARED").expect("NOWRUZ_SHARED must name the reference data"))
        .join(path)
}

/// The gardens of these tiers, each with its proved optimum.
pub(crate) fn optima(tiers: &[&str]) -> Vec<(String, u64)> {
    let path = shared("cases/optima.txt");
    let case = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [tier, optimum, _, rows] if tiers.contains(&tier) => {
            Some((rows.replace('/', "\n"), optimum.parse().unwrap()))
        }
        _ => None,
    };
    let cases: Vec<_> = fs::read_to_string(path).unwrap().lines().filter_map(case).collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_search_finds_the_proved_optima() {
    for (garden, optimum) in optima(&["tiny", "small", "medium"]) {
        let maze = nowruz_heuristic::solve(
            &garden.parse().unwrap(),
            &Default::default(),
            &Budget::unlimited(),
            &mut (),
        );
        assert_eq!(u64::from(maze.unwrap().leaves()), optimum, "{garden}");
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_official_gardens_earn_full_marks() {
    let folder = shared("official");
    for number in 1..=10 {
        let garden = fs::read(folder.join(format!("{number:02}.in"))).unwrap();
        let passes = if number < 8 { 4 } else { 1 };
        let run = Desk::with(&[]).feed(&format!("solve - --passes {passes} -o m --json"), garden).success();
        assert_eq!(run.json()["score"], 10.0, "garden {number}");
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn gardens_that_trap_a_greedy_start_reach_98_percent() {
    let folder = shared("cases/hard");
    for name in ["dense.in", "rooms.in", "shattered.in"] {
        let run =
            Desk::with(&[]).feed("solve - --passes 8 -o m --json", fs::read(folder.join(name)).unwrap());
        assert!(run.success().json()["score"].as_f64().unwrap() >= 9.8, "{name}");
    }
}
