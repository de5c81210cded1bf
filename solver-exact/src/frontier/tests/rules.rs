//! Proofs against the enumeration and the plain sweep, with cuts anywhere and with noisy prices.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use nowruz_common::{Budget, Clock, Garden, Plan, Size, generate, judge};
use rand::RngExt;

use super::{ANY_LEAVES, garden_of, noisy_prices, plain_optimum, regions, rng, unlimited};
use crate::enumeration;
use crate::finding::{Finding, Obstacle};
use crate::frontier::area::Area;
use crate::frontier::descent::Sweeper;
use crate::frontier::diagram::Diagram;
use crate::frontier::join::Wanted;
use crate::frontier::part::Part;
use crate::frontier::proof::ByParts;
use crate::frontier::prove;
use crate::slices::tests::finish;
use crate::slices::{Allowance, Resumed, Sliced};

/// Cuts at the `first` column where it can, and elsewhere by the bits of `others`.
fn cut_at(first: usize, others: usize) -> impl Fn(&Area) -> [Area; 2] {
    move |area| {
        let inner = area.cols.start + 1..area.cols.end;
        let seam =
            if inner.contains(&first) { first } else { inner.start + (others >> inner.end) % inner.len() };
        [area.cols.start..seam, seam..area.cols.end].map(|cols| Area { cols, ..area.clone() })
    }
}

/// How many paths have each loss up to the `depth`.
fn count_paths(diagram: &Diagram, depth: i32) -> BTreeMap<i32, u64> {
    let mut paths = BTreeMap::from([((diagram.start(), 0), 1)]);
    for _ in &diagram.layers {
        let next = paths.into_iter().flat_map(|((node, loss), count)| {
            diagram.arcs(node, depth - loss).map(move |arc| ((arc.to, loss + arc.loss()), count))
        });
        paths = next.into_grouping_map().sum().into_iter().collect();
    }
    paths.into_iter().map(|((_, loss), count)| (loss, count)).collect()
}

/// The targets fall, as in a proof, and each uses what the last has left in the halves.
fn assert_found(garden: &Garden, optimum: u32, (first, noise): (usize, i16), seed: u64) {
    let rng = &mut rng(seed);
    let mut parts =
        ByParts::cut_by(noisy_prices(garden, noise, rng), &cut_at(first, rng.random::<u32>() as usize))
            .unwrap();
    for target in [optimum + 2, optimum + 1, optimum.max(1)] {
        let best = finish(parts.sweep(target, unlimited())).unwrap().best;
        let leaves = best.map(|(leaves, plan)| (leaves, judge(garden, plan).unwrap().leaves()));
        assert_eq!(leaves, (optimum >= target).then_some((optimum, optimum)), "{first} {noise}\n{garden}");
        assert!(parts.bound() >= optimum);
    }
}

#[test]
fn a_cut_at_any_place_and_the_plain_sweep_give_the_enumerated_optimum() {
    for (region, seed) in regions(1..6, 150, &mut rng(1)).iter().zip(0..) {
        let optimum = enumeration::prove(region).bound;
        assert_eq!(plain_optimum(region), optimum, "\n{region}");
        iproduct!(0..region.size().cols(), [0, 100, 3000])
            .for_each(|how| assert_found(region, optimum, how, seed));
    }
}

/// Past the enumeration's reach, and with enough states for many batches.
#[test]
fn parts_find_what_the_plain_sweep_finds() {
    for (region, seed) in regions(6..11, 24, &mut rng(2)).iter().zip(0..) {
        let (optimum, cols) = (plain_optimum(region), region.size().cols());
        assert!(optimum > 0 || region.kept_cells() > 1);
        if optimum > 0 {
            assert_found(region, optimum, (cols / 2, 60), seed);
        }
    }
}

/// Rocks from each cell on put the root at or just before it.
#[test]
fn the_root_may_lie_anywhere() {
    let size = Size::new(5, 6).unwrap();
    for (seed, end) in iproduct!(0..2, size.positions().skip(2)) {
        let whole = generate(size, 0.1, seed);
        let garden = garden_of(size, |at| at <= end && whole.is_free(at));
        let optimum = enumeration::prove(&garden).bound;
        (1..6).for_each(|first| assert_found(&garden, optimum, (first, 300), seed));
    }
}

