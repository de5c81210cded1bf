//! `nowruz check`

use serde_json::json;

use crate::support::{Desk, GARDEN, MAZE, Printed};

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
    desk.run("check g m").code(1).prints("only the spelling is wrong").says("--passes 0");
}

#[test]
fn a_missing_maze_or_swapped_arguments_exit_with_2() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    desk.run("check g missing").code(2);
    desk.run("check m g").code(2).says("looks like a maze");
}
