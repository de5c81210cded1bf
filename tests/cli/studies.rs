//! `exact`, `bound` and `cross-check` on folders, and results that can be cited.

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, column, random_garden};
use crate::zips::zipped;

#[test]
fn exact_takes_a_folder_and_a_bad_file_goes_before_a_missing_proof() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", &random_garden(60, 60, 0.1))]);
    desk.run("exact in --time 0.3").code(3).prints("optimal").prints("no proof: the garden is too big");
    desk.write("in/3.in", "");
    let report = desk.run("exact in -o out --time 0.3 --json").code(2).json();
    assert_eq!(
        (column(&report, "optimal"), column(&report, "method")),
        (json!([true, false, null]), json!(["frontier", "frontier", null]))
    );
    desk.run("check in/1.in out/1.out").success().prints("5 leaves");
}

#[test]
fn bound_takes_a_zip_and_writes_a_certificate_for_each_garden() {
    let (desk, other) = (Desk::with(&[("g", GARDEN)]), random_garden(20, 30, 0.1));
    desk.write("z", zipped([("a.1.in", GARDEN), ("b.in", &other)]));
    let alone = desk.feed("bound - --rounds 20 --json", other).success().json()["bound"].clone();
    let report = desk.run("bound z --rounds 20 --certificate proofs --json").success().json();
    assert_eq!((column(&report, "bound"), report.get("score")), (json!([5, alone]), None));
    desk.run("verify g proofs/a.1.zip").success().prints("at most 5");
    desk.run("bound z --certificate one.zip").code(2).says("give --certificate a folder");
    desk.run("bound z --rounds 1").success().prints("garden     size  k  bound  seconds\n");
}

#[test]
fn rounds_give_one_bound_on_any_threads_and_more_give_a_lower_one() {
    let desk = Desk::with(&[("g", &random_garden(100, 80, 0.1))]);
    let bound = |flags: &str| desk.run(&format!("bound g --json {flags}")).success().json()["bound"].as_u64();
    assert_eq!(bound("--rounds 5 --threads 1"), bound("--rounds 5 --threads 2"));
    assert!(bound("--rounds 40") < bound("--rounds 5") && bound("--rounds 5") < bound("--rounds 0"));
}

#[test]
fn the_json_says_what_was_run_on_what() {
    let desk = Desk::with(&[("g", GARDEN), ("big", &random_garden(50, 50, 0.1))]);
    for command in ["solve", "exact", "bound"] {
        let report = desk.run(&format!("{command} g --json")).success().json();
        let fields = ["version", "free", "largest_region"].map(|field| &report[field]);
        assert_eq!(json!(fields), json!([env!("CARGO_PKG_VERSION"), 15, 14]));
    }
    assert_eq!(desk.run("solve big --passes 3 --json").success().json()["passes"], 3);
}

#[test]
fn cross_check_holds_stored_mazes_against_the_bounds_and_writes_nothing() {
    let desk = Desk::with(&[
        ("in/1.in", GARDEN),
        ("in/2.in", GARDEN),
        ("in/3.in", GARDEN),
        ("out/1.out", BEST_MAZE),
        ("out/2.out", MAZE),
    ]);
    let run = desk.run("cross-check in --mazes out").success();
    run.prints("stored maze optimal")
        .prints("stored maze short")
        .prints("no stored maze")
        .prints("3 proved, 1 stored maze proved optimal");
    assert_eq!((desk.read("out/2.out"), desk.path("out/3.out").exists()), (MAZE.into(), false));
    desk.write("out/3.out", MAZE.replace("XX", ".."));
    let run = desk.run("cross-check in --mazes out").code(1);
    run.prints("FAULT")
        .prints("3.in: stored gave an invalid maze: the open cells form a cycle")
        .prints(GARDEN);
    desk.write("in/4.in", "");
    let report = desk.run("cross-check in --mazes out --json").code(2).json();
    assert_eq!(column(&report, "stored_optimal"), json!([true, false, false, null]));
    desk.run("cross-check in/1.in --mazes out").code(2).says("one folder or zip");
}

#[test]
fn import_gives_a_garden_another_k_and_solve_says_when_it_is_out_of_reach() {
    let desk = Desk::with(&[
        ("g", GARDEN),
        ("m", MAZE),
        ("bare", &GARDEN[6..]),
        ("none", "XXXX#\nX#XX#\nXXX#X\nXXXX#"),
    ]);
    assert_eq!(desk.run("import bare --k-from m").success().out(), GARDEN.replace("4 5 5", "4 5 4"));
    let harder = desk.run("import g --k 6").success().out();
    assert_eq!(harder, GARDEN.replace("4 5 5", "4 5 6"));
    desk.feed("solve -", harder).success().says("k = 6 cannot be reached");
    assert!(!desk.run("solve g").success().err().contains("cannot be reached"));
    desk.run("import g --k-from none").code(2).says("has no leaves");
    desk.run("import g --k-from bare").code(1).says("cycle");
    assert_eq!(
        desk.feed("import -", GARDEN.replace("4 5 5", "4 5 9")).success().out(),
        GARDEN.replace("4 5 5", "4 5 9")
    );
    desk.run("import g --rock .").code(2).says("a garden already");
}
