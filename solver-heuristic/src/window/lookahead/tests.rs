//! The vector code against the same in plain loops.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32};
use nowruz_common::block::{Block, CENTRE};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::messages::pass_on;
use super::order::{FROM_BELOW, FROM_RIGHT, TABLE, block};
use super::scores::{FORBIDDEN, PROMISE, by_role, score};
use super::{Table, entry};
use crate::tuning::{CLASS_PRICE, HIGHEST_SURCHARGE, LEAF, WORST_FUTURE};
use crate::weights::WEIGHTS;
use crate::window::levels::all_levels;
use crate::window::subproblem::Role;

const LOYALTY: i16 = 37;

type Messages = [[i16; 32]; 2];

fn number(order: &[Block], open: Block) -> usize {
    order.iter().rev().fold(0, |number, cell| 2 * number + usize::from(open & cell != 0))
}

fn plain_pass_on(scores: &[i16; 256], [right, below]: Messages) -> ([i16; 256], Messages) {
    let open = |index: usize| block(&TABLE, index);
    let values: [i16; 256] = from_fn(|index| {
        scores[index] + right[number(&FROM_RIGHT, open(index))] + below[number(&FROM_BELOW, open(index))]
    });
    let futures: [i16; 256] = from_fn(|index| values[index] + PROMISE[index]);
    let best = futures.into_iter().max().unwrap();
    // A neighbour sees the same cells one column further right, or one row further down.
    let left_lane = |index: usize| number(&FROM_RIGHT, open(index) >> 1);
    let upper_lane = |index: usize| number(&FROM_BELOW, open(index) >> 3);
    let message = |lane_of: &dyn Fn(usize) -> usize, share: i16| -> [i16; 32] {
        from_fn(|lane| {
            let future = (0..256).filter(|&index| lane_of(index) == lane).map(|index| futures[index]).max();
            ((future.unwrap() - best).max(WORST_FUTURE) * share).div_euclid(32)
        })
    };
    let (left, up) = (message(&left_lane, WEIGHTS.shares[0]), message(&upper_lane, WEIGHTS.shares[1]));
    let left = from_fn(|lane| left[lane] + LOYALTY * i16::from(block(&FROM_RIGHT, lane) & CENTRE >> 1 != 0));
    (from_fn(|index| values[index] - best - left[left_lane(index)] - up[upper_lane(index)]), [left, up])
}

fn vector_pass_on<S: Simd>(simd: S, scores: &[i16; 256], incoming: Messages) -> ([i16; 256], Messages) {
    let mut table = Table([0; 128]);
    let incoming = incoming.map(|lanes| i16x32::from_slice(simd, &lanes));
    let outgoing = pass_on(simd, [scores, &PROMISE], LOYALTY, incoming, &mut table);
    let values = from_fn(|index| (table.0[index / 2] >> (16 * (index % 2))) as i16);
    (values, outgoing.map(|message| message.to_array()))
}

#[test]
fn pass_on_equals_its_plain_twin_on_every_instruction_set() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let extremes = [by_role(CLASS_PRICE, false), by_role(CLASS_PRICE + HIGHEST_SURCHARGE as i16, true)];
    for scores in extremes.iter().flatten().cycle().take(96) {
        // Lane 0 stays allowed, as some lane always is in a window.
        let mut value = |lane| {
            if lane > 0 && rng.random_bool(0.3) { FORBIDDEN } else { rng.random_range(WORST_FUTURE..LEAF) }
        };
        let incoming = [from_fn(&mut value), from_fn(&mut value)];
        let expected = plain_pass_on(scores, incoming);
        for level in all_levels() {
            assert_eq!(
                dispatch!(level, simd => vector_pass_on(simd, scores, incoming)),
                expected,
                "{level:?}"
            );
        }
    }
}

#[test]
fn a_history_finds_the_entry_of_its_block() {
    fn entry_of<S: Simd>(simd: S, history: u32, stride: u32) -> usize {
        entry::<S>(S::u32s::splat(simd, history), stride)[0] as usize
    }
    // The ages of a block's cells in reading order, but for the new one, at a stride of 5.
    for (age, cell) in [11, 6, 1, 10, 5, 0, 9, 4].into_iter().zip((1..9).rev()) {
        for level in all_levels() {
            assert_eq!(dispatch!(level, simd => entry_of(simd, 1 << age, 5)), number(&TABLE, 1 << cell) / 2);
        }
    }
}

#[test]
fn a_leaf_a_bend_and_a_cross_score_as_pictured() {
    let price = CLASS_PRICE;
    let scores = [0b010_010_000, 0b010_011_000, 0b010_111_010].map(|open| score(Role::Plain, open, price));
    assert_eq!(scores, [LEAF - price / 2, 0, price]);
}
