//! The rare turns of a pass: windows that are too tangled, and refills that conflict.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Garden, Plan, Position, Size, generate, judge};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::seam::Seam;
use super::tour::Tour;
use super::{Pass, compatible, detours_around};
use crate::Options;
use crate::canvas::{Canvas, FRAME, Rect};
use crate::outline::{Edge, Heading};
use crate::schedule::Effort;
use crate::window::levels::all_levels;
use crate::window::{self, Bias, MAX_HEIGHT, Refill, TooTangled};

/// One pass with the tallest windows and the widest beam, from the top row down. Returns the leaves won.
fn one_pass(canvas: &mut Canvas, level: Level, seed: u64) -> i32 {
    let effort = Effort {
        height: MAX_HEIGHT,
        beam: 2048,
        noise: 6,
        favoured: None,
        accepts_losses: false,
        starts_anywhere: false,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pass = Pass::new(canvas, effort, &mut rng);
    pass.advance(canvas, level, &mut rng, &Budget::unlimited());
    pass.gain
}

/// Ten Us, one inside the other, whose left arms hang on the top row. It is narrow enough to be one window.
fn nested_us() -> (Garden, Plan) {
    let (rows, cols) = (36, 39);
    let garden = generate(Size::new(rows, cols).unwrap(), 0.0, 0);
    let plan = Plan::planted(&garden, |Position { row, col }| {
        let depth = col.min(cols - 1 - col).min(rows - 1 - row);
        depth % 2 == 0 || row == 0 && col < cols / 2
    });
    (garden, plan)
}

#[test]
fn a_tangled_window_is_refilled_in_halves_that_leave_one_tree() {
    let (garden, plan) = nested_us();
    let start = Canvas::of(&plan);
    let leaves = judge(&garden, plan).unwrap().leaves();
    let first = Rect { rows: FRAME..FRAME + MAX_HEIGHT, ..start.inside() };
    let whole =
        window::refill(start.cut(&first), &detours_around(&start, &first), 64, Bias::default(), Level::new());
    assert!(matches!(whole, Err(TooTangled)));
    for seed in 0..4 {
        let mut canvas = start.clone();
        let gain = one_pass(&mut canvas, Level::new(), seed);
        assert_eq!(judge(&garden, canvas.to_plan()).unwrap().leaves(), leaves.wrapping_add_signed(gain));
        assert_ne!(canvas.row(FRAME), start.row(FRAME), "the first band was skipped");
    }
}

#[test]
fn of_two_refills_that_together_split_the_outline_the_weaker_is_dropped() {
    // Side by side over the whole garden, both windows touch the same pieces of the tree between them.
    let windows = [2..7, 9..14].map(|cols| Rect { rows: 2..14, cols });
    let mut wins = [0, 0];
    for seed in 0..1500 {
        let garden = generate(Size::new(12, 12).unwrap(), 0.05, seed);
        let options = Options { passes: Some(0), seed, ..Options::default() };
        let canvas = Canvas::of(crate::solve(&garden, &options, &Budget::unlimited(), &mut ()).plan());
        let tour = Tour::walk(&canvas, &windows, &Seam::top(), &Seam::bottom(&canvas));
        let refill = |(number, window): (usize, &Rect)| {
            let (detours, bias) =
                (tour.detours(number, window), Bias { seed, noise: 100, ..Bias::default() });
            Some((number, window::refill(canvas.cut(window), &detours, 64, bias, Level::new()).unwrap()?))
        };
        let Some(refills) = windows.iter().enumerate().map(refill).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let is_tree = |refills: &[(usize, Refill)]| {
            let mut canvas = canvas.clone();
            refills.iter().for_each(|(number, refill)| canvas.paste(&windows[*number], &refill.patch));
            judge(&garden, canvas.to_plan()).is_ok()
        };
        assert!(refills.chunks(1).all(is_tree), "seed {seed}");
        let stronger = usize::from(refills[1].1.gain > refills[0].1.gain);
        let conflict = !is_tree(&refills);
        let kept = compatible(tour, refills).into_iter().map(|(number, _)| number).collect_vec();
        assert_eq!(kept, if conflict { vec![stronger] } else { vec![0, 1] }, "seed {seed}");
        wins[stronger] += usize::from(conflict);
    }
    assert!(wins.iter().all(|&count| count > 0), "each window must win a conflict: {wins:?}");
}

#[test]
fn a_pass_is_the_same_on_every_instruction_set() {
    let refilled = |level| {
        let mut canvas = Canvas::of(&nested_us().1);
        assert!(one_pass(&mut canvas, level, 1) > 0);
        canvas
    };
    assert!(all_levels().into_iter().map(refilled).all_equal());
}

#[test]
fn the_pictured_seam_pairs_its_ends_like_brackets() {
    let seam = Seam::top().moved_to(&Canvas::of(&Plan::read(b"...\n.X.").unwrap()), FRAME + 1);
    let back =
        |col| seam.skip(Edge { row: FRAME + 1, col: FRAME + col, heading: Heading::North }).col - FRAME;
    assert_eq!([0, 2].map(back), [3, 1]);
}
