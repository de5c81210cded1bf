//! Why a picture cannot be drawn.

use nowruz_common::{Fault, Position, Size};

use crate::png::LONGEST_SIDE;
use crate::{LEAST_SCALE_WITH_EDGES, MOST_SCALE};

/// Why a picture cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The plan does not have the garden's size, or is no maze and is to be a table.
    #[error(transparent)]
    Plan(Fault),
    /// The crop starts at this place, outside a garden of this size.
    #[error("the crop starts at {0}, outside the garden of {1}")]
    Crop(Position, Size),
    /// The scale is over its limit.
    #[error("the scale may be at most {MOST_SCALE}")]
    Scale,
    /// The scale leaves no room for an edge or a line in a PNG.
    #[error("the tree's edges and the grid need a scale of {LEAST_SCALE_WITH_EDGES} or more in a PNG")]
    TooSmallForEdges,
    /// The PNG would have this width and height.
    #[error("the PNG would be {0} by {1} pixels, and the limit is {LONGEST_SIDE} a side")]
    TooLarge(usize, usize),
    /// The losses are of a garden of another size.
    #[error("the losses are for a garden of another size")]
    Losses,
    /// The shares are of a garden of another size.
    #[error("the shares are for a garden of another size")]
    Shares,
}
