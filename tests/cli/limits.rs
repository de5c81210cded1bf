//! A user without privileges, and a system that is short of memory or threads.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use itertools::Itertools;

use crate::signals::{ended, shell, signal, wait_for_file};
use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, random_garden};

/// A user with no files and no processes.
const STRANGER: u32 = 54_321;

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn set_mode(desk: &Desk, name: &str, mode: u32) {
    fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
}

/// A line of bash that a user without privileges runs. Root's checkout may be out of that user's reach.
fn unprivileged(desk: &Desk, line: &str) -> Command {
    let (built, program) = (env!("CARGO_BIN_EXE_nowruz"), desk.path("program"));
    if !program.exists() && fs::hard_link(built, &program).is_err() {
        // A file that this process had open for writing could be busy, if another test forked just then.
        assert!(Command::new("cp").arg(built).arg(&program).status().unwrap().success());
    }
    set_mode(desk, "", 0o777);
    let mut command = Command::new("env");
    command.args(["--default-signal", "bash", "-c", &line.replace("nowruz", "./program")]);
    command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    if is_root() {
        command.uid(STRANGER).gid(STRANGER);
    }
    command
}

fn run_unprivileged(desk: &Desk, line: &str) -> Assert {
    ended(unprivileged(desk, line).spawn().unwrap())
}

#[test]
fn we_write_where_the_shell_can_and_refuse_at_the_start_where_it_cannot() {
    let big = random_garden(200, 200, 0.1);
    let desk =
        Desk::with(&[("g", GARDEN), ("big", &big), ("shut/m", MAZE), ("shut/notes", "text"), ("locked", "")]);
    for (name, mode) in [("shut/m", 0o666), ("shut/notes", 0o666), ("shut", 0o555), ("locked", 0o444)] {
        set_mode(&desk, name, mode);
    }
    run_unprivileged(&desk, "nowruz solve g -o shut/m").success();
    for (name, cause) in [("shut/new", "denied"), ("locked", "denied"), ("shut/notes", "--force replaces it")]
    {
        run_unprivileged(&desk, &format!("nowruz solve big --time 1e6 -o {name}")).code(2).says(cause);
    }
    run_unprivileged(&desk, "nowruz solve g -o shut/notes --force").success();
    set_mode(&desk, "shut", 0o755);
    for name in ["m", "notes"] {
        desk.run(&format!("check g shut/{name}")).success().prints("5 leaves");
    }
}

#[test]
fn a_file_that_we_may_not_read_is_refused() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("mine/1.out", MAZE), ("out/1.out", BEST_MAZE)]);
    set_mode(&desk, "out", 0o777);
    set_mode(&desk, "out/1.out", 0o222);
    for command in ["solve in -o out --force", "compare in mine -o out", "solve in/1.in -o out/1.out"] {
        run_unprivileged(&desk, &format!("nowruz {command}")).code(2).says("what it holds cannot be read");
    }
    set_mode(&desk, "out/1.out", 0o644);
    assert_eq!(desk.read("out/1.out"), BEST_MAZE);
}

#[test]
fn a_file_keeps_its_owner_and_its_permissions() {
    let desk = Desk::with(&[("g", GARDEN), ("theirs", MAZE), ("ours", MAZE)]);
    if is_root() {
        chown(desk.path("theirs"), Some(STRANGER), Some(STRANGER)).unwrap();
    }
    set_mode(&desk, "theirs", 0o640);
    set_mode(&desk, "ours", 0o666);
    let owners = || {
        ["theirs", "ours"]
            .map(|name| desk.path(name).metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap())
    };
    let before = owners();
    desk.run("solve g -o theirs").success();
    run_unprivileged(&desk, "nowruz solve g -o ours").success();
    assert!(owners() == before && desk.read("theirs") != MAZE && desk.read("ours") != MAZE);
}

#[test]
fn with_few_threads_or_none_every_command_runs_and_a_signal_still_saves() {
    let desk =
        Desk::with(&[("in/1.in", GARDEN), ("in/2.in", GARDEN), ("big", &random_garden(200, 200, 0.1))]);
    for limit in 1..5 {
        let solve = format!("solve in -o out{limit}");
        let render = format!("render in/1.in out{limit}/1.out --loss");
        for command in
            [&solve, &render, "exact in/1.in", "bound in/1.in", "generate 60 60", "cross-check in/1.in"]
        {
            run_unprivileged(&desk, &format!("ulimit -u {limit}; exec nowruz {command}")).success();
        }
        let maze = format!("m{limit}");
        let line = format!("ulimit -u {limit}; exec nowruz solve big --time 1e6 -o {maze}");
        let mut child = unprivileged(&desk, &line).spawn().unwrap();
        wait_for_file(&desk, &maze, &mut child);
        signal(&child, "TERM");
        ended(child).code(130);
        desk.run(&format!("check big {maze}")).success();
    }
}

fn run_within(desk: &Desk, mebibytes: usize, command: &str) -> Assert {
    ended(
        shell(desk, &format!("ulimit -v {}; exec nowruz {command} --threads 2", mebibytes << 10))
            .spawn()
            .unwrap(),
    )
}

#[test]
fn under_a_limit_on_memory_a_run_ends_with_what_fits() {
    let desk = Desk::with(&[("big", &random_garden(800, 800, 0.15)), ("hard", &random_garden(44, 44, 0.15))]);
    let report = run_within(&desk, 180, "solve big --passes 1 --memory 9000 -o m --json").success().json();
    assert!(report["bound"].as_u64().unwrap() < report["leaves"].as_u64().unwrap() * 110 / 100);
    desk.write("huge", random_garden(3000, 3000, 0.15));
    run_within(&desk, 150, "solve huge").code(2).says("needs about 256 MiB");
    run_within(&desk, 150, "exact hard --time 1e6 -o h").code(3).says("the memory limit");
    desk.run("check hard h").success();
}

#[test]
fn under_any_limit_on_memory_each_kind_of_garden_gets_a_maze_or_a_refusal() {
    let desk = Desk::with(&[]);
    for kind in ["rooms", "diagonals"] {
        desk.write("g", desk.run(&format!("generate 1500 1500 --kind {kind} --k 9")).success().out());
        let codes = (40..=140).step_by(10).map(|mebibytes| {
            let run = run_within(&desk, mebibytes, "solve g --passes 0 -o m --force");
            let code = run.get_output().status.code();
            assert!(
                code == Some(0) || code == Some(2) && run.err().contains("the limits of"),
                "{}",
                run.err()
            );
            code
        });
        assert_eq!(codes.dedup().collect_vec(), [Some(2), Some(0)]);
    }
    let mut generate = shell(&desk, "ulimit -v 80000; exec nowruz generate 4096 4096");
    ended(generate.spawn().unwrap()).code(2).says("out of memory");
}
