//! The plain sweep of a thin garden, which needs no prices.
//!
//! Where prices leave much slack they drop no state, and only get in the way. So this sweep decides the free cells in
//! reading order, and keeps the most leaves for each state of the *frontier*: the decided cells that have an undecided
//! neighbour. Each of those has a slot in the state, with its piece of the maze and its open neighbours so far.
//!
//! ```text
//!   . . . X .         slot         0 1 2 3 4
//!   . X . X .         piece        1 - 1 - 5      a piece is named by its first slot, counted from 1
//!   . X ?             neighbours   1 - 1 - 1
//! ```

mod recorded;

use hashbrown::HashMap;
use nowruz_common::{Garden, Plan, Position};

use crate::constants::*;
use crate::enumeration::members;
use crate::finding::Obstacle;
use crate::slices::Allowance;

/// A slot has four bits in a word, which also name a piece.
const SLOTS: usize = 15;
const EACH_SLOT: u64 = u64::MAX / 15;

/// The choices of this many cells make one entry of the trail.
const CELLS_IN_A_STAGE: usize = u32::BITS as usize;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Frontier {
    /// 0 for a shut cell.
    pieces: u64,
    /// Counted up to two.
    neighbours: u64,
}

#[derive(Clone, Copy, Default)]
struct Past {
    leaves: u32,
    /// The state that it came from at the end of the last stage, and the cells that it has opened since.
    ancestor: u32,
    opened: u32,
}

/// What deciding a cell means. A slot is named by its lowest bit.
struct Step {
    cell: Position,
    slot: u32,
    /// The set of those of its free neighbours on the left and above.
    beside: u64,
    /// Those whose cells then leave the frontier.
    leaving: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Outcome {
    GoesOn(Frontier),
    /// The tree is complete.
    Ends,
}

/// The steps of a sweep down the garden's rows.
pub(super) struct Thin<'a> {
    garden: &'a Garden,
    steps: Vec<Step>,
    /// The most cells on the frontier.
    pub(super) width: usize,
}

impl<'a> Thin<'a> {
    /// `None` if the frontier is ever wider than this.
    pub(super) fn new(garden: &'a Garden, widest: usize) -> Option<Self> {
        let (mut slots, mut steps, mut width) = ([None::<Position>; SLOTS], Vec::new(), 0);
        for cell in garden.size().positions().filter(|&at| garden.is_free(at)) {
            let slot = slots.iter().position(Option::is_none)?;
            slots[slot] = Some(cell);
            let those = |is_wanted: &dyn Fn(Position) -> bool| -> u64 {
                (0..)
                    .step_by(4)
                    .zip(slots)
                    .filter(|(_, at)| at.is_some_and(is_wanted))
                    .map(|(slot, _)| 1u64 << slot)
                    .sum()
            };
            let beside = those(&|at| garden.free_neighbours(cell).any(|it| it == at));
            let leaving = those(&|at| garden.free_neighbours(at).all(|it| it <= cell));
            members(leaving).for_each(|slot| slots[slot as usize / 4] = None);
            width = Some(width.max(slots.iter().flatten().count())).filter(|&width| width <= widest)?;
            steps.push(Step { cell, slot: 4 * slot as u32, beside, leaving });
        }
        Some(Self { garden, steps, width })
    }

    /// Roughly the states that the sweep takes in all.
    pub(super) fn states(&self) -> usize {
        self.steps.len().saturating_mul(5usize.pow(self.width as u32) >> self.width)
    }

