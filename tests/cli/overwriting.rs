//! The one rule for what an output may overwrite.

use std::fs;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, random_garden};
use crate::zips::zipped;

/// Each writes to `f.svg`.
const WRITERS: [&str; 9] = [
    "solve g -o f.svg",
    "exact g -o f.svg",
    "check g out/1.out --lenient -o f.svg",
    "pack in out -o f.svg",
    "export g --format lp -o f.svg",
    "render g -o f.svg",
    "solve g --log f.svg",
    "solve in -o new --log f.svg",
    "bound g --certificate f.svg",
];

fn desk_with(file: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(&[("g", GARDEN), ("in/1.in", GARDEN), ("out/1.out", MAZE)]);
    desk.write("f.svg", file);
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

#[test]
fn no_writer_touches_a_garden_with_a_header_even_by_force() {
    for garden in ["2 3\n...\n.#.\n", "Title\n9 9 5\n...\n.#.\n", "2,3,1\n...\n.#\n", "1 1\n#"] {
        let desk = desk_with(garden);
        for writer in WRITERS {
            desk.run(&format!("{writer} --force")).code(2).says("f.svg: it holds a garden");
        }
        assert_eq!(desk.read("f.svg"), garden);
    }
    // This garden is its own best maze.
    Desk::with(&[("g", "1 3\n..."), ("copy", "1 3\n...")])
        .run("solve g -o copy")
        .code(2)
        .says("holds a garden");
}

#[test]
fn every_writer_sets_anything_else_aside_unless_it_is_forced() {
    let invalid = MAZE.replace("XX", "..").replace(".X.X", "....");
    let drawing = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\">\n<title>Mine</title></svg>";
    let texts = ["..\n.X\n", "...\n.#.\n", &invalid, "notes", drawing].map(|text| text.as_bytes().to_vec());
    for file in texts.into_iter().chain([zipped([("thesis.tex", "text")])]) {
        for writer in WRITERS {
            let desk = desk_with(&file);
            desk.write("f.svg.1", "taken");
            desk.run(writer).success().says("is now f.svg.2");
            assert!(
                bytes(&desk, "f.svg.2") == file
                    && bytes(&desk, "f.svg") != file
                    && desk.read("f.svg.1") == "taken"
            );
        }
    }
    for writer in WRITERS {
        let desk = desk_with("notes");
        desk.run(&format!("{writer} --force")).success();
        assert!(bytes(&desk, "f.svg") != b"notes" && !desk.path("f.svg.1").exists(), "{writer}");
    }
}

#[test]
fn a_writer_replaces_its_own_earlier_output_and_no_other_kind() {
    for writer in WRITERS.into_iter().filter(|writer| !writer.contains("new")) {
        let desk = desk_with("");
        for _ in 0..2 {
            desk.run(writer).success();
        }
        assert!(!desk.path("f.svg.1").exists(), "{writer}");
        desk.run(WRITERS[if writer.starts_with("pack") { 8 } else { 3 }]).success().says("is now f.svg.1");
    }
    let desk = desk_with("");
    for writer in [
        "render g -o p.png",
        "render g out/1.out --loss -o p.png",
        "render g --legend -o f.svg",
        "render g -o f.svg",
    ] {
        assert!(!desk.run(writer).success().err().contains("is now"), "{writer}");
    }
}

#[test]
fn a_zip_with_more_or_better_mazes_is_set_aside() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", GARDEN), ("one/1.out", BEST_MAZE)]);
    for (folder, maze) in [("best", BEST_MAZE), ("worse", MAZE)] {
        (1..3).for_each(|number| desk.write(&format!("{folder}/{number}.out"), maze));
    }
    for (mazes, is_set_aside) in
        [("worse", false), ("best", false), ("one", true), ("best", false), ("worse", true)]
    {
        let run = desk.run(&format!("pack in {mazes} -o z")).success();
        assert_eq!(run.err().contains("is now"), is_set_aside, "{mazes}");
    }
    desk.write("one/2.out", MAZE);
    desk.run("pack in best -o z").success();
    desk.run("pack in one -o z --names codeforces").success().says("is now");
    desk.run("score in z.1").success().prints("20.00");
}

#[test]
fn a_stronger_certificate_or_one_for_another_garden_is_set_aside() {
    let garden = random_garden(9, 12, 0.15);
    let mirrored: String =
        garden.lines().skip(1).map(|row| row.chars().rev().chain(['\n']).collect::<String>()).collect();
    let desk = Desk::with(&[("g", &garden), ("mirrored", &mirrored)]);
    let steps = [
        ("g --time 0", false),
        ("g --time 0.3", false),
        ("g --time 0", true),
        ("g --time 0.3", false),
        ("mirrored --time 0.3", true),
    ];
    for (arguments, is_set_aside) in steps {
        let run = desk.run(&format!("bound {arguments} --certificate c")).success();
        assert_eq!(run.err().contains("is now"), is_set_aside, "{arguments}");
    }
}

#[test]
fn the_log_of_a_run_that_goes_on_leaves_the_earlier_one() {
    let desk = desk_with("");
    for (command, log) in
        [("solve g -o m --resume", "a"), ("solve g --start m", "c"), ("solve in -o new", "b")]
    {
        desk.run(&format!("{command} --log {log}")).success();
        let earlier = desk.read(log);
        desk.run(&format!("{command} --log {log}")).success().says("an earlier log");
        assert_eq!(desk.read(&format!("{log}.1")), earlier);
    }
    for input in ["in/1.in", "new/1.out"] {
        desk.run(&format!("solve in -o new --log {input}")).code(2).says("would write over the input");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_another_gardens_maze_is_set_aside_and_that_maze_stays_where_it_is() {
    for (command, force) in
        itertools::iproduct!(["solve in -o new", "compare in out -o new"], ["", "--force"])
    {
        let desk = desk_with("");
        desk.write("new/other.out", "..\n.X\n");
        std::os::unix::fs::symlink("other.out", desk.path("new/1.out")).unwrap();
        desk.run(&format!("{command} {force}")).success();
        assert!(
            desk.read("new/other.out") == "..\n.X\n"
                && desk.path("new/1.out.1").is_symlink() == force.is_empty()
        );
        desk.run("check g new/1.out").success();
    }
}
