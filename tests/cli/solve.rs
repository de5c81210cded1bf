//! `nowruz solve`

use serde_json::json;

use crate::support::{Desk, GARDEN, Printed, random_garden};

#[test]
fn the_maze_goes_to_standard_output_and_the_summary_to_standard_error() {
    let desk = Desk::with(&[("g", GARDEN)]);
    let run = desk.feed("solve -", GARDEN).success();
    run.says("5 leaves (10.00 points at k = 5)");
    desk.feed("check g -", run.out()).success().prints("5 leaves");
}

#[test]
fn json_holds_the_maze_only_when_no_file_does() {
    let desk = Desk::with(&[("g", GARDEN)]);
    let report = desk.run("solve g --json --seed 7").success().json();
    assert_eq!(
        [&report["leaves"], &report["k"], &report["score"], &report["seed"]],
        [&json!(5), &json!(5), &json!(10.0), &json!(7)]
    );
    assert!(report["seconds"].is_f64());
    assert_eq!(report["maze"].as_array().unwrap().len(), 4);
    assert_eq!(desk.run("solve g --json -o m").success().json().get("maze"), None);
    desk.run("check g m").success();
}

#[test]
fn a_garden_without_k_has_no_score() {
    let report = Desk::with(&[]).feed("solve - --json", "...\n").success().json();
    assert_eq!([&report["leaves"], &report["k"], &report["score"]], [&json!(2), &json!(null), &json!(null)]);
}

#[test]
fn seed_and_passes_fix_the_maze_on_any_number_of_threads() {
    for (rows, cols) in [(90, 200), (12, 14)] {
        let garden = random_garden(rows, cols, 0.1);
        let desk = Desk::with(&[("g", &garden)]);
        let maze = |more: &str| desk.run(&format!("solve g --passes 3 {more}")).success().out();
        assert_eq!(maze("--seed 1 --threads 1"), maze("--seed 1 --threads 3"));
        // A small garden may have just one best maze.
        assert!(rows < 20 || maze("--seed 1") != maze("--seed 2"));
    }
}

#[test]
fn no_time_at_all_still_gives_a_maze() {
    let desk = Desk::with(&[("g", &random_garden(50, 50, 0.1))]);
    assert!(desk.run("solve g --time 0 --json").success().json()["leaves"].as_u64().unwrap() > 300);
}

#[test]
fn bad_usage_and_unreadable_gardens_exit_with_2() {
    let desk = Desk::with(&[("g", GARDEN), ("ragged", "2 2 1\n..\n.\n"), ("huge", "5000 5000 1\n")]);
    for flags in ["--time=-1", "--time nan", "--time inf", "--time 1e30", "--threads 0", "--passes x"] {
        desk.run(&format!("solve g {flags}")).code(2);
    }
    desk.run("solve missing").code(2).says("cannot read missing");
    desk.run("solve ragged").code(2).says("ragged: line 3, column 2");
    desk.run("solve huge").code(2).says("1 to 4096");
    desk.run("solve - --start -").code(2).says("only one input");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let desk = Desk::with(&[]);
    std::fs::File::create(desk.path("g")).unwrap().set_len(1 << 30).unwrap();
    desk.run("solve g").code(2).says("over 65 MiB");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    Desk::with(&[]).run("solve \x1b[2Jname").code(2).says("\\u{1b}[2Jname");
}
