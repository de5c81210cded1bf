//! Leaves in the unit of prices, and the soft maxima that tune them.

use nowruz_bound::Prices;

pub(crate) const LEAF: i64 = Prices::LEAF as i64;

pub(crate) fn value_of(leaves: u32) -> i64 {
    i64::from(leaves) * LEAF
}

/// Rounded down.
pub(crate) fn leaves_of(value: i64) -> u32 {
    (value / LEAF).clamp(0, u32::MAX.into()) as u32
}

/// A float's bits are nearly its logarithm. Unlike the system's functions, these are the same on every machine.
pub(crate) fn exp2(power: f64) -> f64 {
    f64::from_bits(((power.max(-1000.0) + 1023.0) * (1u64 << 52) as f64) as u64)
}

pub(crate) fn log2(number: f64) -> f64 {
    number.to_bits() as f64 / (1u64 << 52) as f64 - 1023.0
}
