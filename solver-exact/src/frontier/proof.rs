//! A proof from parts: the whole region is one, and each target sets the loss that it may have.

use itertools::Itertools;
use nowruz_bound::{GuideSearch, Prices};
use nowruz_common::Plan;

use super::area::Area;
use super::descent::{Question, Sweeper, Swept, Telling, descend};
use super::join::Wanted;
use super::part::Part;
use super::paths::Choices;
use super::view::View;
use crate::constants::*;
use crate::finding::{Finding, Obstacle};
use crate::hints::Hints;
use crate::slices::{Allowance, Boxed, Slice, join};
use crate::value::{LEAF, leaves_of, value_of};

pub(super) struct ByParts {
    prices: Prices,
    whole: Part,
    is_transposed: bool,
}

struct Priced<'a> {
    view: &'a View,
    search: GuideSearch<'a>,
    /// The unrounded bound.
    sum: i64,
}

/// `views` has the narrowest first. With a `most_slack` it looks no further under the bound of the prices, and in a long
/// garden not at all if the maze in hand lies further.
pub(super) async fn prove(
    views: &[View],
    question: Question,
    most_slack: Option<u32>,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let width = views[0].width;
    if width > MAX_WIDTH {
        return Finding::nothing(Obstacle::TooWide { width, limit: MAX_WIDTH });
    }
    let mut finding = Finding::nothing(Obstacle::Memory);
    for priced in by_prices(views, allowance).await {
        let next = prove_view(priced, question.at_most(finding.bound), most_slack, allowance, telling).await;
        finding = Finding { bound: next.bound.min(finding.bound), ..next };
        if finding.obstacle.is_none() {
            break;
        }
    }
    finding
}

