//! The stages of a sum of tiles.
//!
//! The first gives each shape only its prices. Each later one deepens the tables in which a filling that is not listed
//! still sets the bound, with four times the effort of the last, and then tunes the doors. All goes by counts.

use super::sum::{Goal, TileSum};
use crate::finding::Obstacle;
use crate::frontier::descent::{Question, Telling};
use crate::frontier::sweep::Allowance;
use crate::frontier::value::{LEAF, value_of};

const FIRST_GOAL: Goal = Goal { margin: LEAF / 10, headroom: LEAF / 2, effort: 0 };

/// The effort of the second stage, which solves a room of 7 x 7.
const FIRST_EFFORT: usize = 1024;
const GROWTH: usize = 4;

/// By then no sweep is limited by its effort, and the tuning has long settled.
const MOST_STAGES: usize = 12;

/// Shapes that are solved side by side share the memory evenly, whatever the threads, so that the bound is repeatable.
const MOST_SIDE_BY_SIDE: usize = 16;
const BYTES_FOR_A_SHAPE: usize = 8 << 20;

/// A bound takes a pass over all tiles, so a stage has only about this many.
const BOUNDS_IN_A_STAGE: usize = 8;

/// A stage gains about a third of what the last did. So the sum gives up if it is over the question's bound by more
/// than this many times its last gain.
const GAINS_TO_COME: i64 = 2;

/// All stages after the first gain at most this part of the bound.
const MOST_GAIN_PART: i64 = 20;

/// Returns the lowest bound. It is over the question's if the tiles have lost to that.
pub(super) async fn settle(
    sum: &mut TileSum,
    question: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Result<u32, Obstacle> {
    let (mut goal, mut bound, slice) = (FIRST_GOAL, u32::MAX, allowance.slice);
    let side_by_side = (allowance.bytes / BYTES_FOR_A_SHAPE).clamp(1, MOST_SIDE_BY_SIDE);
    for batch in Vec::from_iter(0..sum.tiling.shapes.len()).chunks(side_by_side) {
        sum.deepen(batch, goal, allowance).await?;
        telling.tell(bound, slice).await;
    }
    if sum.crossing_bound() > value_of(question.bound) + value_of(question.bound) / MOST_GAIN_PART + 2 * LEAF
    {
        return Ok(sum.bound());
    }
    for _ in 1..MOST_STAGES {
        let (before, mut short) = (sum.crossing_bound(), sum.short_of(goal.margin));
        bound = bound.min(sum.bound());
        short.retain(|&shape| !sum.is_at_limit(shape));
        if short.is_empty() || bound <= question.to_beat {
            break;
        }
        goal.effort = goal.effort.saturating_mul(GROWTH).max(FIRST_EFFORT);
        for batches in short.chunks(short.len().div_ceil(BOUNDS_IN_A_STAGE).next_multiple_of(side_by_side)) {
            telling.tell(bound, slice).await;
            for batch in batches.chunks(side_by_side) {
                sum.deepen(batch, goal, allowance).await?;
            }
            bound = bound.min(sum.bound());
        }
        telling.tell(bound, slice).await;
        sum.tune(slice).await;
        let after = sum.crossing_bound();
        if after - value_of(question.bound) - LEAF > GAINS_TO_COME * (before - after).max(0) {
            break;
        }
    }
    Ok(bound.min(sum.bound()))
}
