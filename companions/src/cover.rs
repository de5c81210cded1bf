//! The smallest vertex cover of a bipartite graph.
//!
//! Hopcroft and Karp's phases find a largest matching. When no augmenting path is left, the last search has
//! reached some vertices from the unmatched ones on the left. By König's theorem the left vertices that it
//! missed and the right vertices that it reached are a smallest cover.

const NONE: u32 = u32::MAX;

/// The vertices of a cover, in rising order.
pub(crate) struct Cover {
    pub(crate) left: Vec<usize>,
    pub(crate) right: Vec<usize>,
}

struct Matching {
    /// The neighbours of left vertex `v` are `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
    mate_of_right: Vec<u32>,
    unmatched: Vec<u32>,
    /// The matched edges on a shortest alternating path to each left vertex.
    depths: Vec<u32>,
}

/// `edges` are pairs of a left and a right vertex, under `left` and `right`.
pub(crate) fn smallest_cover(left: usize, right: usize, mut edges: Vec<(u32, u32)>) -> Cover {
    edges.sort_unstable();
    let mut matching = Matching {
        starts: (0..=left as u32)
            .map(|vertex| edges.partition_point(|edge| edge.0 < vertex) as u32)
            .collect(),
        targets: edges.iter().map(|edge| edge.1).collect(),
        mate_of_right: vec![NONE; right],
        unmatched: (0..left as u32).collect(),
        depths: vec![NONE; left],
    };
    while matching.lay_out() {
        matching.augment();
    }
    let is_reached = |vertex: usize| matching.depths.get(vertex).is_some_and(|&depth| depth != NONE);
    Cover {
        left: (0..left).filter(|&vertex| !is_reached(vertex)).collect(),
        right: (0..right).filter(|&vertex| is_reached(matching.mate_of_right[vertex] as usize)).collect(),
    }
}

impl Matching {
    /// Finds the depths, and returns whether there is an augmenting path.
    fn lay_out(&mut self) -> bool {
        self.depths.fill(NONE);
        let mut queue = self.unmatched.clone();
        queue.iter().for_each(|&vertex| self.depths[vertex as usize] = 0);
        let (mut next, mut found) = (0, false);
        while let Some(vertex) = queue.get(next).map(|&vertex| vertex as usize) {
            for &target in &self.targets[self.starts[vertex] as usize..self.starts[vertex + 1] as usize] {
                match self.mate_of_right[target as usize] {
                    NONE => found = true,
                    mate if self.depths[mate as usize] == NONE => {
                        self.depths[mate as usize] = self.depths[vertex] + 1;
                        queue.push(mate);
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        found
    }

    /// Flips paths that go one level deeper at each step, until none is left. Taking the longer ones too, and
    /// not only the shortest, saves most phases on grids.
    fn augment(&mut self) {
        let mut tried = self.starts.clone();
        let mut path = Vec::new();
        self.unmatched.retain(|&root| {
            path.push(root as usize);
            while let Some(&vertex) = path.last() {
                if tried[vertex] == self.starts[vertex + 1] {
                    path.pop();
                    continue;
                }
                let mate = self.mate_of_right[self.targets[tried[vertex] as usize] as usize];
                tried[vertex] += 1;
                if mate == NONE {
                    for vertex in path.drain(..) {
                        self.mate_of_right[self.targets[tried[vertex] as usize - 1] as usize] = vertex as u32;
                        self.depths[vertex] = NONE;
                    }
                    return false;
                } else if self.depths[mate as usize] == self.depths[vertex] + 1 {
                    path.push(mate as usize);
                }
            }
            true
        });
    }
}
