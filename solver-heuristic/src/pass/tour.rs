//! The tour: the order in which the outline visits the windows of one wave.
//!
//! It tells each window how the outside is connected. Windows that were refilled at the same time may
//! together split the outline although each alone does not, and the tour finds that out too.
//!
//! A stay is a run of visits to one window, with no other window in between. Stays are numbered along the tour,
//! so the end of stay `n` always leads to the start of stay `n + 1`. A refill changes only which end each start
//! leads to. Say that window A has the stays 0 and 2, and B has 1 and 3. If A sent start 0 to end 2 and start 2 to
//! end 0, there would be two loops: 0, 3 and 1, 2.

use itertools::Itertools;

use super::panels::{Gate, Panel};
use crate::window::{Mates, Port, Ring};

#[derive(Clone, Copy)]
struct Visit {
    stay: usize,
    entry: Port,
    exit: Port,
}

/// Where the outline goes from a gate.
#[derive(Clone, Copy, Default)]
struct Hop {
    next: Gate,
    window: Option<u16>,
    entry: Port,
    exit: Port,
}

/// The start of a stay, and the stay at whose end the outline now comes out.
pub(super) type Route = (usize, usize);

pub(super) struct Tour {
    /// By window, in the order of the tour.
    visits: Vec<Vec<Visit>>,
    /// For the start of each stay, the stay at whose end the outline comes out.
    ends: Vec<usize>,
}

impl Tour {
    /// Goes once around the tree.
    pub(super) fn through(panels: &[Panel], gates: usize) -> Self {
        let (mut hops, mut visits, mut start) = (vec![Hop::default(); gates], Vec::new(), None);
        for Panel { window, strands } in panels {
            if window.is_some() {
                visits.push(Vec::with_capacity(strands.len()));
                start = start.or(strands.first().map(|[(gate, _), _]| *gate));
            }
            let window = window.map(|number| number as u16);
            for &[one, other] in strands {
                for [(from, entry), (to, exit)] in [[one, other], [other, one]] {
                    hops[from.index()] = Hop { next: to.other_face(), window, entry, exit };
                }
            }
        }
        let next = |gate: &Gate| Some(hops[gate.index()].next).filter(|&next| Some(next) != start);
        let (mut stays, mut last) = (0, None);
        for gate in std::iter::successors(start, next) {
            if let Hop { window: Some(window), entry, exit, .. } = hops[gate.index()] {
                stays += usize::from(last.replace(window) != Some(window));
                visits[usize::from(window)].push(Visit { stay: stays - 1, entry, exit });
            }
        }
        // The tour may have begun in the middle of a stay.
        if let Some(visits) = last.map(|window| &mut visits[usize::from(window)])
            && visits[0].stay == 0
            && stays > 1
        {
            stays -= 1;
            visits.iter_mut().for_each(|visit| visit.stay %= stays);
        }
        Self { visits, ends: (0..stays).collect() }
    }

    /// How the outline runs outside a window.
    pub(super) fn detours(&self, window: usize, ring: Ring) -> Mates {
        let visits = self.visits[window].iter().circular_tuple_windows();
        Mates::of(ring, visits.map(|(from, to)| [from.exit, to.entry]))
    }

    /// What it changes for the other windows if the outline runs through this one by the strands `inside`.
    pub(super) fn routes(&self, window: usize, detours: &Mates, inside: &Mates) -> Vec<Route> {
        let visits = self.visits[window].iter().circular_tuple_windows();
        let away = visits.filter(|(from, to)| from.stay != to.stay).collect_vec();
        let through = |entry: Port| inside.mate(entry).expect("only the ports of lifted leaves vanish");
        let route = |&(_, start): &(&Visit, &Visit)| {
            let mut exit = through(start.entry);
            loop {
                match away.iter().find(|(end, _)| end.exit == exit) {
                    Some((end, _)) => return (start.stay, end.stay),
                    None => exit = through(detours.mate(exit).expect("each exit has a detour")),
                }
            }
        };
        away.iter().map(route).filter(|(start, end)| start != end).collect()
    }

    /// Takes the new routes, if the outline then is still one loop.
    pub(super) fn reroute(&mut self, routes: &[Route]) -> bool {
        routes.iter().for_each(|&(start, end)| self.ends[start] = end);
        let next = |&stay: &usize| Some(self.ends[stay] + 1).filter(|&next| next < self.ends.len());
        let is_one_loop =
            routes.is_empty() || std::iter::successors(Some(0), next).count() == self.ends.len();
        if !is_one_loop {
            routes.iter().for_each(|&(start, _)| self.ends[start] = start);
        }
        is_one_loop
    }
}
