//! `nowruz check`

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed};

#[test]
fn the_statements_maze_scores_eight() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    desk.run("check g m").success().prints("valid: 4 leaves (8.00 points");
    assert_eq!(
        desk.run("check g m --json").success().json(),
        json!({"valid": true, "leaves": 4, "score": 8.0})
    );
}

#[test]
fn an_invalid_maze_exits_with_1_and_gives_the_place() {
    let report =
        Desk::with(&[("g", GARDEN)]).feed("check g - --json", MAZE.replace("X#", "XX")).code(1).json();
    let reason = "the rock at row 1, column 5 was changed";
    assert_eq!(report, json!({"valid": false, "leaves": 0, "score": 0.0, "reason": reason}));
}

#[test]
fn a_misspelt_maze_is_invalid_and_comes_with_a_cure() {
    let desk = Desk::with(&[("g", GARDEN), ("m", &MAZE.to_lowercase())]);
    desk.run("check g m").code(1).prints("only the spelling is wrong").says("--lenient -o MAZE");
}

#[test]
fn a_missing_maze_or_swapped_arguments_exit_with_2() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    desk.run("check g missing").code(2);
    desk.run("check m g").code(2).says("looks like a maze");
}

#[test]
fn a_lenient_check_reads_any_spelling_and_mends_it_without_changing_the_maze() {
    let desk = Desk::with(&[("g", GARDEN), ("strict", MAZE)]);
    let spaced = MAZE.to_lowercase().chars().flat_map(|cell| [cell, ' ']).collect::<String>();
    for typed in [spaced, desk.run("render g strict").success().out(), format!("Zoo\n{MAZE}foo")] {
        desk.write("m", &typed);
        desk.run("check g m").code(1).says("--lenient -o MAZE");
        desk.run("check g m --lenient -o m").success().prints("valid: 4 leaves");
        assert_eq!((desk.read("m"), desk.path("m.1").exists()), (MAZE.into(), false));
    }
    desk.feed("solve g --start -", desk.run("render g strict").out()).code(2);
    desk.write("best", BEST_MAZE);
    desk.run("check g m --lenient -o best").success().says("kept best");
    assert_eq!(desk.read("best"), BEST_MAZE);
}

#[test]
fn a_lenient_check_lists_every_flaw_up_to_100_and_writes_no_invalid_maze() {
    let desk = Desk::with(&[("g", GARDEN), ("open", &"....................\n".repeat(20))]);
    let run = desk.feed("check g - --lenient -o new", ".X...\nX#..#\n...#.\nXXXX#").code(1);
    run.prints("4 flaws:\n  the rock at row 1, column 5").prints("cycle through row 2, column 4");
    assert!(run.out().matches("separate components").count() == 2 && !desk.path("new").exists());
    desk.run("check open open --lenient").code(1).prints("361 flaws, of which the first 100");
    let report = desk.run("check open open --lenient --json").code(1).json();
    assert_eq!((report["flaws"].as_array().unwrap().len(), &report["flaw_count"]), (100, &json!(361)));
}