async fn prove_view(
    Priced { view, mut search, .. }: Priced<'_>,
    question: Question,
    most_slack: Option<u32>,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Finding {
    let (parts, allowance) = (ByParts::new(search.prices()), allowance.less(search.bytes()));
    drop(search);
    let Some(parts) = parts else { return Finding::at_most(0) };
    let parts = ByParts { is_transposed: view.is_transposed, ..parts };
    let (question, lowest) =
        (question.at_most(parts.bound()), most_slack.map_or(0, |it| parts.bound().saturating_sub(it)));
    // Two leaves are what any pair of cells has, and say nothing of the optimum.
    if view.garden.size().rows() > LONG * view.width && (3..lowest).contains(&question.to_beat) {
        return Finding::at_most(question.bound);
    }
    let finding =
        descend(parts, Question { to_beat: question.to_beat.max(lowest), ..question }, allowance, telling)
            .await;
    Finding { plan: finding.plan.map(|plan| view.in_region(plan)), ..finding }
}

/// Of two views that are about as wide, the one whose prices leave less slack is mostly the quicker. It comes first,
/// and the other gets a try if it runs out of memory.
async fn by_prices<'a>(views: &'a [View], allowance: Allowance<'_>) -> Vec<Priced<'a>> {
    let width = views[0].width;
    let is_rival =
        |view: &View| width > WIDEST_WITHOUT_RIVAL && view.width <= MAX_WIDTH.min(width + width / 8);
    let views = if views.last().is_some_and(is_rival) { views } else { &views[..1] };
    let share = Allowance { bytes: allowance.bytes / views.len(), ..allowance };
    let searches = views.iter().map(|view| -> Boxed<_> { Box::pin(find_prices(view, share)) });
    join(searches.collect()).await.into_iter().flatten().sorted_by_key(|priced| priced.sum).collect()
}

/// A wide garden repays better prices, but a long one cannot afford them. `None` if they do not fit in the memory.
async fn find_prices<'a>(view: &'a View, allowance: Allowance<'_>) -> Option<Priced<'a>> {
    let View { garden, width, .. } = view;
    let mut search = GuideSearch::new(garden, allowance.bytes)?;
    let (rows, is_empty) = (garden.size().rows(), garden.free_cells() == garden.size().area());
    let most = if is_empty { MOST_ROUNDS_IF_EMPTY } else { MOST_ROWS_TIMES_ROUNDS / rows };
    let for_size = (width * rows.min(8 * width)).pow(2) / SQUARED_CELLS_FOR_A_ROUND;
    let rounds = for_size.max(2 * width * width / 5).clamp(1, most);
    let sum = sum_after(&mut search, rounds.next_multiple_of(FEWEST_ROUNDS), allowance.slice).await;
    Some(Priced { view, sum, search })
}

/// Makes the rounds, with a chance to pause before each, and returns the unrounded bound.
pub(super) async fn sum_after(search: &mut GuideSearch<'_>, rounds: usize, slice: &Slice) -> i64 {
    for _ in 0..rounds {
        slice.pause_if_spent().await;
        search.advance(1);
    }
    search.sum()
}

impl ByParts {
    /// A region on prices of its own.
    pub(super) async fn priced(view: &View, allowance: Allowance<'_>) -> Result<Self, Obstacle> {
        let Priced { mut search, .. } = find_prices(view, allowance).await.ok_or(Obstacle::Memory)?;
        Ok(Self::new(search.prices()).expect("a region has cells"))
    }

    /// `None` if the garden has no free cell.
    pub(super) fn new(prices: Prices) -> Option<Self> {
        Some(Self {
            whole: Part::new(&prices, &Area::of(prices.garden().size()), PROOF_STRIDE)?,
            prices,
            is_transposed: false,
        })
    }

    #[cfg(test)]
    pub(super) fn cut_by(prices: Prices, cut: &dyn Fn(&Area) -> [Area; 2]) -> Option<Self> {
        Some(Self {
            whole: Part::cut_by(&prices, &Area::of(prices.garden().size()), PROOF_STRIDE, cut)?,
            prices,
            is_transposed: false,
        })
    }

    /// What a maze would be worth if it lost nothing.
    fn worth(&self) -> i64 {
        self.whole.worth + i64::from(self.prices.root_price())
    }

    /// What a maze with these leaves loses, or -1 if they are too many.
    fn most_loss(&self, leaves: u32) -> i32 {
        (self.worth() - value_of(leaves)).clamp(-1, i32::MAX.into()) as i32
    }

    pub(super) fn bound(&self) -> u32 {
        leaves_of(self.worth() - i64::from(self.whole.least()))
    }

    /// With each maze that has at least these `leaves`, if there is one.
    pub(super) async fn choices(
        mut self,
        leaves: u32,
        allowance: Allowance<'_>,
    ) -> Result<Option<Choices>, Obstacle> {
        let diagram = self.whole.look(&self.prices, self.most_loss(leaves), Wanted::All, allowance).await?;
        Ok(diagram.map(|diagram| Choices {
            diagram,
            leaf: LEAF as i32,
            optimum: self.bound(),
            cells: self.whole.cells,
        }))
    }
}

impl Sweeper for ByParts {
    async fn sweep(&mut self, target: u32, allowance: Allowance<'_>) -> Result<Swept, Obstacle> {
        let (limit, before) = (self.most_loss(target), self.whole.work());
        let best = self.whole.look(&self.prices, limit, Wanted::Best, allowance).await?.map(|diagram| {
            let mut is_open = self.prices.garden().ground().map(|_| false);
            for (&at, arc) in self.whole.cells.iter().zip(diagram.best_path()) {
                is_open[at] = arc.is_open();
            }
            (self.bound(), Plan::planted(self.prices.garden(), |at| is_open[at]))
        });
        Ok(Swept { best, work: self.whole.work() - before })
    }

    fn hints(&self) -> Option<Hints> {
        let sum = self.worth() - i64::from(self.whole.least());
        Some(Hints::of_sum(&self.prices, vec![[self.whole.hint()].into()], sum, self.is_transposed))
    }
}
