//! Hints and puzzles.

use nowruz::hint::{self, Hint};
use nowruz::{
    Budget, Cell, Garden, Ground, Maze, Plan, Position, Run, Size, cut_off_cells, generate, judge,
    made_unique, puzzle, shortest_cycle,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A tree that grows at random until it can no more. A few of its cells are then kept in the garden.
fn grown(garden: &Garden, kept: f64, rng: &mut Xoshiro256PlusPlus) -> (Garden, Maze) {
    let mut plan = Plan::planted(garden, |_| false);
    for wanted in std::iter::once(0).chain(std::iter::repeat(1)) {
        let fits = |&at: &Position| plan[at] == Cell::Bush && plan.open_neighbours(at).count() == wanted;
        let Some(&at) = Vec::from_iter(plan.size().positions().filter(fits)).choose(rng) else { break };
        plan[at] = Cell::Open;
    }
    let ground =
        |at| if plan[at] == Cell::Open && rng.random_bool(kept) { Ground::Kept } else { garden.ground()[at] };
    let garden = Garden::new(nowruz::Grid::from_fn(garden.size(), ground), None);
    let maze = judge(&garden, plan).unwrap();
    (garden, maze)
}

/// Whether flipping just this many more cells, from the `first` on, can give more than these `leaves`.
fn can_gain(garden: &Garden, plan: &mut Plan, leaves: u32, first: usize, cells: usize) -> bool {
    if cells == 0 {
        return judge(garden, plan.clone()).is_ok_and(|maze| maze.leaves() > leaves);
    }
    garden.size().positions().enumerate().skip(first).filter(|&(_, at)| garden.is_free(at)).any(
        |(number, at)| {
            let old = plan[at];
            plan[at] = if old == Cell::Open { Cell::Bush } else { Cell::Open };
            let gains = can_gain(garden, plan, leaves, number + 1, cells - 1);
            plan[at] = old;
            gains
        },
    )
}

fn optima(garden: &Garden) -> nowruz::count::Mazes {
    Run::new(garden, 0).count(None, &Budget::unlimited(), &mut ()).unwrap()
}

#[test]
fn hints_change_the_fewest_cells_if_three_will_do_and_lead_to_the_optimum() {
    let (mut rng, mut by_size, mut far_apart) = (Xoshiro256PlusPlus::seed_from_u64(36), [0; 5], 0);
    for number in 0..90 {
        let size = Size::new(rng.random_range(2..7), rng.random_range(4..9)).unwrap();
        let rocky = generate(size, [0.0, 0.15, 0.3][number % 3], rng.random());
        let (garden, mut maze) = grown(&rocky, if number % 4 == 0 { 0.1 } else { 0.0 }, &mut rng);
        if number % 10 == 1 {
            maze = Maze::overgrown(&garden).unwrap();
        }
        while let Hint::Better(better) = hint::find(&garden, &maze, &Budget::unlimited()).unwrap() {
            let changed = [&better.cleared[..], &better.planted].concat();
            let fewest =
                (1..4).find(|&cells| can_gain(&garden, &mut maze.plan().clone(), maze.leaves(), 0, cells));
            assert_eq!(changed.len().min(4), fewest.unwrap_or(4), "{garden}{maze}{}", better.maze);
            let is_open = |at| {
                better.cleared.contains(&at) || maze.plan()[at] == Cell::Open && !better.planted.contains(&at)
            };
            assert!(
                better.maze.leaves() > maze.leaves()
                    && *better.maze.plan() == Plan::planted(&garden, is_open)
            );
            let steps =
                |one: &Position, other: &Position| one.row.abs_diff(other.row) + one.col.abs_diff(other.col);
            let is_alone = |at: &Position| changed.iter().all(|other| other == at || steps(at, other) > 2);
            far_apart += usize::from((2..4).contains(&changed.len()) && changed.iter().any(is_alone));
            by_size[changed.len().min(4)] += 1;
            maze = better.maze;
        }
        assert_eq!(hint::find(&garden, &maze, &Budget::unlimited()), Ok(Hint::Optimal));
        assert_eq!(maze.leaves(), optima(&garden).leaves());
    }
    assert!(by_size[1..].iter().all(|&hints| hints > 10) && far_apart > 2, "{by_size:?} {far_apart}");
}

#[test]
fn three_cells_that_all_lie_far_apart_are_found() {
    // A bush on the fork makes three leaves. Its arms are then fed through the two gaps above, which costs none.
    let ground = "ooooooooooo\n#.###o###.#\noo###o###oo\n#o###o###o#\nooooo.ooooo";
    let garden: Garden = format!("5 11\n{ground}").parse().unwrap();
    let maze = judge(&garden, Plan::planted(&garden, |at| at.row != 1 || at.col == 5)).unwrap();
    let Ok(Hint::Better(better)) = hint::find(&garden, &maze, &Budget::unlimited()) else {
        panic!("no hint")
    };
    assert_eq!((better.cleared.len(), &better.planted[..]), (2, &[Position { row: 4, col: 5 }][..]));
}

#[test]
fn without_time_a_good_maze_gets_neither_a_hint_nor_the_word_optimal() {
    let garden = generate(Size::new(20, 20).unwrap(), 0.1, 1);
    let best = optima(&garden).iter().next().unwrap();
    assert_eq!(hint::find(&garden, &best, &Budget::of(std::time::Duration::ZERO)), Ok(Hint::NotFound));
    assert!(hint::find(&generate(garden.size(), 0.1, 2), &best, &Budget::unlimited()).is_err());
}

#[test]
fn a_unique_garden_keeps_its_optimum_as_k_and_gets_few_rocks() {
    for (side, rocks) in [(2, 0.0), (5, 0.0), (7, 0.45), (8, 0.0), (10, 0.1), (10, 0.2)] {
        let garden = generate(Size::new(side, side).unwrap(), rocks, 3);
        let (unique, before) = (made_unique(&garden, &Budget::unlimited()).unwrap(), optima(&garden));
        let after = optima(&unique);
        assert_eq!(
            (after.count(), after.leaves(), unique.k().unwrap().get()),
            (&1u8.into(), before.leaves(), before.leaves())
        );
        assert!(garden.size().positions().all(|at| garden.is_free(at) || !unique.is_free(at)));
        assert!((garden.free_cells() - unique.free_cells()) as u64 <= before.count().bits(), "{unique}");
    }
}

#[test]
fn a_puzzle_has_its_optimum_as_k_and_no_cell_that_is_cut_off() {
    for (side, is_unique, seed) in [(5, false, 0), (5, false, 1), (7, false, 0), (8, true, 0), (1, true, 0)] {
        let garden = puzzle(Size::new(side, side).unwrap(), is_unique, seed, &Budget::unlimited()).unwrap();
        let best = optima(&garden);
        assert_eq!(garden.k().map_or(0, |k| k.get()), best.leaves());
        assert!(!is_unique || *best.count() <= 1u8.into());
        assert!(!cut_off_cells(&Plan::planted(&garden, |_| true)).values().any(|&it| it));
    }
}

#[test]
fn the_shortest_cycle_through_a_cell_is_in_order_and_a_bridge_has_none() {
    let plan = Plan::read(b"......\n.#..X.\n....XX\n").unwrap();
    let length = |row, col| shortest_cycle(&plan, Position { row, col }).map(|cycle| cycle.len());
    assert_eq!([length(0, 0), length(0, 2), length(0, 4), length(1, 4)], [Some(8), Some(4), None, None]);
    let cycle = shortest_cycle(&plan, Position { row: 0, col: 0 }).unwrap();
    assert!((0..8).all(|step| plan.open_neighbours(cycle[step]).any(|it| it == cycle[(step + 1) % 8])));
}
