//! Asking a method about each open region, and checking its answers before they enter the ledger.

use std::ops::ControlFlow;

use nowruz_common::{Budget, Garden, Incumbent, Ledger, Observer, Plan, Region, judge};

use crate::finding::{Finding, Obstacle};
use crate::frontier::Question;
use crate::method::Method;
use crate::{enumeration, frontier, ilp};

/// A method with its limit.
#[derive(Clone, Copy, Debug)]
pub struct Prover {
    /// The method for every region.
    pub method: Method,
    /// The most bytes that the frontier search may take.
    pub memory: usize,
}

impl Prover {
    /// Tries to close each open region. Says what stood in the way on the highest that is left.
    pub fn prove(
        self,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Option<Obstacle> {
        if let Some(region) = ledger.highest().filter(|_| ledger.leaves() == 0) {
            ledger.offer(domino(ledger, region));
            ledger.tell(observer);
        }
        let mut failures = Vec::new();
        ledger.each_open(0, |ledger, region| {
            if budget.is_spent() {
                return ControlFlow::Break(());
            }
            let obstacle = self.close(region, ledger, budget, observer).err();
            failures.extend(obstacle.map(|obstacle| (region, obstacle)));
            ControlFlow::Continue(())
        });
        let highest = ledger.highest_open()?;
        let failure =
            failures.into_iter().find(|&(region, _)| ledger.bound_of(region) == ledger.bound_of(highest));
        Some(failure.map_or(Obstacle::Budget, |(_, obstacle)| obstacle))
    }

    /// Tries to close one region. The ledger must have a maze.
    pub fn close(
        self,
        region: Region,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<(), Obstacle> {
        let distrust = |cause: &str| Obstacle::Backend(cause.into());
        let plot = ledger.regions().plot(region);
        let question = Question { to_beat: ledger.leaves(), bound: ledger.bound_of(region) };
        let finding = self.ask(&plot, question, budget, &mut |bound| {
            ledger.lower(region, bound);
            ledger.tell(observer);
        });
        let bound = finding.bound.max(question.to_beat);
        if let Some(plan) = finding.plan {
            let verdict = judge(&plot, plan.clone());
            let leaves =
                verdict.map_err(|fault| distrust(&format!("its maze is invalid: {fault}")))?.leaves();
            if leaves > question.to_beat {
                ledger.offer(Incumbent { region, plan, leaves });
                ledger.tell(observer);
            }
            if leaves > bound {
                return Err(distrust("its maze beats its own bound"));
            }
        }
        ledger.lower(region, bound);
        ledger.tell(observer);
        match ledger.is_open(region) {
            true => Err(finding.obstacle.unwrap_or_else(|| distrust("its bound does not match its maze"))),
            false => Ok(()),
        }
    }

    fn ask(
        self,
        plot: &Garden,
        question: Question,
        budget: &Budget,
        lowered: &mut dyn FnMut(u32),
    ) -> Finding {
        let cells = plot.free_cells();
        let too_many = |limit| Finding::nothing(Obstacle::TooManyCells { cells, limit });
        match self.method.for_region(plot.size()) {
            Method::Auto(_) => unreachable!("a method was chosen"),
            Method::Frontier => {
                frontier::prove(plot, question, frontier::usable(self.memory), budget, lowered)
            }
            Method::Ilp(backend) if cells > backend.max_cells() => too_many(backend.max_cells()),
            Method::Ilp(backend) => ilp::prove(plot, backend, question.to_beat, budget),
            Method::Enumeration if cells > enumeration::MAX_CELLS => too_many(enumeration::MAX_CELLS),
            Method::Enumeration => enumeration::prove(plot),
        }
    }
}

/// Two open cells, which are two leaves. With these in hand, every better tree has an inner cell.
fn domino(ledger: &Ledger, region: Region) -> Incumbent {
    let plot = ledger.regions().plot(region);
    let first = plot.size().positions().find(|&at| plot.is_free(at)).expect("a region has cells");
    let second = plot.free_neighbours(first).next();
    Incumbent { region, plan: Plan::planted(&plot, |at| at == first || Some(at) == second), leaves: 2 }
}
