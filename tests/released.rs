//! A program that follows `cargo doc -p nowruz` of the last release. It must compile and pass with only the upgrade
//! steps of CHANGELOG.md.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use nowruz::exact::{self, Backend, Method, Obstacle, Outcome};
use nowruz::{
    Budget, Cell, Fault, Garden, Grid, Ground, Interrupt, Maze, Observer, Options, Place, Plan, Position,
    ReadError, Rejection, Score, Size, Solution, bound, check, generate, judge, solve,
};

const GARDEN: &str = "4 5 5\n....#\n.#..#\n...#.\n....#\n";
const MAZE: &str = ".X.X#\n.#..#\n...#X\nXX..#\n";

fn example() -> (Garden, Maze) {
    let garden = Garden::read(GARDEN.as_bytes()).unwrap();
    let maze = check(&garden, MAZE.as_bytes()).unwrap();
    (garden, maze)
}

struct Last(u32);

impl Observer for Last {
    fn improved(&mut self, leaves: u32, maze: &dyn Fn() -> Maze) {
        self.0 = leaves.min(maze().leaves());
    }
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn fresh<T: Default>() {}
    fn value<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
    fn small<T: Copy + Debug + Eq + Send + Sync>() {}
    fn ordered<T: Ord + Default>() {}
    fn key<T: Hash>() {}
    fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
    let _ = (shared::<Budget>, shared::<Interrupt>, shared::<Options>, shared::<Solution>, shared::<Outcome>);
    let _ = shared::<exact::Options>;
    let _ = (fresh::<Interrupt>, fresh::<Options>, fresh::<Backend>);
    let _ = (value::<Garden>, value::<Maze>, value::<Plan>);
    let _ =
        (small::<Cell>, small::<Ground>, small::<Fault>, small::<Place>, small::<Position>, small::<Score>);
    let _ = (small::<Size>, small::<Method>, small::<Backend>);
    let _ = (ordered::<Position>, ordered::<Score>, key::<Position>);
    let _ = (error::<Fault>, error::<ReadError>, error::<Rejection>, error::<Obstacle>);
    assert_eq!(Backend::default(), Backend::Microlp);
}

#[test]
fn grids() {
    let (size, at) = (Size::new(2, 3).unwrap(), Position { row: 1, col: 2 });
    assert_eq!((size.rows(), size.cols(), size.area(), Size::MAX_SIDE), (2, 3, 6, 4096));
    assert_eq!([size.transposed().to_string(), at.to_string()], ["3 x 2", "row 2, column 3"]);
    assert!(
        size.contains(at)
            && size.positions().clone().count() == 6
            && size.neighbours(at).clone().count() == 2
    );
    let mut grid = Grid::from_fn(size, |at| at.col);
    grid[at] = 7;
    assert_eq!((grid[at], grid.size(), grid.values().sum::<usize>()), (7, size, 11));
    assert_eq!(grid.map(|value| value + 1).transposed().rows().last(), Some(&[3, 8][..]));
}

#[test]
fn gardens_plans_and_mazes() {
    let ((garden, maze), corner) = (example(), Position::default());
    assert_eq!(Garden::new(garden.ground().clone(), NonZeroU32::new(5)), GARDEN.parse().unwrap());
    assert_eq!((garden.k(), garden.to_string()), (NonZeroU32::new(5), GARDEN.into()));
    assert!(garden.is_free(corner) && garden.free_neighbours(corner).clone().count() == 2);
    assert!(generate(garden.size(), 1.0, 0).ground().values().all(|ground| match ground {
        Ground::Free | Ground::Kept => false,
        Ground::Rock => true,
    }));
    let total: Score = garden.score(4).into_iter().chain(garden.score(5)).sum();
    assert_eq!((total.points(), total.to_string()), (18.0, "18.00".into()));

    let plan = Plan::planted(&garden, |at| match maze.plan()[at] {
        Cell::Open => true,
        Cell::Bush | Cell::Rock => false,
    });
    assert!(plan.is_leaf(corner) && plan.open_neighbours(corner).count() == 1);
    assert_eq!((Plan::read(MAZE.as_bytes()), plan.to_string()), (Ok(plan.clone()), MAZE.into()));
    assert_eq!((judge(&garden, plan), maze.to_string()), (Ok(maze), MAZE.into()));
    assert_eq!(Maze::overgrown(&garden).unwrap().leaves(), 0);
}

