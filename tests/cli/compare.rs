//! `nowruz compare`

use serde_json::json;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, column, random_garden};

fn rivals() -> Desk {
    let gardens = ["in/1.in", "in/2.in", "in/3.in"].map(|name| (name, GARDEN));
    let mazes =
        [("a/1.out", BEST_MAZE), ("a/2.out", "...."), ("b/output_01.txt", MAZE), ("b/output_02.txt", MAZE)];
    Desk::with(&[&gardens[..], &mazes].concat())
}

#[test]
fn the_table_marks_the_best_and_an_invalid_maze_stops_nothing() {
    let table = "\
source  rank  points  leaves  1.in     2.in  3.in
b          1   16.00       8     4       *4     -
a          2   10.00       5    *5  invalid     -
best           18.00       9     5        4     -
k                                5        5     5
";
    let desk = rivals();
    assert_eq!(desk.run("compare in a b").code(1).says("2.out").out(), table);
    let report = desk.run("compare in a b --json").code(1).json();
    assert_eq!(report["sources"][1], json!({ "name": "b", "rank": 1, "leaves": 8, "score": 16.0 }));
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

#[test]
fn a_class_on_one_garden_is_ranked_with_ties_and_its_names_stay_text() {
    let misspelt = format!("4 5\n{}", BEST_MAZE.to_lowercase());
    let answers = [("=1+1", MAZE), ("007", BEST_MAZE), ("c, d", &misspelt), ("e", "....")];
    let desk = Desk::with(&[("g", GARDEN), ("class/.DS_Store", "")]);
    for (name, text) in answers {
        [name.into(), format!("class/{name}")].iter().for_each(|name: &String| desk.write(name, text));
    }
    let csv = desk.run("compare g =1+1 007 e --csv -o best").code(1).says("invalid: e").out();
    assert_eq!(
        csv,
        "source,rank,points,leaves,g,remark\n'007,1,10.00,5,5,\n'=1+1,2,8.00,4,4,\ne,3,0.00,0,invalid,\n"
    );
    assert_eq!(desk.read("best"), BEST_MAZE);
    let ranks = |flags| {
        let report = desk.run(&format!("compare g class --json {flags}")).code(1).says("hidden").json();
        json!(Vec::from_iter(report["sources"].as_array().unwrap().iter().map(|it| &it["rank"])))
    };
    assert_eq!([ranks(""), ranks("--lenient")], [json!([1, 2, 3, 3]), json!([1, 3, 1, 4])]);
    ["Jo/maze.out", "Kim/maze.out", "Eve.md", "Thumbs.db"]
        .iter()
        .for_each(|name| desk.write(&format!("a/{name}"), MAZE));
    assert_eq!(desk.run("compare g a --csv").success().out().matches(",1,8.00,").count(), 3);
    desk.run("compare g a typo").code(2).says("no file, folder or zip typo");
    desk.run("compare class e").code(2).says("name their one garden first");
}

#[test]
fn score_takes_any_spelling_only_if_it_is_lenient() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("a/1.out", &format!("4 5\n{}", MAZE.to_lowercase()))]);
    assert_eq!(desk.run("score in a --json").code(1).json()["score"], 0.0);
    assert_eq!(desk.run("score in a --json --lenient").success().json()["score"], 8.0);
    desk.run("compare in a --lenient").success().prints("8.00");
}

#[test]
fn equal_answers_are_pointed_out_unless_few_mazes_are_as_good() {
    for (side, equal) in [(8, json!([[0, 2]])), (6, json!([]))] {
        let desk = Desk::with(&[("g", &random_garden(side, side, 0.0))]);
        desk.run("count g --list 2 -o m").success();
        desk.write("m/copy", desk.read("m/0001.out"));
        assert_eq!(desk.run("compare g m --json").success().json()["gardens"][0]["equal"], equal);
        assert_eq!(desk.run("compare g m").out().contains("the same maze as m/copy"), side == 8);
    }
}
