//! How the schedules share their time, in one call and in many. The clock ticks once for each small step of work.

use std::time::Duration;

use nowruz_common::{Budget, Clock, Garden, Grid, Ground, Position, Size, Stop, generate};
use nowruz_driver::{ExactOptions, Report, Run, SolveOptions};

fn rocky(rows: usize, cols: usize, rocks: f64, seed: u64) -> Garden {
    generate(Size::new(rows, cols).unwrap(), rocks, seed)
}

/// On one thread the ticks are the same in every run.
fn started(garden: &Garden) -> Run {
    let mut run = Run::new(garden, 0);
    run.set_threads(1);
    run
}

fn ticks(count: u32) -> Budget {
    Clock::ticking().budget().at_most(count * Clock::TICK)
}

fn passes(passes: u32) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.passes = Some(passes);
    options
}

/// Calls until something else than a deadline stops the run.
fn in_slices(length: u32, mut call: impl FnMut(&Budget) -> Report) -> Report {
    let mut reports = (0..100_000).map(|_| call(&ticks(length)));
    reports.find(|report| report.stop != Stop::Deadline).expect("the slices make progress")
}

fn share(part: Duration, report: &Report) -> f64 {
    part.div_duration_f64(report.times.total() - report.times.regions)
}

#[test]
fn passes_give_one_maze_however_they_are_split_into_calls() {
    // With many rocks several regions race, and some of them are small enough for a proof.
    for (side, rocks, seed) in
        [(20, 0.1, 1), (41, 0.0, 0), (70, 0.15, 2), (60, 0.45, 3), (90, 0.48, 4), (128, 0.45, 1)]
    {
        let garden = rocky(side, side, rocks, seed);
        let (mut whole, mut counted, mut timed) = (started(&garden), started(&garden), started(&garden));
        whole.solve(&passes(11), &Budget::unlimited(), &mut ());
        let [.., by_count] =
            [0, 1, 5, 2, 3].map(|more| counted.solve(&passes(more), &Budget::unlimited(), &mut ()));
        let mut made = 0;
        let by_time = in_slices(12, |budget| {
            let report = timed.solve(&passes(11 - made), budget, &mut ());
            made = report.passes;
            report
        });
        for (run, report) in [(counted, by_count), (timed, by_time)] {
            let is_proved = report.stop == Stop::Optimal;
            assert!(
                is_proved && report.leaves >= whole.best_maze().leaves() || run.maze() == whole.maze(),
                "{side}"
            );
        }
    }
}

#[test]
fn the_bound_keeps_to_its_share_and_short_calls_do_not_starve_it() {
    let garden = rocky(200, 200, 0.15, 1);
    let mut options = SolveOptions::default();
    options.bound_share = 0.25;
    let whole = started(&garden).solve(&options, &ticks(900), &mut ());
    let mut run = started(&garden);
    let sliced = (0..90).map(|_| run.solve(&options, &ticks(10), &mut ())).last().unwrap();
    for report in [&whole, &sliced] {
        assert!((0.25 / 16.0..0.27).contains(&share(report.times.bound, report)), "{report:?}");
        assert!(report.bound < report.leaves.unwrap() * 104 / 100, "{report:?}");
    }
    options.bound_share = 0.0;
    let mut run = started(&garden);
    assert!(run.solve(&options, &ticks(100), &mut ()).times.bound.is_zero() && run.has_only_counted());
}

#[test]
fn a_proof_in_slices_takes_little_more_work_than_in_one_call() {
    let garden = rocky(24, 24, 0.15, 1);
    let calls: [fn(&mut Run, &Budget) -> Report; 2] = [
        |run, budget| run.exact(&ExactOptions::default(), budget, &mut ()),
        |run, budget| run.solve(&SolveOptions::default(), budget, &mut ()),
    ];
    for call in calls {
        let (whole, mut run) = (call(&mut started(&garden), &ticks(u32::MAX)), started(&garden));
        let sliced = in_slices(300, |budget| call(&mut run, budget));
        assert_eq!((whole.stop, sliced.stop, whole.leaves), (Stop::Optimal, Stop::Optimal, sliced.leaves));
        assert!(
            whole.times.proof > 2000 * Clock::TICK && sliced.times.total() < whole.times.total() * 3 / 2,
            "{whole:?} {sliced:?}"
        );
    }
}

#[test]
fn a_proof_that_does_not_end_leaves_the_search_its_time() {
    let report = started(&rocky(33, 33, 0.1, 1)).solve(&SolveOptions::default(), &ticks(2000), &mut ());
    assert!(
        report.stop == Stop::Deadline && (0.45..0.55).contains(&share(report.times.proof, &report)),
        "{report:?}"
    );
}

#[test]
fn a_timed_run_goes_on_with_the_open_regions_once_its_leader_is_proved() {
    // A comb of 258 leaves leads. Beside it the best region has a few less, and needs more memory for a proof.
    let rubble = rocky(128, 128, 0.44, 2);
    let is_free =
        |at: Position| rubble.is_free(at) || at.col == 130 || at.col > 128 && at.row.is_multiple_of(2);
    let ground =
        Grid::from_fn(
            Size::new(257, 132).unwrap(),
            |at| if is_free(at) { Ground::Free } else { Ground::Rock },
        );
    let mut run = started(&Garden::new(ground, None));
    let first = run.solve(&SolveOptions::default(), &ticks(3000), &mut ());
    let mut proof = ExactOptions::default();
    (proof.method, proof.cold, proof.memory) = (nowruz_exact::Method::Frontier, true, 1 << 20);
    assert_eq!(run.exact(&proof, &Budget::unlimited(), &mut ()).stop, Stop::NoProof);
    let last = run.solve(&SolveOptions::default(), &ticks(3000), &mut ());
    assert!(
        last.stop == Stop::Deadline && last.passes > first.passes && last.bound < first.bound,
        "{last:?}"
    );
}

#[test]
fn a_run_owns_its_garden_and_can_move_to_another_thread() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut run = shareable(started(&rocky(24, 24, 0.15, 1)));
    assert_eq!(run.exact(&ExactOptions::default(), &ticks(1000), &mut ()).stop, Stop::Deadline);
    let finish = move || run.exact(&ExactOptions::default(), &Budget::unlimited(), &mut ()).stop;
    assert_eq!(std::thread::spawn(finish).join().unwrap(), Stop::Optimal);
}
