//! A certificate can be asked for at any point of a run, and verifies to the bound that comes with it.

use std::io::Cursor;
use std::time::Duration;

use nowruz::exact::{Backend, Method};
use nowruz::{
    Budget, ExactOptions, Garden, Grid, Ground, Layout, Run, Size, SolveOptions, Walls, certificate, generate,
};

fn certified(run: &mut Run, budget: &Budget) -> u32 {
    let mut file = Vec::new();
    let bound = run.write_certificate(budget, &mut file).unwrap();
    assert_eq!(certificate::verify(run.garden(), Cursor::new(file)).unwrap().bound, bound);
    bound
}

#[test]
fn at_any_point_with_any_budget_and_memory() {
    let gardens = [(1, 1, 0.0), (14, 14, 0.1), (40, 40, 0.45), (150, 30, 0.15)];
    for ((rows, cols, rocks), memory) in
        gardens.into_iter().flat_map(|it| [(it, usize::MAX), (it, 600 << 10)])
    {
        let mut run = Run::new(&generate(Size::new(rows, cols).unwrap(), rocks, 1), 0);
        run.set_memory(memory);
        for step in 0..9 {
            let budget = Budget::of(Duration::from_millis([0, 1, 20][step / 3]));
            certified(&mut run, &budget);
            let report = match step % 3 {
                0 => run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(5)), &mut ()),
                1 => run.exact(&ExactOptions::default(), &Budget::of(Duration::from_millis(30)), &mut ()),
                _ => run.bound(&Budget::of(Duration::from_millis(5)), &mut ()),
            };
            assert!(certified(&mut run, &Budget::of(Duration::ZERO)) >= report.leaves.unwrap());
        }
    }
}

/// The optimum, and what the certificate shows if it gets this much more time.
fn proved(garden: &Garden, method: Method, budget: Budget) -> (u32, u32) {
    let (mut run, mut options) = (Run::new(garden, 0), ExactOptions::default());
    options.method = method;
    (run.exact(&options, &Budget::unlimited(), &mut ()).bound, certified(&mut run, &budget))
}

fn garden_of(rows: usize, cols: usize, is_free: impl Fn(usize, usize) -> bool) -> Garden {
    let ground = |at: nowruz::Position| if is_free(at.row, at.col) { Ground::Free } else { Ground::Rock };
    Garden::new(Grid::from_fn(Size::new(rows, cols).unwrap(), ground), None)
}

#[test]
fn the_frontier_search_leaves_its_whole_proof() {
    let scattered =
        [(8, 8, 0.0), (14, 14, 0.0), (14, 25, 0.15), (24, 22, 0.15), (60, 9, 0.1), (50, 50, 0.47)];
    let band = garden_of(40, 40, |row, col| row.abs_diff(col) <= 2);
    let copies = garden_of(27, 27, |row, col| row % 14 < 13 && col % 14 < 13);
    let gardens = scattered.map(|(rows, cols, rocks)| generate(Size::new(rows, cols).unwrap(), rocks, 1));
    for garden in gardens.iter().chain([&band, &copies]) {
        let (optimum, shown) = proved(garden, Method::Frontier, Budget::of(Duration::ZERO));
        assert_eq!(shown, optimum, "\n{garden}");
    }
}

#[test]
fn what_another_method_has_proved_is_proved_again_if_there_is_time() {
    let garden = generate(Size::new(5, 5).unwrap(), 0.0, 1);
    for method in [Method::Ilp(Backend::default()), Method::Enumeration] {
        let [hurried, patient] =
            [Budget::of(Duration::ZERO), Budget::unlimited()].map(|it| proved(&garden, method, it));
        assert!(hurried.1 > 8 && patient == (8, 8), "{hurried:?} {patient:?}");
    }
}

#[test]
fn a_sum_of_parts_is_shown_with_its_tuned_seams() {
    // The second has an island in a moat, so that some parts have columns amid rocks.
    let rocky = generate(Size::new(56, 56).unwrap(), 0.2, 3);
    let is_moat = |row, col| (8..48).contains(&row) && (9..13).contains(&col);
    let moated =
        garden_of(56, 56, |row, col| !is_moat(row, col) && rocky.is_free(nowruz::Position { row, col }));
    for garden in [&rocky, &moated] {
        let mut run = Run::new(garden, 0);
        let bound = run.bound_in_rounds(1024, &Budget::unlimited(), &mut ()).bound;
        assert!(bound + 1 < run.priced_bound(), "{bound} {}", run.priced_bound());
        assert_eq!(certified(&mut run, &Budget::unlimited()), bound);
    }
}

#[test]
fn among_rooms_it_comes_within_a_hundredth_of_the_tiles() {
    let garden = Layout::new(Some(Walls::Rooms), None, None).unwrap().generate(Size::new(55, 55).unwrap(), 1);
    let mut run = Run::new(&garden, 0);
    let bound = run.bound(&Budget::unlimited(), &mut ()).bound;
    let shown = certified(&mut run, &Budget::unlimited());
    assert!(100 * shown <= 101 * bound && 100 * run.priced_bound() > 102 * bound, "{bound} {shown}");
}

#[test]
fn where_tiles_have_lowered_the_bound_of_a_narrow_garden_one_part_shows_as_much() {
    let mut run = Run::new(&generate(Size::new(60, 12).unwrap(), 0.15, 0), 0);
    let bound = run.bound_in_rounds(256, &Budget::unlimited(), &mut ()).bound;
    assert!(bound < run.priced_bound());
    assert_eq!(certified(&mut run, &Budget::unlimited()), bound);
}
