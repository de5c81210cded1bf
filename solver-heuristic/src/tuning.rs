//! The tuned constants, each with its reason. They were raced on generated gardens, official ones and maps.

// The rank of a partial filling

/// One leaf, in the fixed-point unit of ranks and biases.
pub(crate) const LEAF: i16 = 256;

/// What a class that is still to be joined costs in the open: about the leaves that joining takes.
pub(crate) const CLASS_PRICE: i16 = 346;

/// The most that a zone learns to add. Where no price makes the best states join up, a higher one gains nothing.
pub(crate) const HIGHEST_SURCHARGE: i32 = 300;

/// The side of a zone. A window spans several, which evens out their noise.
pub(crate) const ZONE: usize = 32;

/// At first two bands through a zone about correct its price. Later passes keep it from jittering.
pub(crate) const FIRST_LEARNING_RATE: i32 = 72;
pub(crate) const LAST_LEARNING_RATE: i32 = 18;

/// No future counts as worse than this, which keeps messages within 16 bits.
pub(crate) const WORST_FUTURE: i16 = -4 * LEAF;

/// A beam's margin gains this much for each time that the states fit into the width, and loses this much for each width
/// that they fill.
pub(crate) const MARGIN_FOR_ROOM: i32 = 56;
pub(crate) const MARGIN_FOR_CROWDING: i32 = 26;

// Windows

/// A step has a fixed cost of about 45 states, so a narrower first beam saves little. A wider one than the widest
/// found no more at equal time.
pub(crate) const FIRST_BEAM: usize = 42;
pub(crate) const BEAM_GROWTH: usize = 3;
pub(crate) const WIDEST_BEAM: usize = 256;

/// A given maze has most likely had the narrow beams already.
pub(crate) const RESUMED_BEAM: usize = 72;

/// The rows of a window in the open, or one more. A taller window escapes more.
pub(crate) const OPEN_WINDOW: usize = 12;

/// Where joining is dear, few partial fillings can be completed, and the beam loses them in a tall window. Scattered
/// rocks cause some surcharge too, but no such trouble.
pub(crate) const SURCHARGE_OF_ROCKS: usize = 44;
pub(crate) const SURCHARGE_PER_ROW: usize = 34;
pub(crate) const LOWEST_WALLED_WINDOW: usize = 7;

/// A lattice has many equal fillings, which crowd a narrow beam. So its windows start low, and grow with the beam.
pub(crate) const LOWEST_LATTICE_WINDOW: usize = 8;
pub(crate) const BEAM_PER_ROW: usize = 32;

/// Rows that a band shares with the last, unless it is low. More finds more in a pass, but less in a second.
pub(crate) const OVERLAP: usize = 3;

/// From this beam on the overlap is one row more. By then only large changes gain, and they must fit into one band.
pub(crate) const BEAM_FOR_MORE_OVERLAP: usize = 108;

/// Long windows have fewer ends. This is before the cuts shift. The ranks within one must differ by less than
/// 2048 leaves to fit a key.
pub(crate) const LONGEST_WINDOW: usize = 256;

/// A cut between two windows shifts by up to their length divided by this.
pub(crate) const CUT_PLAY: usize = 8;

/// A band up to this long is one window. Cutting it would lose more than a second thread gains.
pub(crate) const UNCUT_LENGTH: usize = 40;

/// The same for a band that has others in its wave, so that a cut serves only many threads.
pub(crate) const UNCUT_LENGTH_IN_COMPANY: usize = 136;

/// The windows in a wave, roughly. That keeps 16 threads busy to near its end.
pub(crate) const WINDOWS_IN_FLIGHT: usize = 64;

/// With fewer waves in a pass the bands in flight lie closer, and more of their refills conflict.
pub(crate) const FEWEST_WAVES: usize = 4;

// Biases

/// Enough to break ties, and too little to outweigh a leaf.
pub(crate) const NOISE: i16 = 3;

/// Per row. It sweeps unused room ahead of the pass, where it gathers until it is enough for a leaf.
pub(crate) const TILT: i16 = 5;
pub(crate) const LATTICE_TILT: i16 = 2;

/// A bonus for having a cell open, as `DRIFT[is open now][open neighbours now]`. Of two equal fillings this
/// picks the one that crosses a plateau sooner. That shows only in races of 20 passes or more, and most among walls.
pub(crate) const DRIFT: [[i16; 5]; 2] = [[4, -1, -2, 2, 4], [3, -3, 0, 1, 4]];

/// The first passes, which the bonus for shapes speeds up. It can outweigh a leaf, so the last leaves are found without it.
pub(crate) const SHAPED_PASSES: u32 = 32;

/// On a lattice, noise must not drown the tilt.
pub(crate) const LATTICE_NOISE: i16 = 1;

