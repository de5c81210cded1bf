//! A part of a region, and the search for the least loss of its fillings.
//!
//! The states of a sweep grow exponentially with its *slack*: how much its fillings may lose. So a part is cut into
//! halves, which are solved first. What each must lose alone is then no longer slack. Say that the fillings up to a loss of
//! 3 leaves are wanted:
//!
//! ```text
//!              least loss     its diagram must hold the fillings up to
//!   left          1.1         3 - 1.4
//!   right         1.4         3 - 1.1
//!   slack         0.5         of their join
//! ```
//!
//! The halves are cut in turn, down to single columns.

use nowruz_bound::Prices;
use nowruz_common::Position;

use super::area::Area;
use super::column;
use super::diagram::{Arc, Diagram};
use super::join::{Join, Joined};
use super::moves::moves;
use super::state::Step;
use crate::constants::*;
use crate::finding::Obstacle;
use crate::slices::{Allowance, Boxed, join};

pub(super) struct Part {
    /// The smallest around its cells.
    pub(super) area: Area,
    /// Those that are near free ones, in reading order.
    pub(super) cells: Vec<Position>,
    /// The sum of its cells' best patterns.
    pub(super) worth: i64,
    inside: Inside,
    is_whole_region: bool,
    /// How far its first sweep looks, in the search for the least loss.
    first_stride: i32,
    /// No filling loses less. Once it is solved, one loses just this.
    least: i32,
    is_solved: bool,
    /// With the loss up to which it holds every filling.
    diagram: Option<(Diagram, i32)>,
    /// The states of its own sweeps.
    work: usize,
}

enum Inside {
    /// With the worth of each cell's best pattern.
    Column(Vec<i32>),
    Halves(Box<[Part; 2]>),
}

#[derive(Clone, Copy)]
enum Task {
    Raise,
    Deepen,
}

impl Part {
    /// `None` if the area has only rocks far and wide.
    pub(super) fn new(prices: &Prices, area: &Area, first_stride: i32) -> Option<Self> {
        Self::cut_by(prices, area, first_stride, &|area| area.side_by_side(prices.garden()))
    }

    pub(super) fn cut_by(
        prices: &Prices,
        area: &Area,
        first_stride: i32,
        cut: &dyn Fn(&Area) -> [Area; 2],
    ) -> Option<Self> {
        let cells = area.cells(prices);
        let (area, is_whole_region) = (Area::around(&cells)?, *area == Area::of(prices.garden().size()));
        let (inside, worth) = if area.cols.len() == 1 {
            let bests = Vec::from_iter(cells.iter().map(|&at| prices.best(at)));
            let worth = bests.iter().copied().map(i64::from).sum();
            (Inside::Column(bests), worth)
        } else {
            let halves = cut(&area).map(|half| {
                Self::cut_by(prices, &half, first_stride, cut).expect("the outer columns have cells")
            });
            let worth = halves[0].worth + halves[1].worth;
            (Inside::Halves(Box::new(halves)), worth)
        };
        Some(Self {
            area,
            cells,
            worth,
            inside,
            is_whole_region,
            first_stride,
            least: 0,
            is_solved: false,
            diagram: None,
            work: 0,
        })
    }

    /// No filling loses less, however far the search has come.
    pub(super) fn least(&self) -> i32 {
        self.least.max(self.halves().iter().map(Self::least).sum())
    }

    pub(super) fn diagram(&self) -> Option<&Diagram> {
        self.diagram.as_ref().map(|(diagram, _)| diagram)
    }

    pub(super) fn into_diagram(self) -> Option<Diagram> {
        self.diagram.map(|(diagram, _)| diagram)
    }

    /// The states of all sweeps within it.
    pub(super) fn work(&self) -> usize {
        self.work + self.halves().iter().map(Self::work).sum::<usize>()
    }

    pub(super) fn bytes(&self) -> usize {
        let own = self.diagram().map_or(0, Diagram::bytes) + size_of_val(&self.cells[..]);
        own + self.halves().iter().map(Self::bytes).sum::<usize>()
    }

    fn halves(&self) -> &[Self] {
        if let Inside::Halves(halves) = &self.inside { &halves[..] } else { &[] }
    }

    /// Finds the least loss, and makes the diagram hold each filling within `depth` of it.
    pub(super) async fn solve(
        &mut self,
        prices: &Prices,
        depth: i32,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        while !self.is_solved {
            self.raise(prices, i32::MAX, allowance).await?;
        }
        self.deepen(prices, self.least + depth, allowance).await
    }

    /// Makes the diagram hold each filling that loses at most the `limit`, or else raises the least loss over that. The
    /// whole region's holds only the best ones.
    pub(super) async fn deepen(
        &mut self,
        prices: &Prices,
        limit: i32,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        if self.least > limit || self.diagram.as_ref().is_some_and(|&(_, held)| held >= limit) {
            return Ok(());
        }
        // No memory would hold the fillings of so much slack.
        if limit > Arc::MOST_LOSS {
            return Err(Obstacle::Memory);
        }
        self.diagram = None;
        // A column costs little more for being deeper, and is then not made again so soon.
        let limit = limit + if self.halves().is_empty() { COLUMN_STRIDES * self.first_stride } else { 0 };
        let found = match &self.inside {
            Inside::Column(bests) => {
                self.work += STATES_FOR_A_COLUMNS_CELL * bests.len();
                allowance.slice.count(STATES_FOR_A_COLUMNS_CELL * bests.len());
                let column = (&self.area, &self.cells[..], &bests[..]);
                column::sweep(prices, column, limit, self.is_whole_region, allowance.slice).await
            }
            Inside::Halves(_) => self.join_halves(prices, limit, allowance).await?,
        };
        match found {
            Some((_, diagram)) if diagram.bytes() > allowance.bytes => return Err(Obstacle::Memory),
            Some((least, diagram)) => {
                let held = if self.is_whole_region { i32::MAX } else { limit };
                (self.least, self.is_solved, self.diagram) = (least, true, Some((diagram, held)));
            }
            None => self.least = self.least().max(limit + 1),
        }
        Ok(())
    }