#[test]
fn verdicts() {
    let verdict =
        |garden: &str, maze: &str| match check(&garden.parse().unwrap(), maze.as_bytes()).unwrap_err() {
            Rejection::Unreadable(error) => error.place().column,
            Rejection::Misspelt { line, flaw, cure, .. } => line + usize::from(flaw == cure),
            Rejection::Invalid(Fault::WrongSize { garden, maze }) => garden.area() - maze.area(),
            Rejection::Invalid(Fault::RockRemoved(at) | Fault::RockAdded(at) | Fault::Cycle(at)) => at.col,
            Rejection::Invalid(Fault::Disconnected(one, other)) => other.col - one.col,
            other => panic!("{other}"),
        };
    assert_eq!(["..?", "..x", ".", "..#", ".X."].map(|maze| verdict("...", maze)), [3, 1, 2, 2, 2]);
    let error = ReadError::new(Place { line: 1, column: 1 }, "no");
    assert_eq!(
        (error.place(), Rejection::from(error).to_string()),
        (Place::START, "line 1, column 1: no".into())
    );
    assert!(matches!(Rejection::from(Fault::Cycle(Position::default())), Rejection::Invalid(_)));
}

#[test]
fn budgets() {
    let (hour, interrupt) = (Duration::from_secs(3600), Interrupt::default());
    let budget = Budget::of(4 * hour).share(0.5).at_most(hour).or_until(&interrupt);
    assert!(!budget.is_spent() && budget.remaining() <= Some(hour));
    assert_eq!([budget.without_deadline().remaining(), Budget::unlimited().remaining()], [None; 2]);
    interrupt.raise();
    assert!(interrupt.is_raised() && budget.is_spent());
}

#[test]
fn solvers() {
    let ((garden, start), budget, mut last) = (example(), Budget::unlimited(), Last(0));
    let mut options = Options::default();
    (options.seed, options.passes, options.start) = (1, Some(9), Some(start.clone()));
    (options.stop_when_stalled, options.enough) = (true, Some(5));
    let solution: Solution = solve(&garden, &options, &budget, &mut last).unwrap();
    assert_eq!((solution.maze.leaves(), solution.bound, solution.is_optimal(), last.0), (5, 5, true, 5));

    assert_eq!(bound(&garden, &budget), 5);

    assert_eq!(Backend::Highs.ensure_built().is_ok(), cfg!(feature = "highs"));
    for asked in
        [Method::Auto(Backend::Microlp), Method::Frontier, Method::Ilp(Backend::Microlp), Method::Enumeration]
    {
        let mut options = exact::Options::new(Method::Frontier);
        (options.method, options.start, options.memory) = (asked, Some(start.clone()), 1 << 30);
        let Outcome { maze, bound, method, obstacle, .. } =
            exact::solve(&garden, &options, &budget, &mut ()).unwrap();
        assert_eq!((maze.leaves(), bound, obstacle), (5, 5, None));
        assert!(!matches!(method, Method::Auto(_)));
    }
}

#[test]
fn obstacles() {
    let garden = generate(Size::new(50, 50).unwrap(), 0.0, 0);
    let excess =
        |method| match exact::solve(&garden, &exact::Options::new(method), &Budget::unlimited(), &mut ())
            .unwrap()
            .obstacle
        {
            Some(Obstacle::TooManyCells { cells, limit, .. }) => cells > limit,
            Some(Obstacle::TooWide { width, limit, .. }) => width > limit,
            Some(Obstacle::Budget | Obstacle::Memory | Obstacle::Backend(_)) => false,
            other => panic!("{other:?}"),
        };
    assert!(excess(Method::Enumeration) && excess(Method::Frontier));
}

#[test]
fn a_start_of_another_garden_is_a_panic() {
    let ((garden, start), budget) = (example(), Budget::unlimited());
    let other = generate(garden.size(), 0.0, 0);
    let (mut search, mut proof) = (Options::default(), exact::Options::new(Method::Frontier));
    (search.start, proof.start) = (Some(start.clone()), Some(start));
    let calls: [&dyn Fn() -> Maze; 2] = [&|| solve(&other, &search, &budget, &mut ()).unwrap().maze, &|| {
        exact::solve(&other, &proof, &budget, &mut ()).unwrap().maze
    }];
    assert!(calls.into_iter().all(|call| catch_unwind(AssertUnwindSafe(call)).is_err()));
}
