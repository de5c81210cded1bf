//! A decision diagram: the good fillings of a part, as paths.
//!
//! It has a layer for each cell in reading order, and an arc for each choice of a pattern. An arc's loss is what taking
//! it costs against the best way on from its node. So a path's losses add up to what its filling loses beyond the least,
//! and each shows as soon as it can no longer be avoided.
//!
//! ```text
//!   the patterns' losses      the arcs' losses
//!      0     5                   2     0
//!    o --- o --- o             o --- o --- o      the first pattern loses nothing, but leads to a worse end
//!      \       /                 \       /
//!     2  - o -  1               0  - o -  0
//! ```

use std::ops::Range;

use nowruz_bound::{PATTERNS, Pattern};
use nowruz_common::block::CENTRE;

/// The place of its first arc. A node's arcs stand together, with the least loss first.
pub(super) type Node = u32;

#[derive(Clone)]
pub(super) struct Diagram {
    /// From the last layer to the first. The very first stands for the end.
    pub(super) arcs: Vec<Arc>,
    /// The arcs of each layer, from the first.
    pub(super) layers: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Arc {
    /// From the highest bits down: its loss, its label, and whether it is its node's last.
    bits: u32,
    pub(super) to: Node,
}

const LOSS_SHIFT: u32 = 10;

impl Arc {
    /// Twice this still fits.
    pub(super) const MOST_LOSS: i32 = (1 << (31 - LOSS_SHIFT)) - 1;

    #[inline(always)]
    pub(super) fn new(to: Node, label: u16, loss: i32) -> Self {
        Self { to, bits: (loss as u32) << LOSS_SHIFT | u32::from(label) << 1 }
    }

    #[inline(always)]
    pub(super) fn loss(self) -> i32 {
        (self.bits >> LOSS_SHIFT) as i32
    }

    /// The number of a pattern.
    #[inline(always)]
    pub(super) fn label(self) -> u16 {
        (self.bits >> 1 & 511) as u16
    }

    pub(super) fn pattern(self) -> &'static Pattern {
        &PATTERNS[usize::from(self.label())]
    }

    /// Whether it leaves its layer's cell open.
    pub(super) fn is_open(self) -> bool {
        self.pattern().open & CENTRE != 0
    }

    #[inline(always)]
    pub(super) fn is_last(self) -> bool {
        self.bits & 1 == 1
    }

    #[inline(always)]
    pub(super) fn lessen(&mut self, loss: i32) {
        self.bits -= (loss as u32) << LOSS_SHIFT;
    }

    pub(super) fn mark_last(&mut self) {
        self.bits |= 1;
    }
}

impl Diagram {
    pub(super) const END: Node = 0;

    pub(super) fn start(&self) -> Node {
        self.layers[0].start as Node
    }

    /// The arcs from a node that lose at most the `slack`.
    #[inline(always)]
    pub(super) fn arcs(&self, node: Node, slack: i32) -> impl Iterator<Item = Arc> {
        let mut rest = &self.arcs[node as usize..];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (&arc, others) = rest.split_first().filter(|(arc, _)| arc.loss() <= slack)?;
                rest = if arc.is_last() { &[] } else { others };
                Some(arc)
            },
        )
    }

    /// The arcs of a layer, each with the node that it comes from.
    #[inline(always)]
    pub(super) fn arcs_of(&self, layer: &Range<usize>) -> impl Iterator<Item = (usize, Arc)> {
        layer.clone().zip(&self.arcs[layer.clone()]).scan(layer.start, |node, (place, &arc)| {
            Some((std::mem::replace(node, if arc.is_last() { place + 1 } else { *node }), arc))
        })
    }

    /// The arcs of a filling with the least loss.
    pub(super) fn best_path(&self) -> impl Iterator<Item = Arc> {
        let first_arc = |node: Node| (node != Self::END).then(|| self.arcs[node as usize]);
        std::iter::successors(first_arc(self.start()), move |arc| first_arc(arc.to))
    }

    pub(super) fn bytes(&self) -> usize {
        self.arcs.capacity() * size_of::<Arc>()
    }
}
