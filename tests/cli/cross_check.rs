//! `nowruz cross-check`

use crate::support::{Desk, GARDEN, Printed, random_garden};

#[test]
fn all_methods_agree_on_random_gardens() {
    let report = Desk::with(&[]).run("cross-check --random 60 --seed 1 --time 600 --json").success().json();
    let counts =
        ["checked", "proved", "heuristic_short", "faults"].map(|field| report[field].as_u64().unwrap());
    assert_eq!(counts, [60, 60, 0, 0]);
}

#[test]
fn a_garden_beyond_the_proofs_is_no_fault() {
    let desk = Desk::with(&[("small", GARDEN), ("big", &random_garden(60, 60, 0.1))]);
    desk.run("cross-check small big --time 0.5").success().prints("no proof").prints("2 gardens, 1 proved");
}

#[test]
fn there_must_be_something_to_check() {
    Desk::with(&[]).run("cross-check").code(2);
}
