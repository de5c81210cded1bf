//! Where a better maze wins, in leaves.
//!
//! The search looks for a better maze, and prices split its lead over the cells. The search also moves much that gains
//! nothing, which leaves a gain here and as great a loss next to it. Those cancel, the nearest first:
//!
//! ```text
//!   1 -1  0  2  0  0 -1  1      a lead of 2
//!   0  0  0  2  0  0  0  0
//! ```

use itertools::iproduct;
use nowruz_bound::{Comparison, Prices, instant_bound};
use nowruz_common::{Budget, Garden, Grid, Incumbent, Ledger, Maze, Position, judge};

use crate::{Run, SolveOptions};

/// The share of the time that goes to the search. Prices get the rest.
const SEARCH_SHARE: f64 = 0.75;

/// What a better maze in the same region wins, split over the cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Losses {
    /// The leaves that each cell of the garden loses against the better maze. None is negative. If no better maze was
    /// found, as for an optimal one, all are 0.
    pub cells: Grid<f32>,
    /// The leaves of the better maze, or else those of the maze itself.
    pub best: u32,
    /// The rest of the gap to the bound, which no cell is blamed for: the choice of a root, the bound's own slack, and what
    /// a still better maze would win.
    pub root: f32,
    /// No maze in the region has more leaves. It is the maze's leaves plus all losses.
    pub bound: f64,
    /// Whether another region may hold more.
    pub has_rival: bool,
}

impl Losses {
    pub(crate) fn of(ledger: &Ledger, memory: usize, budget: &Budget) -> Option<Self> {
        let (regions, &Incumbent { region, ref plan, leaves }) = (ledger.regions(), ledger.incumbent()?);
        let plot = regions.plot(region);
        let (better, mut bound) = improve(&plot, &judge(&plot, plan.clone()).ok()?, memory, budget)?;
        let (best, mut cells) = (better.leaves(), regions.garden().ground().map(|_| 0.0));
        if bound > f64::from(leaves) {
            let comparison = Comparison::of(&plot, [plan, better.plan()], memory, budget);
            bound = bound.min(comparison.bound as f64 / f64::from(Prices::LEAF));
            if best > leaves {
                let gains = cancelled(comparison.gains.map(|&gain| gain as f32 / Prices::LEAF as f32));
                plot.size().positions().for_each(|at| cells[region.outer(at)] = gains[at]);
            }
        }
        let rival = regions.by_rank().iter().find(|other| other.rank() != region.rank());
        let has_rival = rival.is_some_and(|&rival| instant_bound(rival) > bound as u32);
        Some(Self { cells, best, root: (bound - f64::from(best)) as f32, bound, has_rival })
    }
}

/// The best maze that a search from this one finds, and the bound that it has proved.
fn improve(plot: &Garden, maze: &Maze, memory: usize, budget: &Budget) -> Option<(Maze, f64)> {
    let (mut run, share) = (Run::with_start(plot, Some(maze), 0).ok()?, budget.share(SEARCH_SHARE));
    run.set_memory(memory);
    let options = SolveOptions { bound_share: 0.0, stop_when_stalled: true, ..SolveOptions::default() };
    let mut report = run.solve(&options, &share, &mut ());
    if report.passes == 0 {
        report = run.solve(&SolveOptions { passes: Some(1), ..options }, &budget.without_deadline(), &mut ());
    }
    Some((run.maze().ok()?, report.bound.into()))
}

/// Cancels within squares that double until one holds the grid. Each size is also shifted, so that no seam stays.
fn cancelled(mut gains: Grid<f32>) -> Grid<f32> {
    let (rows, cols) = (gains.size().rows(), gains.size().cols());
    for power in 1..=rows.max(cols).next_power_of_two().ilog2() {
        let side = 1 << power;
        for shift in [side / 2, 0] {
            let spans = |length: usize| {
                (0..length + shift)
                    .step_by(side)
                    .map(move |at| at.saturating_sub(shift)..length.min(at + side - shift))
            };
            for (rows, cols) in iproduct!(spans(rows), spans(cols)) {
                cancel(&mut gains, iproduct!(rows, cols).map(|(row, col)| Position { row, col }));
            }
        }
    }
    gains
}

/// Leaves these cells with their sum, and with one sign.
fn cancel(gains: &mut Grid<f32>, cells: impl Iterator<Item = Position> + Clone) {
    let total = |sign: f32| cells.clone().map(|at| f64::from((sign * gains[at]).max(0.0))).sum::<f64>();
    let (won, lost) = (total(1.0), total(-1.0));
    for at in cells.filter(|_| won.min(lost) > 0.0) {
        gains[at] *= (1.0 - won.min(lost) / if gains[at] > 0.0 { won } else { lost }) as f32;
    }
}

#[test]
fn the_pictured_gains_cancel() {
    let row = [1.0, -1.0, 0.0, 2.0, 0.0, 0.0, -1.0, 1.0];
    let gains = cancelled(Grid::from_fn(nowruz_common::Size::new(1, 8).unwrap(), |at| row[at.col]));
    assert!(gains.values().eq(&[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0]));
}
