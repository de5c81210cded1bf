//! Properties of the search that need its private parts.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{
    Budget, Cell, Garden, Grid, Ledger, Maze, Pitch, Plan, Position, Regions, Size, Walls, generate,
    generate_walled, judge,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::canvas::{Canvas, FRAME, Rect};
use crate::lattice::Lattice;
use crate::pass::Pass;
use crate::pass::tests::detours_around;
use crate::schedule::{self, Effort, Origin, Situation};
use crate::surcharges::Surcharges;
use crate::window::levels::all_levels;
use crate::window::{self, Bias, MAX_HEIGHT};
use crate::{Goal, Options, Search};

/// The largest region of a random garden, and a first maze for it.
fn started(rows: usize, cols: usize, rocks: f64, seed: u64) -> Option<(Garden, Canvas)> {
    let garden = generate(Size::new(rows, cols)?, rocks, seed);
    let regions = Regions::of(&garden);
    let garden = regions.plot(*regions.by_rank().first()?);
    let options = Options { seed, passes: Some(0), ..Options::default() };
    let first = crate::solve(&garden, &options, &Budget::unlimited(), &mut ()).unwrap();
    Some((garden, Canvas::of(first.plan())))
}

/// The most leaves over all fillings of `cells`. Leaves that hang on them from outside may be planted over.
fn brute_force(garden: &Garden, plan: &Plan, cells: &[Position]) -> u32 {
    let hanging = |&at: &Position| !cells.contains(&at) && plan.is_leaf(at);
    let loose = cells.iter().filter(|&&at| plan[at] == Cell::Open).flat_map(|&at| plan.open_neighbours(at));
    let loose = loose.filter(hanging).collect_vec();
    let leaves = |open: Vec<&Position>| {
        let mut plan = plan.clone();
        cells.iter().for_each(|&at| plan[at] = if open.contains(&&at) { Cell::Open } else { Cell::Bush });
        for &at in &loose {
            plan[at] = if plan.open_neighbours(at).count() == 0 { Cell::Bush } else { Cell::Open };
        }
        judge(garden, plan).map_or(0, |maze| maze.leaves())
    };
    cells.iter().powerset().map(leaves).max().unwrap()
}

fn widest_refill(canvas: &Canvas, window: &Rect) -> Canvas {
    let mut refilled = canvas.clone();
    let detours = detours_around(canvas, window);
    if let Some(refill) =
        window::refill(canvas.cut(window), &detours, 2048, Bias::default(), Level::new()).unwrap().change
    {
        refilled.paste(window, &refill.patch);
        assert_eq!(refilled.leaves(), canvas.leaves().wrapping_add_signed(refill.gain));
    }
    refilled
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 200, ..Default::default() })]

    #[test]
    fn an_unlimited_beam_equals_brute_force_on_a_whole_garden(
        rows in 1..5usize, cols in 2..5usize, rocks in 0.0..0.4, seed: u64,
    ) {
        let Some((garden, canvas)) = started(rows, cols, rocks, seed) else { return Ok(()) };
        let free = garden.size().positions().filter(|&at| garden.is_free(at)).collect_vec();
        let found = judge(&garden, widest_refill(&canvas, &canvas.inside()).to_plan()).unwrap();
        prop_assert_eq!(found.leaves(), brute_force(&garden, &canvas.to_plan(), &free));
    }

    #[test]
    fn an_unlimited_beam_equals_brute_force_on_a_window(
        top in 0..7usize, left in 0..7usize, height in 1..4usize, width in 1..5usize, rocks in 0.0..0.2, seed: u64,
    ) {
        let (garden, canvas) = started(10, 11, rocks, seed).unwrap();
        let places = (top..top + height).cartesian_product(left..left + width);
        let places = places.map(|(row, col)| Position { row, col }).collect_vec();
        let plan = canvas.to_plan();
        prop_assume!(places.iter().all(|&at| garden.size().contains(at)));
        prop_assume!(places.iter().any(|&at| plan[at] == Cell::Open));
        let window = Rect { rows: FRAME + top..FRAME + top + height, cols: FRAME + left..FRAME + left + width };
        let free = places.into_iter().filter(|&at| garden.is_free(at)).collect_vec();
        let found = judge(&garden, widest_refill(&canvas, &window).to_plan()).unwrap();
        prop_assert_eq!(found.leaves(), brute_force(&garden, &plan, &free));
    }

    #[test]
    fn a_pass_leaves_one_tree_and_gains_what_its_windows_predicted(
        rows in 1..90usize, cols in 1..170usize, rocks in 0.0..0.45, seed: u64,
        height in 5..=MAX_HEIGHT, beam in 1..40usize, noise in 0..200i16, accepts_losses: bool, starts_anywhere: bool,
    ) {
        let Some((garden, mut canvas)) = started(rows, cols, rocks, seed) else { return Ok(()) };
        let (tilt, drifts, prefers_shapes, favoured) = (2, true, seed % 2 == 0, None);
        let effort =
            Effort { height, overlap: height / 2 - 1, beam, noise, tilt, drifts, prefers_shapes, favoured, accepts_losses, starts_anywhere };
        let mut surcharges = Surcharges::new(garden.size(), 0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..4 {
            let before = judge(&garden, canvas.to_plan()).unwrap().leaves();
            let mut pass = Pass::new(&canvas, effort.clone(), &mut rng);
            pass.advance(&mut canvas, &mut surcharges, Level::new(), &mut rng, &Budget::unlimited());
            let gain = pass.gain;
            prop_assert!(gain >= 0 || accepts_losses);
            canvas.turn();
            prop_assert_eq!(judge(&garden, canvas.to_plan()).unwrap().leaves(), before.wrapping_add_signed(gain));
        }
    }
}

