//! Kept cells at the command line, and gardens that they leave without a maze.

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, Printed, column, random_garden};

/// The example, with a kept cell that each of its best mazes shuts.
const KEPT: &str = "4 5 5\n....#\n.#..#\n...#.\n.o..#\n";
const CYCLE: &str = "2 3\n.oo\n.oo\n";
const APART: &str = "1 5\no.#.o\n";
/// The lowest cell can join the others only by closing a cycle.
const UNJOINABLE: &str = "3 3\nooo\no.o\n#o#\n";

/// Each of the two inner cells can be joined in two ways, and all four join the left side to the right.
const KNOT: &str = "7 5\noo.oo\no#o#o\noo.oo\no###o\noo.oo\no#o#o\noo.oo\n";

#[test]
fn a_maze_keeps_them_and_is_one_of_the_unmarked_garden_too() {
    let desk = Desk::with(&[("g", KEPT), ("plain", GARDEN), ("shut", BEST_MAZE)]);
    for command in ["solve", "exact", "exact --cold", "exact --cold --method ilp"] {
        let report = desk.run(&format!("{command} g -o m --json")).success().json();
        assert_eq!(json!([report["optimal"], report["impossible"]]), json!([true, false]));
        desk.run("check plain m").success();
    }
    desk.run("check g shut").code(1).prints("a bush at row 4, column 2, where the garden has a kept cell");
    desk.run("render g shut").code(1).prints("o!o");
    desk.run("render g").success().prints("\n.+..#\n");
    desk.feed("check g - --lenient", desk.run("render g m").out()).success();
    desk.run("export g -o g.lp").success();
    assert!(desk.read("g.lp").contains("kept_r4c2"));
}

#[test]
fn a_garden_without_a_maze_exits_with_4_and_touches_no_file() {
    let log = "seconds,leaves,bound\n0,1,2\n";
    for (garden, cause) in [
        (CYCLE, "a cycle, through row 1, column 2; row 1, column 3; row 2, column 3; row 2, column 2\n"),
        (APART, "at row 1, column 1 and at row 1, column 5"),
        (UNJOINABLE, "near row 3, column 2"),
    ] {
        let desk = Desk::with(&[("g", garden), ("m", BEST_MAZE), ("log", log)]);
        for command in ["solve -o m", "exact -o m", "exact --cold -o new", "bound --certificate c"] {
            assert_eq!(desk.run(&format!("{command} g --log log")).code(4).says(cause).out(), "");
            let report = desk.run(&format!("{command} g --json")).code(4).json();
            let fields = ["leaves", "optimal", "impossible", "bound"].map(|field| report.get(field));
            assert_eq!(json!(fields), json!([null, false, true, null]));
        }
        assert_eq!([desk.read("m"), desk.read("log")], [BEST_MAZE, log]);
        assert!(!desk.path("new").exists() && !desk.path("m.1").exists());
        desk.run("verify g c").code(4).prints("no maze is possible");
        desk.run("render g -o g.png").success();
        desk.run("import g --keep-at 1,1").success().says("has no k");
    }
}

#[test]
fn what_only_a_proof_can_refute_exits_with_4_and_beyond_proofs_with_3() {
    let field = random_garden(60, 55, 0.0);
    let knot = KNOT.lines().skip(1).chain(std::iter::repeat("#####"));
    let rows = field.lines().skip(1).zip(knot).map(|(field, knot)| format!("{field}{knot}\n"));
    let desk = Desk::with(&[("small", KNOT), ("big", &format!("60 60\n{}", rows.collect::<String>()))]);
    desk.run("solve small").code(4).says("it is proved");
    desk.run("exact small --method ilp --cold").code(4);
    let run = desk.run("solve big --passes 3 --bound-share 0 -o m --json").code(3);
    let report = run.says("the best try shuts the kept cells at row").json();
    assert_eq!(
        json!([report["leaves"], report["optimal"], report["impossible"]]),
        json!([null, false, false])
    );
    assert!(report["places"][0][1].as_u64() > Some(55) && !desk.path("m").exists());
}

#[test]
fn in_a_folder_it_stops_no_other_and_a_bad_file_goes_first() {
    let desk = Desk::with(&[("in/1.in", CYCLE), ("in/2.in", KEPT)]);
    let report = desk.run("solve in -o out --json").code(4).json();
    assert_eq!(
        [column(&report, "leaves"), column(&report, "impossible")],
        [json!([null, 4]), json!([true, false])]
    );
    assert!(!desk.path("out/1.out").exists());
    desk.run("bound in").code(4).prints("no maze is possible");
    desk.run("cross-check in").success().prints("no maze is possible").prints("2 proved");
    desk.write("in/3.in", "2 2\n.");
    desk.run("solve in -o out").code(2);
}

#[test]
fn a_start_with_a_bush_or_a_rock_on_a_kept_cell_is_mended() {
    let door = "4 5 5\n....#\n.#..#\n...#.\n.o..o\n";
    let desk =
        Desk::with(&[("in/g.in", door), ("old", BEST_MAZE), ("m", BEST_MAZE), ("out/g.out", BEST_MAZE)]);
    for command in [
        "solve in/g.in --start old",
        "exact in/g.in --cold --start old",
        "solve in/g.in -o m --resume",
        "solve in -o out",
    ] {
        desk.run(command)
            .success()
            .says("mend it, since it shuts the kept cells at row 4, column 2; row 4, column 5");
    }
    desk.run("check in/g.in out/g.out").success();
    assert_eq!(desk.read("m.1"), BEST_MAZE);
    desk.feed("solve in/g.in --start -", BEST_MAZE.replacen('X', "#", 1))
        .code(1)
        .says("a rock at row 1, column 1");
}

#[test]
fn a_certificate_that_relies_on_them_is_refused_without_them() {
    let desk = Desk::with(&[("g", KEPT), ("plain", GARDEN), ("more", &KEPT.replacen('.', "o", 1))]);
    desk.run("bound plain --rounds 64 --certificate c").success();
    desk.run("verify g c").success().prints("at most 5");
    desk.run("bound g --rounds 64 --certificate c").success().says("which is now c.1");
    desk.run("verify more c").success();
    desk.run("verify plain c").code(2).says("relies on a kept cell at row 4, column 2");
}

#[test]
fn a_table_has_a_number_for_each_kind_of_cell_and_spares_a_map() {
    let desk = Desk::with(&[("g", "2 3\no..\n#..\n"), ("m", "...\n#.X\n"), ("t.csv", "0,0,0\n1,0,0\n")]);
    desk.run("render g m -o t.csv").success().says("which is now t.csv.1");
    assert_eq!(desk.read("t.csv"), "4,0,3\n1,3,2\n");
    assert_eq!(desk.feed("render g - -o t.csv", "...\n#XX\n").success().err(), "");
    desk.feed("render g - -o bad.csv", "...\n#..\n").code(1).says("cycle");
    assert!(!desk.path("bad.csv").exists());
}

#[test]
fn random_kept_cells_include_impossible_ones() {
    let report = Desk::with(&[]).run("cross-check --random 40 --kept --json").success().json();
    assert!(
        report["proved"] == 40 && column(&report, "impossible").as_array().unwrap().contains(&json!(true))
    );
}
