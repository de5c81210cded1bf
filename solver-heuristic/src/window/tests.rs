//! The worked examples of the links and the step, on every instruction set.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::levels::all_levels;
use super::links::Lanes;
use super::lookahead::Table;
use super::states::{Batch, VACANT};
use super::step::{Step, successors};

/// The two stacks of brackets such as `(()|)`.
fn stacks(brackets: &str) -> (u32, u32) {
    let (before, after) = brackets.split_once('|').unwrap();
    let before = before.chars().fold(1, |stack, end| stack << 1 | u32::from(end == ')'));
    (before, after.chars().rfold(0, |stack, end| stack << 1 | u32::from(end == '(')))
}

fn lanes<S: Simd>(simd: S, brackets: &str) -> Lanes<S> {
    let (before, after) = stacks(brackets);
    Lanes::new(S::u32s::splat(simd, before), S::u32s::splat(simd, after))
}

fn first_lane<S: Simd>(links: Lanes<S>) -> (u32, u32) {
    (links.0.before[0], links.0.after[0])
}

#[test]
fn links_move_and_join_as_pictured() {
    fn check<S: Simd>(simd: S) {
        let links = lanes(simd, "(()|())");
        assert_eq!(first_lane(links), (0b1001, 0b001));
        let moved =
            [links.started(), links.advanced(), links.retreated(), links.rewound(S::u32s::splat(simd, 2))];
        assert_eq!(moved.map(first_lane), ["(()()|())", "(()(|))", "((|)())", "(|()())"].map(stacks));
        for (from, to, closes_loop) in [
            ("(()|())", "((|))", false),
            ("()|()", "(|)", false),
            ("(()|)", "()|", false),
            ("(|())", "|()", false),
            ("((()()()()()()())|)", "()()()()()()()()|", false),
            ("(|)", "|", true),
        ] {
            let (joined, loops) = lanes(simd, from).joined(S::mask32s::splat(simd, true));
            assert_eq!((first_lane(joined), loops.any_true()), (stacks(to), closes_loop), "{from}");
        }
    }
    all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
}

#[test]
fn a_corner_treats_its_strands_as_the_table_says() {
    /// The links with the new cell shut and open, where that is allowed. `cells` are in reading order.
    fn decide<S: Simd>(simd: S, cells: &str, brackets: &str, may_close: bool) -> [Option<(u32, u32)>; 2] {
        let stride = 4;
        let open = cells.chars().zip([stride, 0, stride - 1]).filter(|&(cell, _)| cell == '.');
        let history = S::u32s::splat(simd, open.map(|(_, age)| 1u32 << age).sum());
        let batch = |key| Batch { history, links: lanes(simd, brackets), key: S::i32s::splat(simd, key) };
        let step = Step { table: &Table([0; 128]), stride, open_now: false, may_close };
        successors(simd, [VACANT, 0, VACANT].map(batch), &step)
            .map(|next| (next.key[0] != VACANT).then(|| first_lane(next.links)))
    }
    fn check<S: Simd>(simd: S) {
        for (cells, expected) in [
            ("XXX", ["()|()", "()()|()"]),
            ("X..", ["()(|)", "(|)"]),
            (".XX", ["(|)", "(()|)"]),
            ("X.X", ["()|()", "()|()"]),
            ("XX.", ["()(|)", "()(|)"]),
        ] {
            assert_eq!(decide(simd, cells, "()|()", false), expected.map(stacks).map(Some), "{cells}");
        }
        assert_eq!(decide(simd, "...", "()|()", false)[0], Some(stacks("()()|()")));
        assert_eq!(decide(simd, ".XX", "(|)", true), [Some((0, 0)), None]);
        assert_eq!(decide(simd, ".XX", "(|)", false), [None, None]);
        assert_eq!(decide(simd, ".XX", "((|))", true), [None, None]);
    }
    all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
}
