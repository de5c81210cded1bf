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
//! The halves are cut in turn, down to single columns. The cheaper half's diagram is made first, and sends the other a
//! [message](super::messages).

use nowruz_bound::Prices;
use nowruz_common::Position;

use super::area::Area;
use super::column::Column;
use super::diagram::{Arc, Diagram};
use super::join::{Found, Join, Wanted};
use super::messages::{Border, Message};
use super::moves::moves;
use super::state::Step;
use crate::constants::*;
use crate::finding::Obstacle;
use crate::hints::{Cuts, PartHint};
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
    /// The states of its own sweeps.
    work: usize,
}

enum Inside {
    Column(Column),
    Halves(Box<[Part; 2]>),
}

/// From the neighbours on the left and on the right.
type Messages<'a> = [Option<&'a Message>; 2];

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
        let (worth, inside) = if area.cols.len() == 1 {
            let column = Column::new(prices, &area, &cells, is_whole_region);
            (column.worth(), Inside::Column(column))
        } else {
            let half =
                |half| Self::cut_by(prices, &half, first_stride, cut).expect("the outer columns have cells");
            let halves = cut(&area).map(half);
            (halves[0].worth + halves[1].worth, Inside::Halves(Box::new(halves)))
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
            work: 0,
        })
    }

    /// No filling loses less, however far the search has come.
    pub(super) fn least(&self) -> i32 {
        self.least.max(self.halves().iter().map(Self::least).sum())
    }

    /// The states of all sweeps within it.
    pub(super) fn work(&self) -> usize {
        self.work + self.halves().iter().map(Self::work).sum::<usize>()
    }

    pub(super) fn bytes(&self) -> usize {
        let column = if let Inside::Column(column) = &self.inside { column.bytes() } else { 0 };
        column + size_of_val(&self.cells[..]) + self.halves().iter().map(Self::bytes).sum::<usize>()
    }

    fn halves(&self) -> &[Self] {
        if let Inside::Halves(halves) = &self.inside { &halves[..] } else { &[] }
    }

    /// What a checker needs to find the same least loss.
    pub(super) fn hint(&self) -> PartHint {
        let Area { rows, cols } = &self.area;
        PartHint {
            first: Position { row: rows.start, col: cols.start },
            height: rows.len(),
            cuts: self.cuts(),
        }
    }

    /// A checker's halves also have the columns amid rocks.
    fn cuts(&self) -> Cuts {
        let depth = self.least() as u32;
        let [left, right] = self.halves() else { return Cuts { depth, halves: None } };
        let up_to_seam = match right.area.cols.start - left.area.cols.end {
            0 => left.cuts(),
            gap => Cuts::beside(left.cuts(), Cuts::blank(gap)),
        };
        Cuts { depth, ..Cuts::beside(up_to_seam, right.cuts()) }
    }

    pub(super) async fn find_least(
        &mut self,
        prices: &Prices,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        while !self.is_solved {
            self.raise(prices, i32::MAX, allowance).await?;
        }
        Ok(())
    }

    /// Finds the least loss, and a diagram with each filling within `depth` of it.
    pub(super) async fn solve(
        &mut self,
        prices: &Prices,
        depth: i32,
        allowance: Allowance<'_>,
    ) -> Result<Diagram, Obstacle> {
        self.find_least(prices, allowance).await?;
        let diagram = self.look(prices, self.least + depth, Wanted::All, allowance).await?;
        Ok(diagram.expect("the least loss is within the limit"))
    }

    /// Looks for the fillings that lose at most the `limit`. That finds the least loss, or else raises it over the limit.
    pub(super) async fn look(
        &mut self,
        prices: &Prices,
        limit: i32,
        wanted: Wanted,
        allowance: Allowance<'_>,
    ) -> Result<Option<Diagram>, Obstacle> {
        self.solve_halves(prices, limit, allowance).await?;
        let found = self.sweep(prices, (limit, wanted), [None; 2], allowance).await?;
        self.is_solved |= found.is_some();
        self.least = found.as_ref().map_or(self.least.max(limit + 1), |found| found.least);
        Ok(found.and_then(|found| found.diagram))
    }

    /// One more sweep in the search for the least loss, unless that is known. It need not go past the `limit`.
    fn raise<'a>(
        &'a mut self,
        prices: &'a Prices,
        limit: i32,
        allowance: Allowance<'a>,
    ) -> Boxed<'a, Result<(), Obstacle>> {
        Box::pin(async move {
            if !self.is_solved {
                self.solve_halves(prices, limit, allowance).await?;
                // A sweep that looks too far is dear, but so are many in a row.
                let risen = self.least - self.halves().iter().map(Self::least).sum::<i32>();
                let stride = risen.min(LONG_STRIDE).max(self.first_stride).max(risen / STRIDES_SO_FAR);
                self.look(prices, limit.min(self.least + stride), Wanted::Least, allowance).await?;
            }
            Ok(())
        })
    }

    /// Until both are solved, or lose more than the `limit` together. They take turns, since either may be the cheaper.
    /// The whole region's go side by side, with half of the memory each. One that needs more then goes alone.
    async fn solve_halves(
        &mut self,
        prices: &Prices,
        limit: i32,
        allowance: Allowance<'_>,
    ) -> Result<(), Obstacle> {
        while self.least() <= limit
            && let Inside::Halves(halves) = &mut self.inside
            && halves.iter().any(|half| !half.is_solved)
        {
            let limits = [limit - halves[1].least, limit - halves[0].least];
            let mut outcomes = vec![Err(Obstacle::Memory); 2];
            if self.is_whole_region {
                let share = Allowance { bytes: allowance.bytes / 2, ..allowance };
                let raises =
                    halves.iter_mut().zip(limits).map(|(half, limit)| half.raise(prices, limit, share));
                outcomes = join(raises.collect()).await;
            }
            for half in (0..2).filter(|&half| outcomes[half].is_err()) {
                let left = allowance.less(halves[1 - half].bytes());
                halves[half].raise(prices, limits[half], left).await?;
            }
        }
        self.least = self.least();
        Ok(())
    }

    /// The fillings that lose at most the limit, together with the messages. Its halves must be solved, unless they
    /// lose more than that.
    fn sweep<'a>(
        &'a mut self,
        prices: &'a Prices,
        (limit, wanted): (i32, Wanted),
        messages: Messages<'a>,
        allowance: Allowance<'a>,
    ) -> Boxed<'a, Result<Option<Found>, Obstacle>> {
        Box::pin(async move {
            if self.least > limit {
                return Ok(None);
            }
            // No memory would hold the fillings of so much slack.
            if limit - self.halves().iter().map(Self::least).sum::<i32>() >= Arc::MOST_LOSS / 2 {
                return Err(Obstacle::Memory);
            }
            if let Inside::Column(column) = &mut self.inside {
                self.work += column.deepen(prices, limit, self.first_stride, allowance.slice).await;
                return column.fillings(limit, messages, allowance).await;
            }
            let Some((base, diagrams)) = self.sweep_halves(prices, limit, messages, allowance).await? else {
                return Ok(None);
            };
            let left = allowance.less(self.bytes() + diagrams[0].bytes() + diagrams[1].bytes());
            let join = Join { steps: &self.steps(), halves: &diagrams, needs_root: self.is_whole_region };
            let (found, work) = join.find(limit - base, wanted, left).await?;
            self.work += work;
            Ok(found.map(|found| Found { least: base + found.least, ..found }))
        })
    }

    /// The diagrams of both halves, and the sum of their least losses, if that is within the `limit`.
    async fn sweep_halves(
        &mut self,
        prices: &Prices,
        limit: i32,
        outer: Messages<'_>,
        allowance: Allowance<'_>,
    ) -> Result<Option<(i32, [Diagram; 2])>, Obstacle> {
        let Inside::Halves(halves) = &mut self.inside else { unreachable!("it is no column") };
        let first = usize::from(halves[0].work() > halves[1].work());
        let [sender, receiver] = halves.get_disjoint_mut([first, 1 - first]).expect("they are two");
        let (for_sender, mut messages) = (limit - receiver.least, outer);

        messages[1 - first] = None;
        let swept =
            sender.sweep(prices, (for_sender, Wanted::All), messages, allowance.less(receiver.bytes()));
        let Some(Found { least, diagram: Some(mut diagram) }) = swept.await? else { return Ok(None) };
        let (seam, mut message) = (Border::both(&sender.area, &sender.cells)[1 - first], None);
        if diagram.arcs.len() >= FEWEST_ARCS_FOR_A_MESSAGE * sender.cells.len() {
            let sent =
                message.insert(Message::from(&diagram, seam, for_sender - least, allowance.slice).await);
            sent.add(-1, &mut diagram, seam, allowance.slice).await;
        }

        (messages[first], messages[1 - first]) = (message.as_ref(), outer[1 - first]);
        let left = allowance.less(sender.bytes() + diagram.bytes());
        let swept = receiver.sweep(prices, (limit - least, Wanted::All), messages, left);
        let Some(Found { least: other, diagram: Some(second) }) = swept.await? else { return Ok(None) };
        Ok(Some((least + other, if first == 0 { [diagram, second] } else { [second, diagram] })))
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
