//! Free regions, and the ledger of what is known about them.

use std::ops::ControlFlow;

use nowruz_common::{Fault, Garden, Incumbent, Ledger, Maze, Observer, Plan, Position, Regions, judge};

/// A fork with 4 leaves by its count, and a corridor with 2.
const TWO_REGIONS: &str = ".......\n#######\n.##.###\n##...##\n###.###";

fn whole(ledger: &Ledger, rank: usize, leaves: u32) -> Incumbent {
    let region = ledger.regions().by_rank()[rank];
    Incumbent { region, plan: Plan::planted(&ledger.regions().plot(region), |_| true), leaves }
}

#[test]
fn regions_come_by_falling_count_and_single_cells_are_left_out() {
    let garden: Garden = TWO_REGIONS.parse().unwrap();
    let regions = Regions::of(&garden);
    let found: Vec<_> = regions
        .by_rank()
        .iter()
        .map(|&region| (region.count_bound(), regions.plot(region).to_string()))
        .collect();
    assert_eq!(found, [(4, "3 3\n#.#\n...\n#.#\n".into()), (2, "1 7\n.......\n".into())]);
    assert_eq!(regions.by_rank()[0].first_cell(), Position { row: 2, col: 3 });
}

#[test]
fn a_maze_moves_between_a_region_and_its_garden() {
    let garden: Garden = "..##.\n###..\n####.".parse().unwrap();
    let regions = Regions::of(&garden);
    let &[fork, _] = regions.by_rank() else { panic!("there are two regions") };
    let plan = Plan::planted(&regions.plot(fork), |_| true);
    let maze = regions.embed(fork, &plan).unwrap();
    assert_eq!(maze.to_string(), "XX##.\n###..\n####.\n");
    assert_eq!(regions.crop(&maze), Some((fork, plan)));
}

#[test]
fn the_ledger_keeps_the_best_maze_and_the_lowest_bounds_and_tells_each_once() {
    #[derive(Default)]
    struct Log(Vec<String>);
    impl Observer for Log {
        fn improved(&mut self, _: u32, maze: &dyn Fn() -> Maze) {
            self.0.push(format!("leaves {}", maze().leaves()));
        }
        fn bounded(&mut self, bound: u32) {
            self.0.push(format!("bound {bound}"));
        }
    }
    let garden: Garden = format!("{TWO_REGIONS}\n#######\n#...###\n#...###\n#...###").parse().unwrap();
    let (mut ledger, mut log) = (Ledger::new(&garden), Log::default());
    let square = ledger.highest().unwrap();
    ledger.offer(whole(&ledger, 2, 2), &mut log);
    for bound in [5, 6, 4] {
        ledger.lower(square, bound, &mut log);
    }
    assert!(!ledger.is_closed());
    ledger.offer(whole(&ledger, 1, 4), &mut log);
    ledger.offer(whole(&ledger, 2, 2), &mut log);
    assert_eq!(log.0, ["leaves 2", "bound 6", "bound 5", "bound 4", "leaves 4"]);
    assert!(ledger.is_closed() && ledger.maze().unwrap().leaves() == 4);
}

#[test]
fn a_region_that_a_better_maze_has_closed_gets_no_turn() {
    let garden: Garden = TWO_REGIONS.parse().unwrap();
    let mut turns = 0;
    Ledger::new(&garden).each_open(0, |ledger, region| {
        turns += 1;
        ledger.offer(whole(ledger, region.rank(), 4), &mut ());
        ControlFlow::Continue(())
    });
    assert_eq!(turns, 1);
}

#[test]
fn a_start_with_other_rocks_is_refused() {
    let (garden, other): (Garden, Garden) = ("...#".parse().unwrap(), "....".parse().unwrap());
    let start = judge(&other, Plan::planted(&other, |at| at.col < 2)).unwrap();
    let fault = Ledger::with_start(&garden, Some(&start)).err();
    assert_eq!(fault, Some(Fault::RockRemoved(Position { row: 0, col: 3 })));
}

#[test]
fn a_copy_shares_its_originals_rank_and_keeps_its_own_place() {
    let garden = "..#..#..\n.##.###.".parse().unwrap();
    let regions = nowruz_common::Regions::of(&garden);
    assert_eq!(Vec::from_iter(regions.by_rank().iter().map(|region| region.first_cell().col)), [0, 6]);
    let maze = nowruz_common::check(&garden, b"XX#..#XX\nX##.###X").unwrap();
    let (copy, plan) = regions.crop(&maze).unwrap();
    assert_eq!((copy.rank(), regions.embed(copy, &plan)), (0, Ok(maze)));
}