    /// One more sweep in the search for the least loss, which need not go past the `limit`.
    async fn raise(&mut self, prices: &Prices, limit: i32, allowance: Allowance<'_>) -> Result<(), Obstacle> {
        self.solve_halves(prices, limit, allowance).await?;
        // A sweep that looks too far is dear, but so are many in a row.
        let risen = self.least - self.halves().iter().map(Self::least).sum::<i32>();
        let stride = risen.min(LONG_STRIDE).max(self.first_stride).max(risen / STRIDES_SO_FAR);
        self.deepen(prices, limit.min(self.least + stride), allowance).await
    }

    /// Until both are solved, or lose more than the `limit` together. They take turns, since either may be the cheaper.
    async fn solve_halves(
        &mut self,
        prices: &Prices,
        limit: i32,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        while self.least() <= limit && self.halves().iter().any(|half| !half.is_solved) {
            self.on_both_halves(Task::Raise, prices, limit, allowance).await?;
        }
        self.least = self.least();
        Ok(())
    }

    /// Each may lose what the other leaves of the `limit`. The whole region's go side by side, with half of the memory
    /// each. One that needs more then goes alone.
    async fn on_both_halves(
        &mut self,
        task: Task,
        prices: &Prices,
        limit: i32,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        let Inside::Halves(halves) = &mut self.inside else { return Ok(()) };
        let [left, right] = &mut **halves;
        let [for_left, for_right] = [limit - right.least, limit - left.least];
        let mut outcomes = vec![Err(Obstacle::Memory); 2];
        if self.is_whole_region {
            let share = Allowance { bytes: allowance.bytes / 2, ..allowance };
            outcomes = join(vec![
                left.perform(task, prices, for_left, share),
                right.perform(task, prices, for_right, share),
            ])
            .await;
        }
        if outcomes[0].is_err() {
            left.perform(task, prices, for_left, allowance.less(right.bytes())).await?;
        }
        if outcomes[1].is_err() {
            right.perform(task, prices, for_right, allowance.less(left.bytes())).await?;
        }
        Ok(())
    }

    fn perform<'a>(
        &'a mut self,
        task: Task,
        prices: &'a Prices,
        limit: i32,
        allowance: Allowance<'a>,
    ) -> Boxed<'a, Result<(), Obstacle>> {
        Box::pin(async move {
            match task {
                Task::Raise if self.is_solved => Ok(()),
                Task::Raise => self.raise(prices, limit, allowance).await,
                Task::Deepen => self.deepen(prices, limit, allowance).await,
            }
        })
    }

    async fn join_halves(
        &mut self,
        prices: &Prices,
        limit: i32,
        allowance: Allowance<'_>,
    ) -> Result<Option<(i32, Diagram)>, Obstacle> {
        self.solve_halves(prices, limit, allowance).await?;
        if self.least > limit {
            return Ok(None);
        }
        self.on_both_halves(Task::Deepen, prices, limit, allowance).await?;
        let steps = self.steps();
        let Inside::Halves(halves) = &mut self.inside else { unreachable!("it is no column") };
        let (base, left) =
            (halves[0].least + halves[1].least, allowance.less(halves[0].bytes() + halves[1].bytes()));
        let mut join = Join {
            steps: &steps,
            halves: halves.each_ref().map(|half| half.diagram().expect("its least loss is within its limit")),
            slack: limit - base,
            needs_root: self.is_whole_region,
            makes_diagram: !self.is_whole_region,
        };
        let Joined { least, mut diagram, work } = join.sweep(left).await?;
        self.work += work;
        // Most sweeps of the whole region find nothing. One that does is made again, for just the best fillings.
        if let Some(least) = least.filter(|_| diagram.is_none()) {
            (self.least, join.slack, join.makes_diagram) = (base + least, least, true);
            diagram = join.sweep(left).await?.diagram;
        }
        // But for a column's, they would be too shallow for the next sweep.
        halves.iter_mut().filter(|half| !half.halves().is_empty()).for_each(|half| half.diagram = None);
        Ok(least.map(|least| base + least).zip(diagram))
    }

    fn steps(&self) -> Vec<Step> {
        let [left, right] = [0, 1].map(|half| &self.halves()[half].area.cols);
        let step = |(number, &at): (usize, &Position)| Step {
            half: usize::from(at.col >= right.start),
            moves: moves(self.area.border(at)),
            is_beside_seam: at.col + 1 == left.end || at.col == right.start,
            ends_row: self.cells.get(number + 1).is_none_or(|next| next.row != at.row),
        };
        self.cells.iter().enumerate().map(step).collect()
    }
}
