//! Zips in place of folders, and mazes under other names.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{BEST_MAZE, Desk, GARDEN, MAZE, Printed, column, random_garden};

pub(crate) fn zipped<T: AsRef<[u8]>>(files: impl IntoIterator<Item = (impl ToString, T)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// With these bytes so far into each entry's record in the index.
fn with_field(offset: usize, bytes: &[u8], mut zip: Vec<u8>) -> Vec<u8> {
    let records: Vec<_> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    records.into_iter().for_each(|at| zip[at + offset..][..bytes.len()].copy_from_slice(bytes));
    zip
}

fn claiming(size: u32, zip: Vec<u8>) -> Vec<u8> {
    with_field(24, &size.to_le_bytes(), zip)
}

#[test]
fn each_zip_that_pack_writes_scores_as_its_folder() {
    let desk = Desk::with(&[]);
    (1..4).for_each(|n| desk.write(&format!("in/0{n}.in"), random_garden(4 + n, 6, 0.1)));
    let leaves = column(&desk.run("solve in -o out --json").success().json(), "leaves");
    let patterns =
        [("m{n}", -1), ("{name}.txt", 0), ("{nn}_v2.txt", 0), ("day{n}-2017.out", 1), ("{n}_{name}", 1)];
    for (names, shift) in [("cms", 0), ("cms", 2), ("codeforces", 1)].into_iter().chain(patterns) {
        desk.run(&format!("pack in out -o z --names {names} --shift {shift}")).success();
        let run = desk.run(&format!("score in z --shift {shift} --json")).success();
        assert_eq!((column(&run.json(), "leaves"), run.err()), (leaves.clone(), String::new()), "{names}");
    }
    desk.run("pack in z -o z").code(2).says("would write over");
}

#[test]
fn gardens_in_a_zips_top_folder_are_solved_and_nothing_is_extracted() {
    let desk = Desk::with(&[]);
    let others = [
        ("__MACOSX/set/._1.in", "\0"),
        (".DS_Store", "\0"),
        ("set/", ""),
        ("../1.in", GARDEN),
        ("README", ""),
    ];
    for (number, top) in ["set/", "./set/", "set\\", "/a/b/"].into_iter().enumerate() {
        let gardens = ["10.in", "2.in", "old/3.in"].map(|name| (format!("{top}{name}"), GARDEN));
        desk.write("z", zipped(gardens.into_iter().chain(others.map(|(name, text)| (name.into(), text)))));
        let run = desk.run(&format!("solve z -o out{number} --json")).success();
        assert_eq!(column(&run.json(), "name"), json!(["2.in", "10.in"]), "{top}");
        desk.run("score z z").says("skipped old: a folder");
        assert_eq!(std::fs::read_dir(desk.path(&format!("out{number}"))).unwrap().count(), 2);
    }
    desk.run("solve z -o z").code(2).says("a file has that name");
    desk.run("solve z -o out --log z").code(2).says("cannot write z");
}

#[test]
fn a_zip_past_a_limit_or_damaged_is_refused() {
    let desk = Desk::with(&[("in/1.in", GARDEN)]);
    let mazes = |count| zipped((1..=count).map(|number| (format!("{number}.out"), MAZE)));
    for (zip, cause) in [
        (mazes(10_001), "the limit is 10000"),
        (claiming(70 << 20, mazes(1)), "1.out is over 65 MiB"),
        (claiming(60 << 20, mazes(20)), "over 1 GiB in all"),
        (with_field(10, &[12], mazes(1)), "1.out is compressed in an unusual way"),
        (mazes(1)[..60].to_vec(), "neither a folder nor a readable zip"),
    ] {
        desk.write("z", zip);
        desk.run("score in z").code(2).says(cause);
    }
    desk.write("z", claiming(5, mazes(1)));
    desk.run("score in z").code(1).prints("cannot read z/1.out");
}

#[test]
fn a_maze_is_found_by_its_number_or_stem_and_a_garden_is_never_taken_for_one() {
    for name in ["output_01.txt", "01.out", "nowruz1.out.txt", "output1.txt", "NOWRUZ1.ANS", "1.txt"] {
        let desk =
            Desk::with(&[("in/nowruz1.in.txt", GARDEN), ("out/7.out", MAZE), ("out/run1.log", "done.")]);
        ["01.in", "input_01.txt", "001.out"]
            .iter()
            .for_each(|name| desk.write(&format!("out/{name}"), GARDEN));
        desk.write("out/headless1.txt", &GARDEN[6..]);
        desk.write(&format!("out/{name}"), MAZE);
        let run = desk.run("score in out").success();
        run.prints("8.00").says("7.out matches no garden").says("01.in: a garden");
        desk.write(&format!("in/{name}"), MAZE);
        desk.run("score in in").success().prints("8.00");
    }
}

#[test]
fn our_own_name_comes_first_and_two_others_are_an_error_that_names_both() {
    let desk = Desk::with(&[("in/a1.in", GARDEN), ("out/01.out", MAZE), ("out/output1.txt", MAZE)]);
    desk.run("score in out").code(2).prints("01.out and ").prints("output1.txt could each");
    for command in ["pack in out -o z", "solve in -o out", "compare in out"] {
        desk.run(command).code(2).says("01.out and ").says("output1.txt could each");
    }
    desk.write("out/a1.out", BEST_MAZE);
    desk.run("score in out").success().prints("10.00").says("a1.out comes first");
    desk.write("in/b1.in", GARDEN);
    ["01.out", "output1.txt"]
        .iter()
        .for_each(|name| std::fs::remove_file(desk.path("out").join(name)).unwrap());
    desk.run("score in out").success().prints("b1.out is missing");
}

#[test]
fn a_folder_run_goes_on_from_any_name_and_writes_under_ours() {
    let desk = Desk::with(&[("in/a1.in", &random_garden(60, 60, 0.1))]);
    let best = desk.run("solve in/a1.in --passes 3").success().out();
    desk.write("out/output_01.txt", &best);
    desk.run("solve in -o out --passes 0").success().prints("+0");
    assert_eq!([desk.read("out/a1.out"), desk.read("out/output_01.txt")], [best.clone(), best]);
}

#[test]
fn mazes_of_other_gardens_with_the_same_number_do_not_stop_a_folder_run() {
    let desk =
        Desk::with(&[("in/c1.in", &random_garden(6, 6, 0.1)), ("out/a1.out", MAZE), ("out/b1.out", MAZE)]);
    desk.run("solve in -o out").success().says("cannot go on from");
    assert_eq!([desk.read("out/a1.out"), desk.read("out/b1.out")], [MAZE; 2]);
}

#[test]
fn a_spare_copy_is_no_other_gardens_maze_and_a_name_among_other_words_needs_the_rocks() {
    let other = random_garden(6, 6, 0.1);
    let desk =
        Desk::with(&[("in/1.in", GARDEN), ("in/2.in", &other), ("in/3.in", GARDEN), ("in/park", GARDEN)]);
    desk.write("in/lawn", &other);
    for name in ["1.out", "1_v2.out", "1.out.3", "3.out.bak", "output3.txt~", "my_park.txt", "my_lawn.txt"] {
        desk.write(&format!("out/{name}"), MAZE);
    }
    let run = desk.run("score in out --json").success();
    assert_eq!(column(&run.says("3.out.bak: a spare copy").json(), "leaves"), json!([4, 0, 0, 0, 4]));
    desk.run("pack in out -o z").success();
}

#[test]
fn a_folder_run_goes_on_from_a_better_maze_behind_our_own_name() {
    let desk = Desk::with(&[("in/1.in", &random_garden(60, 60, 0.1))]);
    let [worse, best] = [0, 3].map(|passes| desk.run(&format!("solve in/1.in --passes {passes}")).out());
    desk.write("out/output_01.txt", &best);
    for own in ["", "junk", &worse] {
        desk.write("out/1.out", own);
        desk.run("solve in -o out --passes 0").success();
        assert_eq!(desk.read("out/1.out"), best);
    }
}

#[test]
fn another_gardens_maze_under_our_name_is_renamed_and_not_replaced() {
    let desk = Desk::with(&[("in/2.in", &random_garden(6, 6, 0.1))]);
    for (command, spare) in [("solve in -o a", "a/2.out.1"), ("compare in a -o b", "b/2.out.1")] {
        desk.write(&spare[..7], BEST_MAZE);
        desk.run(command).success().says("2.out.1");
        assert_eq!(desk.read(spare), BEST_MAZE);
    }
    assert_eq!(desk.read("a/2.out"), desk.read("b/2.out"));
}

#[test]
fn the_one_folder_that_holds_the_mazes_is_read_and_several_are_named() {
    let desk = Desk::with(&[("in/01.in", GARDEN), ("top/LICENSE", "MIT"), ("top/mazes/01.out", MAZE)]);
    desk.write("up", zipped([("../mazes/", ""), ("../mazes/01.out", MAZE)]));
    desk.write(
        "deep",
        zipped([("top/LICENSE", "MIT"), ("top/mazes/01.out", MAZE), ("top/mazes/old/01.out", "")]),
    );
    ["top/nohup.out", "top/bin/a.out"].iter().for_each(|stray| desk.write(stray, ".x"));
    for mazes in ["up", "deep", "top", "."] {
        desk.run(&format!("score in {mazes}")).success().prints("8.00");
    }
    desk.write("top/more/01.out", BEST_MAZE);
    desk.write("both", zipped([("a/01.out", MAZE), ("b/c/01.out", MAZE)]));
    desk.run("score in top").code(2).says("mazes and top").says("more each hold mazes");
    desk.run("score in both").code(2).says("both/a and both/b/c each hold mazes");
}

#[test]
fn a_name_in_shift_jis_or_with_decomposed_accents_is_found() {
    let other = random_garden(6, 6, 0.1);
    let desk = Desk::with(&[
        ("in/表1.in", GARDEN),
        ("in/jardín.in", GARDEN),
        ("in/2.in", GARDEN),
        ("in/表.in", &other),
    ]);
    let overgrown = nowruz::Maze::overgrown(&other.parse().unwrap()).unwrap().to_string();
    let mut zip =
        zipped([("@@1.out", MAZE), ("jardi\u{301}n.out", MAZE), ("2.out", MAZE), ("@@.out", &overgrown)]);
    while let Some(at) =
        zip.windows(3).position(|bytes| [b"@@1", b"@@."].contains(&bytes.try_into().unwrap()))
    {
        zip[at..at + 2].copy_from_slice(b"\x95\\");
    }
    desk.write("z", zip);
    assert_eq!(column(&desk.run("score in z --json").success().json(), "valid"), json!(vec![true; 4]));
    desk.write("лес/лес.out", MAZE);
    desk.run("score in лес").success().says("matches no garden");
    for names in [["jardi\u{301}n.out", "jardín.out"], ["a/2.out", "a\\2.out"], ["./2.out", "2.out"]] {
        desk.write("z", zipped(names.map(|name| (name, MAZE))));
        desk.run("score in z").code(2).says("two of its entries have the name");
    }
}

#[test]
fn a_zip_that_was_meant_to_be_split_is_solved() {
    let desk = Desk::with(&[]);
    desk.write("z", [&b"PK\x07\x08"[..], &zipped([("1.in", GARDEN)])].concat());
    desk.run("solve z -o out").success().prints("10.00");
}
