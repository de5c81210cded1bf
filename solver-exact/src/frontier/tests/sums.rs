//! Sums of parts against the enumeration and the plain sweep.

use itertools::iproduct;
use nowruz_bound::{Limits, Prices, Pricing};
use nowruz_common::{Budget, Clock, Garden, Ledger, Pitch, Size, Walls, generate, generate_walled};

use super::{noisy_prices, plain_optimum, regions, rng, unlimited};
use crate::enumeration;
use crate::frontier::area::Area;
use crate::frontier::part::Part;
use crate::frontier::sum_of_parts;
use crate::slices::tests::finish;
use crate::slices::{Allowance, Resumed, Sliced};
use crate::value::value_of;

/// The worth of the region's cells, and the least losses of the four parts that meet at a row and a column.
fn terms(prices: &Prices, row: usize, col: usize) -> (i64, i64) {
    let size = prices.garden().size();
    let areas = iproduct!([0..row, row..size.rows()], [0..col, col..size.cols()]);
    let parts = areas.filter_map(|(rows, cols)| Part::new(prices, &Area { rows, cols }, 200));
    parts.fold((0, 0), |(worth, loss), mut part| {
        // A part with no filling never ends, and counts with what it has shown.
        let _ = finish(part.solve(prices, 0, unlimited()));
        (worth + part.worth, loss + i64::from(part.least()))
    })
}

/// A sum with a wrong term must fail on some of the same cases, or they would be too easy.
#[test]
fn seams_at_any_place_give_a_bound_and_a_wrong_term_gives_none() {
    let (rng, mut caught) = (&mut rng(1), [0; 3]);
    for (region, noise) in iproduct!(regions(2..6, 45, rng), [0, 40, 1000]) {
        let (optimum, prices) =
            (value_of(enumeration::prove(&region).bound), noisy_prices(&region, noise, rng));
        for at in region.size().positions().filter(|_| optimum > 0) {
            let ((worth, loss), root) = (terms(&prices, at.row, at.col), i64::from(prices.root_price()));
            assert!(worth + root - loss >= optimum, "{at} {noise}\n{region}");
            let wrong = [worth - loss, worth + root - loss - loss / 4, worth + root - loss - 1];
            caught.iter_mut().zip(wrong).for_each(|(caught, sum)| *caught += usize::from(sum < optimum));
        }
    }
    assert!(caught.iter().all(|&cases| cases > 20), "{caught:?}");
}

/// The bound of the prices, and each that the sum reports with its work, up to so many.
fn reports(garden: &Garden, bytes: usize, most: usize, budget: &Budget) -> (u32, Vec<(u32, u64)>) {
    let (mut ledger, mut pricing) = (Ledger::new(garden), Pricing::default());
    while pricing.step(&mut ledger, Limits::rounds(64), &Budget::unlimited(), &mut ()).is_none() {}
    let Some(region) = ledger.highest_open().filter(|&region| pricing.rounds_of(region) > 0) else {
        return (ledger.bound(), Vec::new());
    };
    let copy =
        std::iter::repeat_with(|| pricing.copy(region, &ledger, bytes, budget)).flatten().next().unwrap();
    let mut sum =
        Sliced::new(|slice| async move { sum_of_parts(copy, Allowance { bytes, slice: &slice }).await });
    let mut reports = Vec::new();
    while reports.len() < most {
        match sum.resume(budget) {
            Resumed::Paused => {}
            Resumed::Reported(finding) => reports.push((finding.bound, sum.work())),
            Resumed::Ended(finding) => {
                return (ledger.bound(), [reports, vec![(finding.bound, sum.work())]].concat());
            }
        }
    }
    (ledger.bound(), reports)
}

#[test]
fn a_small_regions_sum_never_passes_its_optimum_and_ends_there() {
    let mut gains = 0;
    for region in regions(4..11, 45, &mut rng(2)) {
        let (optimum, (priced, reports)) =
            (plain_optimum(&region), reports(&region, 1 << 30, 1000, &Budget::unlimited()));
        assert!(reports.iter().all(|&(bound, _)| bound >= optimum), "\n{region}");
        assert!(optimum == 0 || reports.last().is_none_or(|&(bound, _)| bound == optimum), "\n{region}");
        gains += usize::from(priced > optimum);
    }
    assert!(gains > 2, "{gains}");
}

#[test]
fn later_stages_gain_on_diagonal_walls_and_give_the_same_however_often_they_pause() {
    let garden = generate_walled(Size::new(32, 32).unwrap(), Walls::Diagonals, Pitch::new(4).unwrap(), 1);
    let (priced, whole) = reports(&garden, 1 << 30, 6, &Budget::unlimited());
    assert!(priced > whole[1].0 && whole[1].0 > whole[5].0, "{priced} {whole:?}");
    assert_eq!(reports(&garden, 1 << 30, 6, &Clock::ticking().budget().at_most(Clock::TICK)).1, whole);
}

/// It has two sectors, and the plain sweep knows its optimum.
#[test]
fn rows_that_do_not_fit_in_the_memory_count_with_their_prices() {
    let garden = generate(Size::new(4096, 6).unwrap(), 0.03, 1);
    let [(priced, none), (_, some), (_, all)] =
        [0, 3 << 20, 1 << 30].map(|it| reports(&garden, it, 5, &Budget::unlimited()));
    let [none, some, all] = [none, some, all].map(|reports| reports.last().unwrap().0);
    assert!(
        none >= priced && none > some && some > all && all >= plain_optimum(&garden),
        "{priced} {none} {some} {all}"
    );
}
