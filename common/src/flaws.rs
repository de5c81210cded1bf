//! Everything that is wrong with a plan. The judge stops at the first fault.

use itertools::chain;
use petgraph::unionfind::UnionFind;

use crate::judge::{changed_rocks, check_size, kept_bushes};
use crate::{Cell, Faces, Fault, Garden, Grid, Plan, Position};

/// Every fault of a plan: each changed rock or shut kept cell, a cell of each independent cycle, and a cell of each component
/// besides the largest. A plan of the wrong size has only that fault, and a maze has none.
pub fn flaws(garden: &Garden, plan: &Plan) -> Vec<Fault> {
    if let Err(fault) = check_size(garden, plan) {
        return vec![fault];
    }
    let Components { closers, first_cells, largest } = Components::of(plan);
    let is_stray_root = |&at: &Position| first_cells.get(at) == Some(at) && Some(at) != largest;
    let strays = plan.size().positions().filter(is_stray_root);
    let cut_off = strays.filter_map(|stray| Some(Fault::Disconnected(largest?, stray)));
    chain!(
        changed_rocks(garden, plan),
        kept_bushes(garden, plan),
        closers.into_iter().map(Fault::Cycle),
        cut_off
    )
    .collect()
}

/// Whether each cell is a changed rock or a shut kept cell, lies on a cycle, or lies outside the largest component. The plan must have
/// the garden's size.
pub fn flawed_cells(garden: &Garden, plan: &Plan) -> Grid<bool> {
    let cut_off = cut_off_cells(plan);
    let mut flawed = Grid::from_fn(plan.size(), |at| {
        garden.is_free(at) == (plan[at] == Cell::Rock)
            || garden.is_kept(at) && plan[at] != Cell::Open
            || cut_off[at]
    });
    // An edge lies on a cycle exactly when it parts two faces.
    let faces = Faces::of(plan.size(), |at| plan[at] == Cell::Open);
    for (from, to) in edges(plan) {
        let [one, other] = faces.beside(from, to);
        if one != other {
            (flawed[from], flawed[to]) = (true, true);
        }
    }
    flawed
}

/// Whether each cell is open, and lies outside the largest component.
pub fn cut_off_cells(plan: &Plan) -> Grid<bool> {
    let Components { first_cells, largest, .. } = Components::of(plan);
    Grid::from_fn(plan.size(), |at| plan[at] == Cell::Open && first_cells.get(at) != largest)
}

struct Components {
    /// The cell at which each cycle closes, in reading order.
    closers: Vec<Position>,
    first_cells: FirstCells,
    /// The first cell of the component with the most cells.
    largest: Option<Position>,
}

/// For each open cell, the first cell of its component in reading order.
struct FirstCells(Grid<Option<[u16; 2]>>);

impl FirstCells {
    fn get(&self, at: Position) -> Option<Position> {
        self.0[at].map(|[row, col]| Position { row: row.into(), col: col.into() })
    }
}

impl Components {
    fn of(plan: &Plan) -> Self {
        let size = plan.size();
        let number = |at: Position| (at.row * size.cols() + at.col) as u32;
        let mut sets = UnionFind::new(size.area());
        let closing = edges(plan).filter(|&(from, to)| !sets.union(number(from), number(to)));
        let closers = closing.map(|(_, to)| to).collect();

        let (set_of, mut firsts, mut cells) =
            (sets.into_labeling(), vec![None; size.area()], vec![0u32; size.area()]);
        let set = |at| set_of[number(at) as usize] as usize;
        let first_cells = FirstCells(Grid::from_fn(size, |at| {
            (plan[at] == Cell::Open).then(|| {
                cells[set(at)] += 1;
                *firsts[set(at)].get_or_insert([at.row as u16, at.col as u16])
            })
        }));
        let open = size.positions().filter(|&at| plan[at] == Cell::Open);
        let largest = open.max_by_key(|&at| cells[set(at)]).and_then(|at| first_cells.get(at));
        Self { closers, first_cells, largest }
    }
}

/// Each pair of open neighbours, in the reading order of the later one.
fn edges(plan: &Plan) -> impl Iterator<Item = (Position, Position)> {
    let open = plan.size().positions().filter(|&at| plan[at] == Cell::Open);
    open.flat_map(|to| plan.open_neighbours(to).filter(move |&from| from < to).map(move |from| (from, to)))
}
