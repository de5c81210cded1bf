//! Each method against known counts and against the enumeration.

use std::time::Duration;

use nowruz_common::{Budget, Clock, Garden, Ledger, Maze, Plan, Size, generate, judge};
use nowruz_exact::{Backend, Means, Method, Obstacle, Prover, count_induced_trees};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn methods() -> Vec<Method> {
    let backends =
        [Backend::Microlp, Backend::Highs].into_iter().filter(|backend| backend.ensure_built().is_ok());
    backends.map(Method::Ilp).chain([Method::Frontier]).collect()
}

fn empty(rows: usize, cols: usize) -> Garden {
    generate(Size::new(rows, cols).unwrap(), 0.0, 0)
}

struct Outcome {
    maze: Maze,
    bound: u32,
    obstacle: Option<Obstacle>,
}

fn solve(garden: &Garden, method: Method, start: Option<&Maze>, budget: &Budget) -> Outcome {
    let (mut ledger, means) = (Ledger::with_start(garden, start).unwrap(), Means { method, memory: 1 << 30 });
    let obstacle = Prover::default().prove(means, &mut ledger, budget, &mut ());
    Outcome { maze: ledger.maze().unwrap(), bound: ledger.bound(), obstacle }
}

fn cold(garden: &Garden, method: Method) -> Outcome {
    solve(garden, method, None, &Budget::unlimited())
}

fn proved(outcome: &Outcome) -> u32 {
    assert_eq!((outcome.bound, &outcome.obstacle), (outcome.maze.leaves(), &None));
    outcome.bound
}

#[test]
fn the_enumeration_counts_the_induced_trees_of_oeis_a360202() {
    let counts = [1, 2, 3, 4, 5, 6].map(|side| count_induced_trees(&empty(side, side)));
    assert_eq!(counts, [Some(1), Some(12), Some(138), Some(3568), Some(277_606), None]);
}

#[test]
fn gardens_without_an_inner_cell_are_proved() {
    for method in methods().into_iter().chain([Method::Enumeration]) {
        for (garden, optimum) in [("#", 0), (".", 0), (".#\n#.", 0), ("..", 2), ("..\n..", 2), ("..#..", 2)] {
            assert_eq!(proved(&cold(&garden.parse().unwrap(), method)), optimum, "{method:?} on {garden}");
        }
    }
}

#[test]
fn a_ring_and_an_island_do_not_pass_for_a_tree() {
    // A ring with eight leaves and a separate fork have the cells and edges of a tree, and would make 11.
    let garden = "#.#.###...\n.....###.#\n#.#.######\n.....#####\n#.#.######".parse().unwrap();
    let joined = "#.#.###.##\n..........\n#.#.###.##\n.....#####\n#.#.######".parse().unwrap();
    for method in methods() {
        assert_eq!(proved(&cold(&garden, method)), 8, "{method:?}");
        assert_eq!(proved(&cold(&joined, method)), proved(&cold(&joined, Method::Enumeration)), "{method:?}");
    }
}

#[test]
fn a_garden_that_is_too_big_gets_a_true_bound_and_the_reason() {
    for method in methods() {
        let outcome = cold(&empty(300, 300), method);
        assert!(outcome.bound >= 29_984 && outcome.obstacle.unwrap().to_string().contains("too big"));
    }
}

#[test]
fn a_time_limit_gives_a_true_bound_and_no_false_proof() {
    for method in methods() {
        for limit in [0, 30, 500] {
            let budget = Budget::of(Duration::from_millis(limit));
            let outcome = solve(&empty(14, 14), method, None, &budget);
            assert!(outcome.bound >= 64 && outcome.maze.leaves() <= 64, "{method:?}: {}", outcome.bound);
            assert_eq!(outcome.obstacle, (outcome.bound > outcome.maze.leaves()).then_some(Obstacle::Budget));
        }
    }
}

#[test]
fn a_proof_in_the_shortest_slices_ends_as_one_call_does() {
    for (method, rows, cols) in [(Method::Frontier, 14, 13), (Method::Ilp(Backend::Microlp), 5, 6)] {
        let garden = generate(Size::new(rows, cols).unwrap(), 0.15, 2);
        let (mut ledger, mut prover, clock) = (Ledger::new(&garden), Prover::default(), Clock::ticking());
        let (means, optimum) = (Means { method, memory: 1 << 30 }, proved(&cold(&garden, method)));
        let mut slices = 0;
        while let Some(obstacle) =
            prover.prove(means, &mut ledger, &clock.budget().at_most(2 * Clock::TICK), &mut ())
        {
            slices += 1;
            assert!(obstacle == Obstacle::Budget && ledger.bound() >= optimum && slices < 100_000);
        }
        assert!(ledger.leaves() == optimum && slices > 1, "{method:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 120, ..Default::default() })]

    /// From one leaf short of the optimum too, where any cut or pruning that is too eager would lose it.
    #[test]
    fn every_method_agrees_with_the_enumeration(rows in 1..6usize, cols in 1..7usize, rocks in 0.05..0.4, seed: u64) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let best = cold(&garden, Method::Enumeration);
        let plan = best.maze.plan();
        let leaf = garden.size().positions().find(|&at| plan.is_leaf(at));
        let clipped = Plan::planted(&garden, |at| plan[at] == nowruz_common::Cell::Open && Some(at) != leaf);
        for method in methods() {
            for start in [None, Some(judge(&garden, clipped.clone()).unwrap()), Some(best.maze.clone())] {
                prop_assert_eq!(proved(&solve(&garden, method, start.as_ref(), &Budget::unlimited())), proved(&best));
            }
        }
    }
}
