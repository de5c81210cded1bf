//! The record of one step: where each state went.

use std::num::NonZeroU32;

/// A state's arcs, with the new cell shut and with it open.
pub(super) type Node = [Option<Arc>; 2];

/// The way from a state to one of the next step.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    /// One more than its number, so that a missing arc takes no room.
    to: NonZeroU32,
    /// In a [`Layer`], how much less value it arrives with than the best arc into that state.
    pub(super) loss: i32,
}

impl Arc {
    #[inline(always)]
    pub(super) fn new(to: usize, loss: i32) -> Self {
        Self { to: NonZeroU32::MIN.saturating_add(to as u32), loss }
    }

    #[inline(always)]
    pub(super) fn to(self) -> usize {
        self.to.get() as usize - 1
    }
}

/// The nodes of each stretch, whose arcs count that stretch's successors alone. With them, how many there are of
/// each kind.
pub(super) struct Layer(Vec<(Vec<Node>, [usize; 2])>);

impl Layer {
    pub(super) fn new(stretches: Vec<(Vec<Node>, [usize; 2])>) -> Self {
        Self(stretches)
    }

    /// With arcs that count all successors.
    pub(super) fn into_nodes(self) -> impl Iterator<Item = Node> {
        let mut next = [0, self.0.iter().map(|(_, [shut, _])| shut).sum()];
        self.0.into_iter().flat_map(move |(nodes, [shut, open])| {
            let first = next;
            next = [first[0] + shut, first[1] + open];
            nodes.into_iter().map(move |node| {
                [0, 1].map(|open| node[open].map(|arc| Arc::new(first[open] + arc.to(), arc.loss)))
            })
        })
    }
}
