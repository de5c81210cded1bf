//! Every cell that makes a maze invalid. The judge stops at the first.

use nowruz_common::{Cell, Faces, Garden, Plan, Position};
use petgraph::unionfind::UnionFind;

/// Calls `mark` for each changed rock, each cell on a cycle, and each cell outside the largest component.
pub(super) fn each(garden: &Garden, plan: &Plan, mut mark: impl FnMut(Position)) {
    let size = plan.size();
    let number = |at: Position| (at.row * size.cols() + at.col) as u32;
    let open = || size.positions().filter(|&at| plan[at] == Cell::Open);
    size.positions().filter(|&at| garden.is_free(at) == (plan[at] == Cell::Rock)).for_each(&mut mark);

    let faces = Faces::of(size, |at| plan[at] == Cell::Open);
    let mut components = UnionFind::new(size.area());
    for (from, to) in open()
        .flat_map(|from| plan.open_neighbours(from).map(move |to| (from, to)))
        .filter(|(from, to)| from < to)
    {
        components.union(number(from), number(to));
        // An edge lies on a cycle exactly when it parts two faces.
        let [one, other] = faces.beside(from, to);
        if one != other {
            [from, to].into_iter().for_each(&mut mark);
        }
    }

    let components = components.into_labeling();
    let component = |at| components[number(at) as usize] as usize;
    let mut cells = vec![0u32; size.area()];
    open().for_each(|at| cells[component(at)] += 1);
    let largest = open().map(component).max_by_key(|&component| cells[component]);
    open().filter(|&at| Some(component(at)) != largest).for_each(mark);
}
