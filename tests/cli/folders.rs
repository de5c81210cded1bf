//! From a folder of gardens to a zip.

use std::io::{Cursor, Read};

use nowruz::{Garden, check};
use serde_json::{Value, json};

use crate::support::{Desk, GARDEN, MAZE, Printed, column, random_garden};

fn unzipped(desk: &Desk, name: &str) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(std::fs::read(desk.path(name)).unwrap())).unwrap();
    let count = zip.len();
    let entry = |number| {
        let (mut file, mut bytes) = (zip.by_index(number).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
    };
    (0..count).map(entry).collect()
}

fn names(desk: &Desk, zip: &str) -> Vec<String> {
    unzipped(desk, zip).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_messy_folder_becomes_a_zip_of_valid_mazes() {
    let gardens =
        [GARDEN.into(), random_garden(9, 30, 0.1), random_garden(40, 40, 0.2), random_garden(3, 3, 0.0)];
    let desk = Desk::with(&[
        ("in/nowruz1.in.txt", &format!("\u{feff}{}", gardens[0].replace('\n', "\r\n"))),
        ("in/nowruz2 é.IN", &format!("```\n{}```\n", gardens[1])),
        ("in/nowruz10", &gardens[3]),
        ("in/.DS_Store", "\0\0\0\x01Bud1"),
        ("in/__MACOSX/._nowruz1.in", "\0\x05"),
        ("in/README.md", GARDEN),
        ("in/LICENSE.txt", "1. Anyone may use these files."),
        ("in/sample answer.txt", MAZE),
    ]);
    desk.write(
        "in/nowruz3.in",
        format!("\u{feff}{}", gardens[2]).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );

    let run = desk.run("solve in -o new/out --passes 2 --json").success();
    for skipped in [".DS_Store", "__MACOSX", "README.md", "LICENSE.txt", "sample answer.txt"] {
        run.says(&format!("skipped {skipped}"));
    }
    assert_eq!(
        column(&run.json(), "name"),
        json!(["nowruz1.in.txt", "nowruz2 é.IN", "nowruz3.in", "nowruz10"])
    );
    desk.run("pack in new/out -o all.zip").success();
    assert_eq!(names(&desk, "all.zip"), ["output_01.txt", "output_02.txt", "output_03.txt", "output_10.txt"]);
    let judged = gardens.iter().zip(unzipped(&desk, "all.zip"));
    let leaves: Value = judged
        .map(|(garden, (_, maze))| check(&garden.parse::<Garden>().unwrap(), &maze).unwrap().leaves())
        .collect();
    assert_eq!(leaves, column(&run.json(), "leaves"));
}

#[test]
fn a_second_run_goes_on_from_the_first() {
    let desk = Desk::with(&[("in/a.in", &random_garden(80, 80, 0.1))]);
    let first = desk.run("solve in -o in --passes 2 --json").success().json()["gardens"][0].clone();
    let second = desk.run("solve in -o in --passes 2 --json").success().json()["gardens"][0].clone();
    let number = |row: &Value, field: &str| row[field].as_u64().unwrap();
    assert!(number(&second, "gain") > 0);
    assert_eq!(number(&second, "leaves"), number(&first, "leaves") + number(&second, "gain"));
    desk.run("solve in -o in --passes 0").success().prints("+0").prints("bound");
}

#[test]
fn a_bad_garden_shows_in_the_exit_code_and_stops_no_other() {
    let desk = Desk::with(&[
        ("in/1.in", ""),
        ("in/2.in", GARDEN),
        ("in/2.txt", GARDEN),
        ("in/cut off", &GARDEN[..20]),
        ("in/ragged.txt", "..#\n.#"),
        ("in/slip.in", "1 3 2\n.X."),
        ("in/todo.txt", "todo\n..."),
    ]);
    let run = desk.run("solve in -o out --json").code(2);
    run.says("1.in: line 1").says("would share the maze").says("cut off: line");
    assert_eq!(column(&run.json(), "leaves"), json!([0, 5, 0, 0, 0, 0]));
}

#[test]
fn a_missing_or_invalid_maze_scores_nothing_and_has_its_reason() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", GARDEN), ("out/1.out", MAZE)]);
    desk.run("score in out").success().prints("2.out is missing").prints("total").prints("8.00");
    desk.write("out/2.out", MAZE.to_lowercase());
    let report = desk.run("score in out --json").code(1).prints("only the spelling").json();
    assert_eq!((&report["score"], column(&report, "score")), (&json!(8.0), json!([8.0, 0.0])));
}

