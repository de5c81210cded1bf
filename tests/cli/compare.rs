//! `nowruz compare`

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, column};

fn rivals() -> Desk {
    let gardens = ["in/1.in", "in/2.in", "in/3.in"].map(|name| (name, GARDEN));
    let mazes =
        [("a/1.out", BEST_MAZE), ("a/2.out", "...."), ("b/output_01.txt", MAZE), ("b/output_02.txt", MAZE)];
    Desk::with(&[&gardens[..], &mazes].concat())
}

#[test]
fn the_table_marks_the_best_and_an_invalid_maze_stops_nothing() {
    let table = "\
garden  k        a       b   best
1.in    5       *5       4      5
2.in    5  invalid      *4      4
3.in    5        -       -      -
leaves           5      *8      9
points       10.00  *16.00  18.00
";
    let desk = rivals();
    assert_eq!(desk.run("compare in a b").code(1).says("2.out").out(), table);
    let report = desk.run("compare in a b --json").code(1).json();
    assert_eq!(report["sources"][1], json!({ "name": "b", "leaves": 8, "score": 16.0 }));
    assert_eq!((&report["best"]["leaves"], column(&report, "best")), (&json!(9), json!([5, 4, null])));
    assert_eq!(report["gardens"][1]["results"][0]["valid"], false);
}

#[test]
fn the_best_mazes_are_gathered_and_a_better_one_there_is_kept_under_any_name() {
    let desk = rivals();
    desk.run("compare in a b -o new").code(1);
    assert_eq!([desk.read("new/1.out"), desk.read("new/2.out")], [BEST_MAZE, MAZE]);
    assert!(!desk.path("new/3.out").exists());
    desk.write("old/1.out", BEST_MAZE);
    desk.write("old/output2.txt", BEST_MAZE);
    desk.run("compare in b -o old").success().says("keeps a better maze");
    assert_eq!([desk.read("old/1.out"), desk.read("old/2.out")], [BEST_MAZE; 2]);
}

#[test]
fn each_source_may_have_its_own_shift() {
    let desk = rivals();
    let report = desk.run("compare in b b --shift -1,0 --json").success().json();
    let leaves = |source: usize| [0, 1, 2].map(|n| report["gardens"][n]["results"][source]["leaves"].clone());
    assert_eq!(json!([leaves(0), leaves(1)]), json!([[0, 4, 4], [4, 4, 0]]));
    desk.run("compare in a b --shift 0,0,1").code(2).says("one for each source");
    desk.run("compare in a --shift 1 -o a").code(2).says("would write over");
}
