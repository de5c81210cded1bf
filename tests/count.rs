//! Counts, lists, samples and shares, against a brute force that knows only the judge.

use std::collections::BTreeMap;

use nowruz::count::{BigUint, Mazes, NoCount};
use nowruz::cross_check::{Sampling, random_gardens};
use nowruz::exact::Obstacle;
use nowruz::{Budget, Cell, Garden, Maze, Plan, Position, Run, Size, generate, judge};
use nowruz_common::Clock;

fn count(garden: &Garden, leaves: Option<u32>) -> Mazes {
    Run::new(garden, 0).count(leaves, &Budget::unlimited(), &mut ()).unwrap()
}

fn empty(rows: usize, cols: usize) -> Garden {
    generate(Size::new(rows, cols).unwrap(), 0.0, 0)
}

fn texts(mazes: impl IntoIterator<Item = Maze>) -> Vec<String> {
    mazes.into_iter().map(|maze| maze.to_string()).collect()
}

/// All mazes with an open cell, by their leaves.
fn brute_force(garden: &Garden) -> BTreeMap<u32, Vec<Maze>> {
    let free = Vec::from_iter(garden.size().positions().filter(|&at| garden.is_free(at)));
    let plan = |set: u32| Plan::planted(garden, |at| set >> free.binary_search(&at).unwrap() & 1 == 1);
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for maze in (1..1 << free.len()).filter_map(|set| judge(garden, plan(set)).ok()) {
        all.entry(maze.leaves()).or_default().push(maze);
    }
    all
}

#[test]
fn count_list_and_shares_agree_with_brute_force_for_every_number_of_leaves() {
    let sample = |kept| {
        let mut sampling = Sampling::default();
        (sampling.seed, sampling.kept) = (35, kept);
        random_gardens(sampling).filter(|garden| garden.free_cells() <= 13).take(60)
    };
    // Regions that tie, copies, one in another's rectangle, lone cells, and no cell.
    let special = [
        "...#...\n#.###.#",
        "..#..#..",
        ".....\n.###.\n.#..#\n.####",
        ".#.\n#.#",
        "1 6\n.#o#..",
        "1 3\no#o",
        "##",
    ];
    for garden in sample(false).chain(sample(true)).chain(special.map(|text| text.parse().unwrap())) {
        let all = brute_force(&garden);
        let optimum = all.keys().last().copied();
        for leaves in 0..optimum.unwrap_or(0) + 3 {
            let (mazes, right) =
                (count(&garden, Some(leaves)), all.get(&leaves).cloned().unwrap_or_default());
            assert_eq!(*mazes.count(), right.len().into(), "{leaves} leaves in {garden}");
            let [mut ours, mut theirs] = [texts(mazes.iter()), texts(right.clone())];
            [&mut ours, &mut theirs].into_iter().for_each(|texts| texts.sort());
            assert_eq!(ours, theirs);
            let open = |at| right.iter().filter(|maze| maze.plan()[at] == Cell::Open).count() as f64;
            let shares = garden.size().positions().map(|at| open(at) / right.len().max(1) as f64);
            assert!(mazes.shares().values().copied().eq(shares), "{leaves} leaves in {garden}");
        }
        match Run::new(&garden, 0).count(None, &Budget::unlimited(), &mut ()) {
            Ok(best) => assert_eq!(best.leaves(), optimum.unwrap_or(0)),
            Err(why) => {
                assert!(optimum.is_none() && matches!(why, NoCount::Impossible(it) if it.is_proved()))
            }
        }
    }
}

#[test]
fn the_counts_for_all_leaves_add_up_to_the_induced_trees_of_oeis_a360202() {
    for (side, trees) in [(5, 277_606u32), (6, 66_136_452)] {
        let mut run = Run::new(&empty(side, side), 0);
        let counts = (0..15).map(|leaves| run.count(Some(leaves), &Budget::unlimited(), &mut ()).unwrap());
        assert_eq!(counts.map(|mazes| mazes.count().clone()).sum::<BigUint>(), trees.into());
    }
}

#[test]
fn a_list_goes_by_rows_and_in_a_wide_region_by_columns() {
    for (rows, cols) in [(5, 5), (9, 6), (10, 10), (6, 9)] {
        let mazes = count(&empty(rows, cols), None);
        let turned = |maze: Maze| if cols > rows { maze.plan().transposed() } else { maze.plan().clone() };
        let list = Vec::from_iter(mazes.iter().map(|maze| turned(maze).to_string()));
        assert!(
            list.len() > 1
                && list.is_sorted_by(|one, next| one < next)
                && *mazes.count() == list.len().into()
        );
    }
    let regions = count(&"#..#\n####\n..##".parse().unwrap(), None);
    assert_eq!(texts(regions.iter()), ["#..#\n####\nXX##\n", "#XX#\n####\n..##\n"]);
}

