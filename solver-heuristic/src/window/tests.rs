//! The worked examples of the links and the step, on every instruction set.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::levels::all_levels;
use super::links::Lanes;
use super::lookahead::FLOOR;
use super::states::{Batch, ORIGIN, RANK_SHIFT};
use super::step;
use super::subproblem::Closing;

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
            let (joined, loops) = (lanes(simd, from).joined(), lanes(simd, from).would_loop());
            assert_eq!((first_lane(joined), loops.any_true()), (stacks(to), closes_loop), "{from}");
        }
    }
    all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
}

#[test]
fn a_join_finds_the_mate_at_any_depth() {
    fn joined<S: Simd>(simd: S, brackets: &str) -> (u32, u32) {
        first_lane(lanes(simd, brackets).joined())
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for pairs in (0..=14).cycle().take(600) {
        let mut inner = String::new();
        (0..pairs).for_each(|_| inner.insert_str(rng.random_range(0..=inner.len()), "()"));
        for level in all_levels() {
            let [left, right] = [format!("(({inner})|)"), format!("(|({inner}))")]
                .map(|brackets| dispatch!(level, simd => joined(simd, &brackets)));
            assert_eq!([left, right], [stacks(&format!("(){inner}|")), stacks(&format!("|{inner}()"))]);
        }
    }
}

#[test]
fn a_corner_treats_its_strands_as_the_table_says() {
    /// The links with the new cell shut and open, where that is allowed. `cells` are in reading order.
    fn decide<S: Simd>(simd: S, cells: &str, brackets: &str, closing: Closing) -> [Option<(u32, u32)>; 2] {
        let stride = 4;
        let open = cells.chars().zip([stride, 0, stride - 1]).filter(|&(cell, _)| cell == '.');
        let history = S::u32s::splat(simd, open.map(|(_, age)| 1u32 << age).sum());
        let batch = || Batch { history, links: lanes(simd, brackets), key: S::i32s::splat(simd, ORIGIN) };
        let keys = step::keys(batch(), S::i32s::splat(simd, 0), stride, closing);
        let links = step::links(batch(), stride, closing);
        [0, 1].map(|open| (keys[open][0] > ORIGIN + (FLOOR << RANK_SHIFT)).then(|| first_lane(links[open])))
    }
    fn check<S: Simd>(simd: S) {
        for (cells, expected) in [
            ("XXX", ["()|()", "()()|()"]),
            ("X..", ["()(|)", "(|)"]),
            (".XX", ["(|)", "(()|)"]),
            ("X.X", ["()|()", "()|()"]),
            ("XX.", ["()(|)", "()(|)"]),
        ] {
            assert_eq!(
                decide(simd, cells, "()|()", Closing::Never),
                expected.map(stacks).map(Some),
                "{cells}"
            );
        }
        assert_eq!(decide(simd, "...", "()|()", Closing::Never)[0], Some(stacks("()()|()")));
        assert_eq!(decide(simd, ".XX", "(|)", Closing::ByShutting), [Some((0, 0)), None]);
        assert_eq!(decide(simd, ".XX", "(|)", Closing::Never), [None, None]);
        assert_eq!(decide(simd, ".XX", "((|))", Closing::ByShutting), [None, None]);
        assert_eq!(decide(simd, "X..", "(|)", Closing::ByShutting)[1], None);
        assert_eq!(decide(simd, "X..", "(|)", Closing::EitherWay)[1], Some((0, 0)));
        assert_eq!(decide(simd, ".XX", "((|))", Closing::AtAPrice), ["(|)", "(()|)"].map(stacks).map(Some));
        assert_eq!(decide(simd, "X..", "(|)", Closing::AtAPrice)[1], None);
    }
    all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
}
