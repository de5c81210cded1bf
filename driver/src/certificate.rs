//! Writing the hints that prove a run's bound, in the format of docs/internals/certificate.md.

use std::collections::HashMap;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::ops::Range;

use itertools::Itertools;
use nowruz_bound::{Direction, Overlap, PricesOf, equal_prices, instant_bound};
use nowruz_common::{Budget, Garden, Ground, Position, Region, block};
use nowruz_exact::{Cuts, Hints, PartHint};
use rayon::prelude::*;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;

use crate::Run;
use crate::work::Work;

/// The rows that are encoded at a time, which keeps the threads busy in little memory.
const ROWS_AT_ONCE: usize = 32;

impl Run {
    /// Writes a certificate, which is a zip, and returns the bound that it proves. It can be asked for at any point.
    ///
    /// The budget goes to [`Self::certify`]. The writing comes on top, and takes about 7 s for a million cells.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_certificate(&mut self, budget: &Budget, out: impl Write + Send) -> io::Result<u32> {
        self.on_own_threads(|work| {
            work.certify(budget);
            // Wrapped in the zip's error, a cause would be told twice.
            write(work, budget, out)
                .map_err(|error| if let ZipError::Io(cause) = error { cause } else { error.into() })
        })
    }
}

fn write(work: &mut Work, budget: &Budget, file: impl Write) -> ZipResult<u32> {
    let (by_prices, ledger) = (work.priced(), &work.certified());
    // Prices alone are quicker to check, so a region gets its hints only if those are not enough.
    let needs_hints = |region: Region| by_prices.bound_of(region) > ledger.bound();
    let hinted = work.prover.all_hints(ledger).filter(|&(region, _)| needs_hints(region));
    let hinted = hinted.sorted_by_key(|(region, _)| region.rank()).collect_vec();
    let priced = work.pricing.needed(ledger).into_iter().filter(|&region| !needs_hints(region)).collect_vec();

    let (garden, options) = (ledger.regions().garden(), SimpleFileOptions::default().unix_permissions(0o644));
    // Dropped after a failure, it would try to finish the zip and print that it cannot.
    let mut zip = ManuallyDrop::new(ZipWriter::new_stream(file));
    zip.start_file("certificate.json", options)?;
    writeln!(zip, "{}", header(garden, &priced, &hinted))?;
    zip.start_file("kept.bin", options)?;
    zip.write_all(&garden.ground().values().map(|&ground| u8::from(ground == Ground::Kept)).collect_vec())?;
    zip.start_file("prices.bin", options.large_file(true))?;
    let mut proved = HashMap::new();
    for region in priced {
        let plot = ledger.regions().plot(region);
        let bound = work
            .pricing
            .show(region, ledger, budget, |rows, prices| write_rows(&mut *zip, &plot, rows, prices))?;
        proved.insert(region.rank(), bound);
    }
    for (region, hints) in hinted {
        if let Some(prices) = hints.sum.as_ref().map(|sum| &sum.prices) {
            write_rows(&mut *zip, prices.garden(), 0..prices.rows(), &|from, direction| {
                prices.edge(from, direction)
            })?;
        }
        proved.insert(region.rank(), hints.bound);
    }
    ManuallyDrop::into_inner(zip).finish()?.flush()?;
    let bound =
        |&region: &Region| instant_bound(region).min(proved.get(&region.rank()).copied().unwrap_or(u32::MAX));
    Ok(ledger.regions().by_rank().iter().map(bound).max().filter(|&bound| bound >= 2).unwrap_or(0))
}

fn header(garden: &Garden, priced: &[Region], hinted: &[(Region, &Hints)]) -> Value {
    let cell = |region: &Region| [region.first_cell().row + 1, region.first_cell().col + 1];
    let (mut sums, mut sweeps) = (Vec::new(), Vec::new());
    for (region, hints) in hinted {
        let place = json!({ "cell": cell(region), "transposed": hints.is_transposed });
        let part = |PartHint { first, height, cuts }| json!({ "row": first.row + 1, "col": first.col + 1, "height": height, "cuts": nested(&cuts) });
        match &hints.sum {
            None => sweeps.push(place),
            Some(sum) => {
                let parts = sum.parts().into_iter().map(part).collect_vec();
                sums.push(json!({ "region": place, "root_price": sum.prices.root_price(), "parts": parts }));
            }
        }
    }
    json!({
        "format": "nowruz-certificate",
        "version": 3,
        "rows": garden.size().rows(),
        "cols": garden.size().cols(),
        "equal_right": equal_prices(Direction::Right)[..],
        "equal_down": equal_prices(Direction::Down)[..],
        "regions": priced.iter().map(cell).collect_vec(),
        "sums": sums,
        "sweeps": sweeps,
    })
}

fn nested(Cuts { depth, halves }: &Cuts) -> Value {
    halves.as_ref().map_or_else(|| json!([depth]), |halves| json!([depth, halves.each_ref().map(nested)]))
}

fn write_rows(file: &mut impl Write, plot: &Garden, rows: Range<usize>, prices: PricesOf) -> io::Result<()> {
    rows.collect_vec().chunks(ROWS_AT_ONCE).try_for_each(|rows| {
        let encoded: Vec<_> = rows.par_iter().map(|&row| encode(plot, row, prices)).collect();
        encoded.iter().try_for_each(|bytes| file.write_all(bytes))
    })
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
