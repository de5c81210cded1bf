//! Whole proofs up to the greatest width, on shapes whose optimum is known another way.

use nowruz_common::{Garden, Grid, Ground, Position, Regions, Size, generate, judge};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{ANY_LEAVES, garden_of, noisy_prices, plain_optimum, unlimited};
use crate::constants::MAX_WIDTH;
use crate::enumeration;
use crate::finding::Finding;
use crate::frontier::descent::{Question, Telling, descend};
use crate::frontier::proof::ByParts;
use crate::slices::tests::finish;

/// The garden in each mirror, and each of those transposed.
fn symmetries(garden: &Garden) -> impl Iterator<Item = Garden> {
    let size = garden.size();
    let mirrors =
        [(false, false), (false, true), (true, false), (true, true)].map(|(upside_down, backwards)| {
            garden_of(size, |Position { row, col }| {
                let row = if upside_down { size.rows() - 1 - row } else { row };
                let col = if backwards { size.cols() - 1 - col } else { col };
                garden.is_free(Position { row, col })
            })
        });
    mirrors.into_iter().flat_map(|mirror| [Garden::new(mirror.ground().transposed(), None), mirror])
}

/// The sweeps go down the rows as they are, however few.
fn by_parts(garden: &Garden, question: Question) -> Finding {
    let parts = ByParts::new(noisy_prices(garden, 0, &mut super::rng(0))).unwrap();
    let question = question.at_most(parts.bound());
    finish(descend(parts, question, unlimited(), Telling::Nothing))
}

fn prove(garden: &Garden, to_beat: u32) -> u32 {
    let finding = by_parts(garden, Question { to_beat, ..ANY_LEAVES });
    assert_eq!(judge(garden, finding.plan.unwrap()).unwrap().leaves(), finding.bound);
    finding.bound
}

fn assert_optimum(garden: &Garden, optimum: u32) {
    symmetries(garden).for_each(|garden| assert_eq!(prove(&garden, optimum - 1), optimum, "\n{garden}"));
}

/// A random row, with random cells grown onto it until the enumeration can take no more.
fn thin_shape(size: Size, rng: &mut Xoshiro256PlusPlus) -> Garden {
    let (row, length) = (rng.random_range(0..size.rows()), size.cols().min(20));
    let left = rng.random_range(0..=size.cols() - length);
    let mut cells: Vec<_> = (left..left + length).map(|col| Position { row, col }).collect();
    while cells.len() < enumeration::MAX_CELLS {
        let beside: Vec<_> = size.neighbours(cells[rng.random_range(0..cells.len())]).collect();
        let cell = beside[rng.random_range(0..beside.len())];
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    garden_of(size, |at| cells.contains(&at))
}

#[test]
fn thin_shapes_have_the_enumerated_optimum() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(17);
    for cols in 17..=MAX_WIDTH {
        let garden = thin_shape(Size::new(2 + cols % 3, cols).unwrap(), &mut rng);
        assert_optimum(&garden, enumeration::prove(&garden).bound);
    }
}

/// Transposed, a few rows are a few columns, which suit the plain sweep.
#[test]
fn a_few_rows_have_the_optimum_of_as_many_columns() {
    for cols in 13..20 {
        let garden = generate(Size::new(cols, 5).unwrap(), 0.1, cols as u64);
        let (transposed, optimum) = (Garden::new(garden.ground().transposed(), None), plain_optimum(&garden));
        assert_eq!(prove(&transposed, optimum - 1), optimum, "\n{garden}");
    }
}

/// Its teeth make as many crossings as a row can hold: all in one class, or upside down each in its own.
#[test]
fn a_comb_has_a_leaf_on_each_tooth() {
    for cols in [17, 32, MAX_WIDTH] {
        let comb = garden_of(Size::new(2, cols).unwrap(), |at| at.row == 0 || at.col % 2 == 0);
        assert_optimum(&comb, (cols / 2 + 1) as u32);
    }
}

/// A sweep of the whole width would have a state for nearly each set of a lane's cells.
#[test]
fn a_plot_on_one_side_with_long_lanes_has_the_optimum_that_short_ones_give() {
    let with_lanes = |side| {
        garden_of(Size::new(side, side).unwrap(), |at| at.row.max(at.col) < 6 || at.row.min(at.col) == 0)
    };
    assert_optimum(&with_lanes(32), plain_optimum(&with_lanes(8)));
}

/// A band along the diagonal has so few cells in a row that the plain sweep takes it.
#[test]
fn a_diagonal_band_has_the_optimum_of_the_plain_sweep() {
    for side in [12, 17] {
        let rocky = generate(Size::new(side, side).unwrap(), 0.1, side as u64);
        let band = garden_of(rocky.size(), |at| at.row.abs_diff(at.col) <= 2 && rocky.is_free(at));
        assert_optimum(&band, plain_optimum(&band));
    }
}

#[test]
fn a_full_garden_has_one_optimum_in_all_its_symmetries() {
    let garden = generate(Size::new(17, 20).unwrap(), 0.15, 1);
    assert_optimum(&garden, prove(&garden, 0));
}

#[test]
fn kept_cells_on_either_side_of_a_seam_give_the_optimum_of_the_plain_sweep() {
    let (mut rng, mut outcomes) = (Xoshiro256PlusPlus::seed_from_u64(3), [0; 2]);
    for seed in 0..60 {
        let (cols, share) = (rng.random_range(11..26), [0.03, 0.1, 0.3][seed % 3]);
        let reach = rng.random_range(3..2 * cols);
        let rocky = generate(Size::new(4, cols).unwrap(), 0.1, seed as u64);
        let keep = |at: Position| match rocky.is_free(at) && at.col < reach && rng.random_bool(share) {
            true => Ground::Kept,
            false => rocky.ground()[at],
        };
        let regions = Regions::of(&Garden::new(Grid::from_fn(rocky.size(), keep), None));
        let Some(garden) = regions.by_rank().first().map(|&region| regions.plot(region)) else { continue };
        let optimum = plain_optimum(&Garden::new(garden.ground().transposed(), None));
        let finding = by_parts(&garden, ANY_LEAVES);
        let leaves = finding.plan.map_or(0, |plan| judge(&garden, plan).unwrap().leaves());
        assert_eq!((leaves, finding.bound), (optimum, optimum), "\n{garden}");
        outcomes[usize::from(optimum > 0)] += 1;
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 30, "{outcomes:?}");
}
