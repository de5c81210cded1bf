//! Nothing is lost.

use std::process::Stdio;

use crate::support::{Desk, GARDEN, MAZE, Printed, random_garden};

/// A garden `g`, and in `good` a maze that no first maze matches.
fn desk_with_a_good_maze() -> (Desk, u64) {
    let desk = Desk::with(&[("g", &random_garden(60, 60, 0.1))]);
    let leaves = desk.run("solve g --passes 6 -o good --json").success().json()["leaves"].as_u64().unwrap();
    (desk, leaves)
}

#[test]
fn a_better_maze_in_the_output_file_is_kept() {
    let (desk, leaves) = desk_with_a_good_maze();
    let before = desk.read("good");
    let own = desk.run("solve g --passes 0 --json").success().json()["leaves"].clone();
    let run = desk.run("solve g --passes 0 -o good --force --json").success();
    let report = run.says("kept good").says("--resume").json();
    assert!(report["leaves"] == leaves && report["found"] == own && own != leaves);
    assert_eq!(desk.read("good"), before);
}

#[test]
fn a_better_maze_that_is_misspelt_is_kept_and_mended() {
    let (desk, _) = desk_with_a_good_maze();
    desk.write("m", desk.read("good").to_lowercase());
    desk.run("solve g --passes 0 -o m").success().says("kept m");
    assert_eq!(desk.read("m"), desk.read("good"));
}

#[test]
fn a_worse_maze_or_nothing_in_the_output_file_is_replaced() {
    let desk = Desk::with(&[("g", GARDEN), ("worse", MAZE), ("empty", "")]);
    for name in ["worse", "empty"] {
        desk.run(&format!("solve g -o {name}")).success();
        desk.run(&format!("check g {name}")).success().prints("5 leaves");
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3, "a scratch file was left behind");
}

#[test]
fn a_start_never_gets_worse() {
    let (desk, leaves) = desk_with_a_good_maze();
    let report = desk.run("solve g --start good --passes 1 --seed 5 --json").success().json();
    assert!(report["leaves"].as_u64().unwrap() >= leaves);
}

#[test]
fn an_invalid_start_exits_with_1() {
    Desk::with(&[("g", GARDEN), ("m", &GARDEN[6..])])
        .run("solve g --start m")
        .code(1)
        .says("m: the open cells");
}

#[test]
fn the_garden_is_never_written_over() {
    let desk = Desk::with(&[("g", GARDEN)]);
    std::fs::hard_link(desk.path("g"), desk.path("alias")).unwrap();
    for name in ["g", "./g", "alias"] {
        desk.run(&format!("solve g -o {name}")).code(2).says("would write over the input");
    }
    let redirected =
        desk.process("solve - -o g").stdin(std::fs::File::open(desk.path("g")).unwrap()).output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    desk.feed("solve - -o g", "...").code(2).says("it holds a garden");
    assert_eq!(desk.read("g"), GARDEN);
}

#[test]
fn an_unwritable_path_is_refused_before_the_search() {
    let desk = Desk::with(&[("g", &random_garden(200, 200, 0.1))]);
    desk.run("solve g --time 1e6 -o nowhere/m").code(2).says("there is no folder nowhere");
    desk.run("solve g --time 1e6 -o -").code(2).says("standard output");
    desk.run("solve g --time 1e6 -o .").code(2).says("it is a folder");
    desk.run("solve g --time 1e6 -o g/m").code(2).says("cannot write g/m");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::with(&[("g", &random_garden(400, 400, 0.1))]);
    let mut child =
        desk.process("solve g --passes 0").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop((child.stdout.take(), child.stderr.take()));
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn a_link_or_a_device_is_written_through_and_not_replaced() {
    let desk = Desk::with(&[("g", GARDEN)]);
    std::os::unix::fs::symlink("real", desk.path("link")).unwrap();
    desk.run("solve g -o link").success();
    assert!(desk.path("link").is_symlink());
    desk.run("check g real").success();
    assert_eq!(desk.run("solve g -o /dev/stdout").success().out(), desk.read("real"));
}

/// The test takes the part of the other run, which saves a better maze just when this one is about to.
#[cfg(unix)]
#[test]
fn a_better_maze_that_another_run_saves_at_the_same_time_survives() {
    let (desk, _) = desk_with_a_good_maze();
    let folder = std::fs::File::open(desk.path("")).unwrap();
    folder.lock().unwrap();
    let mut child = desk.process("solve g --passes 0 -o m --log log").stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("log").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(!desk.path("m").exists(), "the run did not wait for its turn");
    desk.write("m", desk.read("good"));
    folder.unlock().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(desk.read("m"), desk.read("good"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_maze_whose_last_write_fails_goes_to_a_file_that_the_error_names() {
    let desk = Desk::with(&[("g", GARDEN), ("spare/.keep", "")]);
    let output = desk.process("solve g -o /dev/full").env("TMPDIR", desk.path("spare")).output().unwrap();
    let error = assert_cmd::assert::Assert::new(output).code(2).says("cannot write /dev/full").err();
    let spare = error.split_once("the maze is in ").unwrap().1.strip_suffix(" instead\n").unwrap();
    desk.feed("check g -", std::fs::read(spare).unwrap()).success().prints("5 leaves");

    let output = desk.process("solve g -o /dev/full").env("TMPDIR", desk.path("nowhere")).output().unwrap();
    let maze = assert_cmd::assert::Assert::new(output).code(2).says("went to standard output").out();
    desk.feed("check g -", maze).success().prints("5 leaves");
}
