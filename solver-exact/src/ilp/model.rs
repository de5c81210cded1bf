//! The integer program. docs/exact.md says why each constraint holds for every induced tree with an inner cell.

use std::collections::{BTreeMap, HashMap};

use good_lp::solvers::{Solver, SolverModel};
use good_lp::{Constraint, Expression, ProblemVariables, Solution, Variable, VariableDefinition, variable};
use itertools::Itertools;
use nowruz_common::{Faces, Garden, Plan, Position};

pub(super) struct Model {
    variables: ProblemVariables,
    constraints: Vec<Constraint>,
    leaves: Variable,
    reader: Reader,
}

/// Turns a backend's numbers back into a maze.
pub(super) struct Reader {
    garden: Garden,
    /// In the order of the backend's columns.
    columns: Vec<Variable>,
    open: BTreeMap<Position, Expression>,
}

/// The variables that describe the tree.
struct Tree {
    /// The cell is open, and not counted as a leaf.
    inner: BTreeMap<Position, Variable>,
    /// The first cell is a leaf that hangs on the second.
    hangs: BTreeMap<(Position, Position), Variable>,
    /// Both cells are inner. The lesser comes first.
    trunk: BTreeMap<(Position, Position), Variable>,
}

impl Tree {
    fn trunk(&self, u: Position, v: Position) -> Variable {
        self.trunk[&(u.min(v), u.max(v))]
    }

    fn open(&self, garden: &Garden, v: Position) -> Expression {
        garden.free_neighbours(v).map(|u| self.hangs[&(v, u)]).sum::<Expression>() + self.inner[&v]
    }

    /// `v` is inner, and its neighbour `u` is open.
    fn arm(&self, v: Position, u: Position) -> Expression {
        self.trunk(u, v) + self.hangs[&(u, v)]
    }

    /// Both are open.
    fn edge(&self, u: Position, v: Position) -> Expression {
        self.arm(v, u) + self.hangs[&(v, u)]
    }
}

impl Model {
    /// The trees in a garden of one region that have more than `to_beat` leaves.
    pub(super) fn build(garden: &Garden, to_beat: u32) -> Self {
        let cells = garden.size().positions().filter(|&at| garden.is_free(at)).collect_vec();
        let pairs = cells.iter().flat_map(|&u| garden.free_neighbours(u).map(move |v| (u, v))).collect_vec();
        let mut variables = ProblemVariables::new();
        // An integer objective lets the backend round its bound down.
        let leaves =
            variables.add(variable().integer().min(to_beat + 1).max((to_beat + 1).max(cells.len() as u32)));
        let reader = Reader { garden: garden.clone(), columns: vec![leaves], open: BTreeMap::new() };
        let mut model = Self { variables, constraints: Vec::new(), leaves, reader };
        let tree = Tree {
            inner: cells.iter().map(|&v| (v, model.add(variable().binary()))).collect(),
            hangs: pairs.iter().map(|&pair| (pair, model.add(variable().binary()))).collect(),
            trunk: pairs
                .iter()
                .filter(|(u, v)| u < v)
                .map(|&edge| (edge, model.add(variable().clamp(0, 1))))
                .collect(),
        };
        model.reader.open = cells.iter().map(|&v| (v, tree.open(garden, v))).collect();
        model.count_an_induced_tree(&tree);
        model.cut_blocks(garden, &tree);
        model.forbid_cycles(garden, &tree);
        model
    }

    /// The model in a backend's terms.
    pub(super) fn using<S: Solver>(self, solver: S) -> (S::Model, Reader) {
        (self.variables.maximise(self.leaves).using(solver).with_all(self.constraints), self.reader)
    }

    fn add(&mut self, definition: VariableDefinition) -> Variable {
        let variable = self.variables.add(definition);
        self.reader.columns.push(variable);
        variable
    }

    fn count_an_induced_tree(&mut self, tree: &Tree) {
        let open = &self.reader.open;
        self.constraints.extend(open.values().map(|open| open.clone().leq(1)));
        self.constraints.extend(tree.hangs.keys().map(|&(v, u)| tree.arm(v, u).leq(tree.inner[&v])));
        self.constraints
            .extend(tree.trunk.keys().map(|&(u, v)| tree.edge(u, v).geq(open[&u].clone() + &open[&v] - 1)));
        let edges: Expression = tree.trunk.keys().map(|&(u, v)| tree.edge(u, v)).sum();
        self.constraints.push(edges.eq(open.values().sum::<Expression>() - 1));
        self.constraints.push(tree.hangs.values().sum::<Expression>().eq(self.leaves));
    }

    /// These follow from the rest for integers, but they are what makes the relaxation tight.
    fn cut_blocks(&mut self, garden: &Garden, tree: &Tree) {
        for &Position { row, col } in tree.inner.keys() {
            let block = [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)]
                .map(|(row, col)| Position { row, col });
            if block.iter().all(|&at| garden.is_free(at)) {
                self.constraints
                    .push(block.iter().map(|at| &self.reader.open[at]).sum::<Expression>().leq(3));
                for (q, r, s, t) in block.into_iter().circular_tuple_windows() {
                    let horseshoe = tree.arm(r, q) + tree.trunk(r, s) + tree.arm(s, t);
                    self.constraints.push(horseshoe.leq(tree.inner[&r] + tree.inner[&s]));
                }
            }
        }
    }

    /// Each bounded face sends one unit to the outer face, across unused edges. A cycle would trap some.
    fn forbid_cycles(&mut self, garden: &Garden, tree: &Tree) {
        let faces = Faces::of(garden.size(), |at| garden.is_free(at));
        let total = (faces.count() - 1) as f64;
        let mut outflows = vec![Expression::default(); faces.count()];
        for &(u, v) in tree.trunk.keys() {
            let [one, other] = faces.beside(u, v);
            // A bridge has the same face on both sides, and lies on no cycle.
            if one != other {
                let [forth, back] = [(); 2].map(|()| self.add(variable().clamp(0, total)));
                self.constraints.push((forth + back + total * tree.edge(u, v)).leq(total));
                outflows[one] += forth - back;
                outflows[other] += back - forth;
            }
        }
        outflows.remove(Faces::OUTER);
        self.constraints.extend(outflows.into_iter().map(|outflow| outflow.eq(1)));
    }
}

impl Reader {
    /// The values are integers only up to the backend's tolerance.
    pub(super) fn plan(&self, values: impl IntoIterator<Item = f64>) -> Plan {
        let values: HashMap<Variable, f64> = self.columns.iter().copied().zip(values).collect();
        Plan::planted(&self.garden, |at| values.eval(&self.open[&at]) > 0.5)
    }
}
