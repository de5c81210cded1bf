//! The search for prices that are to guide an exact sweep of a small garden. It goes a round at a time, so that the
//! proof can pause in between.

use nowruz_common::{Budget, Garden};

use crate::part::Part;
use crate::schedule::Start;
use crate::{Prices, SeamPrices, region};

/// Prices under way, for a whole garden in one part.
pub struct GuideSearch<'a> {
    garden: &'a Garden,
    part: Part,
    seams: &'a [usize],
    piece_price: i16,
}

impl<'a> GuideSearch<'a> {
    /// A seam is named by the column on its right. There may be none. The `surcharge` adds to the piece price.
    pub fn new(garden: &'a Garden, seams: &'a [usize], surcharge: i16) -> Self {
        let (mut part, (start, piece_price)) =
            (region::parts(garden, usize::MAX).remove(0), Start::with_seams(garden, surcharge));
        if !seams.is_empty() {
            part.start_from(start);
            part.add_seams(seams);
        } else if garden.free_cells() == garden.size().area() {
            part.start_from(Start::on_empty_ground(garden));
        }
        Self { garden, part, seams, piece_price }
    }

    /// Makes this many more rounds.
    pub fn advance(&mut self, rounds: u32) -> &mut Self {
        self.part.advance(self.part.updates_in(self.part.rounds() + rounds), &Budget::unlimited());
        self
    }

    /// The bound that they prove, for a search without seams.
    pub fn bound(&mut self) -> u32 {
        self.part.tally().leaves()
    }

    /// The prices, for a search without seams.
    pub fn prices(&mut self) -> Prices {
        let root_price = self.settle();
        Prices::from_fn(self.garden, root_price, |from, direction| self.part.prices(from, direction))
    }

    /// The prices, for a search with seams.
    pub fn seam_prices(&mut self) -> SeamPrices {
        self.settle();
        SeamPrices::from_fn(self.garden, self.seams, self.piece_price, |from, direction| {
            self.part.prices(from, direction)
        })
    }

    /// Makes each row's prices tell of the rows after it, and returns what a root should pay. The tally also brings the
    /// strips' copies of their borders up to date.
    fn settle(&mut self) -> i32 {
        self.part.update_upwards();
        self.part.tally().root_gain
    }
}