#[test]
fn a_distinct_list_has_the_first_of_each_orbit() {
    let flipped = |plan: &Plan| {
        Plan::from_fn(plan.size(), |at| plan[Position { row: plan.size().rows() - 1 - at.row, ..at }])
    };
    let lopsided = "....\n.#..\n....\n....".parse().unwrap();
    for garden in [empty(5, 5), empty(3, 5), lopsided, "..#..\n..#..".parse().unwrap()] {
        for mazes in [None, Some(0), Some(3)].map(|leaves| count(&garden, leaves)) {
            let (mut seen, mut firsts) = (std::collections::HashSet::new(), Vec::new());
            for maze in mazes.iter() {
                let mut image = maze.plan().clone();
                firsts.extend((!seen.contains(&image.to_string())).then_some(maze));
                for step in 0..8 {
                    image = if step % 2 == 0 { flipped(&image) } else { image.transposed() };
                    seen.insert(image.to_string());
                }
            }
            assert_eq!(texts(mazes.distinct()), texts(firsts));
        }
    }
}

#[test]
fn samples_and_their_neighbours_are_uniform_over_regions_of_unequal_weight() {
    let mazes = count(&"...#...\n...#...\n...####".parse().unwrap(), Some(3));
    let list = texts(mazes.iter());
    let drawn = texts(mazes.sample(1).take(20 * list.len().pow(2)));
    let drawn = Vec::from_iter(drawn.iter().map(|maze| list.iter().position(|it| it == maze).unwrap()));
    let pairs = Vec::from_iter(drawn.chunks(2).map(|pair| pair[0] * list.len() + pair[1]));
    for (outcomes, kinds) in [(drawn, list.len()), (pairs, list.len().pow(2))] {
        let (mut times, expected) = (vec![0.0; kinds], outcomes.len() as f64 / kinds as f64);
        outcomes.iter().for_each(|&outcome| times[outcome] += 1.0);
        let chi_squared: f64 = times.iter().map(|times| (times - expected).powi(2) / expected).sum();
        let freedom = kinds as f64 - 1.0;
        assert!(
            kinds > 16 && (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} of {kinds}"
        );
    }
    assert_ne!(texts(mazes.sample(1).take(9)), texts(mazes.sample(2).take(9)));
    assert_eq!(count(&empty(2, 2), Some(1)).sample(0).next(), None);
}

#[test]
fn a_count_past_the_range_of_a_float_has_true_shares_and_samples() {
    // Each of the 1,300 teeth of this comb may end in either of its two cells.
    let rows = ["..".repeat(1299) + ".", ".#".repeat(1299) + ".", ".#".repeat(1299) + "."];
    let mazes = count(&rows.join("\n").parse().unwrap(), None);
    // The two at the ends may also end in the corner, or beside it.
    assert_eq!((mazes.leaves(), mazes.count()), (1300, &(BigUint::from(16u8) << 1298)));
    let column = [0, 1, 2].map(|row| mazes.shares()[Position { row, col: 100 }]);
    assert_eq!(column, [1.0, 1.0, 0.5]);
    let drawn = mazes.sample(0).next().unwrap();
    let long_teeth = drawn.plan().rows().last().unwrap().iter().filter(|&&cell| cell == Cell::Open).count();
    assert!((560..740).contains(&long_teeth));
    assert!(mazes.get(&(mazes.count() - 1u8)).is_some() && mazes.get(mazes.count()).is_none());
}

#[test]
fn a_count_in_short_slices_on_one_thread_gives_the_same_mazes() {
    let garden = generate(Size::new(16, 16).unwrap(), 0.15, 3);
    let (whole, mut run) = (count(&garden, None), Run::new(&garden, 7));
    run.set_threads(1);
    let mut slices =
        (0..).map(|_| run.count(None, &Clock::ticking().budget().at_most(50 * Clock::TICK), &mut ()));
    assert_eq!(slices.next().unwrap().unwrap_err(), NoCount::Stopped(Obstacle::Budget));
    let sliced = slices.take(100_000).find_map(Result::ok).unwrap();
    assert_eq!((sliced.count(), sliced.shares()), (whole.count(), whole.shares()));
    assert!(sliced.sample(4).take(20).eq(whole.sample(4).take(20)));
}
