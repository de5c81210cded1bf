//! How far behind the best a state may rank, and stay in the beam.
//!
//! The margin is about the price of a class, so that a state may owe one more join than the best. It narrows as the
//! states grow in number, but does not hold them to the width. So the beam is wide where many fillings come close, and
//! narrow where one is clear, which finds more than the same states spread evenly. In the open:
//!
//! ```text
//!   states, at a width of 42     4     16     64     128     256     512
//!   margin, in leaves           2.4    1.8    1.4    1.2     0.8     0.2
//! ```

use super::states::{CAPACITY, RANK_SHIFT};
use crate::tuning::{LEAF, MARGIN_FOR_CROWDING, MARGIN_FOR_ROOM};

/// In the unit of a key. A beam as wide as its capacity keeps every state worth having.
#[inline(always)]
pub(super) fn margin(states: usize, width: usize, class_price: i16) -> i32 {
    if width >= CAPACITY {
        return (16 * i32::from(LEAF)) << RANK_SHIFT;
    }
    let (states, width) = (states as i32, width as i32);
    let room = MARGIN_FOR_ROOM * width / (states + width / 8);
    let crowding = MARGIN_FOR_CROWDING * states / width;
    (i32::from(class_price) + width / 3 + room - crowding).max(1) << RANK_SHIFT
}
