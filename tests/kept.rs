//! Kept cells in every method, against a brute force that knows only the judge.

use std::io::Cursor;

use nowruz::cross_check::{self, Sampling, random_gardens};
use nowruz::{
    Budget, Cell, Garden, Grid, Ground, Layout, Maze, NoMaze, Options, Plan, Position, Run, Size,
    SolveOptions, Start, Stop, Walls, certificate, generate, judge,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn keeping(garden: &Garden, mut is_kept: impl FnMut(Position) -> bool) -> Garden {
    let ground = |at| if is_kept(at) { Ground::Kept } else { garden.ground()[at] };
    Garden::new(Grid::from_fn(garden.size(), ground), None)
}

fn solved(garden: &Garden, passes: u32, seed: u64, start: Option<Maze>) -> Result<Maze, NoMaze> {
    let mut options = Options::default();
    (options.passes, options.seed, options.start) = (Some(passes), seed, start);
    nowruz_heuristic::solve(garden, &options, &Budget::unlimited(), &mut ())
}

fn brute_force(garden: &Garden) -> Option<u32> {
    let free: Vec<_> = garden.size().positions().filter(|&at| garden.ground()[at] == Ground::Free).collect();
    let plan = |set: u32| {
        Plan::planted(garden, |at| free.iter().position(|&it| it == at).is_none_or(|bit| set >> bit & 1 == 1))
    };
    (0..1 << free.len()).filter_map(|set| judge(garden, plan(set)).ok()).map(|maze| maze.leaves()).max()
}

fn sample(seed: u64) -> impl Iterator<Item = Garden> {
    let mut sampling = Sampling::default();
    (sampling.seed, sampling.kept) = (seed, true);
    random_gardens(sampling)
}

#[test]
fn every_method_and_the_certificate_agree_with_brute_force() {
    let mut impossible = 0;
    for garden in sample(1).filter(|garden| garden.free_cells() - garden.kept_cells() <= 11).take(200) {
        let (optimum, comparison) =
            (brute_force(&garden), cross_check::compare(&garden, None, &Default::default()));
        assert_eq!((comparison.optimum, comparison.is_impossible), (optimum, optimum.is_none()), "{garden}");
        for answer in comparison
            .answers
            .iter()
            .filter(|answer| !["heuristic", "bound", "tiles", "parts"].contains(&answer.method))
        {
            assert_eq!(
                (answer.leaves, answer.is_impossible),
                (optimum, optimum.is_none()),
                "{answer:?} on {garden}"
            );
        }
        let (mut run, mut file) = (Run::new(&garden, 0), Vec::new());
        let report = run.bound_in_rounds(32, &Budget::unlimited(), &mut ());
        if report.stop != Stop::Impossible {
            let bound = run.write_certificate(&Budget::unlimited(), &mut file).unwrap();
            let verified = certificate::verify(&garden, Cursor::new(file)).unwrap().bound;
            assert!(verified == bound && Some(bound) >= optimum, "{garden}");
        }
        let report = run.solve(&SolveOptions::default(), &Budget::unlimited(), &mut ());
        assert_eq!((report.leaves, report.is_optimal()), (optimum, optimum.is_some()), "{garden}");
        assert_eq!(report.stop == Stop::Impossible, optimum.is_none());
        impossible += usize::from(optimum.is_none());
    }
    assert!((20..150).contains(&impossible), "{impossible}");
}

#[test]
fn deduction_refutes_only_gardens_without_a_tree() {
    let mut refuted = 0;
    for garden in sample(2).take(3000) {
        let mut run = Run::new(&garden, 0);
        run.bound_in_rounds(0, &Budget::unlimited(), &mut ());
        if let Err(NoMaze::Unjoinable(_)) = run.maze() {
            assert!(matches!(nowruz_exact::count_induced_trees(&garden), Some(0) | None), "{garden}");
            refuted += 1;
        }
    }
    assert!(refuted > 30, "{refuted}");
}

#[test]
fn the_search_opens_half_of_a_good_mazes_cells_and_gets_its_leaves() {
    let (size, mut rng) = (Size::new(63, 79).unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    let walled = [Walls::Rooms, Walls::Lanes]
        .map(|walls| Layout::new(Some(walls), None, Some(8)).unwrap().generate(size, 1));
    for garden in [generate(size, 0.15, 1), generate(size, 0.0, 1)].into_iter().chain(walled) {
        let good = solved(&garden, 16, 1, None).unwrap();
        let kept = keeping(&garden, |at| good.plan()[at] == Cell::Open && rng.random_bool(0.5));
        assert!(solved(&kept, 16, 2, None).unwrap().leaves() * 1000 >= good.leaves() * 995, "{kept}");
    }
}

#[test]
fn a_start_is_mended_down_a_long_corridor_and_keeps_its_leaves() {
    // A corridor runs around a field, and has its door at the top left.
    let field = generate(Size::new(60, 60).unwrap(), 0.1, 1);
    let ground = |at: Position| match (at.row.min(at.col), at.row.max(at.col)) {
        (_, 58) | (0, 59) if at != Position { row: 0, col: 59 } => Ground::Rock,
        (_, 59) | (0, _) => Ground::Free,
        _ => field.ground()[at],
    };
    let garden = Garden::new(Grid::from_fn(field.size(), ground), None);
    let old = solved(&garden, 8, 1, None).unwrap();
    let kept = keeping(&garden, |at| [(0, 58), (59, 1)].contains(&(at.row, at.col)));
    let start = Start::new(&kept, old.plan().clone()).unwrap();
    assert_eq!(start.shut.len(), 2);
    let mended = solved(&kept, 0, 1, Some(start.maze)).unwrap();
    assert!(mended.leaves() + 8 >= old.leaves(), "{} for {}", mended.leaves(), old.leaves());
}

#[test]
fn a_bound_falls_where_kept_cells_cost_leaves() {
    let garden = generate(Size::new(40, 40).unwrap(), 0.0, 0);
    let striped = keeping(&garden, |at| at.row % 4 == 0);
    let bound = |garden| Run::new(garden, 0).bound_in_rounds(64, &Budget::unlimited(), &mut ()).bound;
    assert!(bound(&striped) + 20 < bound(&garden));
}
