//! Divide and conquer: a swath's two halves are solved alone, and then guide the sweep of both.
//!
//! The states grow exponentially with the *slack*: what the bound has to spare over the target. Each half that is
//! solved exactly shows that some of it is lost in any maze. Say that a maze needs the value 100, and the prices
//! allow 51.5 in each half:
//!
//! ```text
//!                 prices     solved alone     its diagram must hold
//!   left           51.5          50.4           100 - 50.1 and more
//!   right          51.5          50.1           100 - 50.4 and more
//!   slack           3.0           0.5
//! ```
//!
//! A half is split in turn while it has a seam inside. The narrowest are guided by prices.

use std::ops::Range;

use nowruz_bound::{Prices, SeamPrices};
use nowruz_common::Garden;

use super::ceiling::Ceiling;
use super::diagram::{Diagram, Diagrams};
use super::swath::Swath;
use super::sweep::Allowance;
use crate::finding::Obstacle;
use crate::slices::{Boxed, join};

/// A half's bound falls by 0.3 leaves at a time, or by this part of what it has fallen if that is more. A sweep that
/// looks too far is dear, but so are many in a row.
const SHORTEST_STRIDE: i64 = 3 * Prices::LEAF as i64 / 10;
const STRIDES_SO_FAR: i64 = 8;

pub(super) struct Halves<'a>([Half<'a>; 2]);

struct Half<'a> {
    swath: Swath<'a>,
    halves: Option<Box<Halves<'a>>>,
    /// The sum of its cells' best patterns.
    by_prices: i64,
    /// No maze has more value in it. Once there is a diagram, some maze has this much.
    bound: i64,
    /// The last diagram, and the least value that it holds.
    diagram: Option<(Diagram, i64)>,
}

/// Where a swath with these seams inside is cut in two.
pub(super) fn middle(seams: &[usize]) -> Option<usize> {
    seams.get(seams.len() / 2).copied()
}

impl<'a> Halves<'a> {
    /// `None` if no seam lies inside the columns.
    pub(super) fn new(garden: &'a Garden, prices: &'a SeamPrices, cols: Range<usize>) -> Option<Self> {
        let inside = |&seam: &usize| cols.start < seam && seam < cols.end;
        let middle = middle(&Vec::from_iter(prices.seams().iter().copied().filter(inside)))?;
        Some(Self([cols.start..middle, middle..cols.end].map(|cols| {
            let halves = Self::new(garden, prices, cols.clone()).map(Box::new);
            let swath = Swath::part(garden, prices, [0..garden.size().rows(), cols]);
            let by_prices = swath.best_patterns();
            Half { swath, halves, by_prices, bound: by_prices, diagram: None }
        })))
    }

    /// No maze has more value in both.
    pub(super) fn bound(&self) -> i64 {
        self.0.iter().map(|half| half.bound).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(Half::bytes).sum()
    }

    /// Gets ready to guide to each maze with the `least` value or more.
    pub(super) async fn prepare(&mut self, least: i64, allowance: Allowance<'_>) -> Result<(), Obstacle> {
        // The halves take turns to lower their bounds a little, since either may be the cheaper.
        while self.bound() >= least && self.0.iter().any(|half| half.diagram.is_none()) {
            let slack = self.bound() - least;
            let wanted = self.0.each_ref().map(|half| match half.diagram {
                None => half.bound - half.stride().min(slack),
                Some((_, held)) => held,
            });
            self.build(wanted, allowance).await?;
        }
        match self.bound() - least {
            ..0 => Ok(()),
            slack => self.build(self.0.each_ref().map(|half| half.bound - slack), allowance).await,
        }
    }

    /// After [`Self::prepare`]. `None` if the halves alone show that there is no such maze.
    pub(super) fn guide(&self, least: i64) -> Option<Diagrams<'_>> {
        let slack = self.bound() - least;
        let diagram = |side: usize| &self.0[side].diagram.as_ref().expect("the halves were prepared").0;
        (slack >= 0).then(|| Diagrams::new([diagram(0), diagram(1)], slack))
    }

    /// Both at once, with half of the memory each. One that needs more then goes alone.
    fn build<'b>(
        &'b mut self,
        [for_left, for_right]: [i64; 2],
        allowance: Allowance<'b>,
    ) -> Boxed<'b, Result<(), Obstacle>> {
        Box::pin(async move {
            let share = Allowance { bytes: allowance.less(self.bytes()).bytes / 2, ..allowance };
            let [left, right] = &mut self.0;
            join(vec![Box::pin(left.build(for_left, share)), Box::pin(right.build(for_right, share))]).await;
            left.build(for_left, allowance.less(right.bytes())).await?;
            right.build(for_right, allowance.less(left.bytes())).await
        })
    }
}

impl Half<'_> {
    fn stride(&self) -> i64 {
        SHORTEST_STRIDE.max((self.by_prices - self.bound) / STRIDES_SO_FAR)
    }

    fn bytes(&self) -> usize {
        self.diagram.as_ref().map_or(0, |(diagram, _)| diagram.bytes())
            + self.halves.as_ref().map_or(0, |halves| halves.bytes())
    }

    /// Makes the diagram hold each maze with the `least` value or more, or else lowers the bound under that.
    async fn build(&mut self, least: i64, allowance: Allowance<'_>) -> Result<(), Obstacle> {
        if self.bound < least || self.diagram.as_ref().is_some_and(|&(_, held)| held <= least) {
            return Ok(());
        }
        self.diagram = None;
        let swath = &self.swath;
        let diagram = match &mut self.halves {
            None => {
                Diagram::build(swath, Ceiling::new(swath, self.by_prices - least), least, allowance).await?.0
            }
            Some(halves) => {
                halves.prepare(least, allowance).await?;
                match halves.guide(least) {
                    Some(guide) => {
                        Diagram::build(swath, guide, least, allowance.less(halves.bytes())).await?.0
                    }
                    None => None,
                }
            }
        };
        self.bound = diagram.as_ref().map_or(least - 1, |diagram| diagram.best);
        self.diagram = diagram.map(|diagram| (diagram, least));
        Ok(())
    }
}