#[test]
fn pack_warns_of_a_missing_maze_and_refuses_an_invalid_one() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", GARDEN), ("out/1.out", MAZE)]);
    desk.run("pack in out -o one.zip").success().says("2.out is missing");
    assert_eq!(unzipped(&desk, "one.zip"), [("output_01.txt".into(), MAZE.into())]);
    desk.run("pack in out -o out/1.out").code(2).says("would write over");
    desk.write("out/2.out", format!("4 5\n{MAZE}"));
    desk.run("pack in out -o two.zip").code(1).says("is a header");
    assert!(!desk.path("two.zip").exists());
}

#[test]
fn pack_gives_each_size_and_marks_a_file_that_cms_refuses_by_default() {
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/2.in", &random_garden(320, 320, 0.1))]);
    desk.run("solve in -o out --passes 0").success();
    let run = desk.run("pack in out -o z").success();
    run.says("output_01.txt   10.00      24\n").says("max_submission_length to 102720");
    run.says(&format!("z, {} bytes, 10.00 points", desk.path("z").metadata().unwrap().len()));
    assert!(!desk.run("pack in out -o z --names codeforces").success().err().contains("limit"));
}

#[test]
fn an_unreadable_garden_leaves_the_old_zip() {
    let desk =
        Desk::with(&[("in/1.in", GARDEN), ("in/2.in", GARDEN), ("out/1.out", MAZE), ("out/2.out", MAZE)]);
    desk.run("pack in out -o all.zip").success();
    desk.write("in/2.in", &GARDEN[..20]);
    desk.run("pack in out -o all.zip").code(2).says("2.in: line").says("no zip was written");
    assert_eq!(names(&desk, "all.zip").len(), 2);
}

#[test]
fn names_in_the_zip_follow_the_judge_the_pattern_and_the_shift() {
    let desk = Desk::with(&[]);
    for name in ["example", "ioi2017_00", "ioi2017_03"] {
        desk.write(&format!("in/{name}.in"), GARDEN);
        desk.write(&format!("out/{name}.out"), MAZE);
    }
    let packed = |flags: &str| {
        desk.run(&format!("pack in out -o z {flags}")).success();
        names(&desk, "z")
    };
    assert_eq!(packed(""), ["output_03.txt"]);
    assert_eq!(packed("--names codeforces --shift 1"), ["01.out", "04.out"]);
    assert_eq!(packed("--names m{n}.txt --shift -1"), ["m2.txt"]);
    assert_eq!(packed("--names {name}.ans"), ["example.ans", "ioi2017_00.ans", "ioi2017_03.ans"]);
    for pattern in ["fixed.txt", "../{n}", "{x}{n}"] {
        desk.run(&format!("pack in out -o z --names {pattern}")).code(2);
    }
    desk.write("in/other3.in", GARDEN);
    desk.run("pack in out -o z").code(2).says("would both be output_03.txt");
}

#[cfg(unix)]
#[test]
fn a_gardens_name_stays_text_in_the_table_and_the_json() {
    let desk = Desk::with(&[("in/\x1b[2J\n\".in", GARDEN)]);
    let run = desk.run("solve in -o out").success();
    assert!(!run.out().contains('\x1b') && !run.err().contains('\x1b'));
    assert_eq!(column(&desk.run("score in out --json").success().json(), "name"), json!(["\x1b[2J\n\".in"]));
}

#[test]
fn stop_at_k_moves_on_at_full_marks() {
    let garden = random_garden(100, 100, 0.1).replacen('\n', " 2900\n", 1);
    let desk = Desk::with(&[("in/1.in", &garden), ("in/2.in", &garden)]);
    desk.run("solve in -o out --time 1e6 --stop-at-k").success().prints("20.00");
}

#[test]
fn many_gardens_with_one_number_each_get_their_own_maze() {
    let desk = Desk::with(&[]);
    for seed in 1..=300 {
        // Every third has the same rocks, so that only its name tells.
        let garden =
            nowruz::generate(nowruz::Size::new(8, 8).unwrap(), 0.2 * f64::from(seed % 3), seed as u64);
        desk.write(&format!("in/seed{seed}_8x8.in"), garden.to_string());
        desk.write(
            &format!("out/seed{seed}_8x8_v2.out"),
            nowruz::Maze::overgrown(&garden).unwrap().to_string(),
        );
    }
    let run = desk.run("score in out --json").success();
    assert_eq!((column(&run.json(), "valid"), run.err()), (json!(vec![true; 300]), String::new()));
}