/// Two passes with this bonus on one colour leave no patch of the other.
pub(crate) const LATTICE_BONUS: i16 = LEAF / 4;
pub(crate) const LATTICE_PASSES: u32 = 2;

/// A maze has a lattice if this share of one colour is open. With patches of both it is about two thirds.
pub(crate) const LAID_LATTICE_SHARE: f64 = 0.93;

/// The free cells for each side of a rock that a lattice needs. With fewer, patches of both colours beat one lattice.
pub(crate) const LATTICE_CELLS_PER_ROCK_SIDE: usize = 18;

/// Up to this area it pays to race both colours.
pub(crate) const BOTH_LATTICES_AREA: usize = 1 << 17;

/// A shake comes after `SHAKE_AFTER` passes without a gain, plus one for each `CELLS_PER_IDLE_PASS` cells. It costs
/// leaves all over the garden, so a big one has to wait longer.
pub(crate) const SHAKE_AFTER: usize = 8;
pub(crate) const CELLS_PER_IDLE_PASS: usize = 200;
pub(crate) const SHAKE_NOISE: i16 = 40;

// Kept cells

/// What opening a kept cell is worth. That outweighs the leaves that it costs nearby.
pub(crate) const KEPT_BONUS: i16 = 3 * LEAF;

/// The most for all those of a window, whose ranks must fit a key.
pub(crate) const MOST_KEPT_BONUSES: usize = 512 * LEAF as usize;

/// A field is drafted if at most one free cell in eight is kept.
pub(crate) const CELLS_PER_KEPT_IN_DRAFT: usize = 8;

/// Any other counts as if it had this many islands, since kept cells hinder joining as walls do.
pub(crate) const CELLS_PER_ISLAND_AMONG_KEPT: usize = 250;

/// Each rebuild of a forest joins most of the pieces that the last left apart.
pub(crate) const MOST_REBUILDS: u32 = 8;

/// A piece of an old tree with fewer cells, and none kept, grows again sooner than it is joined.
pub(crate) const SMALLEST_ORPHAN: u32 = 32;

/// The passes in which a mended start may still shut kept cells, before it yields to a maze that does not.
pub(crate) const MENDING_PASSES: u32 = 8;

// The start and the end

/// A draft's beam and its windows. A wider beam gains about as much as the same time in a pass.
pub(crate) const DRAFT_BEAM: usize = 12;
pub(crate) const DRAFT_HEIGHT: usize = 11;

/// A draft gets the bonus for shapes up to this many free cells for each side of a rock, which is from about 8% of
/// scattered rocks on. In wide rooms the bonus picks a poorer pattern, which no window is tall enough to replace.
pub(crate) const SHAPED_CELLS_PER_ROCK_SIDE: f64 = 3.5;

/// What a draft charges for an island besides its class. Bridging it takes about a leaf more.
pub(crate) const ISLAND_PRICE: i16 = 360;

/// Zones learn a surcharge of about 36 for each island that a draft has left in 1000 free cells.
pub(crate) const SURCHARGE_PER_ISLAND_AND_CELL: u64 = 36_000;

/// A draft begins as if it had seen these, which is about right at 15% of rocks.
pub(crate) const PRESUMED_ISLANDS: usize = 2;
pub(crate) const PRESUMED_CELLS: usize = 2000;

/// The most rows of a field, which leaves 1024 x 1024 work for eight threads.
pub(crate) const TALLEST_FIELD: usize = 512;

/// Up to this area a draft takes about 2 ms, and needs no second thread.
pub(crate) const UNCUT_FIELD: usize = 1 << 14;

/// The part of the time after which greedy growth makes a maze, if the draft has not yet.
pub(crate) const DRAFT_SHARE: f64 = 0.75;

/// Pieces that no bridge joins are shut if they hold at most one cell in 100. The passes soon fill such pockets.
pub(crate) const CELLS_PER_STRAY: usize = 100;

/// They take long to fill a large room, so no one piece may have more cells than this.
pub(crate) const GREATEST_STRAY: usize = 400;

/// A given maze with less than a leaf for every five cells, or that misses one cell in ten, always gets a first maze beside it.
pub(crate) const GIVEN_CELLS_PER_LEAF: usize = 5;
pub(crate) const GIVEN_CELLS_PER_UNREACHED: usize = 10;

/// First mazes are made for regions whose rectangles add up to `RACE_AREA` times the garden, plus the floor.
/// Rectangles can overlap, and this keeps time and memory linear.
pub(crate) const RACE_AREA: usize = 4;
pub(crate) const RACE_AREA_FLOOR: usize = 1 << 20;

/// The regions that stay in the race after the first pass. Half of them leave every other pass.
pub(crate) const MOST_PLACES: usize = 256;

/// The regions in a race after the first. Each proved leader may start one, so it must be cheap.
pub(crate) const READMITTED: usize = 16;

/// The fewest passes without a record that count as a stall.
pub(crate) const PATIENCE: u32 = 200;
