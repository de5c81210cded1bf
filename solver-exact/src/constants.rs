//! The tuned constants of the exact methods, each with its reason. None of them bears on soundness.

use nowruz_bound::Prices;

use crate::value::LEAF;

// Which way a region is proved

/// The most cells of a row that may lie near free cells, unless the region is thin or can be joined from tiles. Few wider
/// gardens are in reach.
pub const MAX_WIDTH: usize = 48;

/// With up to this many cells on its frontier the plain sweep has few states.
pub const THIN_WIDTH: usize = 8;

/// Each further cell about triples them, so past this many it is of no use.
pub(crate) const WIDEST_PLAIN: usize = 12;

/// Parts beat the plain sweep up to a leaf of slack for this many cells of the frontier.
pub(crate) const CELLS_FOR_A_LEAF_OF_SLACK: u32 = 2;

/// In a thin garden parts get the memory that the plain sweep's states would fill, but at least this.
pub(crate) const LEAST_BYTES_FOR_PARTS: usize = 8 << 20;

/// A count by a plain sweep of this many states is over before the prices for parts would be found.
pub(crate) const MOST_STATES_FOR_A_PLAIN_COUNT: usize = 1 << 16;

/// A garden with more rows than this for each column is long. Slack adds up along it.
pub(crate) const LONG: usize = 16;

/// Up to this frontier, tiles do not repay their tables.
pub(crate) const WIDEST_WITHOUT_TILES: usize = 10;

// A proof's prices

/// Up to this width a proof takes less time than a second set of prices.
pub(crate) const WIDEST_WITHOUT_RIVAL: usize = 20;

/// Rounds come in multiples of this, after which the prices are not soft.
pub(crate) const FEWEST_ROUNDS: usize = 16;

/// The rounds grow with the square of the cells: about 256 at 32 x 32.
pub(crate) const SQUARED_CELLS_FOR_A_ROUND: usize = 4000;

/// On empty ground the later, soft rounds find no prices that prune better.
pub(crate) const MOST_ROUNDS_IF_EMPTY: usize = 32;

/// About a second of rounds in a long garden.
pub(crate) const MOST_ROWS_TIMES_ROUNDS: usize = 1 << 17;

// Parts

/// A seam lies at most this many lines from the middle.
pub(crate) const FARTHEST_SEAM: usize = 8;

/// What an edge across a seam weighs against the seam's distance from the middle. At 32 x 32 five weigh as much as two or
/// three lines.
pub(crate) const CROSSING_WEIGHT: usize = 13;

/// How much further each sweep looks for a part's least loss, at first. The states grow about e-fold with a fifth of a
/// leaf. Most parts of a sum lose next to nothing, and a tile will be wanted deep in any case.
pub(crate) const PROOF_STRIDE: i32 = LEAF as i32 / 5;
pub(crate) const SUM_STRIDE: i32 = LEAF as i32 / 20;
pub(crate) const TILE_STRIDE: i32 = LEAF as i32 / 3;

/// Short strides double up to this. Past that a stride is this part of all before it, if that is more.
pub(crate) const LONG_STRIDE: i32 = LEAF as i32 / 7;
pub(crate) const STRIDES_SO_FAR: i32 = 8;

/// The first strides by which a column is made deeper than is asked.
pub(crate) const COLUMN_STRIDES: i32 = 3;

/// A diagram with fewer arcs for each cell sends no message, which would cost more than it saves.
pub(crate) const FEWEST_ARCS_FOR_A_MESSAGE: usize = 32;

/// A batch of this many states and its table fit in the second cache.
pub(crate) const STATES_IN_A_BATCH: usize = 2048;

/// The cells that a single batch decides before its states are counted again.
pub(crate) const STEPS_FOR_FEW_STATES: usize = 8;

/// A cell of a column takes as long as this many states of a join.
pub(crate) const STATES_FOR_A_COLUMNS_CELL: usize = 64;

// The sum of parts

/// The diagrams of a sector's parts are all held for the tuning. At this size few seams lie between sectors.
pub(crate) const LARGEST_SECTOR: usize = 20_000;

/// The most cells of a part in the first stage. Smaller ones gain too little on open ground. A part with at most
/// `SMALLEST_PART` cells is not cut again.
pub(crate) const FIRST_PART_SIZE: usize = 400;
pub(crate) const SMALLEST_PART: usize = 24;
pub(crate) const FEWEST_FIRST_PARTS: usize = 20;

