//! The search as its users see it.

use std::time::Duration;

use nowruz_common::{
    Budget, Garden, Grid, Ground, Interrupt, Ledger, Maze, Observer, Plan, Position, Size, check, generate,
    judge,
};
use nowruz_heuristic::{Goal, Options, Search, solve};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn solved(garden: &Garden, passes: u32, seed: u64, start: Option<Maze>) -> Maze {
    let mut options = Options::default();
    (options.passes, options.seed, options.start) = (Some(passes), seed, start);
    solve(garden, &options, &Budget::unlimited(), &mut ()).unwrap()
}

fn with_rocks(rows: usize, cols: usize, is_rock: impl Fn(usize, usize) -> bool) -> Garden {
    let ground = |Position { row, col }| if is_rock(row, col) { Ground::Rock } else { Ground::Free };
    Garden::new(Grid::from_fn(Size::new(rows, cols).unwrap(), ground), None)
}

#[test]
fn degenerate_gardens_get_their_optimum() {
    let line = ".".repeat(4096);
    let column = ".\n".repeat(4096);
    for (text, optimum) in
        [("#", 0), (".", 0), ("##\n##", 0), (".#\n#.", 0), ("..", 2), (&line, 2), (&column, 2)]
    {
        assert_eq!(solved(&text.parse().unwrap(), 2, 0, None).leaves(), optimum);
    }
}

#[test]
fn a_small_region_with_forks_beats_a_large_one_without() {
    let garden =
        with_rocks(7, 200, |row, col| row == 2 || row > 2 && col > 4 || row == 1 && col % 2 == 0 && col > 8);
    let corridor = with_rocks(7, 200, |row, col| row == 1 || row > 1 && col > 4);
    assert!(solved(&garden, 8, 0, None).leaves() > 90);
    assert_eq!(solved(&corridor, 8, 0, None).leaves(), 8);
}

#[test]
fn the_first_maze_reaches_every_room() {
    let is_door = |along: usize, wall: usize| along % 9 == 1 + (wall * 5 + along / 9 * 3) % 8;
    let garden = with_rocks(91, 91, |row, col| {
        row % 9 == 0 && !is_door(col, row) || col % 9 == 0 && !is_door(row, col)
    });
    for seed in 0..5 {
        let maze = solved(&garden, 0, seed, None);
        let leaves = garden.size().positions().filter(|&at| maze.plan().is_leaf(at));
        let rooms: std::collections::HashSet<_> =
            leaves.map(|at| (at.row.min(89) / 9, at.col.min(89) / 9)).collect();
        assert_eq!(rooms.len(), 100, "seed {seed}");
    }
}

#[test]
fn an_empty_garden_comes_within_a_few_leaves_of_a_third_for_every_remainder() {
    for (rows, cols) in [(60, 60), (60, 61), (60, 62), (61, 61), (61, 62), (62, 62)] {
        let leaves = solved(&with_rocks(rows, cols, |_, _| false), 24, 0, None).leaves() as usize;
        assert!(leaves + 4 >= rows * cols / 3, "{rows} x {cols}: {leaves}");
    }
}

#[test]
fn an_interrupted_search_still_returns_its_start() {
    let garden = generate(Size::new(50, 50).unwrap(), 0.1, 1);
    let start = solved(&garden, 3, 0, None);
    let interrupt = Interrupt::default();
    interrupt.raise();
    let mut options = Options::default();
    options.start = Some(start.clone());
    assert_eq!(solve(&garden, &options, &Budget::unlimited().or_until(&interrupt), &mut ()).unwrap(), start);
}

#[test]
fn the_observer_hears_of_rising_records_that_end_with_the_result() {
    struct Log(Vec<u32>);
    impl Observer for Log {
        fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze) {
            assert_eq!(maze().leaves(), leaves);
            self.0.push(leaves);
        }
    }
    let mut log = Log(Vec::new());
    let garden = generate(Size::new(24, 24).unwrap(), 0.1, 1);
    let maze = solve(&garden, &Options::default(), &Budget::unlimited(), &mut log);
    assert!(log.0.len() > 1 && log.0.is_sorted_by(|a, b| a < b));
    assert_eq!(log.0.last(), Some(&maze.unwrap().leaves()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 150, ..Default::default() })]

    #[test]
    fn every_result_is_valid_and_no_worse_than_its_start(
        rows in 1..50usize, cols in 1..50usize, rocks in 0.0..0.7, seed: u64, passes in 0..3u32,
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let first = solved(&garden, 2, seed, None);
        let second = solved(&garden, passes, !seed, Some(first.clone()));
        prop_assert!(second.leaves() >= first.leaves());
        prop_assert_eq!(check(&garden, second.to_string().as_bytes()), Ok(second));
    }
}

#[test]
fn stopping_at_the_last_record_gives_the_same_maze_as_going_on() {
    let garden = generate(Size::new(14, 14).unwrap(), 0.1, 2);
    let long = solved(&garden, 100, 0, None);
    let mut options = Options::default();
    (options.passes, options.enough) = (Some(100), Some(long.leaves()));
    assert_eq!(solve(&garden, &options, &Budget::unlimited(), &mut ()).unwrap(), long);
}

#[test]
fn a_middling_start_is_no_worse_than_none() {
    let garden = generate(Size::new(90, 90).unwrap(), 0.0, 0);
    let comb =
        Plan::planted(&garden, |at| at.row == 0 || at.col % 4 == 1 || at.col % 4 != 3 && at.row % 2 == 0);
    let start = judge(&garden, comb).unwrap();
    let (with, without) = (solved(&garden, 0, 1, Some(start.clone())), solved(&garden, 0, 1, None));
    assert!(5 * start.leaves() > 90 * 90 && 100 * with.leaves() > 99 * without.leaves());
}

#[test]
fn a_first_maze_that_deadlines_cut_short_goes_on_to_its_end() {
    let garden = generate(Size::new(70, 2000).unwrap(), 0.15, 1);
    let mut ledger = Ledger::new(&garden);
    let mut search = Search::new(1, &ledger);
    let spent = Budget::unlimited().at_most(Duration::ZERO);
    search.step(&mut ledger, Goal::default(), &spent, &mut ());
    let stand_in = ledger.leaves();
    search.step(&mut ledger, Goal { passes: Some(0), ..Goal::default() }, &Budget::unlimited(), &mut ());
    assert!(0 < stand_in && stand_in < ledger.leaves());
    assert_eq!(ledger.maze().unwrap(), solved(&garden, 0, 1, None));
}
