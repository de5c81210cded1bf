//! Sums of tiles and of parts, as `solve` and `bound` reach them.

use nowruz_common::{Budget, Clock, Garden, Pitch, Size, Stop, Walls, generate, generate_walled};
use nowruz_driver::{Run, SolveOptions};

fn walled(rows: usize, cols: usize, walls: Walls, pitch: usize) -> Garden {
    generate_walled(Size::new(rows, cols).unwrap(), walls, Pitch::new(pitch).unwrap(), 1)
}

/// Solves on the test clock until the bound is under that of the prices, and returns by how much.
fn gain_of_timed_solve(garden: &Garden) -> u32 {
    let (mut run, endless) = (Run::new(garden, 0), Clock::ticking().budget());
    for _ in 0..200 {
        let report = run.solve(&SolveOptions::default(), &endless.at_most(500 * Clock::TICK), &mut ());
        assert!(report.leaves <= Some(report.bound));
        if report.bound < run.priced_bound() {
            assert!(report.times.proof.is_zero(), "a proof would lower the bound too");
            return run.priced_bound() - report.bound;
        }
    }
    0
}

#[test]
fn a_timed_solve_reaches_the_tiles_among_rooms() {
    assert!(gain_of_timed_solve(&walled(53, 53, Walls::Rooms, 6)) > 0);
}

#[test]
fn a_timed_solve_reaches_the_parts_on_open_ground() {
    assert!(gain_of_timed_solve(&generate(Size::new(50, 50).unwrap(), 0.2, 1)) > 0);
}

#[test]
fn counted_rounds_give_the_same_sum_on_any_threads() {
    let garden = generate(Size::new(40, 56).unwrap(), 0.2, 1);
    let [one, three] = [1, 3].map(|threads| {
        let mut run = Run::new(&garden, 0);
        run.set_threads(threads);
        let report = run.bound_in_rounds(1024, &Budget::unlimited(), &mut ());
        (report.stop, report.bound, run.priced_bound())
    });
    assert!(one == three && one.0 == Stop::Passes && one.1 < one.2, "{one:?} {three:?}");
}

#[test]
fn a_bound_keeps_the_optimal_maze_of_a_thin_region() {
    let mut run = Run::new(&generate(Size::new(60, 6).unwrap(), 0.1, 1), 0);
    let report = run.bound(&Budget::unlimited(), &mut ());
    assert_eq!((report.stop, run.maze().unwrap().leaves()), (Stop::Optimal, report.bound));
}
