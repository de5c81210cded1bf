//! The states of a join, and one step for a batch of them.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use nowruz_bound::{LEFT, RIGHT};

use super::classes::Classes;
use super::diagram::{Arc, Diagram, Node};
use super::moves::Moves;

/// The first cells of a filling. Two with the same key have the same ways of going on, so only the least loss is kept.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) key: Key,
    /// The sum of its arcs' losses in the two halves.
    pub(super) loss: i32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    /// In the left half's diagram, and in the right one's.
    pub(super) nodes: [Node; 2],
    classes: Classes,
    /// The crossings on the left of the next cell's arrivals.
    passed: u8,
    /// From the left half's last cell in a row to the right one's first, the overlap between them. Otherwise 0, which is
    /// the overlap of six shut cells.
    on_seam: u8,
    pub(super) has_root: bool,
}

/// What deciding one cell means, whatever the state.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The one that it lies in.
    pub(super) half: usize,
    pub(super) moves: &'static Moves,
    pub(super) is_beside_seam: bool,
    pub(super) ends_row: bool,
}

/// The states after a step, as they are found.
#[derive(Default)]
pub(super) struct Successors {
    pub(super) states: Vec<State>,
    numbers: HashTable<u32>,
}

impl State {
    pub(super) fn first(halves: &[Diagram; 2]) -> Self {
        Self { key: Key { nodes: halves.each_ref().map(Diagram::start), ..Key::default() }, loss: 0 }
    }
}

impl Key {
    /// `None` if the arc breaks a rule that its half cannot see.
    #[inline(always)]
    fn after(mut self, arc: Arc, step: &Step) -> Option<Self> {
        let chosen = &step.moves[usize::from(arc.label())];
        match (step.is_beside_seam, step.half) {
            (false, _) => {}
            (true, 0) => self.on_seam = chosen.overlaps[RIGHT],
            (true, _) if self.on_seam == chosen.overlaps[LEFT] => self.on_seam = 0,
            (true, _) => return None,
        }
        if self.has_root & chosen.is_open {
            return None;
        }
        self.has_root |= chosen.is_root;
        self.classes = self.classes.after(self.passed, chosen)?;
        self.passed = if step.ends_row { 0 } else { self.passed + u8::from(chosen.goes_down) };
        self.nodes = if step.half == 0 { [arc.to, self.nodes[1]] } else { [self.nodes[0], arc.to] };
        Some(self)
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let nodes = u64::from(self.nodes[0]) << 32 | u64::from(self.nodes[1]);
        FixedState::default().hash_one((nodes ^ u64::from(self.on_seam) << 56, self.classes.bits()))
    }
}

impl Successors {
    /// Follows each arc of the step's `diagram` that keeps a state within the `slack`. `note` is told the number of that
    /// state, and an arc to its successor with the whole loss so far.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        states: &[State],
        (step, diagram): (&Step, &Diagram),
        slack: i32,
        mut note: impl FnMut(u32, Arc),
    ) {
        self.states.clear();
        self.numbers.clear();
        self.numbers.reserve(2 * states.len(), |_| 0);
        // The diagram is too big for the cache. In a loop of their own, the reads of many nodes overlap.
        std::hint::black_box(
            states.iter().fold(0, |any, state| any | diagram.arcs[state.key.nodes[step.half] as usize].to),
        );
        for (state, from) in states.iter().zip(0..) {
            for arc in diagram.arcs(state.key.nodes[step.half], slack - state.loss) {
                let Some(key) = state.key.after(arc, step) else { continue };
                let loss = state.loss + arc.loss();
                let to = self.insert(State { key, loss });
                note(from, Arc::new(to, step.moves[usize::from(arc.label())].label, loss));
            }
        }
    }

    #[inline(always)]
    fn insert(&mut self, new: State) -> u32 {
        let Self { states, numbers } = self;
        let hash = new.key.hash();
        if let Some(&number) = numbers.find(hash, |&it| states[it as usize].key == new.key) {
            let old = &mut states[number as usize];
            old.loss = old.loss.min(new.loss);
            return number;
        }
        let number = states.len() as u32;
        numbers.insert_unique(hash, number, |&it| states[it as usize].key.hash());
        states.push(new);
        number
    }
}
