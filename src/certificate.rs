//! Writing the prices that prove a run's bound, in the format of docs/certificate.md.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use itertools::Itertools;
use nowruz::{Garden, Position, Run};
use nowruz_bound::{Direction, Overlap, PricesOf, equal_prices};
use nowruz_common::block;
use rayon::prelude::*;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Rows are encoded so many at a time, which keeps the threads busy in little memory.
const ROWS_AT_ONCE: usize = 32;

/// The run must have had no proofs, since no prices stand behind those.
pub(crate) fn write(garden: &Garden, run: &mut Run, file: impl Write) -> io::Result<()> {
    let (ledger, pricing) = run.prices();
    let regions = pricing.witnesses(ledger);
    let cells = regions.iter().map(|region| region.first_cell()).map(|at| [at.row + 1, at.col + 1]);
    let header = json!({
        "format": "nowruz-certificate",
        "version": 1,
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
    zip.start_file("prices.bin", options.large_file(true))?;
    for region in regions {
        let plot = ledger.regions().plot(region);
        pricing.show(region, ledger, |rows, prices| {
            rows.collect_vec().chunks(ROWS_AT_ONCE).try_for_each(|rows| {
                let encoded: Vec<_> = rows.par_iter().map(|&row| encode(&plot, row, prices)).collect();
                encoded.iter().try_for_each(|bytes| zip.write_all(bytes))
            })
        })?;
    }
    ManuallyDrop::into_inner(zip).finish()?.flush()
}

/// Whether the file is a certificate of this garden that proves nothing lower than `bound`.
pub(crate) fn is_no_better(path: &Path, garden: &Garden, bound: u32) -> bool {
    let old =
        File::open(path).ok().and_then(|file| nowruz_checker::examine(garden, BufReader::new(file)).ok());
    old.is_some_and(|old| old.bound >= bound && !old.has_idle_prices)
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
