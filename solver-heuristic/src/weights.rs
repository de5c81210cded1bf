//! The fitted part of the rank. `benches/fit.rs` has the method.
//!
//! The lookahead sees only 3 x 3 blocks, so it counts on islands and cycles that the beam will not allow. Those
//! are rich in some blocks, and poor in others. The weights say what each block has turned out to be worth.

/// A weight for each [`Block`](nowruz_common::block::Block) without its north-west cell, which no table sees.
/// Where no maze holds the block, its weight does not matter.
pub(crate) type ByBlock = [i16; 256];

/// All are in the unit of [`LEAF`](crate::tuning::LEAF), but for the shares.
pub(crate) struct Weights {
    /// What a block adds to the future that the lookahead expects. It cancels in any whole filling.
    pub(crate) promise: ByBlock,
    /// What a block adds to a filling, for the gains that it makes likely in later windows.
    pub(crate) bonus: ByBlock,
    /// What it promises to keep a cell open that is open now, where the connections are known to work.
    pub(crate) loyalty: i16,
    /// The thirty-seconds of a cell's future that it passes to the left, and upwards.
    pub(crate) shares: [i16; 2],
}

#[rustfmt::skip]
pub(crate) static WEIGHTS: Weights = Weights {
    promise: [
         -42,  -42,  -37,  -59,  -21,  -27,  -56,  -52,  -22,  -49,  -33,  -19,  -43,  -50,  -31,  -36,
           4,   -9,  -80,  -17,   -2,    1,  -28,    6,  -66,  -41,  -47,   -1,  -45,   -6,  -71,    6,
         -49,  -43,  -30,  -35,  -48,  -53,  -24,  -20,  -15,  -40,   31,  -10,  -12,  -17,    6,   45,
         -22,  -32,  -63,  -60,  -14,  -32,  -12,    8,  -23,  -22,   -9,   -2,  -48,  -27,    3,  -10,
         -67,  -33,  -74,  -48,  -67,  -11,  -29,  -46,  -39,  -56,    2,  -20,  -26,  -43,  -48,  -13,
         -10,    3,  -70,  -32,   11,    0,   -9,   10,   -9,   48,  -67,    0,    1,   51,  -53,    8,
         -44,  -48,  -32,  -35,  -46,  -34,  -30,  -18,  -27,  -15,  -13,    7,  -23,   -4,  -11,    6,
         -32,  -16,  -77,  -50,  -24,   -8,   -9,  -16,  -18,  -28,    5,    3,  -24,  -48,    2,    2,
         -56,  -58,  -10,  -15,  -41,  -70,  -17,  -14,  -21,  -15,   23,    9,  -46,    2,  -10,   -9,
         -14,    5,  -26,  -53,   -1,   -2,   14,  -23,  -41,  -66,  -33,   -7,  -28,  -41,  -27,    5,
          -1,  -22,  -15,    1,  -22,    3,  -11,  -13,    6,    0,   58,   26,    3,  -12,   47,   38,
         -66,  -32,  -24,  -18,  -60,  -39,   -8,   -7,  -31,  -38,   32,   -4,  -41,  -73,    4,   -4,
         -79,  -46,  -25,  -16,  -42,  -65,   -3,  -19,  -30,   -9,    1,   36,  -47,  -22,  -11,    0,
          -6,   52,  -30,   -7,   23,   41,  -17,   15,    4,  -17,    5,    2,   -7,    7,   13,   -8,
         -27,   -1,  -19,   -9,  -37,  -15,  -12,    3,   14,    4,   35,   28,   11,   -1,   42,  -42,
         -57,  -47,  -48,  -13,  -69,  -42,  -15,  -10,    4,    3,   -1,    5,    3,   -1,    6,    8,
    ],
    bonus: [
         -15,  -19,  -23,  -23,  -10,  -18,  -20,  -24,  -23,  -21,   -9,  -17,  -14,  -24,   -9,  -13,
          -2,    0,  -17,   -4,    3,    3,   -1,   16,  -20,   -4,  -36,   -2,  -35,  -11,  -46,    2,
         -15,  -15,   -9,   -6,  -22,  -18,  -12,  -21,  -19,  -14,   -1,  -11,  -17,  -19,   -4,    9,
           3,  -12,  -36,  -30,   -1,   -2,    1,   -1,    2,   -5,   16,    2,   -2,   -3,   -7,   -1,
         -23,  -21,  -19,  -22,  -17,  -15,  -21,  -24,  -21,  -15,  -14,  -16,  -25,  -17,   -9,   -5,
           1,   -3,  -18,    3,    1,   -2,    3,    8,    1,   15,  -37,    3,  -11,    2,  -27,    2,
         -19,  -18,   -9,  -13,  -21,  -18,  -14,   -9,  -12,  -14,    1,    1,  -20,  -10,  -11,    1,
          -4,  -26,  -32,  -28,   -2,  -10,   -8,    0,  -12,    5,   14,    0,   -5,    5,    4,   -5,
         -24,  -20,  -12,  -19,  -20,  -20,  -20,  -17,   -8,   -7,   -2,   -4,   -9,  -12,   -4,    4,
           6,   -9,   -4,    6,  -17,  -33,    0,    6,  -33,  -24,   13,    2,  -45,  -48,   12,   -1,
          -9,  -21,    0,   -7,  -10,   -8,    5,    3,    7,   -1,   10,   10,   -2,  -12,   21,   22,
         -24,  -40,   11,   26,  -21,  -51,   -7,    7,   16,   20,   32,   -4,   22,   19,   -6,    0,
         -27,  -17,  -11,  -16,  -24,  -24,  -14,  -14,  -15,  -20,    0,    4,  -11,   -7,    0,   -2,
           5,   -9,    1,    1,  -13,  -22,   -2,    7,   -1,   -3,    4,    2,    4,    2,    4,   -4,
         -17,  -13,    1,   -5,   -6,   -6,    6,   -4,   20,    6,   28,   25,    0,   -6,   39,   35,
         -26,  -51,   22,   24,  -28,  -34,    0,    3,    5,   -1,    2,   -2,   -1,    3,    2,    5,
    ],
    loyalty: 48,
    shares: [18, 14],
};
