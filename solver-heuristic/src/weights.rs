//! The fitted part of the rank. `benches/fit.rs` has the method.
//!
//! The lookahead sees only 3 x 3 blocks, so it counts on islands and cycles that the beam will not allow. Those
//! are rich in some shapes, and poor in others. The weights say what each shape has turned out to be worth.

/// The number of shapes, which [`shapes`](crate::window::lookahead::shapes) draws.
pub(crate) const SHAPES: usize = 14;

/// All are in the unit of [`LEAF`](crate::tuning::LEAF), but for the shares.
pub(crate) struct Weights {
    /// What each shape adds to the future that the lookahead expects. It cancels in any whole filling.
    pub(crate) promise: [i16; SHAPES],
    /// What each shape adds to a filling, for the gains that it makes likely in later windows.
    pub(crate) bonus: [i16; SHAPES],
    /// What it promises to keep a cell open that is open now, where the connections are known to work.
    pub(crate) loyalty: i16,
    /// The thirty-seconds of a cell's future that it passes to the left, and upwards.
    pub(crate) shares: [i16; 2],
}

pub(crate) static WEIGHTS: Weights = Weights {
    promise: [-25, -21, -56, -19, 56, -37, 44, 22, -56, -36, 5, 55, -16, 12],
    bonus: [-6, -1, -21, 12, 28, -14, 10, -21, -11, -9, -1, 9, 8, -4],
    loyalty: 33,
    shares: [18, 13],
};