    /// The memory and the leaves of slack up to which parts are quicker. This sweep takes the same time whatever the slack.
    pub(super) fn limits_for_parts<'b>(&self, allowance: Allowance<'b>) -> (Allowance<'b>, u32) {
        let bytes = self.states().saturating_mul(BYTES_FOR_A_STATE).max(LEAST_BYTES_FOR_PARTS);
        (
            Allowance { bytes: allowance.bytes.min(bytes), ..allowance },
            self.width as u32 / CELLS_FOR_A_LEAF_OF_SLACK,
        )
    }

    /// Whether a step may leave its cell open, or shut.
    fn options(&self, step: &Step) -> &'static [bool] {
        if self.garden.is_kept(step.cell) { &[true] } else { &[true, false] }
    }

    /// The best maze of two or more cells, and its leaves.
    pub(super) async fn best_maze(
        &self,
        mut allowance: Allowance<'_>,
    ) -> Result<Option<(u32, Plan)>, Obstacle> {
        allowance = allowance.less(size_of_val(&self.steps[..]));
        let (mut states, mut numbers) = (vec![(Frontier::default(), Past::default())], HashMap::new());
        let (mut trail, mut best, last_kept) = (Vec::new(), None::<(usize, Past)>, self.garden.kept().last());
        for (stage, steps) in self.steps.chunks(CELLS_IN_A_STAGE).enumerate() {
            for (step, bit) in steps.iter().zip(0..) {
                allowance.slice.pause_if_spent().await;
                allowance.slice.count(states.len());
                if 8 * size_of_val(&states[..]) > allowance.bytes {
                    return Err(Obstacle::Memory);
                }
                let mut next: Vec<(Frontier, Past)> = Vec::with_capacity(2 * states.len());
                numbers.clear();
                for &open in self.options(step) {
                    for &(frontier, past) in &states {
                        let Some((outcome, leaves)) = frontier.after(step, open) else { continue };
                        let past = Past {
                            leaves: past.leaves + leaves,
                            opened: past.opened | u32::from(open) << bit,
                            ..past
                        };
                        match outcome {
                            Outcome::GoesOn(frontier) => match *numbers.entry(frontier).or_insert(next.len())
                            {
                                new if new == next.len() => next.push((frontier, past)),
                                twin if past.leaves > next[twin].1.leaves => next[twin].1 = past,
                                _ => {}
                            },
                            Outcome::Ends if last_kept > Some(step.cell) => {}
                            Outcome::Ends => {
                                best =
                                    best.filter(|best| best.1.leaves >= past.leaves).or(Some((stage, past)))
                            }
                        }
                    }
                }
                states = next;
            }
            trail.push(Vec::from_iter(states.iter().map(|(_, past)| [past.ancestor, past.opened])));
            allowance = allowance.less(states.len() * size_of::<[u32; 2]>());
            states
                .iter_mut()
                .zip(0..)
                .for_each(|((_, past), ancestor)| *past = Past { ancestor, opened: 0, ..*past });
        }
        Ok(best.map(|(stage, past)| (past.leaves, self.trace_back(&trail[..stage], past))))
    }

    fn trace_back(&self, trail: &[Vec<[u32; 2]>], Past { mut ancestor, mut opened, .. }: Past) -> Plan {
        let mut is_open = self.garden.ground().map(|_| false);
        for (stage, steps) in self.steps.chunks(CELLS_IN_A_STAGE).enumerate().take(trail.len() + 1).rev() {
            steps.iter().zip(0..).for_each(|(step, bit)| is_open[step.cell] = opened >> bit & 1 == 1);
            [ancestor, opened] = trail[..stage].last().map_or([0; 2], |earlier| earlier[ancestor as usize]);
        }
        Plan::planted(self.garden, |at| is_open[at])
    }
}

impl Frontier {
    /// With the leaves among the cells that leave. `None` for a cycle, a lone cell, or a piece that is cut off.
    #[inline(always)]
    fn after(mut self, step: &Step, open: bool) -> Option<(Outcome, u32)> {
        if open {
            self.open(step)?;
        }
        let mut leaves = 0;
        for slot in members(step.leaving) {
            let (piece, neighbours) = (self.pieces >> slot & 15, self.neighbours >> slot & 15);
            if piece == 0 {
                continue;
            }
            leaves += u32::from(neighbours == 1);
            (self.pieces, self.neighbours) = (self.pieces & !(15 << slot), self.neighbours & !(15 << slot));
            match self.members(piece) {
                0 => return (neighbours > 0 && self.pieces == 0).then_some((Outcome::Ends, leaves)),
                members => self.name(members),
            }
        }
        Some((Outcome::GoesOn(self), leaves))
    }

    #[inline(always)]
    fn open(&mut self, step: &Step) -> Option<()> {
        let mut joined = 1 << step.slot;
        for slot in members(step.beside).filter(|&slot| self.pieces >> slot & 15 != 0) {
            if joined & 1 << slot != 0 {
                return None;
            }
            joined |= self.members(self.pieces >> slot & 15);
            self.neighbours += u64::from(self.neighbours >> slot & 15 < 2) << slot | 1 << step.slot;
        }
        self.name(joined);
        Some(())
    }

    /// The lowest bit of each slot of a piece.
    #[inline(always)]
    fn members(self, piece: u64) -> u64 {
        let differing = self.pieces ^ (piece * EACH_SLOT);
        !(differing | differing >> 1 | differing >> 2 | differing >> 3) & EACH_SLOT
    }

    /// Makes one piece of these slots.
    #[inline(always)]
    fn name(&mut self, members: u64) {
        self.pieces = self.pieces & !(15 * members) | (u64::from(members.trailing_zeros() / 4 + 1) * members);
    }
}
