//! Signals, limits that the shell sets, and files that the shell opens.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::Assert;
use rustix::pty::{self, OpenptFlags};

use crate::support::{Desk, GARDEN, Printed, random_garden};

/// A line of shell in which `nowruz` is the program. No signal is ignored at first, whatever started the tests.
pub(crate) fn shell(desk: &Desk, line: &str) -> Command {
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

pub(crate) fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

pub(crate) fn wait_for_file(desk: &Desk, name: &str, child: &mut Child) {
    while !desk.path(name).exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub(crate) fn ended(child: Child) -> Assert {
    Assert::new(child.wait_with_output().unwrap())
}

#[test]
fn a_long_run_saves_as_it_goes_and_two_quick_signals_end_it_with_the_best_maze() {
    for name in ["INT", "TERM", "HUP", "USR1", "USR2"] {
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

#[test]
fn a_limit_on_processor_time_saves_the_maze() {
    let desk = Desk::with(&[("g", &random_garden(300, 300, 0.1))]);
    ended(shell(&desk, "ulimit -S -t 1; exec nowruz solve g --time 1e6 -o m").spawn().unwrap()).code(130);
    desk.run("check g m").success();
}

#[test]
fn a_gain_is_saved_though_no_other_follows() {
    let desk = Desk::with(&[("g", &random_garden(44, 44, 0.15))]);
    // With no time for the search before it, the proof's first two cells are the only gain.
    let mut child = shell(&desk, "exec nowruz exact g --cold --time 1e6 --threads 1 -o m").spawn().unwrap();
    wait_for_file(&desk, "m", &mut child);
    child.kill().and_then(|()| child.wait()).unwrap();
    desk.run("check g m").success().prints("2 leaves");
}

#[test]
fn a_folder_run_outlives_its_terminal_unless_it_is_hung_up() {
    for (is_hung_up, time, code) in [(false, "0.5", 0), (true, "1e6", 130)] {
        let garden = random_garden(100, 100, 0.1);
        let desk = Desk::with(&[("in/1.in", &garden), ("in/2.in", &garden), ("in/3.in", &garden)]);
        let terminal = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&terminal).unwrap();
        let side =
            pty::ioctl_tiocgptpeer(&terminal, OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)
                .unwrap();
        let mut command = shell(&desk, &format!("exec nowruz solve in -o out --time {time}"));
        let mut child =
            command.env("TERM", "xterm").stdout(side.try_clone().unwrap()).stderr(side).spawn().unwrap();
        let (mut terminal, mut shown) = (File::from(terminal), Vec::new());
        while !String::from_utf8_lossy(&shown).contains("leaves, bound") {
            let mut byte = [0];
            terminal.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        drop(terminal);
        if is_hung_up {
            signal(&child, "HUP");
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        for number in 1..=if is_hung_up { 1 } else { 3 } {
            desk.run(&format!("check in/1.in out/{number}.out")).success();
        }
    }
}
