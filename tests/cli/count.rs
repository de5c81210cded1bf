//! `count`

use std::fs;

use serde_json::json;

use crate::reference::shared;
use crate::support::{BEST_MAZE, Desk, GARDEN, Printed, random_garden};

#[test]
fn it_gives_the_optimum_and_the_count_in_words_and_as_digits() {
    let desk = Desk::with(&[("g", &random_garden(8, 8, 0.0)), ("pair", "..\n"), ("apart", "1 3\no#o\n")]);
    assert_eq!(desk.run("count g").success().out(), "20 leaves, in 976 mazes\n");
    assert_eq!(desk.run("count pair").success().out(), "2 leaves, in 1 maze\n");
    let none = desk.run("count g --leaves 21 --sample 3 --json").success().json();
    assert_eq!([&none["leaves"], &none["count"], &none["mazes"]], [&json!(21), &json!("0"), &json!([])]);
    assert_eq!(desk.run("count apart --json").code(4).says("no maze is possible").json()["count"], "0");
}

#[test]
fn out_of_reach_it_names_the_limit_and_gives_no_number() {
    let desk = Desk::with(&[("g", &random_garden(20, 20, 0.0)), ("big", &random_garden(99, 99, 0.1))]);
    for (arguments, limit) in
        [("g --time 0", "time ran out"), ("g --leaves 100 --memory 9", "memory"), ("big", "too big")]
    {
        assert_eq!(
            desk.run(&format!("count {arguments} --list 1 --map m.png")).code(3).says(limit).out(),
            ""
        );
        assert!(desk.run(&format!("count {arguments} --json")).code(3).json()["count"].is_null());
    }
    assert!(!desk.path("m.png").exists());
}

#[test]
fn a_list_is_the_same_in_files_on_standard_output_and_in_the_json() {
    let desk = Desk::with(&[("g", &random_garden(5, 5, 0.0))]);
    for (flags, number) in [("--list 100", 23), ("--list 100 --distinct", 7), ("--sample 30 --seed 1", 30)] {
        desk.run(&format!("count g {flags} -o {number}")).success().prints("8 leaves, in 23 mazes");
        let files = Vec::from_iter((1..=number).map(|file| desk.read(&format!("{number}/{file:04}.out"))));
        assert_eq!(fs::read_dir(desk.path(&number.to_string())).unwrap().count(), number);
        assert_eq!(
            desk.run(&format!("count g {flags} --threads 1")).says("in 23 mazes").out(),
            files.join("\n")
        );
        let rows = Vec::from_iter(files.iter().map(|file| Vec::from_iter(file.lines())));
        assert_eq!(desk.run(&format!("count g {flags} --json")).json()["mazes"], json!(rows));
    }
    desk.run("check g 30/0030.out").success().prints("8 leaves");
    for flags in ["--distinct", "--sample 1 --distinct", "--list 1 --sample 1", "--list 1 --seed 2", "-o x"] {
        desk.run(&format!("count g {flags}")).code(2);
    }
}

#[test]
fn a_list_keeps_a_better_maze_sets_other_files_aside_and_names_those_that_are_left() {
    let old = [("m/0001.out", BEST_MAZE), ("m/0002.out", "notes"), ("m/0003.out", "more notes")];
    let desk = Desk::with(&[&[("g", GARDEN)], &old[..]].concat());
    desk.run("count g --leaves 4 --list 2 -o m")
        .success()
        .says("1 file holds a better maze")
        .says("0003.out and any later");
    assert_eq!(
        ["m/0001.out", "m/0002.out.1", "m/0003.out"].map(|name| desk.read(name)),
        old.map(|(_, text)| text)
    );
    assert_eq!(desk.run("count g --leaves 4 --list 2 -o m --json").json()["kept"], json!([1]));
    desk.write("n/00003.out", GARDEN);
    desk.run("count g --list 10000 -o n").code(2).says("00003.out: it holds a garden");
    assert!(!desk.path("n/00001.out").exists());
    desk.run("check g m/0002.out").success().prints("4 leaves");
    desk.run("count g --list 1 -o g").code(2).says("a file has that name");
}

#[test]
fn a_list_that_would_fill_the_memory_ends_there() {
    let desk = Desk::with(&[("g", GARDEN)]);
    let report = desk.run("count g --sample 1000000 --json --memory 1").code(3).says("memory limit").json();
    assert_eq!(report["listed"], report["mazes"].as_array().unwrap().len());
}

#[test]
fn the_map_marks_cells_that_are_always_or_never_open_and_its_table_has_the_shares() {
    let desk = Desk::with(&[("g", "...#.\n#.###\n#.###\n"), ("m.csv", "0,1\n")]);
    desk.run("count g --map m.csv").success().prints("3 leaves, in 2 mazes").says("m.csv.1");
    assert_eq!(desk.read("m.csv"), "1,1,1,0,0\n0,1,0,0,0\n0,0.5,0,0,0\n");
    for name in ["m.csv", "m.png", "m.svg"].repeat(2) {
        assert_eq!(desk.run(&format!("count g --map {name}")).success().err(), "");
    }
    desk.run("count g --leaves 9 --map m.svg").success().says("no map");
    let svg = desk.read("m.svg");
    let cells =
        [r##"#7fd0f5" d="M0 0.5h3M1 1.5h1""##, r##"#3a6f52" d="M4 0.5h1""##, r##"#ffb650" d="M1 2.5h1""##];
    assert!(
        cells.iter().chain(&["always open", "3 leaves, in 2 mazes"]).all(|part| svg.contains(part)),
        "{svg}"
    );
    desk.run("count g --map m.txt").code(2).says("must end in .png");
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_reference_counts_agree() {
    for line in fs::read_to_string(shared("cases/counts.txt")).unwrap().lines() {
        let [leaves, count, rows] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let run = Desk::with(&[]).feed("count - --time 1e6", rows.replace('/', "\n"));
        run.success().prints(&format!("{leaves} leaves, in {count} maze"));
    }
}
