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
    /// What it adds to have a cell open that is now shut, or open, by its open neighbours now. Of two equal fillings this
    /// picks the one that crosses a plateau sooner.
    pub(crate) drift: [[i16; 5]; 2],
    /// What it promises to keep a cell open that is open now, where the connections are known to work.
    pub(crate) loyalty: i16,
    /// The thirty-seconds of a cell's future that it passes to the left, and upwards.
    pub(crate) shares: [i16; 2],
}

#[rustfmt::skip]
pub(crate) static WEIGHTS: Weights = Weights {
    promise: [
         -62,  -48,  -53,  -46,  -36,  -40,  -54,  -55,  -35,  -56,  -30,  -34,  -54,  -39,  -23,  -39,
           0,    0,  -61,  -18,    0,    0,  -19,   13,  -62,  -25,  -58,    0,  -47,  -12,  -64,    0,
         -41,  -53,  -22,  -31,  -49,  -46,  -34,  -13,  -15,  -28,    3,   -2,  -11,  -27,    2,   15,
         -27,  -18,  -44,  -63,  -13,    9,    0,    0,  -28,  -22,  -18,    0,  -28,  -24,    0,    0,
         -52,  -39,  -64,  -31,  -55,  -32,  -35,  -48,  -39,  -62,   -6,  -22,  -36,  -46,  -38,  -21,
           0,    0,  -65,  -32,    0,    0,  -16,    5,  -16,   24,  -66,    0,    1,   42,  -63,    0,
         -42,  -38,  -34,  -24,  -44,  -48,  -23,  -40,  -35,  -16,  -11,    5,  -22,  -16,   -9,    6,
         -24,   -7,  -69,  -62,  -25,    4,    0,    0,  -15,  -35,   -2,    0,  -38,  -32,    0,    0,
         -62,  -52,  -22,   -9,  -44,  -51,  -21,  -17,  -31,  -17,   22,    9,  -35,  -15,   -1,   -9,
         -12,    8,  -20,  -37,    7,   14,  -19,  -28,  -59,  -52,  -41,    0,  -39,  -42,  -37,    0,
         -18,  -25,    0,   -6,  -27,  -18,   -7,   -3,    7,    8,   68,   38,   -4,   -7,   52,   41,
         -70,  -30,  -31,  -21,  -68,  -21,    0,    0,  -45,  -28,   42,    0,  -15,  -52,    0,    0,
         -63,  -46,  -28,  -14,  -41,  -50,  -20,  -19,  -24,  -13,    7,   13,  -31,  -36,    8,   -3,
         -13,   16,  -34,  -20,    1,   34,  -29,  -11,    0,    0,    0,    0,    0,    0,    0,    0,
         -25,   -5,  -12,   -5,  -23,  -21,   -8,   10,   11,    9,   39,   32,    6,    3,   35,   -2,
         -70,  -49,  -30,  -11,  -62,  -33,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,
    ],
    bonus: [
         -15,  -17,  -25,  -22,  -16,  -17,  -18,  -21,  -20,  -16,   -6,   -8,  -15,  -18,   -8,  -14,
           0,    0,  -14,   -3,    0,    0,    4,   16,  -15,    0,  -34,    0,  -31,   -8,  -37,    0,
         -15,  -17,   -9,   -6,  -20,  -22,   -6,  -15,  -17,  -16,    1,   -7,  -16,  -17,   -5,    3,
           0,  -12,  -32,  -31,    0,   -4,    0,    0,    4,   -4,   18,    0,   -6,    1,    0,    0,
         -24,  -23,  -19,  -18,  -17,  -15,  -20,  -22,  -17,  -19,  -11,  -14,  -22,  -16,   -8,  -10,
           0,    0,  -14,    9,    0,    0,    5,   18,    5,   18,  -34,    0,  -14,    4,  -36,    0,
         -17,  -18,   -8,  -16,  -20,  -13,  -12,  -11,  -14,  -11,   -1,    4,  -13,  -13,   -4,    1,
          -4,  -21,  -29,  -30,    8,   -5,    0,    0,   -7,    2,   23,    0,   -2,    9,    0,    0,
         -17,  -20,   -9,  -15,  -20,  -18,  -15,  -12,  -11,   -9,    0,    0,  -10,  -13,   -7,    7,
           5,  -12,    0,    4,  -17,  -29,   -2,    2,  -33,  -29,   13,    0,  -51,  -51,   19,    0,
          -8,  -12,    2,   -2,   -8,   -7,    4,   -1,    5,   -1,    8,   19,   -2,   -6,   21,   27,
         -26,  -43,   14,   23,  -28,  -50,    0,    0,   16,   21,   39,    0,   21,   21,    0,    0,
         -23,  -19,  -14,  -13,  -21,  -22,  -11,  -16,  -12,  -16,    1,   -1,   -9,  -10,   -3,   -6,
           0,   -9,   -1,    0,   -9,  -22,    0,    9,    0,    0,    0,    0,    0,    0,    0,    0,
         -12,  -10,    1,   -4,  -11,   -5,    1,   -7,    9,    0,   23,   27,   -5,   -4,   31,   38,
         -34,  -48,   23,   23,  -27,  -42,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,
    ],
    drift: [[3, 0, -4, -1, 5], [2, -6, -1, 1, 6]],
    loyalty: 51,
    shares: [18, 14],
};
