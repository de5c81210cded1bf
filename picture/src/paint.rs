//! The colours.

use std::fmt;

use anstyle::AnsiColor;
use itertools::{Itertools, iproduct};

/// What a cell is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// A rock.
    Rock,
    /// A bush.
    Bush,
    /// An open cell with one open neighbour.
    Leaf,
    /// Any other open cell, or a free cell of a garden.
    Path,
    /// On a cycle, cut off from the rest, a changed rock, or a shut kept cell.
    Flaw,
    /// A kept cell, even if it is a leaf.
    Kept,
}

/// How much is lost around a cell, as a digit.
pub(crate) type Shade = u8;
pub(crate) const SHADES: Shade = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour {
    pub(crate) paint: Paint,
    /// Only in a picture of losses or of shares.
    pub(crate) shade: Option<Shade>,
}

/// It displays as in SVG.
#[derive(Clone, Copy)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

/// Of the tree's edges.
pub(crate) const INK: Rgb = Rgb([0x6b, 0x3a, 0x14]);

/// Of a grid's margin, and of its lines, which show on light cells and on dark ones.
pub(crate) const PAPER: Rgb = Rgb([0xff; 3]);
pub(crate) const LINE: Rgb = Rgb([0x8c; 3]);

/// From white through yellow to dark red. Each is darker than the last, so any colour vision sees their order.
const HEAT: [u32; SHADES as usize] =
    [0xffffff, 0xfff6cf, 0xffe9a0, 0xffd472, 0xffb650, 0xff923c, 0xf8682e, 0xe43f28, 0xc21f2a, 0x93102c];

impl Paint {
    pub(crate) const ALL: [Self; 6] =
        [Self::Rock, Self::Bush, Self::Leaf, Self::Path, Self::Flaw, Self::Kept];

    /// The first four rise in lightness, so they stay apart with any colour vision. The two blues
    /// also have a [dot](Self::dot) where there is room.
    fn rgb(self) -> [u8; 3] {
        match self {
            Self::Rock => [0x18, 0x18, 0x1c],
            Self::Bush => [0x3a, 0x6f, 0x52],
            Self::Leaf => [0xf0, 0xa2, 0x1e],
            Self::Path => [0xfb, 0xf7, 0xec],
            Self::Flaw => [0x8a, 0x5c, 0xff],
            Self::Kept => [0x7f, 0xd0, 0xf5],
        }
    }

    pub(crate) fn plain(self) -> Self {
        match self {
            Self::Rock | Self::Bush => Self::Rock,
            Self::Leaf | Self::Path | Self::Kept => Self::Path,
            Self::Flaw => Self::Flaw,
        }
    }

    /// The colour of the dot in its middle, if it has one.
    pub(crate) fn dot(self) -> Option<Colour> {
        let paint = match self {
            Self::Flaw => Self::Path,
            Self::Kept => Self::Rock,
            _ => return None,
        };
        Some(Colour { paint, shade: None })
    }

    /// Under the shades the maze is only grey, in percent of their light.
    fn lightness(self) -> u16 {
        match self {
            Self::Rock => 42,
            Self::Bush => 68,
            Self::Leaf => 87,
            Self::Path | Self::Flaw | Self::Kept => 100,
        }
    }

    /// The nearest among those that every terminal has.
    pub(crate) fn basic_colour(self) -> AnsiColor {
        match self {
            Self::Rock => AnsiColor::Black,
            Self::Bush => AnsiColor::Green,
            Self::Leaf => AnsiColor::Yellow,
            Self::Path => AnsiColor::BrightWhite,
            Self::Flaw => AnsiColor::Magenta,
            Self::Kept => AnsiColor::Cyan,
        }
    }
}

impl Colour {
    pub(crate) const INK_OF_DIGITS: Self = Self { paint: Paint::Rock, shade: None };

    /// In the order of [`Self::number`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let shades = [None].into_iter().chain((0..SHADES).map(Some));
        iproduct!(shades, Paint::ALL).map(|(shade, paint)| Self { paint, shade })
    }

    pub(crate) fn number(self) -> u8 {
        self.shade.map_or(0, |shade| shade + 1) * Paint::ALL.len() as u8 + self.paint as u8
    }

    pub(crate) fn rgb(self) -> Rgb {
        let Some(shade) = self.shade else { return Rgb(self.paint.rgb()) };
        let [_, heat @ ..] = HEAT[usize::from(shade)].to_be_bytes();
        Rgb(heat.map(|part| (u16::from(part) * self.paint.lightness() / 100) as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}", self.0.iter().format(""))
    }
}
