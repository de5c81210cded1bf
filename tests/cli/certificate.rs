//! `--certificate`, and `nowruz verify`.

use std::io::{Cursor, Read, Write};

use nowruz::certificate::verify;
use nowruz::exact::{self, Method};
use nowruz::{Budget, Garden, Size, generate};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::reference::optima;
use crate::support::{Desk, GARDEN, MAZE, Printed, checkout, random_garden};

/// The entries of a certificate.
#[derive(Clone)]
struct Opened {
    header: Value,
    prices: Vec<u8>,
}

impl Opened {
    fn of(garden: &str, rounds: u32) -> Self {
        let desk = Desk::with(&[("g", garden)]);
        desk.run(&format!("bound g --rounds {rounds} --certificate c")).success();
        let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("c")).unwrap()).unwrap();
        let (mut header, mut prices): (Value, _) =
            (serde_json::from_reader(zip.by_name("certificate.json").unwrap()).unwrap(), vec![]);
        zip.by_name("prices.bin").unwrap().read_to_end(&mut prices).unwrap();
        // Without kept cells and parts, it is a file of version 1.
        header["version"] = json!(1);
        Self { header, prices }
    }

    fn zipped(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in
            [("certificate.json", self.header.to_string().as_bytes()), ("prices.bin", &self.prices)]
        {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn bound(&self, garden: &Garden) -> u32 {
        verify(garden, Cursor::new(self.zipped())).unwrap().bound
    }
}

#[test]
fn the_verified_bound_is_the_printed_one_at_any_time_and_with_any_regions() {
    let gardens = [
        (1, 1, 0.0),
        (1, 9, 0.0),
        (40, 1, 0.1),
        (17, 33, 0.0),
        (120, 90, 0.15),
        (70, 70, 0.45),
        (600, 7, 0.1),
    ];
    for ((rows, cols, rocks), seconds) in itertools::iproduct!(gardens, [0.0, 0.01, 0.15]) {
        let desk = Desk::with(&[("g", &random_garden(rows, cols, rocks))]);
        let printed = desk.run(&format!("bound g --time {seconds} --certificate c")).success().out();
        assert_eq!(desk.run("verify g c").success().out(), printed, "{rows} x {cols} in {seconds} s");
    }
}

#[test]
fn with_a_maze_it_gives_the_leaves_and_the_gap() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE), ("ring", &GARDEN[6..])]);
    desk.run("bound g --certificate c").success().prints("at most 5");
    desk.run("verify g c m").success().prints("at most 5 leaves\nthe maze has 4 leaves, gap 1 (20.00%)");
    let report = desk.feed("verify g - m --json", std::fs::read(desk.path("c")).unwrap()).success().json();
    assert_eq!(
        report,
        json!({"bound": 5, "leaves": 4, "gap": 1, "optimal": false, "impossible": false, "limit": null})
    );
    desk.run("verify g c ring").code(1).says("cycle");
    for flags in ["--certificate g", "--certificate new --log new", "--certificate nowhere/c"] {
        desk.run(&format!("bound g {flags}")).code(2).says("cannot write");
    }
    for flags in
        ["--certificate new -o new", "-o new --certificate log --log log", "--start m --certificate m"]
    {
        desk.run(&format!("exact g {flags}")).code(2).says("cannot write");
    }
}

#[test]
fn a_proof_of_exact_or_solve_is_verified_as_optimal_unless_a_limit_comes_first() {
    let desk = Desk::with(&[("g", &random_garden(14, 14, 0.0))]);
    for command in ["exact", "solve --time 1000", "solve --passes 1000"] {
        desk.run(&format!("{command} g -o m --certificate c")).success().says("bound 64, gap 0, optimal");
        desk.run("verify g c m")
            .success()
            .prints("at most 64 leaves\nthe maze has 64 leaves, gap 0, optimal");
    }
    assert!(!desk.path("c.1").exists());
    for (flags, limit) in [("--time 0", "time"), ("--memory 1", "memory")] {
        let run = desk.run(&format!("verify g c m --json {flags}")).code(3);
        let report = run.says(&format!("the {limit} limit was reached")).json();
        assert_eq!((&report["limit"], &report["optimal"]), (&json!(limit), &json!(false)));
    }
}

