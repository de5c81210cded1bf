//! Reading a certificate. But for `disjoint_parts` and the kept cells, a fault here could only give other hints.

use std::io::{self, BufReader, Read, Seek};
use std::num::NonZeroU16;
use std::ops::Range;

use nowruz_common::{Garden, Grid, Ground, Position, Size};
use serde::Deserialize;
use zip::ZipArchive;

use crate::patterns::{EdgePrices, FREE_OF_CHARGE, OVERLAPS, Patterns, around, lines};

/// Why a certificate proves nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The zip or one of its entries cannot be read.
    #[error("this is not a certificate, or it is damaged: {0}")]
    Damaged(String),
    /// It is in a later format.
    #[error("the certificate has version {0}, and this program reads versions 1 to 3")]
    Version(u64),
    /// It has the size of another garden.
    #[error("the certificate is for a garden of {0} x {1}")]
    Size(usize, usize),
    /// It lists a cell that is in no region, or a region twice.
    #[error("the certificate is for another garden, or damaged: no new region holds row {row}, column {col}")]
    Region {
        /// Counted from 1.
        row: usize,
        /// Counted from 1.
        col: usize,
    },
    /// It holds only for mazes that keep a cell which this garden does not keep.
    #[error("the certificate is for another garden: it relies on a kept cell at {0}")]
    Kept(Position),
    /// It has more or fewer prices than the rocks allow.
    #[error("the certificate is for another garden, or damaged: its number of prices does not fit the rocks")]
    Prices,
}

fn damaged(place: &str, cause: impl std::fmt::Display) -> Error {
    Error::Damaged(format!("{place}: {cause}"))
}

const HEADER: &str = "certificate.json";
const KEPT: &str = "kept.bin";
const PRICES: &str = "prices.bin";

#[derive(Deserialize)]
struct Version {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
pub(crate) struct Hints {
    rows: usize,
    cols: usize,
    equal_right: Vec<i16>,
    equal_down: Vec<i16>,
    pub(crate) regions: Vec<[usize; 2]>,
    #[serde(default)]
    pub(crate) sums: Vec<SumHint>,
    #[serde(default)]
    pub(crate) sweeps: Vec<Place>,
}

/// A region, and the way that it is turned.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Place {
    pub(crate) cell: [usize; 2],
    pub(crate) transposed: bool,
}

#[derive(Deserialize)]
pub(crate) struct SumHint {
    pub(crate) region: Place,
    pub(crate) root_price: i32,
    parts: Vec<PartHint>,
}

#[derive(Deserialize)]
pub(crate) struct PartHint {
    row: NonZeroU16,
    col: NonZeroU16,
    height: NonZeroU16,
    pub(crate) cuts: Cuts,
}

