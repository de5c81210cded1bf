//! `nowruz exact`

use serde_json::json;

use crate::reference::optima;
use crate::support::{Desk, GARDEN, MAZE, Printed, random_garden};

const BACKENDS: &[&str] = if cfg!(feature = "highs") { &["microlp", "highs"] } else { &["microlp"] };

#[test]
fn the_statements_example_is_proved_from_any_start() {
    let desk = Desk::with(&[("g", GARDEN), ("start", MAZE)]);
    for flags in ["", "--cold", "--start start"] {
        let report = desk.run(&format!("exact g --method ilp -o m --json {flags}")).success().json();
        let fields = ["leaves", "bound", "optimal", "method"].map(|field| report[field].clone());
        assert_eq!(fields, [json!(5), json!(5), json!(true), json!("ilp")]);
        desk.run("check g m").success().prints("5 leaves");
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_ilp_proves_the_tiny_gardens_on_each_backend_warm_and_cold() {
    for (garden, optimum) in optima(&["tiny"]) {
        for (backend, start) in itertools::iproduct!(BACKENDS, ["", "--cold"]) {
            let command = format!("exact - --method ilp --backend {backend} {start} --json");
            assert_eq!(
                Desk::with(&[]).feed(&command, garden.as_str()).success().json()["bound"],
                optimum,
                "{garden}"
            );
        }
    }
}

#[test]
fn at_the_time_limit_the_maze_is_written_and_the_exit_code_is_3() {
    let desk = Desk::with(&[("g", &random_garden(19, 19, 0.05))]);
    for backend in BACKENDS {
        let run = desk.run(&format!("exact g --backend {backend} --time 0.3 -o m --json")).code(3);
        let report = run.says("no proof: the time ran out").json();
        assert!(report["bound"].as_u64() > report["leaves"].as_u64() && report["optimal"] == false);
        assert!(!run.err().contains("optimal"));
        desk.run("check g m").success();
    }
}

#[test]
fn a_garden_that_is_too_big_says_so_and_exits_with_3() {
    let desk = Desk::with(&[("g", &random_garden(100, 100, 0.1))]);
    desk.run("exact g --method ilp --time 2 -o m").code(3).says("the limit is 400");
    desk.run("exact g --time 1").code(3).says("100 cells wide, and the limit is 48").says("`nowruz solve`");
    desk.run("check g m").success();
}

#[cfg(not(feature = "highs"))]
#[test]
fn a_missing_backend_names_its_feature() {
    Desk::with(&[("g", GARDEN)]).run("exact g --backend highs").code(2).says("--features highs");
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_frontier_search_proves_every_tier_up_to_medium_warm_and_cold() {
    for ((garden, optimum), start) in
        itertools::iproduct!(optima(&["tiny", "small", "medium"]), ["", "--cold"])
    {
        let report =
            Desk::with(&[]).feed(&format!("exact - {start} --json"), garden.as_str()).success().json();
        assert!(report["leaves"] == optimum && report["method"] == "frontier", "{garden}");
    }
}

#[test]
fn at_the_memory_limit_the_maze_is_written_and_the_exit_code_is_3() {
    let desk = Desk::with(&[("g", &random_garden(22, 22, 0.05))]);
    desk.run("exact g --memory 2 --time 1e6 -o m").code(3).says("no proof: the memory limit");
    desk.run("check g m").success();
}

#[test]
fn a_wide_region_with_few_cells_goes_to_the_ilp() {
    // Two combs at a right angle are wide either way.
    let combs = |side: usize| {
        let is_free = |row: usize, col: usize| {
            row.min(col) == 0 || row.min(col) == 1 && row.max(col) % 2 == 1 && row != col
        };
        let row =
            |row| (0..side).map(|col| if is_free(row, col) { '.' } else { '#' }).collect::<String>() + "\n";
        (0..side).map(row).collect::<String>()
    };
    let desk = Desk::with(&[("48", &combs(48)), ("49", &combs(49))]);
    assert_eq!(desk.run("exact 48 --cold --json").success().json()["method"], "frontier");
    assert_eq!(desk.run("exact 49 --json").success().json()["method"], "ilp");
    desk.run("exact 49 --method frontier --cold --time 1").code(3).says("49 cells wide");
}
