//! `hint` and `generate --unique`

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed};

#[test]
fn it_prints_a_better_maze_and_names_the_cells_until_the_maze_is_optimal() {
    let desk = Desk::with(&[("g", "...\n#.#\n"), ("m", ". . .\n# x #\n")]);
    assert_eq!(
        desk.run("hint g m").success().says("3 leaves, 1 more: clear row 2, column 2\n").out(),
        "...\n#.#\n"
    );
    let better = json!({ "leaves": 3, "gain": 1, "optimal": false, "clear": [[2, 2]], "plant": [], "maze": ["...", "#.#"] });
    assert_eq!(desk.run("hint g m --json").success().json(), better);
    assert_eq!(desk.run("hint g m -o m").success().out(), "");
    assert_eq!(desk.run("hint g m").success().says("3 leaves, optimal").out(), "");
    assert_eq!(
        desk.run("hint g m --json").success().json(),
        json!({ "leaves": 3, "gain": 0, "optimal": true })
    );
}

#[test]
fn an_invalid_maze_gets_its_fault_and_a_better_file_is_kept() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE), ("best", BEST_MAZE), ("ring", &GARDEN[6..])]);
    desk.run("hint g ring").code(1).says("cycle");
    desk.write("none", GARDEN[6..].replace('.', "X"));
    desk.run("hint g none -o best").success().says("kept best");
    assert_eq!(desk.read("best"), BEST_MAZE);
    desk.feed("check g -", desk.run("hint g m").success().out()).prints("5 leaves");
}

#[test]
fn a_unique_garden_has_one_maze_with_k_leaves_and_a_big_one_is_refused() {
    let desk = Desk::with(&[]);
    let garden = desk.run("generate 9 8 --unique --seed 2").success().out();
    let k = garden.lines().next().unwrap().split(' ').nth(2).unwrap();
    desk.feed("count -", garden.as_str()).prints(&format!("{k} leaves, in 1 maze\n"));
    assert_eq!(desk.run("generate 99 99 --unique").code(3).says("too big").out(), "");
    desk.run("generate 9 9 --unique --k 3").code(2);
}
