//! Help, completions and `nowruz generate`.

use nowruz_common::Garden;

use crate::support::{Desk, Printed, checkout};

#[test]
fn every_subcommand_has_an_example_and_completes() {
    let desk = Desk::with(&[]);
    let (help, script) = (desk.run("--help").success().out(), desk.run("completions bash").success());
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 10);
    for name in names {
        desk.run(&format!("{name} --help")).success().prints("Example").prints(&format!("nowruz {name} "));
        script.prints(name);
    }
}

#[test]
fn a_generated_k_can_be_reached() {
    let desk = Desk::with(&[]);
    let garden = desk.run("generate 30 40 --rocks 0.2 --seed 5").success().out();
    assert!(garden.parse::<Garden>().unwrap().k().unwrap().get() > 250);
    assert_eq!(desk.feed("solve - --passes 2 --json", garden).success().json()["score"], 10.0);
    for arguments in ["0 5", "5 4097", "5 5 --rocks 15", "5 5 --k 0"] {
        desk.run(&format!("generate {arguments}")).code(2);
    }
}

#[test]
fn the_manuals_commands_reproduce_the_inputs() {
    let read = |path: &str| std::fs::read_to_string(checkout().join(path)).unwrap();
    let manual = read("docs/files.md");
    let commands: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("nowruz ")?.split_once(" > ")).collect();
    assert_eq!(commands.len(), 10);
    for (command, path) in commands {
        assert!(Desk::with(&[]).run(command).success().out() == read(path), "{path}");
    }
}
