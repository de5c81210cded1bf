//! A sweep over a part's cells, and the decision diagram of the fillings that it finds.

use std::hash::Hash;

use crate::patterns::Label;
use crate::{Meter, Stopped};

pub(crate) type IndexMap<Key, Value> = indexmap::IndexMap<Key, Value, foldhash::fast::FixedState>;

/// Each filling that loses less than some depth is a path, and loses `least` and the losses of its arcs.
pub(crate) struct Diagram {
    pub(crate) least: i32,
    /// For each cell in reading order its nodes. All paths start at node 0.
    pub(crate) layers: Vec<Vec<Node>>,
    pub(crate) bytes: usize,
}

/// Its arcs, sorted by their loss, which is never negative.
type Node = smallvec::SmallVec<[Arc; 1]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Arc {
    pub(crate) loss: i32,
    pub(crate) label: Label,
    /// A node of the next layer.
    pub(crate) to: u32,
}

/// What a sweep is asked.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    /// Only fillings that lose less count. It is at most 2^29, so the sum of three such losses fits.
    pub(crate) depth: i32,
    /// Without it the diagram has no layers.
    pub(crate) wants_paths: bool,
    /// What is in use besides.
    pub(crate) bytes: usize,
}

/// The states before a cell, each with its least loss and its number of arcs. Then all those arcs.
type Layer = (Vec<(i32, u32)>, Vec<Arc>);

/// In both hash tables, of which one is about to grow.
const BYTES_PER_STATE: usize = 256;

/// A state stands for the first cells of some fillings, which can all go on in the same ways. `ways` lists those for a
/// cell and a state that lose less than the room that is left. Every filling loses the `base` besides.
pub(crate) fn sweep<State: Default + Eq + Hash>(
    (cells, base): (usize, i32),
    ways: impl Fn(usize, &State, i32, &mut Vec<(Label, i32, State)>),
    search: Search,
    meter: &mut Meter,
) -> Result<Option<Diagram>, Stopped> {
    let (mut states, mut found) = (IndexMap::from_iter([(State::default(), base)]), Vec::new());
    let (mut layers, mut bytes) = (Vec::<Layer>::new(), search.bytes);
    let (mut next, (mut sources, mut arcs)) = (IndexMap::<_, i32>::default(), Layer::default());
    for cell in 0..cells {
        next.clear();
        for (state, &so_far) in &states {
            meter.tick(bytes + next.capacity() * BYTES_PER_STATE)?;
            ways(cell, state, search.depth - so_far, &mut found);
            sources.extend(search.wants_paths.then_some((so_far, found.len() as u32)));
            for (label, loss, after) in found.drain(..) {
                let entry = next.entry(after);
                arcs.extend(search.wants_paths.then_some(Arc { loss, label, to: entry.index() as u32 }));
                entry.and_modify(|least| *least = (so_far + loss).min(*least)).or_insert(so_far + loss);
            }
        }
        bytes += size_of_val(&sources[..]) + size_of_val(&arcs[..]);
        layers.extend(search.wants_paths.then(|| (sources.split_off(0), arcs.split_off(0))));
        std::mem::swap(&mut states, &mut next);
    }
    let Some(&least) = states.values().min() else { return Ok(None) };
    let mut diagram = Diagram { least, layers: Vec::new(), bytes: 0 };
    let mut later = vec![Some((0, 0)); states.len()];
    for layer in layers.into_iter().rev() {
        meter.check(bytes + diagram.bytes)?;
        later = diagram.add_layer(&layer, &later, search.depth);
        bytes -= size_of_val(&layer.0[..]) + size_of_val(&layer.1[..]);
    }
    diagram.layers.reverse();
    Ok(Some(diagram))
}

/// A state's node and the least loss still to come, unless it lies on no path within the depth.
type Fate = Option<(u32, i32)>;

impl Diagram {
    /// A step backwards. It drops the arcs that lie on no path within the depth, moves each loss to the first arc at
    /// which it can no longer be avoided, and merges nodes whose arcs are then the same.
    fn add_layer(&mut self, (sources, arcs): &Layer, later: &[Fate], depth: i32) -> Vec<Fate> {
        let (mut nodes, mut arcs) = (IndexMap::<Node, ()>::default(), &arcs[..]);
        let with_rest =
            |it: &Arc| later[it.to as usize].map(|(to, rest)| Arc { loss: it.loss + rest, to, ..*it });
        let fate = |&(so_far, count): &(i32, u32)| {
            let own = arcs.split_off(..count as usize)?.iter().filter_map(with_rest);
            let mut own = Node::from_iter(own.filter(|arc| so_far + arc.loss < depth));
            own.sort_unstable();
            let least = own.first()?.loss;
            own.iter_mut().for_each(|arc| arc.loss -= least);
            Some((nodes.insert_full(own, ()).0 as u32, least))
        };
        let fates = sources.iter().map(fate).collect();
        self.bytes += nodes.keys().map(|arcs| (arcs.capacity() + 2) * size_of::<Arc>()).sum::<usize>();
        self.layers.push(nodes.into_keys().collect());
        fates
    }
}
