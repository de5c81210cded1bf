//! Joining one tile: the entries that fit a state, what they do to its classes, and the ceiling of what comes of it.
//!
//! The maze's root may be any door that it crosses, so take one in the past. Then every class but the root's has one exit
//! on the frontier, and a state's ceiling is
//!
//! ```text
//!   its leaves + the best values of the later tiles - what those get at the frontier's doors
//! ```
//!
//! with each class leaving by its lowest toll. The root may be in any class, so it goes where the ceiling is lowest.

use std::ops::Range;

use hashbrown::HashMap;
use itertools::Itertools;

use super::door::{CROSSED, Passage, Signature};
use super::sum::TileSum;
use super::table::Entry;
use crate::value::value_of;

/// In a union of marks, those of an entry come after those of a state.
const ENTRY_MARKS: u8 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    signature: Signature,
    pub(super) leaves: u32,
    /// What its ceiling has over the target.
    spare: i64,
    pub(super) origin: Origin,
}

/// The state of the last step that it came from, and the entry that it chose.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub(super) parent: u32,
    pub(super) entry: u32,
}

/// Joining one tile.
pub(super) struct Step<'a> {
    entries: &'a [Entry],
    doors: usize,
    /// Its doors that are on the frontier: their place there, and among its own.
    arriving: Vec<(usize, usize)>,
    /// The places of the frontier's other doors. They come first on the next frontier, and then the tile's `new` ones.
    staying: Vec<usize>,
    new: Vec<usize>,
    old_doors: usize,
    /// As [`entries_by_arrival`].
    fitting: HashMap<u64, Vec<(i64, u32)>>,
    /// For each door of the next frontier.
    ahead: Vec<Ahead>,
    /// The best values of the later tiles, less the target.
    future: i64,
    highest_toll: i64,
    /// No later tile has a kept cell.
    may_end: bool,
}

/// A door as the later of its two tiles sees it.
#[derive(Clone, Copy)]
struct Ahead {
    /// What that tile gets by the door's mark, if a crossing leaves it.
    earnings: [i32; 3],
    toll: i32,
}

enum Joined {
    GoesOn(Signature),
    /// The tree is complete.
    Ends,
    /// It has a cycle, or a part that nothing can join any more.
    Fails,
}

/// The mark that stands for a set of united marks.
fn root(parents: &[u8; 64], mut mark: u8) -> u8 {
    while parents[usize::from(mark)] != mark {
        mark = parents[usize::from(mark)];
    }
    mark
}

/// Two bits for each of these doors: its mark, or 2 for any crossing.
fn passages(signature: Signature, doors: impl Iterator<Item = usize>) -> u64 {
    doors.fold(0, |bits, door| bits << 2 | u64::from(signature.mark(door).min(CROSSED)))
}

/// The tile's entries for each way to pass the `arriving` doors, each with its least loss, from the best.
fn entries_by_arrival(
    sum: &TileSum,
    tile: usize,
    arriving: &[(usize, usize)],
) -> HashMap<u64, Vec<(i64, u32)>> {
    let (earnings, best) = (sum.earnings(tile), sum.best_of(tile));
    let mut fitting: HashMap<u64, Vec<(i64, u32)>> = HashMap::new();
    for (entry, number) in sum.table_of(tile).entries.iter().zip(0..) {
        let losses = entry.fillings(sum.tiling.shape_of(tile)).map(|filling| best - filling.value(&earnings));
        let key = passages(entry.signature, arriving.iter().map(|&(_, slot)| slot));
        fitting.entry(key).or_default().extend(losses.min().map(|loss| (loss, number)));
    }
    fitting.values_mut().for_each(|entries| entries.sort_unstable());
    fitting
}

impl Ahead {
    fn of(sum: &TileSum, door: usize, later: &[usize]) -> Self {
        let far = sum.tiling.doors[door].into_iter().find(|side| later.contains(&side.tile));
        let far = far.expect("the door is on the frontier");
        let (side, tariff) = (sum.tiling.shape_of(far.tile).doors[far.slot].side, sum.tariffs[door]);
        let earning = |mark| tariff.for_side(side)[Passage::of(mark, side.leaving()) as usize];
        Self { earnings: [0, 1, CROSSED].map(earning), toll: tariff.toll() }
    }
}

impl State {
    /// Before any tile.
    pub(super) fn first() -> Self {
        Self { spare: i64::MAX, ..Self::default() }
    }
}

