//! From a certificate to the bound that it proves. Read it beside bound.md and certificate.md in docs/internals.
//!
//! It shares only the garden with the solvers. It takes prices from the file, and any prices give a true bound.
//! They have 16 bits and sums have 64, so with at most 2^25 cells no sum of them can overflow.

mod file;
mod patterns;
mod regions;

use std::collections::HashSet;
use std::io::{Read, Seek};

use nowruz_common::{Garden, Grid, Position};

pub use self::file::Error;
use self::file::{Certificate, read_row};
use self::patterns::{EdgePrices, FREE_OF_CHARGE, LEAF, Patterns, Sum};
use self::regions::{Region, Regions};

/// What a certificate proves about a garden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// No maze of the garden has more leaves.
    pub bound: u32,
    /// Whether it has prices for a region that prove nothing there. It was then made for another garden.
    pub has_idle_prices: bool,
    /// How many of the garden's kept cells it relies on.
    pub kept_cells: usize,
}

/// Works out the bound that a certificate proves.
///
/// # Errors
/// If the file is damaged, or does not fit the garden.
pub fn verify(garden: &Garden, file: impl Read + Seek) -> Result<Verified, Error> {
    let mut certificate = Certificate::open(file, garden)?;
    let kept = certificate.kept(garden)?;
    let (regions, patterns) = (Regions::of(garden), Patterns::all());

    // On a torus with one more row and column, equal prices cancel, and no cell beats one without rocks.
    let [right, down] = certificate.equal_prices()?;
    let any_cell = patterns.best(0, 0, [&right, &down, &right, &down]);
    let equal = |region: &Region| {
        let cells = (region.rows.len() + 1) * (region.cols.len() + 1);
        leaves(Sum { worth: any_cell.worth * cells as i64, ..any_cell })
    };
    let mut bounds: Vec<i64> =
        regions.all.iter().map(|region| region.count_bound().min(equal(region))).collect();

    let (listed, mut seen, mut has_idle_prices) = (certificate.regions(), HashSet::new(), false);
    let mut prices = certificate.prices()?;
    for [row, col] in listed {
        let number =
            regions.at(row, col).filter(|&number| seen.insert(number)).ok_or(Error::Region { row, col })?;
        let priced = leaves(sum(&regions, number, &kept, &patterns, &mut prices)?);
        has_idle_prices |= priced >= bounds[number];
        bounds[number] = bounds[number].min(priced);
    }
    file::expect_end(prices)?;

    // A maze lies in a region that holds all the kept cells.
    let kept: Vec<Position> = garden.size().positions().filter(|&at| kept[at]).collect();
    let homes = (0..bounds.len()).filter(|&number| kept.iter().all(|&at| regions.holds(number, at)));
    let bound = homes.map(|number| bounds[number]).max().unwrap_or(0) as u32;
    Ok(Verified { bound, has_idle_prices, kept_cells: kept.len() })
}

/// Over the cells of a region's rectangle. An edge's prices serve both its cells, so in any maze they cancel.
fn sum(
    regions: &Regions,
    number: usize,
    kept: &Grid<bool>,
    patterns: &Patterns,
    prices: &mut impl Read,
) -> Result<Sum, Error> {
    let Region { rows, cols, .. } = &regions.all[number];
    let mut above: Vec<EdgePrices> = vec![FREE_OF_CHARGE; cols.len()];
    let mut sum = Sum::NOTHING;
    for row in rows.clone() {
        let rocks: Vec<u16> =
            cols.clone().map(|col| around(row, col, |at| !regions.holds(number, at))).collect();
        let [right, down] = read_row(prices, &rocks, row + 1 == rows.end, patterns)?;
        for (col, &rocks) in rocks.iter().enumerate() {
            let left = if col > 0 { &right[col - 1] } else { &FREE_OF_CHARGE };
            let kept = around(row, cols.start + col, |at| regions.holds(number, at) && kept[at]);
            sum = sum.and(patterns.best(rocks, kept, [&right[col], &down[col], left, &above[col]]));
        }
        above = down;
    }
    Ok(sum)
}

/// Of the nine cells around one, those that pass a test. Some may lie outside the garden.
fn around(row: usize, col: usize, test: impl Fn(Position) -> bool) -> u16 {
    let place = |cell: usize| Position {
        row: (row + cell / 3).wrapping_sub(1),
        col: (col + cell % 3).wrapping_sub(1),
    };
    (0..9).fold(0, |cells, cell| cells << 1 | u16::from(test(place(cell))))
}

/// A tree with a leaf has one root, and each of its other cells is worth at most that cell's best.
fn leaves(sum: Sum) -> i64 {
    // No tree has just one leaf.
    Some(sum.worth.saturating_add(sum.root_gain) / LEAF).filter(|&leaves| leaves >= 2).unwrap_or(0)
}
