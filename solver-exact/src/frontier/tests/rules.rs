//! Each rule against a sweep without it, with random prices and with good ones.

use itertools::Itertools;
use nowruz_bound::{Direction, EdgePrices, GuideSearch, Prices, SeamPrices};
use nowruz_common::{Budget, Clock, Garden, Position, Size, generate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Unguided, garden_of, judged, unguided_optimum, unlimited};
use crate::enumeration;
use crate::finding::Finding;
use crate::frontier::ceiling::Ceiling;
use crate::frontier::descent::{Question, Sweeper, Telling};
use crate::frontier::diagram::Diagram;
use crate::frontier::halves::{Halves, middle};
use crate::frontier::search::{ByHalves, ByPrices, crop, prove};
use crate::frontier::swath::Swath;
use crate::frontier::sweep::Allowance;
use crate::slices::tests::finish;
use crate::slices::{Resumed, Sliced};

/// Random prices with up to `bits` bits.
#[derive(Clone, Copy, Debug)]
struct Noise {
    seed: u64,
    bits: u32,
    /// Of the root, or of a piece.
    price: i16,
}

impl Noise {
    fn any() -> impl Strategy<Value = Self> {
        (any::<u64>(), 0..16u32, -4096..12288i16).prop_map(|(seed, bits, price)| Self { seed, bits, price })
    }

    fn edge(self, from: Position, direction: Direction) -> EdgePrices {
        let place = from.row * 128 + from.col * 2 + direction as usize;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ place as u64);
        std::array::from_fn(|_| rng.random_range(-(1 << self.bits)..1 << self.bits) as i16)
    }

    fn and_good_prices(self, garden: &Garden) -> [Prices; 2] {
        let random = Prices::from_fn(garden, self.price.into(), |from, direction| self.edge(from, direction));
        [random, GuideSearch::new(garden, &[], 0).advance(50).prices()]
    }

    fn and_good_seam_prices(self, garden: &Garden, seams: &[usize]) -> [SeamPrices; 2] {
        let random =
            SeamPrices::from_fn(garden, seams, self.price, |from, direction| self.edge(from, direction));
        [random, GuideSearch::new(garden, seams, 0).advance(50).seam_prices()]
    }
}

/// The columns from 1 whose bit is set, and at least one.
fn seams_of(cols: usize, bits: usize) -> Vec<usize> {
    (1..cols).filter(|&col| bits >> col & 1 == 1 || col == 1 + bits % (cols - 1)).collect()
}

fn assert_prices_find(garden: &Garden, optimum: u32, noise: Noise) {
    for prices in noise.and_good_prices(garden) {
        assert!(prices.bound() >= optimum);
        let find = |target| judged(garden, ByPrices::new(garden, &prices).sweep(target, unlimited()));
        let best = Some(optimum).filter(|&leaves| leaves > 0);
        assert_eq!([optimum + 1, optimum.max(1), 1].map(find), [None, best, best], "\n{garden}");
    }
}

/// The targets fall, as in a proof, and each uses what the last has left in the halves.
fn assert_halves_find(garden: &Garden, seams: &[usize], optimum: u32, noise: Noise) {
    let middle = middle(seams).unwrap();
    let [left, right] =
        [0..middle, middle..garden.size().cols()].map(|cols| unguided_optimum(&crop(garden, cols)));
    let one_sided = left.max(right);
    for prices in noise.and_good_seam_prices(garden, seams) {
        let mut search = ByHalves::new(garden, &prices);
        for target in
            [optimum + 1, optimum, optimum.saturating_sub(1)].into_iter().filter(|&it| it > one_sided)
        {
            let found = judged(garden, search.sweep(target, unlimited()));
            assert_eq!(found, Some(optimum).filter(|_| optimum >= target), "{target} {seams:?}\n{garden}");
            assert!(search.bound().max(one_sided) >= optimum);
        }
    }
}

