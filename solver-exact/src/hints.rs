//! What a checker needs to work a region's bound out again: prices, cuts, and how deep to look.

use std::sync::Arc;

use nowruz_bound::Prices;
use nowruz_common::Position;

use crate::value::{leaves_of, value_of};

/// The way to one bound of a region.
#[derive(Clone)]
pub struct Hints {
    /// The checker finds no more. After a plain sweep it may find less, down to the region's optimum.
    pub bound: u32,
    /// Whether they are for the transpose of the region's plot.
    pub is_transposed: bool,
    /// Without one the checker makes a plain sweep.
    pub sum: Option<SumHints>,
}

/// A sum of parts. A proof is a sum with one part.
#[derive(Clone)]
pub struct SumHints {
    /// They cover all rows.
    pub prices: Prices,
    /// In groups that change together.
    parts: Vec<Arc<[PartHint]>>,
    /// What the sum may rise by, and still round down to the same bound.
    spare: u32,
}

/// One part of a sum.
#[derive(Clone)]
pub struct PartHint {
    /// Its top left cell.
    pub first: Position,
    /// Its rows.
    pub height: usize,
    /// They also tell its columns.
    pub cuts: Cuts,
}

/// A part, or a half of one.
#[derive(Clone)]
pub struct Cuts {
    /// No filling loses less.
    pub depth: u32,
    /// A single column has none.
    pub halves: Option<Box<[Cuts; 2]>>,
}

impl Hints {
    /// `sum` is the unrounded bound. A checker does not ask a filling for a root, so unless a cell is kept, it also finds
    /// the one with no open cell. That is worth the root's price.
    pub(crate) fn of_sum(
        prices: &Prices,
        parts: Vec<Arc<[PartHint]>>,
        sum: i64,
        is_transposed: bool,
    ) -> Self {
        let empty = if prices.garden().kept_cells() == 0 { prices.root_price().into() } else { i64::MIN };
        let bound = leaves_of(sum.max(empty));
        let spare = u32::try_from(value_of(bound + 1) - 1 - sum).unwrap_or(u32::MAX);
        Self { bound, is_transposed, sum: Some(SumHints { prices: prices.clone(), parts, spare }) }
    }

    pub(crate) fn of_plain_sweep(bound: u32, is_transposed: bool) -> Self {
        Self { bound, is_transposed, sum: None }
    }

    /// Of two ways to the same bound, the earlier is the quicker to check, unless the later is a plain sweep.
    pub(crate) fn beats(&self, earlier: &Self) -> bool {
        self.bound < earlier.bound || self.bound == earlier.bound && self.sum.is_none()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sum.as_ref().map_or(0, |sum| Prices::bytes_for(sum.prices.garden().size()))
    }
}

impl SumHints {
    /// The deepest comes last. It is as shallow as the bound allows, which spares the checker the dearest sweep.
    pub fn parts(&self) -> Vec<PartHint> {
        let mut parts = Vec::from_iter(self.parts.iter().flat_map(|group| group.iter().cloned()));
        parts.sort_by_key(|part| part.cuts.depth);
        if let Some(PartHint { cuts, .. }) = parts.last_mut() {
            cuts.depth = cuts.depth.saturating_sub(self.spare);
        }
        parts
    }
}

impl Cuts {
    /// Side by side, with nothing more to show.
    pub(crate) fn beside(left: Self, right: Self) -> Self {
        Self { depth: 0, halves: Some(Box::new([left, right])) }
    }

    /// For columns that lose nothing.
    pub(crate) fn blank(width: usize) -> Self {
        match width {
            1 => Self { depth: 0, halves: None },
            _ => Self::beside(Self::blank(width / 2), Self::blank(width - width / 2)),
        }
    }
}
