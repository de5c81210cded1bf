//! Bounds and proofs among walls.

use serde_json::json;

use crate::reference::shared;
use crate::support::{Desk, Printed};

/// Nine rooms of 7 x 7, whose optimum the frontier search without tiles confirms.
const ROOMS: &str = "generate 23 23 --kind rooms --seed 1 --k 1";
const OPTIMUM: u64 = 139;

fn desk_with(command: &str) -> Desk {
    Desk::with(&[("g", &Desk::with(&[]).run(command).success().out())])
}

fn bound(desk: &Desk, command: &str) -> u64 {
    desk.run(&format!("{command} --json")).success().json()["bound"].as_u64().unwrap()
}

#[test]
fn bound_turns_to_tiles_by_counts_on_any_threads() {
    let desk = desk_with(ROOMS);
    let [priced, one, two] = ["15", "64 --threads 1", "64 --threads 2"]
        .map(|flags| bound(&desk, &format!("bound g --rounds {flags}")));
    assert!(
        one == two && (OPTIMUM..=OPTIMUM + 1).contains(&one) && priced > OPTIMUM + 4,
        "{priced} {one} {two}"
    );
}

#[test]
fn solve_turns_to_tiles_within_its_share() {
    let desk = desk_with("generate 47 47 --kind rooms --seed 1 --k 1");
    let [small, large, again] = ["0.33", "0.95 --threads 1", "0.95"]
        .map(|flags| bound(&desk, &format!("solve g --passes 16 --bound-share {flags}")));
    assert!(large == again && large + 10 < small, "{small} {large} {again}");
}

#[test]
fn a_certificate_that_lacks_the_proof_comes_with_its_own_bound_and_a_note() {
    let desk = desk_with("generate 55 55 --kind rooms --seed 1 --k 1");
    let run = desk.run("exact g -o m --certificate c.zip --json").code(3);
    let report = run.says("proved that the maze is optimal, but its certificate shows only").json();
    assert_eq!((&report["optimal"], &report["lowest_bound"]), (&json!(false), &report["leaves"]));
    assert_eq!(report["bound"], bound(&desk, "verify g c.zip"));
}

#[test]
fn equal_regions_are_proved_once_and_each_is_in_the_certificate() {
    let row = |row: usize| (0..450).map(move |col| if row % 9 == 8 || col % 9 == 8 { '#' } else { '.' });
    let desk =
        Desk::with(&[("g", &(0..45).flat_map(|number| row(number).chain(['\n'])).collect::<String>())]);
    let report = desk.run("solve g --passes 2 --json").success().json();
    assert_eq!((&report["leaves"], &report["optimal"]), (&json!(20), &json!(true)));
    let certified = bound(&desk, "bound g --rounds 32 --certificate c.zip");
    assert!(certified == bound(&desk, "verify g c.zip") && certified < 25);
}

#[test]
fn exact_takes_rooms_and_a_band_that_are_far_wider_than_a_sweep() {
    let row = |row: usize| (0..90usize).map(move |col| if row.abs_diff(col) <= 2 { '.' } else { '#' });
    let band =
        Desk::with(&[("g", &(0..90).flat_map(|number| row(number).chain(['\n'])).collect::<String>())]);
    for desk in [band, desk_with("generate 53 53 --kind rooms --pitch 6 --seed 1 --k 1")] {
        let report = desk.run("exact g --time 600 --json").success().json();
        assert_eq!((&report["optimal"], &report["method"]), (&json!(true), &json!("frontier")));
    }
}

/// HiGHS would take these gardens, and use up its time on each.
#[cfg(not(feature = "highs"))]
#[test]
fn cross_check_holds_both_sums_against_the_other_methods() {
    let run = Desk::with(&[])
        .run("cross-check --random 3 --kind rooms --size 26,28 --kept --seed 1 --time 600 --json");
    let report = run.success().json();
    assert_eq!([&report["proved"], &report["faults"], &report["gardens"][2]["cols"]], [3, 0, 28]);
    let results =
        report["gardens"].as_array().unwrap().iter().flat_map(|it| it["results"].as_array().unwrap());
    for method in ["tiles", "parts"] {
        assert!(results.clone().any(|result| result["method"] == method && result["bound"].is_u64()));
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_reference_gardens_with_walls_have_their_optima_under_a_close_sum() {
    for (name, optimum) in
        [("walled/small-rooms.in", 390), ("walled/small-hotel.in", 253), ("maps/room-64-64-8.map", 991)]
    {
        let file = std::fs::read(shared("cases").join(name)).unwrap();
        let desk = Desk::with(&[("g", &Desk::with(&[]).feed("import - --k 1", file).success().out())]);
        assert_eq!(bound(&desk, "exact g --time 600"), optimum);
        assert!((optimum..=optimum + 2).contains(&bound(&desk, "bound g --rounds 64")), "{name}");
    }
}
