//! Runs that go on from a maze.

use crate::support::{Desk, GARDEN, MAZE, Printed, random_garden};

fn leaves(desk: &Desk, command: &str) -> u64 {
    desk.run(&format!("{command} --json")).success().json()["leaves"].as_u64().unwrap()
}

#[test]
fn eight_runs_of_three_passes_come_as_far_as_one_of_24() {
    let desk = Desk::with(&[("g", &random_garden(128, 128, 0.15))]);
    let short: Vec<u64> = (0..8).map(|_| leaves(&desk, "solve g -o m --resume --passes 3")).collect();
    let long = leaves(&desk, "solve g --passes 24");
    assert!(short.is_sorted() && short[7] * 1000 >= long * 999, "{short:?} {long}");
}

#[test]
fn the_same_start_seed_and_passes_give_the_same_maze() {
    let desk = Desk::with(&[("g", &random_garden(60, 150, 0.1))]);
    desk.run("solve g -o m --passes 1").success();
    let maze = |more: &str| desk.run(&format!("solve g --start m --passes 2 {more}")).success().out();
    assert_eq!(maze("--threads 1"), maze("--threads 3"));
    assert_ne!(maze("--seed 1"), maze("--seed 2"));
}

#[test]
fn a_run_without_a_gain_leaves_the_next_a_different_start() {
    let desk = Desk::with(&[("g", &random_garden(30, 30, 0.1))]);
    let best = leaves(&desk, "solve g -o m --passes 300");
    let before = desk.read("m");
    assert_eq!(leaves(&desk, "solve g -o m --resume --passes 1"), best);
    assert_ne!(desk.read("m"), before);
}

#[test]
fn resume_needs_an_output_and_never_replaces_what_it_cannot_go_on_from() {
    let desk = Desk::with(&[("g", GARDEN), ("other", "..\n.X\n"), ("empty", ""), ("start", MAZE)]);
    desk.run("solve g --resume").code(2).says("--output");
    desk.run("solve g -o other --resume").code(1).says("cannot resume: other: the maze is 2 x 2");
    assert_eq!(desk.read("other"), "..\n.X\n");
    for command in ["solve g -o empty --resume", "exact g -o new --resume --start start"] {
        assert_eq!(leaves(&desk, command), 5);
    }
}