/// How deep to look in a part, and its left and right half unless it is one column.
#[derive(Deserialize)]
pub(crate) struct Cuts(pub(crate) u32, #[serde(default)] pub(crate) Option<Box<[Cuts; 2]>>);

impl Hints {
    /// To the right, and down.
    pub(crate) fn equal_prices(&self) -> Result<[EdgePrices; 2], Error> {
        let prices = |list: &[i16]| list.try_into().map_err(|_| damaged(HEADER, "an edge needs 66 prices"));
        Ok([prices(&self.equal_right)?, prices(&self.equal_down)?])
    }
}

impl SumHint {
    /// Soundness rests on this check: no cell's loss may be taken off twice.
    pub(crate) fn disjoint_parts(&self, plot: Size) -> Result<&[PartHint], Error> {
        let mut is_taken = Grid::from_fn(plot, |_| false);
        for ([rows, cols], number) in self.parts.iter().map(PartHint::rows_and_cols).zip(1..) {
            let mut cells = rows.flat_map(|row| cols.clone().map(move |col| Position { row, col }));
            if !cells.all(|at| plot.contains(at) && !std::mem::replace(&mut is_taken[at], true)) {
                let part = format!("part {number} of the sum at {:?}", self.region.cell);
                return Err(damaged(HEADER, part + " overlaps another, or leaves its region's rectangle"));
            }
        }
        Ok(&self.parts)
    }
}

impl PartHint {
    pub(crate) fn rows_and_cols(&self) -> [Range<usize>; 2] {
        let [row, col, height] = [self.row, self.col, self.height].map(|it| usize::from(it.get()));
        [row - 1..row - 1 + height, col - 1..col - 1 + self.cuts.width()]
    }
}

impl Cuts {
    fn width(&self) -> usize {
        self.1.as_ref().map_or(1, |halves| halves[0].width() + halves[1].width())
    }
}

/// The hints, the garden with only those kept cells that they rely on, and the zip with the prices.
pub(crate) fn open<R: Read + Seek>(
    file: R,
    garden: &Garden,
) -> Result<(Hints, Garden, ZipArchive<R>), Error> {
    let mut zip = ZipArchive::new(file).map_err(|cause| Error::Damaged(cause.to_string()))?;
    let (size, in_header) = (garden.size(), |cause| damaged(HEADER, cause));
    let json = read_entry(&mut zip, HEADER, (1 << 20) + 8 * size.area())?;
    let Version { format, version } = serde_json::from_slice(&json).map_err(in_header)?;
    (format == "nowruz-certificate").then_some(()).ok_or(damaged(HEADER, "it names another format"))?;
    (1..=3).contains(&version).then_some(()).ok_or(Error::Version(version))?;
    let hints @ Hints { rows, cols, .. } = serde_json::from_slice(&json).map_err(in_header)?;
    ((rows, cols) == (size.rows(), size.cols())).then_some(()).ok_or(Error::Size(rows, cols))?;

    let fits_version = version >= 3 || hints.sums.is_empty() && hints.sweeps.is_empty();
    fits_version.then_some(()).ok_or(damaged(HEADER, "sums and sweeps need version 3"))?;

    let kept = if version >= 2 { read_entry(&mut zip, KEPT, size.area())? } else { vec![0; size.area()] };
    (kept.len() == size.area()).then_some(()).ok_or(damaged(KEPT, "it lacks a byte for some cells"))?;
    let mut ground = garden.unkept_ground();
    for (at, _) in size.positions().zip(kept).filter(|&(_, byte)| byte != 0) {
        ground[at] = garden.is_kept(at).then_some(Ground::Kept).ok_or(Error::Kept(at))?;
    }
    Ok((hints, Garden::new(ground, None), zip))
}

fn read_entry(zip: &mut ZipArchive<impl Read + Seek>, name: &str, longest: usize) -> Result<Vec<u8>, Error> {
    let (entry, mut bytes) = (zip.by_name(name).map_err(|cause| damaged(name, cause))?, Vec::new());
    entry.take(longest as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(name, cause))?;
    (bytes.len() <= longest).then_some(bytes).ok_or(damaged(name, "it is longer than this garden can need"))
}

pub(crate) fn prices(zip: &mut ZipArchive<impl Read + Seek>) -> Result<impl Read, Error> {
    zip.by_name(PRICES).map(BufReader::new).map_err(|cause| damaged(PRICES, cause))
}

/// The prices to the right of each cell in a row, and those below it.
pub(crate) type Row = [Vec<EdgePrices>; 2];

/// Whatever is not in the file is 0.
pub(crate) fn read_row(
    file: &mut impl Read,
    plot: &Garden,
    row: usize,
    all: &Patterns,
) -> Result<Row, Error> {
    let rocks = |col| around(Position { row, col }, |at| !plot.is_free(at));
    let rocks = Vec::from_iter((0..plot.size().cols()).map(rocks));
    let (mut places, is_last) = (Vec::new(), row + 1 == plot.size().rows());
    let edge_counts = [rocks.len() - 1, if is_last { 0 } else { rocks.len() }];
    for (side, count) in edge_counts.into_iter().enumerate() {
        // Each edge's column and the rocks among its six cells. One with six rocks has no prices.
        let edges = (0..count).map(|col| (col, lines(rocks[col], side)));
        let edges: Vec<_> = edges.filter(|&(_, rocks)| rocks != 0b111_111).collect();
        for overlap in 1..OVERLAPS {
            let fits = |(_, rocks): &&(usize, u16)| all.overlaps[overlap].lines & rocks == 0;
            places.extend(edges.iter().filter(fits).map(|&(col, _)| (side, col, overlap)));
        }
    }
    let mut bytes = vec![0; 2 * places.len()];
    file.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::Prices,
        _ => damaged(PRICES, cause),
    })?;
    let (low, high) = bytes.split_at(places.len());
    let (mut prices, mut price) = ([0, 1].map(|_| vec![FREE_OF_CHARGE; rocks.len()]), 0i16);
    for ((side, col, overlap), (&low, &high)) in places.into_iter().zip(low.iter().zip(high)) {
        price = price.wrapping_add(i16::from_le_bytes([low, high]));
        prices[side][col][overlap] = price;
    }
    Ok(prices)
}

/// Reading to the end also makes the zip compare its checksum.
pub(crate) fn expect_end(mut file: impl Read) -> Result<(), Error> {
    let more = file.read(&mut [0]).map_err(|cause| damaged(PRICES, cause))?;
    (more == 0).then_some(()).ok_or(Error::Prices)
}