/// Gives each slice the same budget, and holds each bound on the way against the optimum. Also counts the pauses.
fn prove_in_slices(garden: &Garden, seams: &[usize], budget: &Budget, optimum: u32) -> (Finding, usize) {
    let (plot, seams, question) = (garden.clone(), seams.to_vec(), Question { to_beat: 0, bound: u32::MAX });
    let mut proof = Sliced::new(|slice| async move {
        prove(&plot, &seams, question, Allowance { bytes: usize::MAX, slice: &slice }, Telling::Bounds).await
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

/// Rocks from each cell on put the root at or just before it.
#[test]
fn the_root_may_lie_anywhere() {
    let size = Size::new(5, 6).unwrap();
    for (seed, end) in (0..2).cartesian_product(size.positions().skip(2)) {
        let whole = generate(size, 0.1, seed);
        let garden = garden_of(size, |at| at <= end && whole.is_free(at));
        let (optimum, noise) = (enumeration::prove(&garden).bound, Noise { seed, bits: 12, price: 4096 });
        assert_prices_find(&garden, optimum, noise);
        for seams in [&[3][..], &[2, 4], &[1, 2, 3, 4, 5]] {
            assert_halves_find(&garden, seams, optimum, noise);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 150, ..Default::default() })]

    #[test]
    fn each_guide_finds_the_enumerated_optimum_and_nothing_above_it(
        rows in 1..6usize, cols in 1..7usize, rocks in 0.05..0.4, seams: usize, noise in Noise::any(),
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, noise.seed);
        let optimum = enumeration::prove(&garden).bound;
        prop_assert_eq!(unguided_optimum(&garden), optimum);
        assert_prices_find(&garden, optimum, noise);
        if cols > 1 {
            assert_halves_find(&garden, &seams_of(cols, seams), optimum, noise);
        }
    }

    /// With many rocks, the best maze often lies on one side of the middle seam.
    #[test]
    fn a_proof_with_any_seams_ends_at_the_optimum_even_if_it_stops_at_every_step(
        rows in 2..12usize, cols in 2..9usize, rocks in 0.05..0.5, seed: u64, seams: usize,
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        let (optimum, seams) = (unguided_optimum(&garden), seams_of(cols, seams));
        let (whole, _) = prove_in_slices(&garden, &seams, &Budget::unlimited(), optimum);
        prop_assert_eq!((whole.bound, whole.plan.is_some()), (optimum, optimum > 0));
        let (sliced, pauses) = prove_in_slices(&garden, &seams, &Clock::ticking().budget().at_most(Clock::TICK), optimum);
        prop_assert!(pauses > 0 && (sliced.bound, sliced.plan) == (whole.bound, whole.plan));
    }

    /// The best maze of the garden may need any of them, so it is not enough that the swath's own best is there.
    #[test]
    fn a_guided_diagram_holds_as_many_good_mazes_as_an_unguided_one(
        rows in 1..8usize, start in 0..3usize, width in 1..5usize, beyond in 0..2usize, rocks in 0.0..0.3,
        slack in 0..6000i64, noise in Noise::any(),
    ) {
        prop_assume!(start + beyond > 0);
        let garden = generate(Size::new(rows, start + width + beyond).unwrap(), rocks, noise.seed);
        let cols = start..start + width;
        let seams = [start, start + width / 2, cols.end].into_iter().dedup();
        let seams: Vec<_> = seams.filter(|seam| (1..garden.size().cols()).contains(seam)).collect();
        for prices in noise.and_good_seam_prices(&garden, &seams) {
            let swath = Swath::part(&garden, &prices, [0..rows, cols.clone()]);
            let all = finish(Diagram::build(&swath, Unguided, i32::MIN.into(), unlimited())).unwrap().0.unwrap();
            let (least, expected) = (all.best - slack, (all.best, all.count_paths(slack)));
            let summary = |(built, _): (Option<Diagram>, _)| built.map(|it| (it.best, it.count_paths(slack))).unwrap();

            let ceiling = Ceiling::new(&swath, swath.best_patterns() - least);
            prop_assert_eq!(&summary(finish(Diagram::build(&swath, ceiling, least, unlimited())).unwrap()), &expected);
            if let Some(mut halves) = Halves::new(&garden, &prices, cols.clone()) {
                finish(halves.prepare(least, unlimited())).unwrap();
                let guide = halves.guide(least).unwrap();
                prop_assert_eq!(&summary(finish(Diagram::build(&swath, guide, least, unlimited())).unwrap()), &expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 24, ..Default::default() })]

    /// Past the enumeration's reach, and with enough states for many stretches.
    #[test]
    fn each_guide_finds_what_an_unguided_sweep_finds(
        rows in 6..16usize, cols in 6..10usize, rocks in 0.05..0.3, seams: usize, noise in Noise::any(),
    ) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, noise.seed);
        let optimum = unguided_optimum(&garden);
        let prices = GuideSearch::new(&garden, &[], 0).advance(50).prices();
        prop_assert_eq!(judged(&garden, ByPrices::new(&garden, &prices).sweep(optimum, unlimited())), Some(optimum));
        assert_halves_find(&garden, &seams_of(cols, seams), optimum, noise);
    }
}