/// An area is cut between rows if it has this many for each two columns: in a region of one sector, and in others.
pub(crate) const TALLEST_IN_HALVES: [usize; 2] = [3, 5];

/// The states that a part may take for each of its cells in the first stages.
pub(crate) const FIRST_PART_EFFORT: usize = 2000;

/// A part is expected to take this many times the work of its halves.
pub(crate) const COST_OF_MERGING: usize = 3;

/// A part that took this many times its effort is cut, and not tried again until the effort has grown by the second factor.
pub(crate) const DEAREST_PART: usize = 4;
pub(crate) const EFFORT_FOR_A_RETRY: usize = 6;

/// Their costs vary a hundredfold, so it takes many to keep the threads busy.
pub(crate) const MOST_PARTS_AT_ONCE: usize = 64;

/// A sector ends after this many stages in a row that each gained less than `LEAST_GAIN`.
pub(crate) const MOST_IDLE_STAGES: usize = 12;
pub(crate) const LEAST_GAIN: i64 = LEAF / 200;

// The seams between parts, in the unit of prices

/// How far over its least loss a part's diagram reaches, and how far a price may move in a stage besides its momentum. With
/// longer moves the prices fit the diagrams, and the bound runs away.
pub(crate) const TUNING_DEPTH: i32 = LEAF as i32 / 25;
pub(crate) const FARTHEST_SHIFT: f32 = LEAF as f32 / 100.0;

/// The loss that halves a filling's weight. It is also the longest step of a price.
pub(crate) const SEAM_SOFTNESS: f32 = 7.0;
pub(crate) const SEAM_STEPS: usize = 8;

/// What a price keeps of its last stage's move.
pub(crate) const SEAM_MOMENTUM: f32 = 0.5;

// Work

/// What a sweep may take for each state that its effort allows.
pub(crate) const BYTES_FOR_A_STATE: usize = 32;

/// A pass over a diagram takes this many arcs in the time of one state of a sweep.
pub(crate) const ARCS_FOR_A_STATE: usize = 4;

/// The states of a sweep that take as long as a round of prices does for one cell.
pub(crate) const STATES_IN_A_CELLS_ROUND: usize = 4;

/// Regions whose bounds are close take turns as the highest. This many sums can wait for theirs.
pub(crate) const MOST_SUMS_UNDER_WAY: usize = 4;

/// Prices stall early among walls, so tiles get this much work for each round that is asked for.
pub(crate) const TILE_ROUNDS_FOR_A_ROUND: u32 = 32;

// Hints for a checker

/// Those of earlier regions may hold this part of the memory that a job has.
pub(crate) const MEMORY_FOR_HINTS_PART: usize = 4;

/// The checker takes about a second for a plain sweep of this many states, and needs no prices for it.
pub(crate) const MOST_STATES_FOR_A_PLAIN_HINT: usize = 1 << 20;

/// In leaves. With the toll as its price, a root would spare many a tile the way to a door.
pub(crate) const ROOT_AMONG_TILES: u32 = 3;

/// The states that a tile may take for each cell. Rooms of 7 x 7 need far fewer.
pub(crate) const HINTED_TILE_EFFORT: usize = 4000;

// Whether a region has tiles

/// What finding the tiles and holding them takes, for a cell of the region's rectangle.
pub(crate) const TILING_BYTES_PER_CELL: usize = 24;

/// Tiles are worth their time if their promise is this share of the region's free cells. Rooms have 0.3 to 0.6.
pub(crate) const LEAST_PROMISE: f64 = 0.125;

// Finding tiles

/// The most doors of a patch whose fillings are listed, and its longest rows.
pub(crate) const MOST_DOORS: usize = 14;
pub(crate) const WIDEST_TILE: usize = 22;

/// A tile with up to this many cells, or this many free 2 x 2 squares, is solved in milliseconds.
pub(crate) const HANDY_CELLS: usize = 80;
pub(crate) const HANDY_SQUARES: i64 = 48;

/// A handy patch with at most this many doors is not cut, nor is any with at most `SMALLEST_PATCH`.
pub(crate) const FEW_DOORS: usize = 6;
pub(crate) const SMALLEST_PATCH: usize = 24;

