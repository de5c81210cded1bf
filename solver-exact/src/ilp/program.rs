//! The integer program. docs/internals/exact.md says why each constraint holds for every induced tree with an inner cell.

use std::collections::{BTreeMap, HashMap};

use good_lp::solvers::{Solver, SolverModel};
use good_lp::{Constraint, Expression, ProblemVariables, Solution, Variable, VariableDefinition, variable};
use itertools::Itertools;
use nowruz_common::{Faces, Garden, Plan, Position};

pub(super) struct Program {
    pub(super) variables: ProblemVariables,
    pub(super) constraints: Vec<Constraint>,
    /// The objective.
    pub(super) leaves: Variable,
    reader: Reader,
}

/// Turns a backend's numbers back into a maze.
pub(super) struct Reader {
    garden: Garden,
    /// In the order of the backend's columns.
    columns: Vec<Variable>,
    open: Open,
}

/// For each free cell, whether it is open.
type Open = BTreeMap<Position, Expression>;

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

impl Program {
    /// The trees with an inner cell and at least `fewest_leaves`, that hold the kept cells.
    pub(super) fn build(garden: &Garden, fewest_leaves: u32) -> Self {
        let cells = garden.size().positions().filter(|&at| garden.is_free(at)).collect_vec();
        let pairs = cells.iter().flat_map(|&u| garden.free_neighbours(u).map(move |v| (u, v))).collect_vec();
        let mut variables = ProblemVariables::new();
        // An integer objective lets the backend round its bound down.
        let most_leaves = fewest_leaves.max(cells.len() as u32);
        let leaves = variables.add(variable().integer().clamp(fewest_leaves, most_leaves).name("leaves"));
        let reader = Reader { garden: garden.clone(), columns: vec![leaves], open: BTreeMap::new() };
        let mut model = Self { variables, constraints: Vec::new(), leaves, reader };
        let tree = Tree {
            inner: cells.iter().map(|&v| (v, model.add(variable().binary(), name("inner", &[v])))).collect(),
            hangs: pairs
                .iter()
                .map(|&(v, u)| ((v, u), model.add(variable().binary(), name("leaf", &[v, u]))))
                .collect(),
            trunk: pairs
                .iter()
                .filter(|(u, v)| u < v)
                .map(|&(u, v)| ((u, v), model.add(variable().clamp(0, 1), name("trunk", &[u, v]))))
                .collect(),
        };
        let open = cells.iter().map(|&v| (v, tree.open(garden, v))).collect();
        model.count_an_induced_tree(&tree, &open);
        garden.kept().for_each(|v| model.require(tree.open(garden, v).eq(1), name("kept", &[v])));
        model.cut_blocks(garden, &tree, &open);
        model.forbid_cycles(garden, &tree);
        model.reader.open = open;
        model
    }

    /// The model in a backend's terms.
    pub(super) fn using<S: Solver>(self, solver: S) -> (S::Model, Reader) {
        (self.variables.maximise(self.leaves).using(solver).with_all(self.constraints), self.reader)
    }

    fn add(&mut self, definition: VariableDefinition, name: String) -> Variable {
        let variable = self.variables.add(definition.name(name));
        self.reader.columns.push(variable);
        variable
    }

    fn require(&mut self, constraint: Constraint, name: String) {
        self.constraints.push(constraint.set_name(name));
    }

    fn count_an_induced_tree(&mut self, tree: &Tree, open: &Open) {
        for (&v, open) in open {
            self.require(open.clone().leq(1), name("role", &[v]));
        }
        for &(v, u) in tree.hangs.keys() {
            self.require(tree.arm(v, u).leq(tree.inner[&v]), name("arm", &[v, u]));
        }
        for &(u, v) in tree.trunk.keys() {
            self.require(tree.edge(u, v).geq(open[&u].clone() + &open[&v] - 1), name("induced", &[u, v]));
        }
        let edges: Expression = tree.trunk.keys().map(|&(u, v)| tree.edge(u, v)).sum();
        self.require(edges.eq(open.values().sum::<Expression>() - 1), "one_tree".into());
        self.require(tree.hangs.values().sum::<Expression>().eq(self.leaves), "leaf_count".into());
    }

    /// These follow from the rest for integers, but they are what makes the relaxation tight.
    fn cut_blocks(&mut self, garden: &Garden, tree: &Tree, open: &Open) {
        for &Position { row, col } in tree.inner.keys() {
            let block = [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)]
                .map(|(row, col)| Position { row, col });
            if block.iter().all(|&at| garden.is_free(at)) {
                self.require(
                    block.iter().map(|at| &open[at]).sum::<Expression>().leq(3),
                    name("square", &block[..1]),
                );
                for (q, r, s, t) in block.into_iter().circular_tuple_windows() {
                    let horseshoe = tree.arm(r, q) + tree.trunk(r, s) + tree.arm(s, t);
                    self.require(horseshoe.leq(tree.inner[&r] + tree.inner[&s]), name("horseshoe", &[r, s]));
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
                let [forth, back] =
                    [[u, v], [v, u]].map(|way| self.add(variable().clamp(0, total), name("flow", &way)));
                self.require((forth + back + total * tree.edge(u, v)).leq(total), name("capacity", &[u, v]));
                outflows[one] += forth - back;
                outflows[other] += back - forth;
            }
        }
        for (face, outflow) in outflows.into_iter().enumerate().filter(|&(face, _)| face != Faces::OUTER) {
            self.require(outflow.eq(1), format!("face_{face}"));
        }
    }
}

/// Such as `leaf_r2c3_r2c4`. Rows and columns count from 1.
fn name(role: &str, cells: &[Position]) -> String {
    format!(
        "{role}_{}",
        cells.iter().format_with("_", |at, write| write(&format_args!("r{}c{}", at.row + 1, at.col + 1)))
    )
}

impl Reader {
    /// The values are integers only up to the backend's tolerance.
    pub(super) fn plan(&self, values: impl IntoIterator<Item = f64>) -> Plan {
        let values: HashMap<Variable, f64> = self.columns.iter().copied().zip(values).collect();
        Plan::planted(&self.garden, |at| values.eval(&self.open[&at]) > 0.5)
    }
}