impl<'a> Step<'a> {
    /// For the first of the tiles that are `left`. It moves the frontier on.
    pub(super) fn new(sum: &'a TileSum, left: &[usize], frontier: &mut Vec<usize>, target: u32) -> Self {
        let (tile, later, tiling) = (left[0], &left[1..], &sum.tiling);
        let (own, entries) = (&tiling.tiles[tile].doors, &sum.table_of(tile).entries);
        let slot_of = |door: &usize| own.iter().position(|it| it == door);
        let arriving = frontier
            .iter()
            .enumerate()
            .filter_map(|(place, door)| Some((place, slot_of(door)?)))
            .collect_vec();
        let staying = frontier.iter().positions(|door| slot_of(door).is_none()).collect_vec();
        let (new, old_doors) =
            (own.iter().positions(|door| !frontier.contains(door)).collect_vec(), frontier.len());
        *frontier =
            staying.iter().map(|&place| frontier[place]).chain(new.iter().map(|&slot| own[slot])).collect();

        Self {
            entries,
            doors: own.len(),
            fitting: entries_by_arrival(sum, tile, &arriving),
            arriving,
            staying,
            new,
            old_doors,
            ahead: frontier.iter().map(|&door| Ahead::of(sum, door, later)).collect(),
            future: later.iter().map(|&tile| sum.best_of(tile)).sum::<i64>() - value_of(target),
            highest_toll: sum.highest_toll(),
            may_end: later.iter().all(|&tile| tiling.shape_of(tile).kept_cells() == 0),
        }
    }

    /// Only states with the same key can have twins among their successors: they pass the staying doors alike.
    pub(super) fn key(&self, state: &State) -> u64 {
        passages(state.signature, self.staying.iter().copied())
    }

    /// The successors without their twins, and the best tree that is complete.
    pub(super) fn expand(&self, states: &[State], parents: Range<usize>) -> (Vec<State>, Option<State>) {
        let (mut successors, mut numbers, mut tree) = (Vec::<State>::new(), HashMap::new(), None::<State>);
        for (parent, state) in parents.clone().zip(&states[parents]) {
            let fitting =
                self.fitting.get(&passages(state.signature, self.arriving.iter().map(|&(place, _)| place)));
            for &(_, entry) in fitting.into_iter().flatten().take_while(|&&(loss, _)| loss <= state.spare) {
                let (chosen, origin) =
                    (&self.entries[entry as usize], Origin { parent: parent as u32, entry });
                let mut next = State { leaves: state.leaves + chosen.leaves, origin, ..*state };
                match self.join(state.signature, chosen.signature) {
                    Joined::GoesOn(signature) => {
                        let spare @ 0.. = self.spare(signature, next.leaves) else { continue };
                        (next.signature, next.spare) = (signature, spare);
                        let number = *numbers.entry(signature).or_insert(successors.len());
                        match successors.get_mut(number) {
                            Some(twin) if twin.leaves < next.leaves => *twin = next,
                            Some(_) => {}
                            None => successors.push(next),
                        }
                    }
                    Joined::Ends if self.may_end && tree.is_none_or(|best| best.leaves < next.leaves) => {
                        tree = Some(next)
                    }
                    Joined::Ends | Joined::Fails => {}
                }
            }
        }
        (successors, tree)
    }

    /// Unites the classes that meet at the arriving doors, and sees which of them still reach the frontier.
    fn join(&self, state: Signature, entry: Signature) -> Joined {
        let mut parents: [u8; 64] = std::array::from_fn(|mark| mark as u8);
        let of_entry = |slot| entry.mark(slot) + if entry.mark(slot) < CROSSED { 0 } else { ENTRY_MARKS };
        let mut classes = state.pieces(self.old_doors) + entry.pieces(self.doors);
        for &(place, slot) in self.arriving.iter().filter(|&&(place, _)| state.mark(place) >= CROSSED) {
            let [one, other] = [state.mark(place), of_entry(slot)].map(|mark| root(&parents, mark));
            if one == other {
                return Joined::Fails;
            }
            parents[usize::from(other)] = one;
            classes -= 1;
        }
        let marks = self
            .staying
            .iter()
            .map(|&place| state.mark(place))
            .chain(self.new.iter().map(|&slot| of_entry(slot)));
        let next = Signature::of(marks.map(|mark| root(&parents, mark)));
        match next.pieces(self.ahead.len()) {
            on_frontier if on_frontier == classes => Joined::GoesOn(next),
            0 if classes == 1 => Joined::Ends,
            _ => Joined::Fails,
        }
    }

    /// What the ceiling of a successor has over the target.
    fn spare(&self, signature: Signature, leaves: u32) -> i64 {
        let (mut theirs, mut tolls) = (0, [i32::MAX; Signature::CAPACITY + CROSSED as usize]);
        for (door, &Ahead { earnings, toll }) in self.ahead.iter().enumerate() {
            let mark = usize::from(signature.mark(door));
            theirs += earnings[mark.min(CROSSED.into())];
            tolls[mark] = tolls[mark].min(toll);
        }
        let exits =
            tolls[CROSSED.into()..].iter().take_while(|&&toll| toll != i32::MAX).map(|&toll| i64::from(toll));
        // With no class so far, the root lies in the future.
        let root = exits.clone().min().unwrap_or(self.highest_toll);
        value_of(leaves) + self.future - i64::from(theirs) - exits.sum::<i64>() + root
    }
}
