//! The rare turns of a pass: windows that are too tangled, and refills that conflict.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Garden, Plan, Position, Size, generate, judge};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Pass;
use super::layout::{Band, waves};
use super::tour::Tour;
use super::wave::{Change, Wave, compatible};
use crate::Options;
use crate::canvas::{Canvas, FRAME, Rect};
use crate::schedule::Effort;
use crate::surcharges::Surcharges;
use crate::window::levels::all_levels;
use crate::window::{self, Bias, MAX_HEIGHT, Mates, Ring, TooTangled};

/// The tallest windows and the widest beam.
const EFFORT: Effort = Effort {
    height: MAX_HEIGHT,
    overlap: 4,
    beam: 2048,
    noise: 6,
    tilt: 2,
    drifts: false,
    prefers_shapes: false,
    favoured: None,
    accepts_losses: false,
    starts_anywhere: false,
};

fn tour(canvas: &Canvas, bands: &[Band]) -> Tour {
    Pass { effort: EFFORT, waves: [].into(), slabs: vec![], gain: 0 }.tour(canvas, bands)
}

/// How the outline runs outside any one window.
pub(crate) fn detours_around(canvas: &Canvas, window: &Rect) -> Mates {
    let band = Band { rows: window.rows.clone(), spans: vec![window.cols.clone()] };
    tour(canvas, &[band]).detours(0, Ring::around(window))
}

/// Returns the leaves won.
fn one_pass(canvas: &mut Canvas, level: Level, seed: u64) -> i32 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pass = Pass::new(canvas, EFFORT, &mut rng);
    let mut surcharges = Surcharges::new(canvas.to_plan().size(), 0);
    pass.advance(canvas, &mut surcharges, level, &mut rng, &Budget::unlimited());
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
    // Over the whole garden, both windows touch the same pieces of the tree between them.
    let (whole, halves) = (2..15, [2..7, 10..15]);
    let side_by_side = vec![Band { rows: whole.clone(), spans: halves.to_vec() }];
    let stacked = halves.map(|rows| Band { rows, spans: vec![whole.clone()] }).to_vec();
    let effort = Effort { beam: 64, noise: 100, accepts_losses: true, ..EFFORT };
    for bands in [side_by_side, stacked] {
        let windows =
            bands.iter().flat_map(|band| band.spans.iter().map(|cols| band.window(cols))).collect_vec();
        let mut wins = [0, 0];
        for seed in 0..1500 {
            let garden = generate(Size::new(13, 13).unwrap(), 0.05, seed);
            let options = Options { passes: Some(0), seed, ..Options::default() };
            let canvas =
                Canvas::of(crate::solve(&garden, &options, &Budget::unlimited(), &mut ()).unwrap().plan());
            let surcharges = &mut Surcharges::new(garden.size(), 0);
            let mut wave =
                Wave { tour: tour(&canvas, &bands), effort: &effort, surcharges, level: Level::new(), seed };
            let refill = |(number, window)| wave.refill(&canvas, number, window).unwrap().change;
            let Some(changes) = windows.iter().enumerate().map(refill).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let is_tree = |changes: &[Change]| {
                let mut canvas = canvas.clone();
                changes.iter().for_each(|change| canvas.paste(&change.window, &change.refill.patch));
                judge(&garden, canvas.to_plan()).is_ok()
            };
            assert!(changes.chunks(1).all(is_tree), "seed {seed}");
            let stronger = usize::from(changes[1].refill.gain > changes[0].refill.gain);
            let conflict = !is_tree(&changes);
            let kept =
                compatible(&mut wave.tour, changes).into_iter().map(|change| change.window).collect_vec();
            assert_eq!(kept, if conflict { &windows[stronger..=stronger] } else { &windows }, "seed {seed}");
            wins[stronger] += usize::from(conflict);
        }
        assert!(wins.iter().all(|&count| count > 0), "each window must win a conflict: {wins:?}");
    }
}

#[test]
fn the_waves_cover_every_row_and_keep_their_bands_apart() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (rows, height) in (1..300).cartesian_product(5..=MAX_HEIGHT) {
        let effort = Effort { height, overlap: EFFORT.overlap.min(height / 2 - 1), ..EFFORT };
        let waves = waves(Rect { rows: FRAME..FRAME + rows, cols: FRAME..200 }, &effort, &mut rng);
        let covered = waves.iter().flatten().cloned().flatten().sorted().dedup();
        assert!(covered.eq(FRAME..FRAME + rows));
        assert!(waves.iter().all(|bands| bands.is_sorted_by(|upper, lower| upper.end + 2 < lower.start)));
        assert!(rows < 150 || waves[0].len() > 1, "{rows} rows have room for two bands");
    }
}

#[test]
fn windows_leave_out_solid_rock() {
    let plan = Plan::read(b"##XX#X##X###\n###X####X###").unwrap();
    let band =
        Band::cut(&Canvas::of(&plan), FRAME..FRAME + 2, false, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    assert_eq!(band.spans, [FRAME + 2..FRAME + 6, FRAME + 8..FRAME + 9]);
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
