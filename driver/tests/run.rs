//! A run as a library user sees it.

use std::time::Duration;

use nowruz_common::{Budget, Fault, Garden, Interrupt, Maze, Observer, Size, Stop, generate};
use nowruz_driver::{ExactOptions, Report, Run, SolveOptions};
use nowruz_exact::{Method, Obstacle};

fn rocky(rows: usize, cols: usize, rocks: f64) -> Garden {
    generate(Size::new(rows, cols).unwrap(), rocks, 1)
}

fn passes(passes: u32) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.passes = Some(passes);
    options
}

fn solve(run: &mut Run, options: &SolveOptions) -> Report {
    run.solve(options, &Budget::unlimited(), &mut ())
}

#[derive(Default)]
struct Log {
    leaves: Vec<u32>,
    bounds: Vec<u32>,
}

impl Observer for Log {
    fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze) {
        assert_eq!(maze().leaves(), leaves);
        self.leaves.push(leaves);
    }

    fn bounded(&mut self, bound: u32) {
        self.bounds.push(bound);
    }
}

#[test]
fn passes_in_several_calls_give_what_they_give_in_one() {
    let garden = rocky(60, 170, 0.15);
    let (mut whole, mut pieces) = (Run::new(&garden, 3), Run::new(&garden, 3));
    let expected = solve(&mut whole, &passes(6));
    let [.., last] = [0, 1, 3, 2].map(|more| solve(&mut pieces, &passes(more)));
    assert_eq!((last.stop, last.passes, last.bound), (Stop::Passes, 6, expected.bound));
    assert_eq!(pieces.maze(), whole.maze());
}

#[test]
fn the_observer_hears_each_gain_once_across_all_three_schedules() {
    let garden = rocky(22, 22, 0.15);
    let (mut run, mut log, budget) = (Run::new(&garden, 0), Log::default(), Budget::unlimited());
    let bounded = run.bound(&budget, &mut log);
    assert_eq!(
        (bounded.stop, bounded.leaves, bounded.times.search),
        (Stop::Stalled, Some(0), Duration::ZERO)
    );
    let mut first_maze = passes(9);
    first_maze.enough = Some(1);
    assert_eq!(run.solve(&first_maze, &budget, &mut log).stop, Stop::Enough);
    let proved = run.exact(&ExactOptions::default(), &budget, &mut log);
    assert!(proved.stop == Stop::Optimal && proved.is_optimal() && proved.obstacle.is_none());
    assert!(log.leaves.len() > 1 && log.leaves.is_sorted_by(|a, b| a < b));
    assert!(log.bounds.len() > 1 && log.bounds.is_sorted_by(|a, b| a > b));
    assert_eq!([log.leaves.last(), log.bounds.last()], [proved.leaves.as_ref(); 2]);
    assert!(proved.times.bound >= bounded.times.bound && proved.times.search > Duration::ZERO);
}

#[test]
fn a_first_maze_is_no_worse_than_one_without_time() {
    let garden = rocky(400, 400, 0.27);
    let hurried = Run::new(&garden, 0).solve(&SolveOptions::default(), &Budget::of(Duration::ZERO), &mut ());
    assert!(solve(&mut Run::new(&garden, 0), &passes(0)).leaves >= hurried.leaves);
}

/// The passes that prices wait for where the passes are not counted. Each of them must gain a leaf.
fn passes_before_prices(garden: &Garden, start: Option<&Maze>, bound_share: f64) -> Option<u32> {
    let new_run = || Run::with_start(garden, start, 0).unwrap();
    (0..5).find(|pass| {
        let mut options = SolveOptions::default();
        (options.enough, options.bound_share) =
            (solve(&mut new_run(), &passes(pass + 1)).leaves, bound_share);
        // Whether their first turn also ends depends on the clock.
        !solve(&mut new_run(), &options).times.bound.is_zero()
    })
}

#[test]
fn prices_wait_only_while_leaves_come_fast_and_are_wanted_more() {
    let garden = rocky(200, 200, 0.2);
    assert_eq!(passes_before_prices(&garden, None, 0.3), Some(3));
    assert_eq!(passes_before_prices(&garden, None, 0.5), Some(1));
    assert_eq!(passes_before_prices(&rocky(100, 100, 0.2), None, 0.3), Some(1));
    let mut earlier = Run::new(&garden, 1);
    solve(&mut earlier, &passes(10));
    assert_eq!(passes_before_prices(&garden, Some(&earlier.maze().unwrap()), 0.3), Some(1));
}

