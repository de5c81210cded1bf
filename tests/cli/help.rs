//! Help, completions and `nowruz generate`.

use itertools::Itertools;
use nowruz::Garden;

use crate::support::{Desk, Printed, checkout};

#[test]
fn every_subcommand_is_in_one_group_and_has_an_example() {
    let desk = Desk::with(&[]);
    let (help, script) = (desk.run("--help").success().out(), desk.run("completions fish").success().out());
    let lines = help.lines().take_while(|line| *line != "Options:");
    let listed =
        lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|it| !it.is_empty());
    let completed = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let completed = completed.filter_map(|line| line.split('"').nth(3)).filter(|&name| name != "help");
    assert_eq!(listed.clone().sorted().collect_vec(), completed.sorted().collect_vec());
    assert!(listed.clone().tail(4).eq(["lakes", "tape", "stones", "meet"]));
    for name in listed {
        desk.run(&format!("{name} --help")).success().prints("Example").prints(&format!("nowruz {name} "));
    }
}

#[test]
fn a_generated_k_can_be_reached() {
    let desk = Desk::with(&[]);
    let garden = desk.run("generate 30 40 --rocks 0.2 --seed 5").success().out();
    assert!(garden.parse::<Garden>().unwrap().k().unwrap().get() > 250);
    assert_eq!(desk.feed("solve - --passes 2 --json", garden).success().json()["score"], 10.0);
    for arguments in ["0 5", "5 4097", "5 5 --rocks 15", "5 5 --k 0", "5 5 --kind rooms --pitch 1"] {
        desk.run(&format!("generate {arguments}")).code(2);
    }
}

#[test]
fn the_manuals_commands_reproduce_the_inputs() {
    let read = |path: &str| std::fs::read_to_string(checkout().join(path)).unwrap();
    let manual = read("docs/internals/development.md");
    let commands: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("nowruz ")?.split_once(" > ")).collect();
    assert_eq!(commands.len(), 12);
    for (command, path) in commands {
        assert!(Desk::with(&[]).run(command).success().out() == read(path), "{path}");
    }
}