#[test]
fn every_instruction_set_and_thread_count_gives_the_same_maze() {
    for (rows, cols, rocks) in [(75, 330, 0.15), (50, 47, 0.0), (60, 60, 0.42)] {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, 3);
        let goal = Goal { passes: Some(3), ..Goal::default() };
        let solve = |(&level, threads): (&Level, usize)| -> Maze {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut ledger = Ledger::new(&garden);
            let mut search = Search::new(9, &ledger);
            search.level = level;
            pool.install(|| while search.step(&mut ledger, goal, &Budget::unlimited(), &mut ()).is_none() {});
            ledger.maze().unwrap()
        };
        assert!(all_levels().iter().zip(1..).map(solve).all_equal(), "{rows} x {cols}");
    }
}

#[test]
fn walls_raise_the_class_price_where_they_stand_and_nowhere_else() {
    let size = Size::new(96, 256).unwrap();
    let (walled, scattered) =
        (generate_walled(size, Walls::Diagonals, Pitch::new(4).unwrap(), 1), generate(size, 0.1, 1));
    let ground = |at: Position| if at.col < 96 { walled.ground()[at] } else { scattered.ground()[at] };
    let garden = Garden::new(Grid::from_fn(size, ground), None);
    let options = Options { passes: Some(0), ..Options::default() };
    let mut canvas =
        Canvas::of(crate::solve(&garden, &options, &Budget::unlimited(), &mut ()).unwrap().plan());
    let (mut surcharges, mut rng) = (Surcharges::new(size, 0), Xoshiro256PlusPlus::seed_from_u64(1));
    for number in 0..8 {
        let effort = schedule::effort(
            number,
            Situation { size, origin: Origin::Grown, lattice: Lattice::None, idle: 0 },
            0,
            &mut rng,
        );
        let mut pass = Pass::new(&canvas, effort, &mut rng);
        pass.advance(&mut canvas, &mut surcharges, Level::new(), &mut rng, &Budget::unlimited());
        surcharges.end_pass();
        canvas.turn();
    }
    let [left, right] = [10..90, 170..250].map(|cols| surcharges.of(&canvas, &Rect { rows: 40..50, cols }));
    assert!(left > 200 && right < 40, "{left} among walls, {right} among rocks");
}

#[test]
fn a_cell_is_traced_back_through_every_turn() {
    let garden = generate(Size::new(5, 8).unwrap(), 0.5, 1);
    let plan = Plan::planted(&garden, |at| at.col % 3 == 0);
    let mut canvas = Canvas::of(&plan);
    for _ in 0..4 {
        canvas.turn();
        let Rect { rows, cols } = canvas.inside();
        for (row, col) in rows.cartesian_product(cols) {
            assert_eq!(plan[canvas.unturned(row, col)], canvas[canvas.spot(row, col)]);
        }
    }
}
