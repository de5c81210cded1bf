//! `nowruz export`

use crate::support::{Desk, GARDEN, Printed, random_garden};

#[test]
fn names_show_the_cell_and_the_role() {
    let desk = Desk::with(&[("g", GARDEN)]);
    desk.run("export g -o m.LP").success();
    assert!(
        desk.read("m.LP").contains("\n role_r1c1: + inner_r1c1 + leaf_r1c1_r1c2 + leaf_r1c1_r2c1 <= 1\n")
    );
    desk.run("export g -o m --format mps").success();
    assert!(desk.read("m").contains("\n leaf_r1c1_r1c2 role_r1c1 1\n"));
    assert!(desk.read("m").contains("\n leaves objective -1\n") && !desk.read("m").contains("OBJSENSE"));
}

#[test]
fn a_model_is_the_same_each_time_and_has_no_long_line() {
    let desk = Desk::with(&[("g", &random_garden(30, 40, 0.1))]);
    for name in ["m.lp", "m.mps"] {
        let model = || {
            desk.run(&format!("export g -o {name}")).success();
            desk.read(name)
        };
        assert_eq!(model(), model());
        assert!(desk.read(name).lines().all(|line| line.len() < 255));
    }
}

#[test]
fn what_cannot_be_exported_costs_no_file() {
    let desk = Desk::with(&[("g.lp", GARDEN), ("big", &random_garden(257, 256, 0.0)), ("m.lp", "old")]);
    desk.run("export big -o m.lp").code(2).says("65792 free cells, and the limit for a model is 65536");
    desk.run("export g.lp -o m.txt").code(2).says("end it in .lp or .mps");
    desk.run("export g.lp -o g.lp").code(2).says("write over the input");
    assert_eq!([desk.read("m.lp"), desk.read("g.lp")], ["old", GARDEN]);
}