#[test]
fn a_folder_gets_a_proof_for_each_garden() {
    let desk = Desk::with(&[("in/a.in", GARDEN), ("in/b.in", &random_garden(12, 15, 0.1))]);
    desk.run("exact in -o out --certificate out").success();
    for name in ["a", "b"] {
        desk.run(&format!("verify in/{name}.in out/{name}.zip out/{name}.out")).success().prints("optimal");
    }
}

#[test]
fn a_stored_certificate_of_each_version_still_proves_its_bound() {
    for (version, bound) in [(1, 24), (2, 22), (3, 49)] {
        let read =
            |kind| std::fs::read(checkout().join(format!("tests/data/version-{version}.{kind}"))).unwrap();
        assert_eq!(
            verify(&Garden::read(&read("in")).unwrap(), Cursor::new(read("zip"))).unwrap().bound,
            bound
        );
    }
}

#[test]
fn a_file_that_does_not_fit_is_refused_with_the_cause() {
    let text = random_garden(12, 12, 0.1);
    let (good, desk) = (Opened::of(&text, 64), Desk::with(&[("g", &text)]));
    let with = |field: &str, value: Value| {
        let mut changed = good.clone();
        changed.header[field] = value;
        changed.zipped()
    };
    let resized = |length| Opened { prices: vec![0; length], ..good.clone() }.zipped();
    let first = &good.header["regions"][0];
    let cases = [
        (text.clone().into_bytes(), "not a certificate"),
        (good.zipped()[..200].to_vec(), "not a certificate"),
        (with("version", json!(4)), "has version 4"),
        (with("version", json!(2)), "kept.bin"),
        (with("format", json!("other")), "another format"),
        (with("rows", json!(13)), "a garden of 13 x 12"),
        (with("equal_down", json!([1, 2])), "needs 66 prices"),
        (with("equal_down", json!([1e99])), "certificate.json: invalid"),
        (with("regions", json!([[0, u64::MAX]])), "no new region"),
        (with("regions", json!([first, first])), "no new region"),
        (with("padding", json!(" ".repeat(2 << 20))), "longer than"),
        (resized(good.prices.len() - 1), "number of prices"),
        (resized(good.prices.len() + 1), "number of prices"),
    ];
    for (file, cause) in cases {
        desk.feed("verify g -", file).code(2).says(cause);
    }
}

/// Small changes keep the bound so close that a fault would show, and wild ones would show an overflow.
fn assert_no_file_proves_less(text: &str, optimum: u32, rng: &mut Xoshiro256PlusPlus) {
    let (garden, good) = (text.parse().unwrap(), Opened::of(text, 32));
    assert!(good.bound(&garden) >= optimum, "{text}");
    for _ in 0..3 {
        let (mut nudged, mut wild, mut extreme) = (good.clone(), good.clone(), good.clone());
        nudged.prices.iter_mut().for_each(|byte| *byte ^= u8::from(rng.random_ratio(1, 300)));
        rng.fill(&mut wild.prices[..]);
        extreme.prices.iter_mut().for_each(|byte| *byte = [0x80, 0x7f, 0, 0xff][rng.random_range(0..4)]);
        for field in ["equal_right", "equal_down"] {
            wild.header[field] = (0..66).map(|_| rng.random::<i16>()).collect();
            extreme.header[field] = (0..66).map(|_| [i16::MIN, i16::MAX][rng.random_range(0..2)]).collect();
        }
        assert!([nudged, wild, extreme].iter().all(|file| file.bound(&garden) >= optimum), "{text}");
        let mut damaged = good.zipped();
        let place = rng.random_range(0..damaged.len());
        damaged[place] ^= 1 << rng.random_range(0..8);
        assert!(verify(&garden, Cursor::new(damaged)).ok().is_none_or(|it| it.bound >= optimum), "{text}");
    }
}

#[test]
fn no_file_proves_less_than_the_enumerated_optimum() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for seed in 0..30 {
        let garden = generate(Size::new(rng.random_range(2..6), rng.random_range(3..7)).unwrap(), 0.15, seed);
        let optimum =
            exact::solve(&garden, &exact::Options::new(Method::Enumeration), &Budget::unlimited(), &mut ());
        assert_no_file_proves_less(&garden.to_string(), optimum.unwrap().bound, &mut rng);
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn no_file_proves_less_than_a_reference_optimum() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (garden, optimum) in optima(&["small", "medium", "large"]) {
        assert_no_file_proves_less(&garden, optimum as u32, &mut rng);
    }
}
