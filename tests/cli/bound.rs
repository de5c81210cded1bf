//! `nowruz bound`, and the bound beside other answers.

use nowruz::Budget;

use crate::reference::optima;
use crate::support::{Desk, GARDEN, Printed, field_in_rock, random_garden};

#[test]
fn the_statements_example_has_at_most_five_leaves() {
    Desk::with(&[("g", GARDEN)]).run("bound g").success().prints("at most 5 leaves");
}

#[test]
fn a_garden_without_two_free_neighbours_has_bound_zero() {
    for garden in ["#", ".", ".#\n#."] {
        assert_eq!(Desk::with(&[]).feed("bound - --json", garden).success().json()["bound"], 0);
    }
}

#[test]
fn no_time_at_all_still_gives_a_true_bound() {
    let desk = Desk::with(&[("g", &random_garden(90, 70, 0.1))]);
    let solved = desk.run("solve g --passes 20 --json").success().json();
    let [leaves, bound] = ["leaves", "bound"].map(|field| solved[field].as_u64().unwrap());
    let instant = desk.run("bound g --time 0 --json").success().json()["bound"].as_u64().unwrap();
    assert!(leaves < bound && bound < leaves * 103 / 100 && bound < instant && instant < 90 * 70 * 35 / 100);
    assert_eq!(solved["optimal"], false);
}

#[test]
fn a_garden_of_many_blocks_gets_a_close_bound() {
    let garden = random_garden(600, 1000, 0.2).parse().unwrap();
    let mut options = nowruz::Options::default();
    options.passes = Some(12);
    let solution = nowruz::solve(&garden, &options, &Budget::unlimited(), &mut ());
    let solution = solution.unwrap();
    assert!((solution.maze.leaves()..solution.maze.leaves() * 104 / 100).contains(&solution.bound));
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_bound_is_never_under_a_proved_optimum() {
    for (garden, optimum) in optima(&["tiny", "small", "medium", "large"]) {
        let bound = nowruz::Run::new(&garden.parse().unwrap(), 0)
            .bound_in_rounds(256, &Budget::unlimited(), &mut ())
            .bound;
        assert!((optimum..=optimum + 3).contains(&u64::from(bound)), "{bound} for {garden}");
    }
}

#[test]
fn solve_stops_at_a_proof_however_much_time_it_has() {
    let run = Desk::with(&[("g", &random_garden(9, 12, 0.1))]).run("solve g --time 1e6 --json").success();
    let report = run.says("optimal").json();
    assert!(report["optimal"] == true && report["bound"] == report["leaves"]);
}

#[test]
fn a_garden_too_long_for_a_quick_proof_still_gets_a_close_bound() {
    let report =
        Desk::with(&[]).feed("solve - --passes 40 --json", random_garden(4, 1000, 0.0)).success().json();
    assert!(report["bound"].as_u64().unwrap() * 100 < report["leaves"].as_u64().unwrap() * 103);
}

#[test]
fn a_small_field_in_a_big_rock_is_proved() {
    let desk = Desk::with(&[("g", &field_in_rock(14, 1000))]);
    let report = desk.run("solve g -o m --time 1e6 --json").success().json();
    assert!(report["leaves"] == 64 && report["optimal"] == true);
}

#[test]
fn a_share_of_zero_leaves_only_the_count_and_says_so_but_small_gardens_are_still_proved() {
    let desk =
        Desk::with(&[("in/big.in", &random_garden(90, 70, 0.1)), ("small", &random_garden(9, 12, 0.1))]);
    let instant = desk.run("bound in/big.in --time 0 --json").success().says("only counts cells").json();
    for limit in ["--passes 5", "--time 0.1"] {
        let run = desk.run(&format!("solve in/big.in {limit} --bound-share 0 --json")).success();
        assert_eq!(run.says("only counts cells; `nowruz bound").json()["bound"], instant["bound"]);
    }
    desk.run("solve in -o out --passes 1 --bound-share 0")
        .success()
        .prints("only counts cells")
        .says("nowruz bound");
    assert!(!desk.run("solve in/big.in --passes 1").success().err().contains("counts"));
    assert_eq!(desk.run("solve small --bound-share 0 --json").success().json()["optimal"], true);
    desk.run("solve small --bound-share 1.5").code(2).says("from 0 to 1");
}

#[test]
fn prices_that_had_their_turn_and_lost_to_the_count_are_not_advised() {
    let pillars = (".".repeat(101) + "\n" + &".#".repeat(50) + ".\n").repeat(50) + &".".repeat(101);
    let desk = Desk::with(&[("g", &pillars)]);
    let counted = desk.run("bound g --time 0 --json").success().says("gives a closer one").json();
    let run = desk.run("solve g --passes 2 --json").success();
    assert!(run.json()["bound"] == counted["bound"] && !run.err().contains("closer"), "{}", run.err());
}

#[test]
fn many_small_fields_get_a_priced_bound_or_a_proof() {
    let row = ".......#".repeat(8) + "\n";
    let desk = Desk::with(&[("g", &(row.repeat(7) + &"#".repeat(64) + "\n").repeat(8))]);
    let report = desk.run("solve g --passes 8 --json").success().json();
    assert!(report["leaves"] == 16 && report["bound"].as_u64().unwrap() <= 17, "{report}");
    assert_eq!(desk.run("solve g --time 1e6 --json").success().json()["optimal"], true);
}
