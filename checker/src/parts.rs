//! The least loss of a part: a rectangle that is cut into halves side by side, down to single columns.
//!
//! A *filling* gives each of its cells a pattern. Neighbours agree on their overlap, no cell is open after a root, and
//! following parents within the part meets no cycle. A maze gives every part a filling.

use std::mem::take;

use nowruz_common::Position;

use crate::diagram::{Diagram, Search, sweep};
use crate::file::Cuts;
use crate::patterns::{ABOVE, BELOW, Label, RIGHT, Role};
use crate::sum::Priced;
use crate::{Meter, Stopped};

/// The rows of one part.
pub(crate) struct Rows<'a> {
    pub(crate) priced: &'a Priced<'a>,
    pub(crate) range: std::ops::Range<usize>,
}

/// Some of its columns.
pub(crate) struct Part {
    first: usize,
    width: usize,
    halves: Option<Box<[Part; 2]>>,
    /// It is shown that no filling loses less.
    pub(crate) least: i32,
}

type Found = Result<Option<Diagram>, Stopped>;

impl Rows<'_> {
    /// The halves come first. A sweep that finds no filling shows that each loses at least the depth.
    pub(crate) fn solve(&self, first: usize, Cuts(depth, halves): &Cuts, meter: &mut Meter) -> Part {
        let mut part = Part { first, width: 1, halves: None, least: 0 };
        if let Some([left, right]) = halves.as_deref() {
            let left = self.solve(first, left, meter);
            let right = self.solve(first + left.width, right, meter);
            (part.width, part.least) = (left.width + right.width, left.least.saturating_add(right.least));
            part.halves = Some(Box::new([left, right]));
        }
        let (depth, bytes) = ((*depth).min(1 << 29) as i32, self.priced.bytes());
        if let Ok(found) = self.fillings(&part, Search { depth, wants_paths: false, bytes }, meter) {
            part.least = part.least.max(found.map_or(depth, |diagram| diagram.least));
        }
        part
    }

    /// A filling is one of each half, so each may lose what the other's least loss leaves of the depth.
    fn fillings(&self, part: &Part, mut search: Search, meter: &mut Meter) -> Found {
        if part.least >= search.depth {
            return Ok(None);
        }
        meter.check(search.bytes)?;
        let Some([left, right]) = part.halves.as_deref() else { return self.column(part, search, meter) };
        let mut of_half = |half, other: i32| {
            let own = Search { depth: search.depth - other, wants_paths: true, ..search };
            Ok(self.fillings(half, own, meter)?.inspect(|diagram| search.bytes += diagram.bytes))
        };
        let Some(one) = of_half(left, right.least)? else { return Ok(None) };
        let Some(other) = of_half(right, one.least)? else { return Ok(None) };
        let size = (self.range.len() * part.width, one.least + other.least);
        let join = Join { halves: [one, other], seam: left.width, width: part.width };
        sweep(size, |cell, from, room, ways| join.ways(cell, from, room, ways), search, meter)
    }

    /// A state is the overlap with the cell above, unless that lies outside, and whether the root has come. A column
    /// holds no cycle.
    fn column(&self, &Part { first: col, .. }: &Part, search: Search, meter: &mut Meter) -> Found {
        let within = |row| self.priced.losses(Position { row, col }).filter(|it| it.1 < search.depth as i64);
        let choices: Vec<Vec<_>> = self.range.clone().map(|row| within(row).collect()).collect();
        let ways = |cell: usize, &(above, has_root): &(Option<u8>, bool), room: i32, ways: &mut Vec<_>| {
            for &(pattern, loss) in choices[cell].iter().filter(|&&(_, loss)| loss < room as i64) {
                let Some(has_root) = pattern.label.role.after_root(has_root) else { continue };
                if above.is_none_or(|above| above == pattern.overlaps[ABOVE]) {
                    ways.push((pattern.label, loss as i32, (Some(pattern.overlaps[BELOW]), has_root)));
                }
            }
        };
        sweep((self.range.len(), 0), ways, search, meter)
    }
}

/// Follows the diagrams of both halves at once.
struct Join {
    halves: [Diagram; 2],
    /// The left half's width.
    seam: usize,
    width: usize,
}

#[derive(Default, PartialEq, Eq, Hash)]
struct State {
    nodes: [u32; 2],
    links: Links,
    /// Between the two cells beside the seam, the overlap that the first has chosen. Otherwise 0.
    on_seam: u8,
    has_root: bool,
}

/// A link is two columns, each of which stands for its first undecided cell. The first of those cells has a decided
/// parent, and following parents from there leaves the decided cells for the second.
///
/// ```text
///   column   0 1 2
///            > > v      The link [0, 2]: `a` has its parent above it, and the arrows lead from there to `b`.
///            a ? b
/// ```
type Links = smallvec::SmallVec<[[u16; 2]; 8]>;

impl Join {
    fn ways(&self, cell: usize, from: &State, room: i32, ways: &mut Vec<(Label, i32, State)>) {
        let (&Self { seam, width, .. }, row, col) = (self, cell / self.width, cell % self.width);
        let (half, layer) = if col < seam { (0, row * seam + col) } else { (1, cell - (row + 1) * seam) };
        let arcs = &self.halves[half].layers[layer][from.nodes[half] as usize];
        for arc in arcs.iter().take_while(|arc| arc.loss < room) {
            // No wider part looks at the overlaps on the seam, so the label loses them, and more nodes merge.
            let (mut label, mut nodes) = (arc.label, from.nodes);
            if col == seam && take(&mut label.left) != from.on_seam {
                continue;
            }
            let on_seam = if col + 1 == seam { take(&mut label.right) } else { 0 };
            let Some(has_root) = label.role.after_root(from.has_root) else { continue };
            let Some(links) = links_after(&from.links, col as u16, width as u16, label) else { continue };
            nodes[half] = arc.to;
            ways.push((label, arc.loss, State { nodes, links, on_seam, has_root }));
        }
    }
}

/// Once the cell in this column is decided. `None` if it closes a cycle.
fn links_after(links: &Links, col: u16, width: u16, label: Label) -> Option<Links> {
    let right = Some(col + 1).filter(|&right| right < width);
    let leads_to = match label.role {
        Role::Shut => return Some(Links::from_slice(links)),
        Role::Root => None,
        Role::Child(side) if usize::from(side) == RIGHT => right,
        Role::Child(side) if usize::from(side) == BELOW => Some(col),
        Role::Child(_) if links.contains(&[col, col]) => return None,
        Role::Child(_) => links.iter().find(|&&[start, _]| start == col).map(|&[_, end]| end),
    };
    let moved = |&[start, end]: &[u16; 2]| Some([start, if end == col { leads_to? } else { end }]);
    let mut links: Links = links.iter().filter(|&&[start, _]| start != col).filter_map(moved).collect();
    let children = [right.filter(|_| label.has_child[RIGHT]), Some(col).filter(|_| label.has_child[BELOW])];
    links.extend(children.into_iter().filter_map(|child| Some([child?, leads_to?])));
    links.sort_unstable();
    Some(links)
}
