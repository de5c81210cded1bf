//! Signals, limits that the shell sets, and files that the shell opens.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::Assert;

use crate::support::{Desk, GARDEN, Printed, random_garden};

/// A line of shell in which `nowruz` is the program. No signal is ignored at first, whatever started the tests.
fn shell(desk: &Desk, line: &str) -> Command {
    let mut command = Command::new("env");
    command.args([
        "--default-signal",
        "sh",
        "-c",
        &line.replace("nowruz", "\"$0\""),
        env!("CARGO_BIN_EXE_nowruz"),
    ]);
    command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

fn wait_for_file(desk: &Desk, name: &str, child: &mut Child) {
    while !desk.path(name).exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn ended(child: Child) -> Assert {
    Assert::new(child.wait_with_output().unwrap())
}

#[test]
fn a_long_run_saves_as_it_goes_and_two_quick_signals_end_it_with_the_best_maze() {
    for name in ["INT", "TERM", "HUP"] {
        let desk = Desk::with(&[("g", &random_garden(300, 300, 0.1))]);
        let mut child = shell(&desk, "exec nowruz solve g --time 1e6 -o m --json").spawn().unwrap();
        wait_for_file(&desk, "m", &mut child);
        let twice = format!("kill -{name} {0}; kill -{name} {0}", child.id());
        Command::new("sh").args(["-c", &twice]).status().unwrap();
        let leaves = ended(child).code(130).json()["leaves"].clone();
        assert_eq!(desk.run("check g m --json").success().json()["leaves"], leaves);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let desk = Desk::with(&[("g", &random_garden(100, 100, 0.1))]);
    let mut child = shell(&desk, "trap '' HUP INT; exec nowruz solve g --time 1 --log log").spawn().unwrap();
    wait_for_file(&desk, "log", &mut child);
    ["HUP", "INT"].into_iter().for_each(|name| signal(&child, name));
    ended(child).success();
}

#[test]
fn a_later_signal_ends_a_run_that_is_stuck_on_a_pipe() {
    let desk = Desk::with(&[("g", &random_garden(600, 600, 0.1))]);
    let mut child = shell(&desk, "exec nowruz solve g --passes 0").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    for _ in 0..100 {
        if let Some(status) = child.try_wait().unwrap() {
            return assert_eq!(status.code(), Some(130));
        }
        signal(&child, "TERM");
        std::thread::sleep(Duration::from_millis(300));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    panic!("the signals were ignored");
}

#[test]
fn a_limit_on_file_size_is_a_failed_write_like_any_other() {
    let desk = Desk::with(&[("g", &random_garden(200, 200, 0.1))]);
    let run =
        ended(shell(&desk, "ulimit -f 20; TMPDIR=. nowruz solve g --passes 0 -o m").spawn().unwrap()).code(2);
    desk.feed("check g -", run.says("cannot write m").says("standard output instead").out()).success();
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1, "a file was left behind");
}

#[test]
fn what_the_shell_has_opened_is_added_to() {
    let desk = Desk::with(&[("g", GARDEN), ("all", "before\n")]);
    let maze = desk.run("solve g").success().out();
    let line = "nowruz solve g -o /dev/stdout >> all; nowruz solve g -o /dev/fd/3 3>> all; \
        nowruz solve g -o /dev/stdout --json > new; nowruz bound g --log /dev/stderr 2>> all";
    ended(shell(&desk, line).spawn().unwrap()).success();
    assert!(desk.read("all").starts_with(&format!("before\n{maze}{maze}seconds,")));
    assert!(desk.read("new").starts_with(&format!("{maze}{{")));
}
