//! Defaults that must be right, and summaries that name the true cause.

use serde_json::json;

use crate::support::{Desk, GARDEN, Printed, random_garden};

#[test]
fn the_default_k_is_never_under_two_passes_of_solve() {
    let desk = Desk::with(&[]);
    let sizes =
        ["10 10 --rocks 0", "9 14", "7 60 --seed 1", "17 17 --kind rooms", "40 40 --rocks 0.45", "30 30"];
    for flags in sizes {
        let garden = desk.run(&format!("generate {flags}")).success().out();
        let report = desk.feed("solve - --passes 2 --json", &*garden).success().json();
        assert!(report["k"].as_u64() >= report["leaves"].as_u64(), "{flags}: {report}");
        let rows = garden.split_once('\n').unwrap().1;
        assert_eq!(desk.feed("import -", rows).success().out(), garden);
    }
    desk.run("generate 10 10 --rocks 0").success().prints("10 10 32\n");
}

#[test]
fn the_summary_counts_the_free_cells_that_are_out_of_reach() {
    let desk =
        Desk::with(&[("in/1.in", "3 6 4\no#....\n##....\n##....\n"), ("in/2.in", &"...#...#..\n".repeat(4))]);
    let lone = desk.run("solve in/1.in").success();
    assert!(
        !lone
            .says("12 of 13 free cells are out of reach, since rocks cut them off from the kept")
            .err()
            .contains("k = 4 cannot")
    );
    for command in ["solve", "exact", "bound"] {
        desk.run(&format!("{command} in/2.in")).success().says("20 of 32 free cells are out of reach");
    }
    desk.run("solve in -o out").success().prints("20 free cells out of reach");
    for rocks in [0.1, 0.25, 0.33] {
        let run = desk.feed("solve - --passes 0", random_garden(100, 100, rocks)).success();
        assert!(!run.err().contains("out of reach"), "{rocks}");
    }
}

#[test]
fn a_bound_that_lacks_memory_says_so() {
    let desk = Desk::with(&[("in/1.in", &random_garden(400, 400, 0.1))]);
    desk.run("bound in/1.in --memory 1").success().says("memory was the limit");
    desk.run("bound in --memory 1").success().prints("memory was the limit");
    assert!(!desk.run("bound in/1.in --rounds 1").success().err().contains("memory"));
}

#[test]
fn a_bad_row_of_bound_has_a_reason_and_no_field_of_a_maze() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", "2 2 1\n..\n.?")]);
    let mut row = desk.run("bound in --json").code(2).json()["gardens"][1].take();
    assert!(row["reason"].take().as_str().unwrap().contains("line 3"));
    assert_eq!(row, json!({"name": "2.in", "rows": null, "cols": null, "k": null, "reason": null}));
    desk.run("bound in").code(2).prints("line 3");
}
