//! A pixel's colour.

use std::fmt;

use itertools::Itertools;

/// Red, green, blue and opacity. It displays as the options name it: `#ff0000`, `#ff000080` or `transparent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour([u8; 4]);

impl Colour {
    const TRANSPARENT: Self = Self([0; 4]);

    pub(crate) fn of(samples: &[u8]) -> Self {
        match *samples {
            [_, 0] | [_, _, _, 0] => Self::TRANSPARENT,
            [grey] => Self([grey, grey, grey, u8::MAX]),
            [grey, alpha] => Self([grey, grey, grey, alpha]),
            [red, green, blue] => Self([red, green, blue, u8::MAX]),
            [red, green, blue, alpha] => Self([red, green, blue, alpha]),
            _ => unreachable!("a pixel has one to four samples"),
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("transparent") {
            return Some(Self::TRANSPARENT);
        }
        let digits = text.strip_prefix('#').filter(|it| [6, 8].contains(&it.len()))?;
        let samples = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self::of(&samples[4 - digits.len() / 2..]))
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    /// How light it looks when it lies on white, from 0 to 255.
    pub(crate) fn grey(self) -> u8 {
        let [red, green, blue, alpha] = self.0.map(f32::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        (255.0 - (255.0 - luma) * alpha / 255.0).round() as u8
    }

    /// How far it is from the nearest blend of two colours, in the sample that differs most.
    pub(crate) fn distance_from_blends(self, one: Self, other: Self) -> f32 {
        let from_one = |to: Self| [0, 1, 2, 3].map(|it| to.premultiplied(it) - one.premultiplied(it));
        let dot = |a: [f32; 4], b: [f32; 4]| (0..4).map(|it| a[it] * b[it]).sum::<f32>();
        let (own, line) = (from_one(self), from_one(other));
        let share = (dot(own, line) / dot(line, line).max(1.0)).clamp(0.0, 1.0);
        (0..4).map(|it| (own[it] - share * line[it]).abs()).fold(0.0, f32::max)
    }

    /// Smoothing mixes samples that are weighted by their opacity.
    fn premultiplied(self, sample: usize) -> f32 {
        f32::from(self.0[sample]) * if sample < 3 { f32::from(self.0[3]) / 255.0 } else { 1.0 }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            [.., 0] => f.write_str("transparent"),
            [ref opaque @ .., u8::MAX] => write!(f, "#{:02x}", opaque.iter().format("")),
            ref samples => write!(f, "#{:02x}", samples.iter().format("")),
        }
    }
}
