//! Writing the prices that prove a run's bound, in the format of docs/internals/certificate.md.

use std::collections::HashMap;
use std::io::{self, Write};
use std::mem::ManuallyDrop;

use itertools::Itertools;
use nowruz_bound::{Direction, Limits, Overlap, PricesOf, Pricing, equal_prices, instant_bound};
use nowruz_common::{Budget, Garden, Ground, Ledger, Position, Region, block};
use rayon::prelude::*;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Run;
use crate::work::Work;

/// The rows that are encoded at a time, which keeps the threads busy in little memory.
const ROWS_AT_ONCE: usize = 32;

impl Run {
    /// Writes a certificate, which is a zip, and returns the bound that it proves. It can be asked for at any point.
    ///
    /// A certificate holds prices, and neither proofs nor sums of exact parts. So the budget goes to bringing the prices down to the run's bound,
    /// which after a proof they may never reach. The writing comes on top, and takes about 7 s for a million cells.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_certificate(&mut self, budget: &Budget, out: impl Write + Send) -> io::Result<u32> {
        self.on_own_threads(|work| {
            let priced = catch_up(work, budget);
            write(&mut work.pricing, &priced, budget, out)
        })
    }
}

/// As [`Work::priced`], once the prices have come as close to the run's bound as they can.
fn catch_up(work: &mut Work, budget: &Budget) -> Ledger {
    let (mut priced, started) = (work.priced(), budget.now());
    // Sums come only after the prices have stalled, and those would never catch up.
    let reached = if work.prover.has_lowered_any() { priced.bound() } else { work.ledger.bound() };
    let limits = Limits { rounds: None, reached, memory: work.memory_for_prices() };
    while work.pricing.step(&mut priced, limits, budget, &mut ()).is_none() {}
    work.bounding.note(budget.now() - started, 0);
    priced
}

fn write(pricing: &mut Pricing, ledger: &Ledger, budget: &Budget, file: impl Write) -> io::Result<u32> {
    let (garden, witnesses) = (ledger.regions().garden(), pricing.witnesses(ledger));
    // The checker knows nothing of copies, so each gets its original's prices.
    let regions = witnesses.into_iter().flat_map(|region| ledger.regions().alike(region)).collect_vec();
    let cells = regions.iter().map(|region| region.first_cell()).map(|at| [at.row + 1, at.col + 1]);
    let has_kept = garden.kept_cells() > 0;
    let header = json!({
        "format": "nowruz-certificate",
        "version": if has_kept { 2 } else { 1 },
        "rows": garden.size().rows(),
        "cols": garden.size().cols(),
        "equal_right": equal_prices(Direction::Right)[..],
        "equal_down": equal_prices(Direction::Down)[..],
        "regions": cells.collect_vec(),
    });
    let options = SimpleFileOptions::default().unix_permissions(0o644);
    // Dropped after a failure, it would try to finish the zip and print that it cannot.
    let mut zip = ManuallyDrop::new(ZipWriter::new_stream(file));
    zip.start_file("certificate.json", options)?;
    writeln!(zip, "{header}")?;
    if has_kept {
        zip.start_file("kept.bin", options)?;
        zip.write_all(
            &garden.ground().values().map(|&ground| u8::from(ground == Ground::Kept)).collect_vec(),
        )?;
    }
    zip.start_file("prices.bin", options.large_file(true))?;
    let mut proved = HashMap::new();
    for region in regions {
        let plot = ledger.regions().plot(region);
        let bound = pricing.show(region, ledger, budget, |rows, prices| {
            rows.collect_vec().chunks(ROWS_AT_ONCE).try_for_each(|rows| {
                let encoded: Vec<_> = rows.par_iter().map(|&row| encode(&plot, row, prices)).collect();
                encoded.iter().try_for_each(|bytes| zip.write_all(bytes))
            })
        })?;
        proved.insert(region.rank(), bound);
    }
    ManuallyDrop::into_inner(zip).finish()?.flush()?;
    let bound =
        |&region: &Region| instant_bound(region).min(proved.get(&region.rank()).copied().unwrap_or(u32::MAX));
    Ok(ledger.regions().by_rank().iter().map(bound).max().unwrap_or(0))
}

/// Prices that lie side by side here are alike, so their differences have high bytes that pack well.
fn encode(plot: &Garden, row: usize, prices: PricesOf) -> Vec<u8> {
    let mut listed = Vec::new();
    let (rows, cols) = (plot.size().rows(), plot.size().cols());
    for (direction, edges) in
        [(Direction::Right, cols - 1), (Direction::Down, if row + 1 < rows { cols } else { 0 })]
    {
        let line = if direction == Direction::Right { block::column } else { block::row };
        let edge = |at: Position| {
            let rocks = [1, 2].map(|number| line(block::rocks(plot, at), number) as u8);
            (rocks != [0b111; 2]).then(|| (rocks, prices(at, direction)))
        };
        let edges = (0..edges).filter_map(|col| edge(Position { row, col })).collect_vec();
        for (number, overlap) in Overlap::all().iter().enumerate().skip(1) {
            let fitting = edges
                .iter()
                .filter(|([first, second], _)| (overlap.first & first, overlap.second & second) == (0, 0));
            // What one cell gains from a shift of all an edge's prices, the other pays. So the first can be 0.
            listed.extend(fitting.map(|(_, prices)| prices[number] - prices[0]));
        }
    }
    let steps = [0]
        .iter()
        .chain(&listed)
        .tuple_windows()
        .map(|(last, price)| price.wrapping_sub(*last).to_le_bytes());
    steps.clone().map(|[low, _]| low).chain(steps.map(|[_, high]| high)).collect()
}
