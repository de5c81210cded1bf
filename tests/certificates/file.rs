//! Certificates with any hints, written from docs/internals/certificate.md.

use std::io::{Cursor, Write};

use itertools::iproduct;
use nowruz::certificate::{Error, Verified, verify};
use nowruz::{Garden, Ground, Position};
use nowruz_bound::{Direction, GuideSearch, Overlap};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct File {
    pub(crate) header: Value,
    kept: Vec<u8>,
    prices: Vec<u8>,
}

impl File {
    /// With no hints, and equal prices that prove nothing.
    pub(crate) fn blank(garden: &Garden) -> Self {
        let (size, equal) = (garden.size(), vec![0; 66]);
        let header = json!({
            "format": "nowruz-certificate", "version": 3, "rows": size.rows(), "cols": size.cols(),
            "equal_right": equal, "equal_down": equal, "regions": [], "sums": [], "sweeps": [],
        });
        let kept = garden.ground().values().map(|&ground| u8::from(ground == Ground::Kept)).collect();
        Self { header, kept, prices: Vec::new() }
    }

    pub(crate) fn add(&mut self, list: &str, hint: Value) {
        self.header[list].as_array_mut().unwrap().push(hint);
    }

    /// Adds good prices with noise, since wild ones give a bound so high that any fault would pass. Returns a good price
    /// for the root.
    pub(crate) fn add_prices(&mut self, plot: &Garden, noise: i16, rng: &mut Xoshiro256PlusPlus) -> i32 {
        let prices = GuideSearch::new(plot, usize::MAX).unwrap().advance(32).prices();
        for row in 0..plot.size().rows() {
            let (mut last, mut steps) = (0i16, Vec::new());
            let order = iproduct!([Direction::Right, Direction::Down], 1..66, 0..plot.size().cols());
            for (direction, overlap, col) in order {
                let first = Position { row, col };
                if is_listed(plot, first, direction, Overlap::all()[overlap]) {
                    let edge = prices.edge(first, direction);
                    let price = edge[overlap] - edge[0] + rng.random_range(-noise..=noise);
                    steps.push(price.wrapping_sub(std::mem::replace(&mut last, price)).to_le_bytes());
                }
            }
            self.prices.extend(iproduct!(0..2, &steps).map(|(byte, step)| step[byte]));
        }
        prices.root_price()
    }

    pub(crate) fn zipped(&self) -> Cursor<Vec<u8>> {
        let (mut zip, header) = (zip::ZipWriter::new(Cursor::new(Vec::new())), self.header.to_string());
        for (name, bytes) in
            [("certificate.json", header.as_bytes()), ("kept.bin", &self.kept), ("prices.bin", &self.prices)]
        {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap()
    }

    pub(crate) fn verify(&self, garden: &Garden) -> Result<Verified, Error> {
        verify(garden, self.zipped())
    }
}

fn is_listed(plot: &Garden, first: Position, direction: Direction, overlap: Overlap) -> bool {
    let opens_no_rock = |(Position { row, col }, line): (Position, u8)| {
        let cell = |by| match direction {
            Direction::Right => Position { row: row.wrapping_add_signed(by), col },
            Direction::Down => Position { row, col: col.wrapping_add_signed(by) },
        };
        [(4, -1), (2, 0), (1, 1)].into_iter().all(|(bit, by)| line & bit == 0 || plot.is_free(cell(by)))
    };
    let second = direction.after(first);
    plot.size().contains(second)
        && [(first, overlap.first), (second, overlap.second)].into_iter().all(opens_no_rock)
}