/// What a door gives back of a tile's gain, in squares, by its open flanks. The prices of a wide gap leave much slack.
pub(crate) const DOOR_COSTS: [i64; 3] = [1, 3, 9];

/// Each door about triples a table, so those after the first few cost more.
pub(crate) const MANY_DOORS: usize = 8;
pub(crate) const COST_OF_MORE_DOORS: i64 = 4;

/// The smaller side of a seam has at least this part of the cells, which keeps slivers away and the recursion shallow.
pub(crate) const SMALLER_SIDE_PART: usize = 16;

/// Cutting a larger patch is a step of its own.
pub(crate) const CELLS_BETWEEN_PAUSES: usize = 1 << 12;

// A tile's table

/// A round on a smaller garden takes as long, since it leaves lanes empty.
pub(crate) const LEAST_AREA: usize = 256;

/// The rounds for a shape's prices. More take longer than they save its sweeps. One that cannot be listed spends its effort
/// on rounds, up to the second count.
pub(crate) const TILE_ROUNDS: usize = 16;
pub(crate) const MOST_TILE_ROUNDS: usize = 1024;

/// A table of more entries would take too long to make in one step, and to use.
pub(crate) const MOST_WALKERS: usize = 1 << 17;

// The sum of tiles

/// The effort of the second stage, which solves most rooms of 7 x 7. With more, large rooms give their first gain late.
pub(crate) const FIRST_TILE_EFFORT: usize = 192;
pub(crate) const TILE_EFFORT_GROWTH: usize = 4;

/// By then no sweep is limited by its effort, and the tuning has long settled.
pub(crate) const MOST_TILE_STAGES: usize = 12;

/// Shapes that are solved side by side share the memory evenly, whatever the threads, so that the bound is repeatable.
pub(crate) const MOST_TILES_AT_ONCE: usize = 16;
pub(crate) const BYTES_FOR_A_SHAPE: usize = 8 << 20;

/// A bound takes a pass over all tiles, so a stage has only about this many.
pub(crate) const BOUNDS_IN_A_STAGE: usize = 8;

/// A stage gains about a third of what the last did. So the sum gives up if it is over the question's bound by more
/// than this many times its last gain.
pub(crate) const GAINS_TO_COME: i64 = 2;

/// All stages after the first gain at most this part of the bound.
pub(crate) const MOST_GAIN_PART: i64 = 20;

// The doors' prices

pub(crate) const DOOR_STEPS: u32 = 64;

/// The loss that halves a filling's weight in the first round, and what is left of it after each round.
pub(crate) const FIRST_DOOR_SOFTNESS: f64 = 0.1 * Prices::LEAF as f64;
pub(crate) const DOOR_COOLING: f64 = 0.95;

/// In sixteenths: what a price keeps of its last move, and what it takes of a message. All doors move at once.
pub(crate) const DOOR_MOMENTUM: i32 = 12;
pub(crate) const DOOR_STEP: i32 = 3;

/// The highest toll adds to the bound once.
pub(crate) const HIGHEST_TOLL: i32 = 3 * Prices::LEAF;

/// The most that a message says against a passage.
pub(crate) const WORST_MESSAGE: i32 = -Prices::LEAF;

// A proof from tiles

/// The most doors on the frontier. Each about triples the states.
pub(crate) const MOST_FRONTIER_DOORS: usize = 20;

/// With more free cells, the frontier or the slack is past all hope, and finding that out would take time.
pub(crate) const MOST_CELLS_FOR_TILES: usize = 1 << 17;

/// Parts are quicker where one door in this many lies in the middle of a wide gap.
pub(crate) const WIDE_PART: usize = 4;

/// Prefer parts unless tiles lower the priced bound by at least 1 / N of it.
pub(crate) const LEAST_GAIN_PART: u32 = 50;

/// The rounds for the prices that the tiles must beat.
pub(crate) const RIVAL_ROUNDS: usize = 64;

/// The shapes that are deepened side by side. A deep table needs much of the memory.
pub(crate) const DEEP_BATCH: usize = 2;

/// The fewest states that are expanded together, and the batches between two chances to pause.
pub(crate) const TILE_STATES_IN_A_BATCH: usize = 512;
pub(crate) const BATCHES_BETWEEN_PAUSES: usize = 16;
