//! Pictures of gardens and mazes.

mod crop;
mod flaws;
mod formats;

use anstyle::AnsiColor;
use nowruz_common::{Cell, Garden, Grid, Ground, Plan};

pub(crate) use self::crop::Crop;
pub(crate) use self::formats::{png, svg, text};

/// What a cell is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Rock,
    Bush,
    Leaf,
    Path,
    /// On a cycle, cut off from the rest, or a changed rock.
    Flaw,
}

pub(crate) type Picture = Grid<Paint>;

impl Paint {
    const ALL: [Self; 5] = [Self::Rock, Self::Bush, Self::Leaf, Self::Path, Self::Flaw];

    /// The first four rise in lightness, so they stay apart with any colour vision. A flaw is the only blue,
    /// and where there is room it is also dotted.
    fn colour(self) -> [u8; 3] {
        match self {
            Self::Rock => [0x18, 0x18, 0x1c],
            Self::Bush => [0x3a, 0x6f, 0x52],
            Self::Leaf => [0xf0, 0xa2, 0x1e],
            Self::Path => [0xfb, 0xf7, 0xec],
            Self::Flaw => [0x8a, 0x5c, 0xff],
        }
    }

    /// The nearest among those that every terminal has.
    fn basic_colour(self) -> AnsiColor {
        match self {
            Self::Rock => AnsiColor::Black,
            Self::Bush => AnsiColor::Green,
            Self::Leaf => AnsiColor::Yellow,
            Self::Path => AnsiColor::BrightWhite,
            Self::Flaw => AnsiColor::Magenta,
        }
    }
}

pub(crate) fn of_garden(garden: &Garden) -> Picture {
    garden.ground().map(|&ground| if ground == Ground::Rock { Paint::Rock } else { Paint::Path })
}

pub(crate) fn of_maze(plan: &Plan) -> Picture {
    Grid::from_fn(plan.size(), |at| match plan[at] {
        Cell::Rock => Paint::Rock,
        Cell::Bush => Paint::Bush,
        Cell::Open if plan.is_leaf(at) => Paint::Leaf,
        Cell::Open => Paint::Path,
    })
}

/// The plan must have the garden's size.
pub(crate) fn of_invalid_maze(garden: &Garden, plan: &Plan) -> Picture {
    let mut picture = of_maze(plan);
    flaws::each(garden, plan, |at| picture[at] = Paint::Flaw);
    picture
}
