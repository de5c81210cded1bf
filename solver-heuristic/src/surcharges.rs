//! The class price that each zone of a region has learned.
//!
//! What it takes to join a class depends on the surroundings: little in the open, and a leaf more behind walls. The
//! beam shows when the price is off. If it is too low, the best-ranked state runs up more classes than the incumbent,
//! which is known to join up, and dies with them. If it is too high, that state has fewer. So each column's surplus
//! of classes moves the price of its zone, as an error moves the weight of a perceptron.
//!
//! ```text
//!   class price                       340     410     480     600
//!   mean surplus, 12% of rocks        0.0    -0.7    -0.9    -1.2
//!   mean surplus, rooms of 7 x 7      0.8     0.5     0.2    -0.5
//! ```

use nowruz_common::{Position, Size};

use crate::canvas::{Canvas, Rect};
use crate::tuning::{FIRST_LEARNING_RATE, HIGHEST_SURCHARGE, LAST_LEARNING_RATE, ZONE};

/// Surcharges are kept in this many parts of a rank's unit, so that small steps add up.
const PARTS: i32 = 64;

/// What each zone adds to [`CLASS_PRICE`](crate::tuning::CLASS_PRICE). The zones do not turn with the canvas.
pub(crate) struct Surcharges {
    zones_in_row: usize,
    /// `None` until a window has passed.
    by_zone: Vec<Option<i32>>,
    /// What a zone starts from, in parts.
    first: i32,
    /// The parts that one class of surplus adds.
    rate: i32,
    /// Over the columns of this pass, the squares of their surplus less 1. It is positive if the best states were
    /// typically more than a class off.
    straying: i64,
    /// How much walls hindered the last pass: the mean surcharge, or 0 if `straying` was not positive.
    pub(crate) hindrance: i16,
}

impl Surcharges {
    /// `first` is a guess for all zones, which also counts as the first hindrance.
    pub(crate) fn new(size: Size, first: i16) -> Self {
        let (rows, cols) = (size.rows().div_ceil(ZONE), size.cols().div_ceil(ZONE));
        Self {
            zones_in_row: cols,
            by_zone: vec![None; rows * cols],
            rate: FIRST_LEARNING_RATE,
            straying: 0,
            first: i32::from(first) * PARTS,
            hindrance: first,
        }
    }

    /// The mean over a window. It needs one price, since only then do all trees pay the same.
    pub(crate) fn of(&self, canvas: &Canvas, window: &Rect) -> i16 {
        mean(self.zones(canvas, window).map(|zone| self.by_zone[zone].unwrap_or(self.first)))
    }

    /// `surplus` has a number for each column of the window.
    pub(crate) fn learn(&mut self, canvas: &Canvas, window: &Rect, surplus: &[i8]) {
        for (zone, &classes) in self.zones(canvas, window).zip(surplus) {
            self.straying += i64::from(classes).pow(2) - 1;
            let parts = self.by_zone[zone].get_or_insert(self.first);
            *parts = (*parts + i32::from(classes) * self.rate).clamp(0, HIGHEST_SURCHARGE * PARTS);
        }
    }

    /// Learns more slowly from now on, so that the prices settle.
    pub(crate) fn end_pass(&mut self) {
        self.rate = (self.rate * 3 / 4).max(LAST_LEARNING_RATE);
        let has_strayed = std::mem::take(&mut self.straying) > 0;
        self.hindrance = if has_strayed { mean(self.by_zone.iter().flatten().copied()) } else { 0 };
    }

    /// The zone at the middle of each column.
    fn zones<'a>(&self, canvas: &'a Canvas, window: &Rect) -> impl Iterator<Item = usize> + use<'a> {
        let (middle, zones_in_row) = (window.rows.start.midpoint(window.rows.end), self.zones_in_row);
        let cells = window.cols.clone().map(move |col| canvas.unturned(middle, col));
        cells.map(move |Position { row, col }| row / ZONE * zones_in_row + col / ZONE)
    }
}

fn mean(parts: impl Iterator<Item = i32>) -> i16 {
    let (sum, count) = parts.fold((0, 0), |(sum, count), parts| (sum + i64::from(parts), count + 1));
    (sum / (i64::from(PARTS) * count).max(1)) as i16
}