#[test]
fn each_optimal_maze_is_one_path() {
    for (region, seed) in regions(2..5, 30, &mut rng(3)).iter().zip(0..) {
        let free = region.size().positions().filter(|&at| region.is_free(at)).powerset();
        let mazes =
            free.filter_map(|open| judge(region, Plan::planted(region, |at| open.contains(&at))).ok());
        let best = mazes.map(|maze| maze.leaves()).filter(|&leaves| leaves > 0).max_set();
        let prices = noisy_prices(region, 500, &mut rng(seed));
        let mut whole = Part::new(&prices, &Area::of(region.size()), 800).unwrap();
        let diagram = finish(whole.look(&prices, 1 << 17, Wanted::Best, unlimited())).unwrap();
        assert_eq!(
            diagram.map_or(0, |diagram| count_paths(&diagram, 0)[&0]),
            best.len() as u64,
            "\n{region}"
        );
    }
}

/// The best maze of the garden may need any of them, so it is not enough that the part's own best is there.
#[test]
fn a_shallow_diagram_holds_as_many_good_fillings_as_a_complete_one_with_other_cuts() {
    let rng = &mut rng(4);
    for seed in 0..40 {
        let garden = generate(Size::new(5, 6).unwrap(), 0.2, seed);
        let area =
            Area { rows: rng.random_range(0..2)..rng.random_range(3..6), cols: 1..rng.random_range(2..6) };
        let (prices, depth) = (noisy_prices(&garden, 200, rng), rng.random_range(0..6000));
        let [shallow, complete] = [(2, depth), (3, 1 << 18)].map(|(first, reach)| {
            let mut part = Part::cut_by(&prices, &area, 200, &cut_at(first, 0)).unwrap();
            let diagram = finish(part.solve(&prices, reach, unlimited())).unwrap();
            (part.least(), count_paths(&diagram, depth))
        });
        assert_eq!(shallow, complete, "{area:?}\n{garden}");
    }
}

/// Gives each slice the same budget, and holds each bound on the way against the optimum. Also counts the pauses.
fn prove_in_slices(garden: &Garden, budget: &Budget, bytes: usize, optimum: u32) -> (Finding, usize) {
    let plot = garden.clone();
    let mut proof = Sliced::new(|slice| async move {
        prove(&plot, None, ANY_LEAVES, Allowance { bytes, slice: &slice }).await
    });
    let mut pauses = 0;
    loop {
        match proof.resume(budget) {
            Resumed::Paused => pauses += 1,
            Resumed::Reported(finding) => assert!(finding.bound >= optimum, "\n{garden}"),
            Resumed::Ended(finding) => return (finding, pauses),
        }
    }
}

#[test]
fn a_proof_ends_at_the_same_optimum_if_it_stops_at_every_step() {
    for region in regions(2..10, 60, &mut rng(5)) {
        let optimum = plain_optimum(&region);
        let (whole, _) = prove_in_slices(&region, &Budget::unlimited(), usize::MAX, optimum);
        assert_eq!((whole.bound, whole.plan.is_some()), (optimum, optimum > 0), "\n{region}");
        let (sliced, pauses) =
            prove_in_slices(&region, &Clock::ticking().budget().at_most(Clock::TICK), usize::MAX, optimum);
        assert!(pauses > 0 && (sliced.bound, sliced.plan) == (whole.bound, whole.plan));
    }
}

#[test]
fn too_little_memory_gives_a_true_bound_and_says_so() {
    let garden = garden_of(Size::new(14, 14).unwrap(), |_| true);
    let (finding, _) = prove_in_slices(&garden, &Budget::unlimited(), 1 << 20, 64);
    assert_eq!((finding.obstacle, finding.plan), (Some(Obstacle::Memory), None));
    assert!((64..=66).contains(&finding.bound), "{}", finding.bound);
}
