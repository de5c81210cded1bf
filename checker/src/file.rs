//! Reading a certificate. A fault here could only give other prices, and so never a false bound.

use std::io::{self, BufReader, Read, Seek};

use nowruz_common::{Garden, Grid, Position};
use serde::Deserialize;
use zip::ZipArchive;

use crate::patterns::{EdgePrices, FREE_OF_CHARGE, OVERLAPS, Patterns, lines};

/// Why a certificate proves nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The zip or one of its entries cannot be read.
    #[error("this is not a certificate, or it is damaged: {0}")]
    Damaged(String),
    /// It is in a later format.
    #[error("the certificate has version {0}, and this program reads versions 1 and 2")]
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
struct Header {
    version: u64,
    rows: usize,
    cols: usize,
    equal_right: Vec<i16>,
    equal_down: Vec<i16>,
    regions: Vec<[usize; 2]>,
}

pub(crate) struct Certificate<R> {
    zip: ZipArchive<R>,
    header: Header,
}

impl<R: Read + Seek> Certificate<R> {
    pub(crate) fn open(file: R, garden: &Garden) -> Result<Self, Error> {
        let mut zip = ZipArchive::new(file).map_err(|cause| Error::Damaged(cause.to_string()))?;
        let (longest, mut json) = ((1 << 20) + 8 * garden.size().area(), Vec::new());
        let entry = zip.by_name(HEADER).map_err(|cause| damaged(HEADER, cause))?;
        if entry.take(longest as u64 + 1).read_to_end(&mut json).map_err(|cause| damaged(HEADER, cause))?
            > longest
        {
            return Err(damaged(HEADER, "it is longer than this garden can need"));
        }
        let Version { format, version } =
            serde_json::from_slice(&json).map_err(|cause| damaged(HEADER, cause))?;
        if format != "nowruz-certificate" {
            return Err(damaged(HEADER, "it names another format"));
        }
        if !(1..=2).contains(&version) {
            return Err(Error::Version(version));
        }
        let header: Header = serde_json::from_slice(&json).map_err(|cause| damaged(HEADER, cause))?;
        if (header.rows, header.cols) != (garden.size().rows(), garden.size().cols()) {
            return Err(Error::Size(header.rows, header.cols));
        }
        Ok(Self { zip, header })
    }

    /// To the right, and down.
    pub(crate) fn equal_prices(&self) -> Result<[EdgePrices; 2], Error> {
        let prices =
            |list: &[i16]| list.try_into().map_err(|_| damaged(HEADER, "an edge must have 66 prices"));
        Ok([prices(&self.header.equal_right)?, prices(&self.header.equal_down)?])
    }

    /// A cell of each region that has prices of its own.
    pub(crate) fn regions(&self) -> Vec<[usize; 2]> {
        self.header.regions.clone()
    }

    /// The cells that the bound takes to be open. The garden must keep each of them.
    pub(crate) fn kept(&mut self, garden: &Garden) -> Result<Grid<bool>, Error> {
        let mut bytes = vec![0; garden.size().area()];
        if self.header.version >= 2 {
            let mut entry = self.zip.by_name(KEPT).map_err(|cause| damaged(KEPT, cause))?;
            entry.read_exact(&mut bytes).map_err(|cause| damaged(KEPT, cause))?;
            if entry.read(&mut [0]).map_err(|cause| damaged(KEPT, cause))? > 0 {
                return Err(damaged(KEPT, "it has more bytes than the garden has cells"));
            }
        }
        let kept = Grid::from_fn(garden.size(), |at| bytes[at.row * garden.size().cols() + at.col] != 0);
        let lacking = garden.size().positions().find(|&at| kept[at] && !garden.is_kept(at));
        lacking.map_or(Ok(kept), |at| Err(Error::Kept(at)))
    }

    pub(crate) fn prices(&mut self) -> Result<impl Read, Error> {
        self.zip.by_name(PRICES).map(BufReader::new).map_err(|cause| damaged(PRICES, cause))
    }
}

/// The prices to the right of each cell in a row, and those below it. Whatever is not in the file is 0.
pub(crate) fn read_row(
    file: &mut impl Read,
    rocks: &[u16],
    is_last: bool,
    patterns: &Patterns,
) -> Result<[Vec<EdgePrices>; 2], Error> {
    let mut places = Vec::new();
    let edge_counts = [rocks.len() - 1, if is_last { 0 } else { rocks.len() }];
    for (side, count) in edge_counts.into_iter().enumerate() {
        // Each edge's column and the rocks among its six cells. One with six rocks has no prices.
        let all = (0..count).map(|col| (col, lines(rocks[col], side)));
        let edges: Vec<_> = all.filter(|&(_, rocks)| rocks != 0b111_111).collect();
        for overlap in 1..OVERLAPS {
            let fits = |(_, rocks): &&(usize, u16)| patterns.overlaps[overlap].lines & rocks == 0;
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
    match file.read(&mut [0]).map_err(|cause| damaged(PRICES, cause))? {
        0 => Ok(()),
        _ => Err(Error::Prices),
    }
}
