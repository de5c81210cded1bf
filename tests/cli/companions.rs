//! `nowruz lakes`, `tape`, `stones` and `meet`

use std::fs;

use serde_json::json;

use crate::reference::shared;
use crate::support::{Desk, Printed};

#[test]
fn each_prints_its_judges_answer_or_a_witness() {
    let cases = [
        (
            "lakes",
            "3 3 0\n***\n*.*\n***",
            "1\n***\n***\n***\n",
            json!({"answer": 1, "filled": [{"first": [2, 2], "cells": 1}], "map": ["***", "***", "***"]}),
        ),
        ("tape", "2 3\n***\n...", "1\n", json!({"answer": 1, "strips": [{"first": [1, 1], "last": [1, 3]}]})),
        ("stones", "3 2\n1 3\n2 3", "1\n", json!({"answer": 1, "rows": [], "columns": [3]})),
        ("meet", "7 1 4", "6\n", json!({"answer": 6, "point": 4})),
    ];
    for (name, input, answer, witness) in cases {
        let desk = Desk::with(&[("file", input)]);
        assert_eq!(desk.feed(name, input).success().out(), answer);
        assert_eq!(desk.feed(&format!("{name} -"), input).success().out(), answer);
        assert_eq!(desk.run(&format!("{name} file --json")).success().json(), witness);
        desk.feed(name, "2 2 ?").code(2).says("standard input: line 1");
    }
}

#[test]
#[ignore = "needs NOWRUZ_SHARED"]
fn the_reference_cases_get_their_answers() {
    let cases = shared("cases");
    let desk = Desk::with(&[]);
    for name in ["lakes", "tape", "stones", "meet"] {
        let files = fs::read_dir(cases.join(name)).unwrap().map(|entry| entry.unwrap().path());
        let inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
        assert!(!inputs.is_empty());
        for path in inputs {
            let (input, expected) =
                (fs::read_to_string(&path).unwrap(), fs::read_to_string(path.with_extension("ans")).unwrap());
            let output = desk.feed(name, input.as_str()).success().out();
            assert_eq!(output.lines().next(), expected.lines().next(), "{}", path.display());
            if name == "lakes" {
                // Any optimal map is right: it only adds so much land, and has no lake too many or too few.
                let (header, before) = input.split_once('\n').unwrap();
                let (filled, after) = output.split_once('\n').unwrap();
                let changes: Vec<_> =
                    before.chars().zip(after.chars()).filter(|(old, new)| old != new).collect();
                assert_eq!(changes, vec![('.', '*'); filled.parse().unwrap()]);
                assert_eq!(
                    desk.feed(name, format!("{header}\n{after}")).success().out(),
                    format!("0\n{after}")
                );
            }
        }
    }
}