#[test]
fn on_a_big_garden_the_bound_waits_for_the_first_pass() {
    let garden = rocky(400, 400, 0.2);
    let mut run = Run::new(&garden, 0);
    let before = solve(&mut run, &passes(0));
    assert!(run.has_only_counted());
    let after = solve(&mut run, &passes(1));
    assert!(
        !run.has_only_counted()
            && after.bound < before.bound
            && after.bound < after.leaves.unwrap() * 110 / 100
    );
}

#[test]
fn a_run_says_why_it_has_no_proof() {
    let (garden, interrupt) = (rocky(60, 60, 0.1), Interrupt::default());
    let mut options = ExactOptions::default();
    (options.method, options.cold) = (Method::Frontier, true);
    let (mut run, budget) = (Run::new(&garden, 0), Budget::unlimited().or_until(&interrupt));
    let report = run.exact(&options, &budget, &mut ());
    assert!(report.stop == Stop::NoProof && matches!(report.obstacle, Some(Obstacle::TooWide { .. })));
    interrupt.raise();
    assert_eq!(run.exact(&options, &budget, &mut ()).stop, Stop::Interrupted);
    assert_eq!(run.solve(&SolveOptions::default(), &budget, &mut ()).stop, Stop::Interrupted);
}

#[test]
fn a_start_of_another_garden_is_an_error() {
    let (garden, other) = (rocky(9, 9, 0.2), rocky(9, 9, 0.0));
    let mut run = Run::new(&other, 0);
    solve(&mut run, &passes(1));
    assert!(matches!(Run::with_start(&garden, Some(&run.maze().unwrap()), 0), Err(Fault::RockRemoved(_))));
    assert!(matches!(
        Run::with_start(&rocky(9, 8, 0.0), Some(&run.maze().unwrap()), 0),
        Err(Fault::WrongSize { .. })
    ));
}

#[test]
fn another_thread_can_fetch_the_best_maze() {
    let mut run = Run::new(&rocky(30, 30, 0.1), 0);
    let best = run.best_maze();
    assert_eq!(best.maze().unwrap().leaves(), 0);
    let leaves = solve(&mut run, &passes(1)).leaves;
    assert_eq!(
        (best.leaves(), std::thread::spawn(move || best.maze()).join().unwrap()),
        (leaves, run.maze().ok())
    );
}

#[test]
fn a_bound_keeps_to_any_memory_and_is_repeatable() {
    let garden = rocky(300, 60, 0.15);
    let bound = |memory| {
        let mut run = Run::new(&garden, 0);
        run.set_memory(memory);
        solve(&mut run, &passes(4)).bound
    };
    let [none, little, again, plenty] = [1, 2 << 20, 2 << 20, 100 << 20].map(bound);
    assert!(
        none > little && little == again && (plenty..plenty * 105 / 100).contains(&little),
        "{none} {little} {plenty}"
    );
}

#[test]
fn more_memory_helps_a_bound_that_began_with_too_little() {
    let garden = nowruz_common::generate(Size::new(40, 40).unwrap(), 0.1, 1);
    let bounds = [0, 1 << 30].map(|first| {
        let mut run = Run::new(&garden, 0);
        run.set_memory(first);
        run.bound_in_rounds(1, &Budget::unlimited(), &mut ());
        run.set_memory(1 << 30);
        run.bound_in_rounds(8, &Budget::unlimited(), &mut ()).bound
    });
    assert_eq!(bounds[0], bounds[1]);
}

#[test]
fn a_start_in_a_pocket_puts_no_cell_out_of_reach() {
    let garden: Garden = ("..#.......\n###.......\n".to_owned() + &"..........\n".repeat(8)).parse().unwrap();
    let plan = nowruz_common::Plan::planted(&garden, |at| at.row == 0 && at.col < 2);
    let start = nowruz_common::judge(&garden, plan).unwrap();
    assert!(Run::with_start(&garden, Some(&start), 0).unwrap().out_of_reach().is_none());
}
