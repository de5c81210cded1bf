//! The stages of a sum of tiles.
//!
//! The first gives each shape only its prices. Each later one deepens the tables in which a filling that is not listed
//! still sets the bound, with four times the effort of the last, and then tunes the doors. All goes by counts.

use super::sum::{Goal, TileSum};
use crate::constants::*;
use crate::finding::Obstacle;
use crate::frontier::descent::{Question, Telling};
use crate::slices::Allowance;
use crate::value::{LEAF, value_of};

const FIRST_GOAL: Goal = Goal { margin: LEAF / 10, headroom: LEAF / 2, effort: 0 };

/// Returns the lowest bound. It is over the question's if the tiles have lost to that.
pub(super) async fn settle(
    sum: &mut TileSum,
    question: Question,
    allowance: Allowance<'_>,
    telling: Telling,
) -> Result<u32, Obstacle> {
    let (mut goal, mut bound, slice) = (FIRST_GOAL, u32::MAX, allowance.slice);
    let side_by_side = (allowance.bytes / BYTES_FOR_A_SHAPE).clamp(1, MOST_TILES_AT_ONCE);
    for batch in Vec::from_iter(sum.unsolved()).chunks(side_by_side) {
        sum.deepen(batch, goal, allowance).await?;
        telling.tell(bound, slice).await;
    }
    if sum.crossing_bound() > value_of(question.bound) + value_of(question.bound) / MOST_GAIN_PART + 2 * LEAF
    {
        return Ok(sum.bound());
    }
    for _ in 1..MOST_TILE_STAGES {
        let (before, mut short) = (sum.crossing_bound(), sum.short_of(goal.margin));
        bound = bound.min(sum.bound());
        short.retain(|&shape| !sum.is_at_limit(shape));
        if short.is_empty() || bound <= question.to_beat {
            break;
        }
        goal.effort = goal.effort.saturating_mul(TILE_EFFORT_GROWTH).max(FIRST_TILE_EFFORT);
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
