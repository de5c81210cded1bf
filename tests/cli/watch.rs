//! `--log`, and progress where there is no terminal.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use crate::support::{Desk, GARDEN, MAZE, Printed, random_garden};

/// Seconds, leaves and bound.
fn rows(log: &str) -> Vec<[f64; 3]> {
    assert!(log.starts_with("seconds,leaves,bound"));
    let row = |line: &str| line.split(',').take(3).map(|cell| cell.parse().unwrap()).collect_array().unwrap();
    log.lines().skip(1).map(row).collect()
}

#[test]
fn in_a_log_leaves_rise_the_bound_falls_and_the_last_row_is_the_result() {
    let desk = Desk::with(&[("big", &random_garden(70, 70, 0.1)), ("small", &random_garden(13, 13, 0.1))]);
    // The second run keeps the better maze of the first.
    let commands = ["solve big --passes 9 -o m", "solve big --passes 1 -o m", "exact small", "bound small"];
    for command in commands {
        let report = desk.run(&format!("{command} --log log.csv --json")).success().json();
        let rows = rows(&desk.read("log.csv"));
        assert!(rows.len() > 3 && rows.is_sorted_by(|a, b| a[0] <= b[0] && a[1] <= b[1] && a[2] >= b[2]));
        let result = ["leaves", "bound"].map(|field| report[field].as_f64().unwrap_or(0.0));
        assert_eq!(rows[rows.len() - 1][1..], result, "{command}");
    }
}

#[test]
fn a_folders_log_names_each_garden_as_text() {
    let desk = Desk::with(&[("in/=1+1.in", GARDEN), ("in/a,b.in", GARDEN)]);
    desk.run("solve in -o out --log out/log.csv").success();
    desk.run("solve in -o new --log new/a,b.out").code(2).says("two outputs");
    let log = desk.read("out/log.csv");
    let names = log.lines().map(|line| line.splitn(4, ',').last().unwrap()).dedup().collect_vec();
    assert_eq!(names, ["garden", "'=1+1.in", "\"a,b.in\""]);
}

#[test]
fn a_log_costs_no_other_file() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    for flags in ["--log g", "--log m --start m", "--log ./new -o new", "--log nowhere/log"] {
        desk.run(&format!("solve g {flags}")).code(2).says("cannot write");
    }
    assert_eq!([desk.read("g"), desk.read("m")], [GARDEN, MAZE]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_fails_is_reported_after_the_maze_is_saved() {
    let desk = Desk::with(&[("g", GARDEN)]);
    desk.run("solve g -o m --log /dev/full").code(2).says("cannot write /dev/full");
    desk.run("check g m").success().prints("5 leaves");
}

#[test]
fn a_long_run_prints_lines_of_progress_unless_it_is_quiet() {
    let desk = Desk::with(&[("g", &random_garden(100, 100, 0.1))]);
    let start = |flags: &str| {
        let mut process = desk.process(&format!("solve g --threads 1 {flags}"));
        process.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let (quiet, mut loud) = (start("--time 3.5 --quiet"), start("--time 1e6"));
    let line = BufReader::new(loud.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    loud.kill().and_then(|()| loud.wait()).unwrap();
    assert!(line.contains(" s  ") && line.contains("leaves, bound"), "{line}");
    let summary = String::from_utf8(quiet.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(summary.lines().count(), 1, "{summary}");
}
